//! What a writer does around a field's own bytes.

use proc_macro2::TokenStream;
use quote::quote;

use super::{as_origin, endian, needs_own_start, number, owning_closure, sums};
use crate::layout::emit::parts::choose_order;
use crate::layout::emit::scope::Scope;
use crate::layout::emit::write::{bind, in_its_form, read_back};
use crate::layout::model::{
    Bound, Fact, Field, Layout, Order, PlaceRule, Placement, Service, Side, Transform,
};
use crate::layout::runs::Runs;
use crate::paths::{DEFAULT, ERR, NONE, OK, PRIVATE, SCHEMA, SOME};
use crate::syntax::VersionSet;

/// `fields` writes those of the layout.
pub(in crate::layout::emit) fn around_layout(
    layout: &Layout,
    mut fields: TokenStream,
) -> TokenStream {
    let here = quote!(#SCHEMA::Sink::offset(__sink).rounded_up());
    let sums = sums(layout);
    fields = quote!(#sums #fields);
    if needs_own_start(layout) {
        fields = quote!(let __own_start = #here; #fields);
    }
    if layout.is_origin { as_origin(Side::Write, &fields) } else { fields }
}

/// `head` writes the layout, which keeps its gaps in this field.
pub(in crate::layout::emit) fn file(
    layout: &Layout,
    gaps: &Field,
    head: &TokenStream,
) -> TokenStream {
    let Field { ident, member, .. } = gaps;
    let read = read_back(layout, &quote!((#PRIVATE::ReadBack::Untried, #DEFAULT::default())));
    let has_opaque = layout.has_opaque();
    quote! {
        #PRIVATE::write_file(__sink, #ident, |__sink| { #head }, |__source, __is_in_doubt| {
            let __back = #read?;
            let is_same = !(__is_in_doubt || #has_opaque) || #PRIVATE::is_same(self, &__back);
            #OK((if is_same { #PRIVATE::ReadBack::Same } else { #PRIVATE::ReadBack::Changed }, __back.#member))
        })
    }
}

/// `write`, inside the field's bound.
pub(in crate::layout::emit) fn around_field(
    layout: &Layout,
    field: &Field,
    mut write: TokenStream,
) -> TokenStream {
    if let Some(bound) = &field.surround.bound {
        // A length that is taken from these very bytes is right, and not known yet.
        let length = match bound {
            Bound::Length(length) if !layout.named_by(length).any(|named| named.serves(field)) => {
                number(layout, length, Scope::Writing).optional()
            }
            _ => quote!(#NONE),
        };
        let name = field.name();
        write = quote!({
            let __length = #length;
            #PRIVATE::write_bounded(__sink, #name, __length, |__sink| #write)
        });
    }
    if field.surround.is_origin { as_origin(Side::Write, &write) } else { write }
}

/// The `let`s for the stored bytes and the blocks of all fields.
pub(in crate::layout::emit) fn ahead(layout: &Layout, order: &Order) -> TokenStream {
    let mut statements = TokenStream::new();
    for field in layout.fields_in(order).into_iter().filter(|field| field.is_in_line(order)) {
        if let Some(transform) = &field.surround.transform {
            let (variable, pack) = (
                field.helper("packed"),
                pack(layout, field.present & order.versions, field, transform),
            );
            let value = if_present(layout, order, field, &pack);
            statements.extend(quote!(let #variable = #value;));
        }
        if let Some(placement) = &field.surround.placement {
            let (variable, write) = (field.helper("block"), block(layout, order, field, placement));
            let value = if_present(layout, order, field, &write);
            statements.extend(quote!(let #variable = #value;));
        }
    }
    statements
}

/// An `Option` of `value`, which is run with the temporary fields that it names.
fn if_present(layout: &Layout, order: &Order, field: &Field, value: &TokenStream) -> TokenStream {
    let mut needed = vec![field];
    let mut bindings = Vec::new();
    for earlier in layout.fields_in(order).into_iter().rev() {
        let is_named = |later: &&Field| {
            let mut codes = later.codes();
            let claims: Vec<_> =
                later.surround.transform.iter().flat_map(|transform| transform.claims()).collect();
            codes.retain(|code| !claims.iter().any(|claim| std::ptr::eq(*claim, *code)));
            codes.iter().any(|code| code.names_field(&earlier.ident))
        };
        if earlier.ident != field.ident && !earlier.serves(field) && needed.iter().any(is_named) {
            bindings.push(bind(layout, order, earlier));
            if earlier.is_temporary() || earlier.is_reconstructed() {
                needed.push(earlier);
            }
        }
    }
    bindings.reverse();

    let mut tests = Vec::from_iter(layout.axis.test(field.present, order.versions));
    tests.extend(field.when.iter().map(|when| when.holds(layout, Scope::Writing)));
    if layout.offset_of(field).is_some_and(|(_, rule)| rule.null.is_some()) {
        let ident = &field.ident;
        tests.push(quote!(#ident.is_some()));
    }
    let byte_order = choose_order(layout, field.packing(), field.is_big(), Scope::Writing);
    quote!({
        #(#bindings)*
        #byte_order
        if true #(&& (#tests))* { #SOME(#value) } else { #NONE }
    })
}

pub(super) fn pack(
    layout: &Layout,
    versions: VersionSet,
    field: &Field,
    transform: &Transform,
) -> TokenStream {
    let (ident, name, version) = (&field.ident, field.name(), &layout.axis.variable);
    let decoder = transform.decoder(layout, Scope::Writing).optional();
    let boxed = |closure| quote!({ let __encoder: #PRIVATE::Encoder = #PRIVATE::Box::new(#closure); __encoder });
    let encoder = owning_closure(layout, &transform.encode, Scope::Writing, boxed).optional();
    let (sum, endian) = (field.helper("sum"), endian(field, quote!(#SCHEMA::Sink::endian(__sink))));
    let unwrap = field.spelling.is_optional.then(|| {
        quote! {
            let #SOME(#ident) = #ident else {
                return #ERR(#SCHEMA::Error::unrepresentable("a value is needed here").in_field(#name));
            };
        }
    });
    let transformed = field.as_transformed();
    let pack = field.by_repr(layout, versions, |repr| {
        let form = field.form(layout, repr);
        quote!(#transformed::pack::<#form, _>(#ident, &__packing)?)
    });
    quote!({
        let __context = #SCHEMA::Sink::context(__sink);
        let __packing = #PRIVATE::Packing { name: #name, functions: #decoder.zip(#encoder), sum: #sum, context: &__context, endian: #endian, version: #version };
        #unwrap
        #pack
    })
}

fn block(layout: &Layout, order: &Order, field: &Field, placement: &Placement) -> TokenStream {
    let rule = match (placement.rule, layout.offset_of(field)) {
        (PlaceRule::ByOffset, Some((_, rule))) => {
            let multiple =
                rule.multiple.as_ref().map_or_else(|| rule.unit(), |multiple| quote!(#multiple));
            quote!(Anywhere { multiple: #multiple })
        }
        (PlaceRule::RightBefore, _) => quote!(RightBefore),
        _ => quote!(AtEnd),
    };
    let (name, place) = (field.name(), &placement.place);
    let write = in_its_form(layout, field, field.write(layout, field.present & order.versions));
    let name = quote!((::core::any::type_name::<Self>(), #name));
    quote!(#PRIVATE::write_block(__sink, #name, *#place, #PRIVATE::Rule::#rule, |__sink| #write)?)
}

/// The value of a field that speaks of another, which has been written.
pub(in crate::layout::emit) fn service(
    layout: &Layout,
    field: &Field,
    service: &Service,
) -> TokenStream {
    let Some(target) = layout.field(&service.target) else { return TokenStream::new() };
    let (ty, name, block, packed) =
        (&field.ty, target.name(), target.helper("block"), target.helper("packed"));
    let (variable, value) = match &service.fact {
        Fact::Offset(rule) => {
            let scale = rule.scale(layout, field, Scope::Writing);
            return quote!(#PRIVATE::offset_of::<#ty>(&#SCHEMA::Sink::context(__sink), #block.as_ref(), #name, #scale)?);
        }
        Fact::Length => (
            block,
            quote!(#PRIVATE::narrowed(#SOME(__written.bytes().len() as i128), "length", #name)?),
        ),
        Fact::Checksum(_) => {
            let sum = field.helper("sum");
            (block, quote!(#sum(__written.bytes())))
        }
        Fact::PlainLength => {
            (packed, quote!(#PRIVATE::narrowed(__written.claims.length, "plain length", #name)?))
        }
        Fact::PlainChecksum(_) => {
            (packed, quote!(#PRIVATE::narrowed(__written.claims.checksum, "checksum", #name)?))
        }
    };
    quote!(if let #SOME(__written) = &#variable { #value } else { #DEFAULT::default() })
}

/// Refuses a field that is there if bytes remain, after one that would be read in its place.
pub(in crate::layout::emit) fn before_place(
    layout: &Layout,
    order: &Order,
    runs: &Runs,
    place: usize,
) -> TokenStream {
    let fields = layout.fields_in(order);
    let field = fields[place];
    let mut statements = TokenStream::new();
    for (earlier_place, earlier) in fields[..place].iter().enumerate() {
        let versions = (field.present & earlier.present & order.versions)
            - runs.parted_in(earlier_place, place);
        if field.surround.is_trailing && earlier.surround.is_trailing && !versions.is_empty() {
            let (ident, name, missing, missing_name) =
                (&field.ident, field.name(), &earlier.ident, earlier.name());
            let refusal = quote!(if #ident.is_some() && #missing.is_none() { return #ERR(#PRIVATE::after_missing(#name, #missing_name)); });
            statements.extend(layout.axis.only_in(versions, order.versions, refusal));
        }
    }
    statements
}

/// What is checked once the field at `place` is written.
pub(in crate::layout::emit) fn after_place(
    layout: &Layout,
    order: &Order,
    runs: &Runs,
    place: usize,
) -> TokenStream {
    let mut statements = TokenStream::new();
    for (own_place, field) in
        layout.fields_in(order).into_iter().enumerate().filter(|(_, field)| field.is_in_line(order))
    {
        let (name, end) = (field.name(), field.helper("end"));
        let mut checks = TokenStream::new();
        if let Some(Bound::Leaves(left)) = &field.surround.bound {
            if own_place == place {
                statements.extend(quote!(let #end = #SCHEMA::Sink::offset(__sink);));
            }
            let ending = runs.frame_ends_in(own_place, place + 1, field.present & order.versions);
            if !ending.is_empty() {
                let check = quote!(#PRIVATE::check_left(#name, #end, #SCHEMA::Sink::offset(__sink), #left)?;);
                statements.extend(layout.axis.only_in(ending, order.versions, check));
            }
        }
        if let Some(transform) = &field.surround.transform
            && place + 1 == runs.end
        {
            let claims = [
                (&transform.plain_length, quote!(length)),
                (&transform.plain_checksum, quote!(checksum)),
            ];
            for (claim, member) in claims {
                let Some(claim) = claim else { continue };
                let (packed, what, claimed) = (
                    field.helper("packed"),
                    member.to_string(),
                    number(layout, claim, Scope::Writing).optional(),
                );
                checks.extend(quote! {
                    #PRIVATE::check_claim(#packed.as_ref().and_then(|packed| packed.claims.#member), #claimed, #what, #name)?;
                });
            }
        }
        if !checks.is_empty() {
            statements.extend(layout.axis.only_in(field.present, order.versions, checks));
        }
    }
    statements
}

//! What a reader does around a field's own bytes.

use proc_macro2::TokenStream;
use quote::quote;

use super::{as_origin, endian, needs_own_start, number, sums};
use crate::layout::emit::scope::Scope;
use crate::layout::model::{
    Bound, Fact, Field, Layout, Order, PlaceRule, Placement, Service, Side, Transform,
};
use crate::paths::{DEFAULT, ERR, NONE, OK, PRIVATE, SCHEMA, SOME};

/// `fields` reads those of the layout.
pub(in crate::layout::emit) fn around_layout(
    layout: &Layout,
    mut fields: TokenStream,
) -> TokenStream {
    let here = quote!(#SCHEMA::Source::offset(__source).rounded_up());
    let sums = sums(layout);
    fields = quote!(#sums #fields);
    if needs_own_start(layout) {
        fields = quote!(let __own_start = #here; #fields);
    }
    if layout.is_origin {
        fields = as_origin(Side::Read, &fields);
    }
    let Some(Field { member, .. }) = layout.gaps() else { return fields };
    quote! {
        let (mut __file, __gaps): (Self, _) = #PRIVATE::read_file(__source, |__source| { #fields })?;
        __file.#member = __gaps;
        #OK(__file)
    }
}

/// `read`, inside the field's bound.
pub(in crate::layout::emit) fn bounded(
    layout: &Layout,
    field: &Field,
    read: TokenStream,
) -> TokenStream {
    let name = field.name();
    let length = match &field.surround.bound {
        None => return read,
        Some(Bound::Length(length)) => number(layout, length, Scope::Reading).or(&quote!()),
        Some(Bound::Leaves(left)) => quote!(#PRIVATE::all_but(__source, #name, #left)?),
    };
    quote!({
        let __length = #length;
        #PRIVATE::read_bounded(__source, #name, __length, |__source| #read)
    })
}

/// `read`, inside the field's bound and in its place.
pub(in crate::layout::emit) fn around_field(
    layout: &Layout,
    field: &Field,
    read: TokenStream,
) -> TokenStream {
    let mut read = bounded(layout, field, read);
    if field.surround.is_origin {
        read = as_origin(Side::Read, &read);
    }
    let Some(Placement { rule, offset, place }) = &field.surround.placement else { return read };

    let (name, block) = (field.name(), field.helper("block"));
    let keep = quote! {
        map(|(__value, __block)| {
            #place = __block.place();
            #block = #SOME(__block);
            __value
        })
    };
    let scaled =
        offset.as_ref().zip(layout.offset_of(field)).map(|((_, value), (holder, rule))| {
            let value = number(layout, value, Scope::Reading).or(&quote!());
            let scale = rule.scale(layout, holder, Scope::Reading);
            quote!(#value, #scale)
        });
    let position = match (rule, field.surround.length()) {
        (PlaceRule::AtEnd, _) => {
            return quote!(#PRIVATE::read_last_block(__source, #name, |__source| #read).#keep);
        }
        (PlaceRule::RightBefore, Some(length)) => {
            let length = number(layout, length, Scope::Reading).or(&quote!());
            let offset = scaled.map_or(quote!(#NONE), |scaled| quote!(#SOME((#scaled))));
            quote!(#PRIVATE::locate_before(&#SCHEMA::Source::context(__source), #name, __own_start, #length, #offset)?)
        }
        _ => quote!(#PRIVATE::locate(&#SCHEMA::Source::context(__source), #name, #scaled)?),
    };
    let read = quote!(#PRIVATE::read_block(__source, #name, __at, |__source| #read).#keep);
    if layout.offset_of(field).is_some_and(|(_, rule)| rule.null.is_some()) {
        quote!({
            let __position = #position;
            #PRIVATE::note_when::<Self, _>(__source, #name, __position.is_some());
            if let #SOME(__at) = __position { #read } else { #OK(#NONE) }
        })
    } else {
        quote!({ let __at = #position.unwrap_or(0); #read })
    }
}

/// What has to wait until the field at `place` is read, since it needs that and an earlier one.
pub(in crate::layout::emit) fn after_place(
    layout: &Layout,
    order: &Order,
    place: usize,
) -> TokenStream {
    let fields = layout.fields_in(order);
    let place_of = |field: &Field| fields.iter().position(|other| other.ident == field.ident);
    let mut statements = TokenStream::new();
    for field in fields.iter().filter(|field| field.is_in_line(order)) {
        if let Some(service) = &field.serves
            && let Some(target) = layout.field(&service.target)
            && place_of(field).max(place_of(target)) == Some(place)
        {
            let checks = check_service(field, service, target);
            statements.extend(layout.axis.only_in(
                field.present & order.versions,
                order.versions,
                checks,
            ));
        }
    }
    for field in fields.iter().filter(|field| field.is_in_line(order)) {
        let Some(transform) = &field.surround.transform else { continue };
        let served = layout.fields.iter().filter(|other| other.serves(field));
        let needed = transform
            .claims()
            .flat_map(|claim| layout.named_by(claim))
            .chain(served)
            .chain([*field]);
        if needed.filter_map(place_of).max() == Some(place) {
            statements.extend(unpack(layout, order, field, transform));
        }
    }
    statements
}

/// Holds a checksum against its block. Where the target is absent, a writer has nothing to say of it.
fn check_service(field: &Field, service: &Service, target: &Field) -> TokenStream {
    let (ident, ty, name, start) = (&field.ident, &field.ty, field.name(), field.start_variable());
    let bytes = if target.surround.placement.is_some() {
        target.helper("block")
    } else {
        target.helper("stored")
    };
    let null = service.offset_rule().and_then(|rule| rule.null.as_ref());
    let nothing = null.map_or(quote!(#DEFAULT::default()), |null| quote!((#null) as #ty));
    let mut checks = quote! {
        if #bytes.is_none() {
            let __nothing: #ty = #nothing;
            if #ident != __nothing { return #ERR(#PRIVATE::miscalculated(&#ident, &__nothing, #name, #start)); }
        }
    };
    if field.when.is_some() {
        let taken = field.helper("taken");
        checks = quote!(if #taken.is_some() { #checks });
    }
    if let Fact::Checksum(_) = &service.fact {
        let sum = field.helper("sum");
        checks.extend(quote! {
            if let #SOME(__block) = &#bytes {
                #PRIVATE::check_sum(&#ident, &#sum(__block.bytes()), #name, #start)?;
            }
        });
    }
    checks
}

/// The `let` that makes a transformed field of its stored bytes.
fn unpack(layout: &Layout, order: &Order, field: &Field, transform: &Transform) -> TokenStream {
    let (ident, name, stored) = (&field.ident, field.name(), field.helper("stored"));
    let claim = |code: &Option<_>| {
        code.as_ref().map_or(quote!(#NONE), |code| number(layout, code, Scope::Reading).optional())
    };
    let (length, checksum) = (claim(&transform.plain_length), claim(&transform.plain_checksum));
    let sum = field.helper("sum");
    let decoder = transform.decoder(layout, Scope::Reading).or(&quote!());
    let endian = endian(field, quote!(#SCHEMA::Source::endian(__source)));
    let (transformed, version) = (field.as_transformed(), &layout.axis.variable);
    let mut value = field.by_repr(layout, field.present & order.versions, |repr| {
        let form = field.form(layout, repr);
        quote!(#transformed::unpack::<#form, _>(__unpacking, __source)?)
    });
    if field.spelling.is_optional {
        value = quote!(#SOME(#value));
    }
    let absent = match &field.when {
        Some(when) => when.otherwise(layout, field, Scope::Reading).or(&quote!()),
        None if field.default.is_some() => field.default_value(layout),
        // Every version has the field.
        None => quote!(return #ERR(#SCHEMA::Error::truncated())),
    };
    let asserts = crate::layout::emit::read::asserts(layout, order, field);
    quote! {
        let #ident = if let #SOME(__stored) = #stored {
            let __unpacking = #PRIVATE::Unpacking {
                name: #name,
                stored: __stored,
                decoder: #decoder,
                claims: #PRIVATE::Claims { length: #length, checksum: #checksum, sum: #sum },
                endian: #endian,
                version: #version,
            };
            #value
        } else { #absent };
        #asserts
    }
}

//! What a reader checks once it has built its value: that this would be written back as it was read.
//!
//! The macro's own forms are known to do that. What has to be checked is the author's code: a
//! temporary field must be what its `calc` gives, the writer's assertions must hold, and opaque
//! fields must write their bytes. Neighbouring opaque fields are tried together, since one may read
//! what the other writes.

use proc_macro2::TokenStream;
use quote::quote;

use super::own_code;
use super::scope::{Scope, given_import};
use crate::emit::write_packed;
use crate::layout::model::{
    Assert, Code, Codec, Field, FieldKind, Import, Layout, Order, Sight, Variable,
};
use crate::paths::{ERR, OK, PRIVATE, SCHEMA, SOME};
use crate::syntax::Repr;

/// The checks for one order of a layout's fields.
pub(super) struct Verification<'a> {
    layout: &'a Layout,
    order: &'a Order,
    /// The temporary fields that have a `calc`.
    calculated: Vec<&'a Field>,
    /// The fields that are written again, in the groups in which they are.
    stretches: Vec<Vec<&'a Field>>,
    /// The assertions that are left, each with its field unless it is the layout's.
    asserts: Vec<(Option<&'a Field>, &'a Assert)>,
}

impl<'a> Verification<'a> {
    pub(super) fn new(layout: &'a Layout, order: &'a Order) -> Self {
        // A reader has none of the arguments that are only for writing, and cannot check what they decide.
        let can_run = |code: &Code| {
            let mut imports = code.names(Variable::Import);
            code.sight != Sight::Writer || imports.all(|name| layout.imports.both_have(name))
        };
        let mut fields = layout.fields_in(order);
        fields.retain(|field| field.is_in_line(order));

        let mut calculated = fields.clone();
        calculated.retain(|field| field.calculation().is_some_and(can_run));

        let mut asserts = Vec::new();
        for field in &fields {
            let of_writer =
                field.asserts.iter().filter(|assert| assert.test.sight == Sight::Writer);
            asserts.extend(of_writer.map(|assert| (Some(*field), assert)));
        }
        asserts.extend(layout.asserts.iter().map(|assert| (None, assert)));
        asserts.retain(|(_, assert)| assert.codes().into_iter().all(can_run));

        fields.retain(|field| !matches!(field.kind, FieldKind::Calculated(_)));
        let mut stretches = Vec::new();
        for stretch in fields.chunk_by(|left, right| left.is_opaque() && right.is_opaque()) {
            let may_be_foreign = |field: &&Field| {
                field.has_arguments()
                    && matches!(field.codec, Codec::Binrw | Codec::Either)
                    && field.surround.placement.is_none()
            };
            let is_tried = stretch.iter().any(|field| field.is_opaque() || may_be_foreign(field));
            if is_tried && stretch.iter().flat_map(|field| field.codes_that_write()).all(can_run) {
                stretches.push(stretch.to_vec());
            }
        }
        Self { layout, order, calculated, stretches, asserts }
    }

    pub(super) fn is_needed(&self) -> bool {
        !(self.calculated.is_empty() && self.stretches.is_empty() && self.asserts.is_empty())
    }

    /// Whether the reader has to note which bits the field takes.
    pub(super) fn covers(&self, field: &Field) -> bool {
        let mut covered = self.calculated.iter().chain(self.stretches.iter().flatten());
        covered.any(|other| other.ident == field.ident)
    }

    /// Keeps the layout's start, and the arguments before a field can take or hide them.
    pub(super) fn prologue(&self) -> TokenStream {
        if !self.is_needed() {
            return TokenStream::new();
        }
        let copies = self.layout.imports.read.list.iter().map(|Import { ident, .. }| {
            let given = given_import(ident);
            quote!(let #given = ::core::clone::Clone::clone(&#ident);)
        });
        quote!(let __layout_start = #SCHEMA::Source::offset(__source); #(#copies)*)
    }

    /// Whether the checks need a temporary field, which a later field's expression might consume.
    fn needs(&self, field: &Field) -> bool {
        let mut asserted = self.asserts.iter().flat_map(|(_, assert)| assert.codes());
        let is_named = asserted.any(|code| code.names_field(&field.ident));
        field.is_temporary() && self.is_needed() && (field.is_worked_out() || is_named)
    }

    /// Copies such a field once it is read.
    pub(super) fn keep(&self, field: &Field) -> TokenStream {
        if !self.needs(field) {
            return TokenStream::new();
        }
        let (ident, found) = (&field.ident, field.helper("found"));
        quote!(let #found = ::core::clone::Clone::clone(&#ident);)
    }

    /// The statements that follow the `let` of `__value`.
    pub(super) fn checks(&self) -> TokenStream {
        let layout = self.layout;
        let temporaries = layout.fields.iter().filter(|field| self.needs(field)).map(|field| {
            let ident = &field.ident;
            let found =
                if field.is_in_line(self.order) { field.helper("found") } else { ident.clone() };
            quote!(let #ident = &#found;)
        });

        let mut checks = TokenStream::new();
        for (field, assert) in &self.asserts {
            let start = field.map_or(quote::format_ident!("__layout_start"), Field::start_variable);
            let check = assert.enforce(layout, Scope::Verifying, &quote!(#start));
            let versions = field.map_or(self.order.versions, |field| field.present);
            checks.extend(layout.axis.only_in(versions, self.order.versions, check));
        }
        checks.extend(self.calculated.iter().filter_map(|field| self.check_calculation(field)));
        checks.extend(self.stretches.iter().map(|stretch| self.check_stretch(stretch)));

        let pattern = layout.value();
        quote! {
            let __this = &__value;
            let __position = #SCHEMA::Source::offset(__source);
            #[allow(irrefutable_let_patterns)]
            if let #pattern = __this { #(#temporaries)* #checks }
        }
    }

    fn check_calculation(&self, field: &Field) -> Option<TokenStream> {
        let Field { ident, ty, .. } = field;
        let (name, taken) = (field.name(), field.helper("taken"));
        let calculated = Scope::Verifying.evaluate(self.layout, field.calculation()?);
        let is_same = field.is_same(&quote!(#ident), &quote!(&__calculated));
        Some(quote! {
            if let #SOME(::core::ops::Range { start: __position, .. }) = #taken {
                let __calculated: #ty = #calculated;
                if !#is_same {
                    return #ERR(#PRIVATE::miscalculated(#ident, &__calculated, #name, __position));
                }
            }
        })
    }

    fn check_stretch(&self, stretch: &[&Field]) -> TokenStream {
        let layout = self.layout;
        let mut is_opaque = quote!(true);
        let mut writes = TokenStream::new();
        for field in stretch {
            let write = if let FieldKind::Opaque(opaque) = &field.kind {
                let Some(write) = &opaque.write else { continue };
                own_code::write(layout, field, write, Scope::Verifying)
            } else {
                let stored = field.stored_as(layout, &Repr::inferred());
                is_opaque = quote!(#stored::IS_OPAQUE);
                field.write_with_arguments(layout, Scope::Verifying)
            };
            let write =
                field.packing().map_or(write.clone(), |packing| write_packed(packing, &write));
            let taken = field.helper("taken");
            writes.extend(quote!(if #taken.is_some() { ({ #write })?; }));
            // A reader may take all the room of a `pad_size_to`, which the writer then fills with zeros.
            if let Some(gap) = field.filling(layout) {
                let size = Scope::Verifying.evaluate(layout, &gap.number.code);
                writes.extend(
                    quote!(#PRIVATE::fill_taken(__sink, &#taken, #PRIVATE::count_from(#size))?;),
                );
            }
        }

        let taken = stretch.iter().map(|field| field.helper("taken"));
        let name = stretch.first().map(|field| field.name());
        quote! {
            if #is_opaque {
                #PRIVATE::check_written_back(__source, &[#(&#taken),*], #name, |__sink| { #writes #OK(()) })?;
            }
        }
    }
}

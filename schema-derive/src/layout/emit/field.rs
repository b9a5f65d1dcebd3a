//! Reading and writing one field. The direct codec and the lowering to binrw both build on these expressions.
//!
//! They read from `__source` and write to `__sink`. When writing, every stored field is in scope
//! by reference.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::ext::IdentExt;
use syn::{Expr, ExprLit, Ident, Lit};

use super::tags;
use crate::emit::stored_as;
use crate::layout::model::{Field, Kind, Layout};
use crate::paths::{MODEL, OK, PRIVATE, SCHEMA};
use crate::syntax::{Repr, VersionSet};

impl Field {
    pub(super) fn is_default_function(&self) -> Ident {
        format_ident!("__is_default_{}", self.name())
    }

    pub(super) fn default_value(&self, layout: &Layout) -> TokenStream {
        let (ident, function) = (layout.subject(), self.default_function());
        quote!(#ident::#function())
    }

    pub(super) fn role(&self) -> TokenStream {
        match (self.is_derived(), self.spelling.is_kept) {
            (true, _) => quote!(#MODEL::Role::Derived),
            (_, true) => quote!(#MODEL::Role::Kept),
            _ => quote!(#MODEL::Role::Value),
        }
    }

    /// The `Repr` implementation of the field or, in a counted list, of its items.
    pub(super) fn stored_as(&self, layout: &Layout, repr: &Repr) -> TokenStream {
        let ty = &self.ty;
        match &self.kind {
            Kind::Tagged(_) => {
                let form = repr.form();
                stored_as(&layout.axis, &quote!(#SCHEMA::repr::Always<#form>), ty)
            }
            kind if kind.is_number() => {
                let form = repr.integer_form();
                stored_as(&layout.axis, &quote!(#SCHEMA::repr::Number<#form>), &quote!(i128))
            }
            Kind::Counted(_) | Kind::Computed(_) => {
                stored_as(&layout.axis, repr.form(), &quote!(<#ty as #SCHEMA::Listed>::Item))
            }
            _ => stored_as(&layout.axis, &repr.form_for(self.spelling), ty),
        }
    }

    /// `code` for the form that the version has, given that it is one of `among`.
    pub(super) fn by_repr(
        &self,
        layout: &Layout,
        among: VersionSet,
        code: impl Fn(&Repr) -> TokenStream,
    ) -> TokenStream {
        layout.axis.select(&self.reprs.map(code), among)
    }

    /// The runtime's `Unlisted` for a count or its list.
    pub(super) fn unlisted(&self, layout: &Layout, among: VersionSet) -> TokenStream {
        match &self.kind {
            Kind::Count { unlisted, .. } => layout.axis.select(unlisted, among),
            Kind::Counted(count) => layout.fields[*count].unlisted(layout, among),
            _ => TokenStream::new(),
        }
    }

    /// Reads the field in one of `versions`. `hidden` gives an earlier derived field, as an `Option`.
    pub(super) fn read(
        &self,
        layout: &Layout,
        versions: VersionSet,
        hidden: impl Fn(&Field) -> TokenStream,
    ) -> TokenStream {
        let (name, ty, version) = (self.name(), &self.ty, &layout.axis.variable);
        self.by_repr(layout, versions, |repr| match &self.kind {
            Kind::Counted(count) => {
                let (form, count, unlisted) = (repr.form(), hidden(&layout.fields[*count]), self.unlisted(layout, versions));
                quote!(#PRIVATE::read_counted::<#form, #ty, _>(__source, #name, #count, #unlisted, #version))
            }
            Kind::Computed(count) => {
                let (form, count) = (repr.form(), evaluated(layout, count, |ident| quote!(&#ident)));
                quote!(#PRIVATE::read_counted::<#form, #ty, _>(__source, #name, #PRIVATE::count_from(#count), #MODEL::Unlisted::Never, #version))
            }
            Kind::Id(_) => {
                let form = repr.integer_form();
                quote!(#PRIVATE::read_id_apart::<#form>(__source, #name))
            }
            Kind::Picked(id) => {
                let id = hidden(&layout.fields[*id]);
                quote!(#PRIVATE::read_picked::<#ty, _>(__source, #name, #id, #version))
            }
            Kind::Constant(_) => {
                let (stored, expected) = (self.stored_as(layout, repr), self.constant(layout, versions));
                quote!({
                    let __start = #SCHEMA::Source::offset(__source);
                    #stored::__read_field(__source, #name, #version)
                        .and_then(|found| #PRIVATE::check_constant::<#ty>((&found, &#expected), #name, __start))
                })
            }
            Kind::Tags if layout.tagged().next().is_some() => tags::read(layout, self, repr, versions),
            kind if matches!(kind, Kind::Count { .. }) || kind.is_length_of_run() => {
                let form = repr.integer_form();
                quote!(#PRIVATE::read_count::<#form>(__source, #name))
            }
            Kind::LengthOfRest => {
                let form = repr.integer_form();
                quote!(#PRIVATE::open_length::<#form>(__source, #name))
            }
            _ => {
                let stored = self.stored_as(layout, repr);
                quote!(#stored::__read_field(__source, #name, #version))
            }
        })
    }

    /// Writes the field in one of `versions`. A `length_of_rest` gives the runtime's `OpenLength`.
    pub(super) fn write(&self, layout: &Layout, versions: VersionSet) -> TokenStream {
        let (ident, name, ty, version) =
            (&self.ident, self.name(), &self.ty, &layout.axis.variable);
        let write = self.by_repr(layout, versions, |repr| match &self.kind {
            Kind::Counted(_) => {
                let form = repr.form();
                quote!(#PRIVATE::write_counted::<#form, #ty, _>(#ident, __sink, #name, #version))
            }
            Kind::Computed(count) => {
                let (form, count) = (repr.form(), evaluated(layout, count, |ident| quote!(#ident)));
                quote! {
                    #PRIVATE::check_count(#ident, #PRIVATE::count_from(#count), #name)
                        .and_then(|()| #PRIVATE::write_counted::<#form, #ty, _>(#ident, __sink, #name, #version))
                }
            }
            Kind::Id(choice) => {
                let (form, name) = (repr.integer_form(), choice.unraw().to_string());
                quote!(#PRIVATE::write_id_apart::<#form>(#PRIVATE::Arms::arm(#choice, #version), __sink, #name))
            }
            Kind::Picked(_) => {
                quote!(#SCHEMA::Sink::field(__sink, #name, |__sink| #PRIVATE::Arms::write_arm(#ident, __sink, #version)))
            }
            Kind::Constant(_) => {
                let (stored, value) = (self.stored_as(layout, repr), self.constant(layout, versions));
                quote!(#stored::__write_field(&#value, __sink, #name, #version))
            }
            Kind::Tags if layout.tagged().next().is_some() => tags::write(layout, self, repr, versions),
            Kind::Count { lists, .. } => {
                let lengths = lists.iter().map(|list| quote!(#PRIVATE::length_of(#list)));
                let (form, unlisted) = (repr.integer_form(), self.unlisted(layout, versions));
                // A count is refused because of its list, which is the field that the caller knows.
                let name = lists.first().map(ToString::to_string).unwrap_or_default();
                quote!(#PRIVATE::write_count::<#form, _>(&[#(#lengths),*], #unlisted, __sink, #name, #version))
            }
            Kind::LengthOfRest => {
                let form = repr.integer_form();
                quote!(#PRIVATE::reserve_length::<#form>(__sink))
            }
            _ => {
                let stored = self.stored_as(layout, repr);
                quote!(#stored::__write_field(#ident, __sink, #name, #version))
            }
        });
        if self.spelling.is_kept && !self.is_derived() && !matches!(self.kind, Kind::Tags) {
            let (owner, is_default) = (layout.subject(), self.is_default_function());
            quote!(#PRIVATE::of_kept_field(#write, #ident, #owner::#is_default))
        } else {
            write
        }
    }

    /// The value of a constant field.
    fn constant(&self, layout: &Layout, versions: VersionSet) -> TokenStream {
        let Kind::Constant(values) = &self.kind else { return TokenStream::new() };
        let values = values.map(|value| {
            let is_borrowed = matches!(value, Expr::Lit(ExprLit { lit: Lit::ByteStr(_), .. }));
            if is_borrowed { quote!(*#value) } else { quote!(#value) }
        });
        let value = layout.axis.select(&values, versions);
        quote!({ #value })
    }

    /// Holds a `length_of_rest` against what was read since. `open` is an `Option<OpenLength>`.
    pub(super) fn check_length(&self, open: &TokenStream) -> TokenStream {
        let name = self.name();
        quote!(#PRIVATE::check_length(__source, #open, #name))
    }

    /// Fills in a `length_of_rest`, now that the rest is written.
    pub(super) fn patch_length(
        &self,
        layout: &Layout,
        versions: VersionSet,
        open: &TokenStream,
    ) -> TokenStream {
        let name = self.name();
        self.by_repr(layout, versions, |repr| {
            let form = repr.integer_form();
            quote!(#PRIVATE::patch_length::<#form>(__sink, #open, #name))
        })
    }

    /// The test of `when`. `borrow` gives a reference to a field that it mentions.
    pub(super) fn condition(
        &self,
        layout: &Layout,
        borrow: impl Fn(&Ident) -> TokenStream,
    ) -> Option<TokenStream> {
        Some(evaluated(layout, self.when.as_ref()?, borrow))
    }

    /// Refuses a value other than the default.
    pub(super) fn refuse_unless_default(&self, layout: &Layout) -> TokenStream {
        let (owner, ident, name, role) = (layout.subject(), &self.ident, self.name(), self.role());
        let is_default = self.is_default_function();
        quote!(#PRIVATE::absent(#owner::#is_default(#ident), #name, #role))
    }

    /// Refuses a value other than the default in those of `among` that lack the field.
    pub(super) fn check_absence(&self, layout: &Layout, among: VersionSet) -> TokenStream {
        layout.axis.either(
            among - self.present,
            among,
            self.refuse_unless_default(layout),
            quote!(#OK(())),
        )
    }
}

/// An author's expression. `borrow` gives a reference to a field that it mentions.
pub(super) fn evaluated(
    layout: &Layout,
    expression: &Expr,
    borrow: impl Fn(&Ident) -> TokenStream,
) -> TokenStream {
    let bindings = layout.mentioned_by(expression).map(|Field { ident, .. }| {
        let reference = borrow(ident);
        quote!(let #ident = #reference;)
    });
    quote!(({ #(#bindings)* #expression }))
}

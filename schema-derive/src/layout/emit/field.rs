//! Reading and writing one field. The direct codec and the one through binrw both build on these
//! expressions, each of which gives a `Result`.
//!
//! They read from `__source` and write to `__sink`. When reading, each earlier field is in scope as
//! a value. When writing, every stored field is in scope by reference.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Expr, ExprLit, Ident, Lit};

use super::tags;
use crate::emit::stored_as;
use crate::layout::model::{Field, FieldKind, Layout};
use crate::paths::{MODEL, OK, PRIVATE, SCHEMA};
use crate::syntax::{ByVersion, Repr, VersionSet};

/// How the fields are at hand where an author's expression is evaluated.
#[derive(Clone, Copy)]
pub(super) enum FieldScope {
    /// As variables that hold their values.
    Reading,
    /// As variables that hold references.
    Writing,
    /// As the fields of `__value`.
    Sampling,
}

impl FieldScope {
    pub(super) fn reference_to(self, field: &Ident) -> TokenStream {
        match self {
            Self::Reading => quote!(&#field),
            Self::Writing => quote!(#field),
            Self::Sampling => quote!(&__value.#field),
        }
    }

    /// An author's expression, which sees the fields that it names by reference. One that is only
    /// a field's name means that field's value.
    pub(super) fn evaluate(self, layout: &Layout, expression: &Expr) -> TokenStream {
        let bindings = layout.mentioned_by(expression).map(|Field { ident, .. }| {
            let reference = self.reference_to(ident);
            quote!(let #ident = #reference;)
        });
        let is_field =
            |name: &syn::Path| layout.fields.iter().any(|field| name.is_ident(&field.ident));
        let star = match expression {
            Expr::Path(name) if is_field(&name.path) => quote_spanned!(name.span()=> *),
            _ => TokenStream::new(),
        };
        // The brackets lie where the expression does, so that rustc puts its errors and advice there.
        quote_spanned!(expression.span()=> ({ #(#bindings)* #star #expression }))
    }
}

impl Field {
    /// The name of the generated function that tells whether a value is the field's default.
    pub(super) fn is_default_function(&self) -> Ident {
        format_ident!("__is_default_{}", self.name())
    }

    pub(super) fn default_value(&self, layout: &Layout) -> TokenStream {
        let owner = layout.subject();
        let function = self.default_function();
        quote!(#owner::#function())
    }

    /// The runtime's `Role`.
    pub(super) fn role(&self) -> TokenStream {
        if self.is_derived() {
            quote!(#MODEL::Role::Derived)
        } else if self.spelling.is_kept {
            quote!(#MODEL::Role::Kept)
        } else {
            quote!(#MODEL::Role::Value)
        }
    }

    /// The `Repr` implementation of the field or, in a counted list, of its items.
    pub(super) fn stored_as(&self, layout: &Layout, repr: &Repr) -> TokenStream {
        let axis = &layout.axis;
        let ty = &self.ty;
        let form = repr.form();
        match &self.kind {
            FieldKind::Tagged(_) => stored_as(axis, &quote!(#SCHEMA::repr::Always<#form>), ty),
            kind if kind.is_number() => {
                let form = repr.integer_form();
                stored_as(axis, &quote!(#SCHEMA::repr::Number<#form>), &quote!(i128))
            }
            FieldKind::Counted(_) | FieldKind::Computed(_) => {
                stored_as(axis, form, &quote!(<#ty as #SCHEMA::Listed>::Item))
            }
            _ => stored_as(axis, &repr.form_for(self.spelling), ty),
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
            FieldKind::Count { unlisted, .. } => layout.axis.select(unlisted, among),
            FieldKind::Counted(count) => layout.fields[*count].unlisted(layout, among),
            _ => TokenStream::new(),
        }
    }

    /// Reads the field in one of `versions`. `number_of` gives an expression for the count or the id
    /// that an earlier field has read, as an `Option`.
    pub(super) fn read(
        &self,
        layout: &Layout,
        versions: VersionSet,
        number_of: impl Fn(&Field) -> TokenStream,
    ) -> TokenStream {
        let name = self.name();
        let ty = &self.ty;
        let version = &layout.axis.variable;
        let read_in_form = |repr: &Repr| match &self.kind {
            FieldKind::Counted(count) => {
                let form = repr.form();
                let count = number_of(&layout.fields[*count]);
                let unlisted = self.unlisted(layout, versions);
                quote!(#PRIVATE::read_counted::<#form, #ty, _>(__source, #name, #count, #unlisted, #version))
            }
            FieldKind::Computed(count) => {
                let form = repr.form();
                let count = FieldScope::Reading.evaluate(layout, count);
                quote!(#PRIVATE::read_counted::<#form, #ty, _>(__source, #name, #PRIVATE::count_from(#count), #MODEL::Unlisted::Never, #version))
            }
            FieldKind::Id(_) => {
                let form = repr.integer_form();
                quote!(#PRIVATE::read_id_apart::<#form>(__source, #name))
            }
            FieldKind::Picked(id) => {
                let id = number_of(&layout.fields[*id]);
                quote!(#PRIVATE::read_picked::<#ty, _>(__source, #name, #id, #version))
            }
            FieldKind::Constant(values) => {
                let read = self.read_value(layout, repr);
                let expected = constant(layout, values, versions);
                quote!({
                    let __start = #SCHEMA::Source::offset(__source);
                    #read.and_then(|found| #PRIVATE::check_constant::<#ty>(&found, &#expected, #name, __start))
                })
            }
            FieldKind::Tags if layout.has_tagged() => tags::read(layout, self, repr, versions),
            kind if kind.is_number() => {
                let form = repr.integer_form();
                quote!(#PRIVATE::read_count::<#form>(__source, #name))
            }
            _ => self.read_value(layout, repr),
        };
        self.by_repr(layout, versions, read_in_form)
    }

    /// Reads a value in this form, and nothing else.
    pub(super) fn read_value(&self, layout: &Layout, repr: &Repr) -> TokenStream {
        let stored = self.stored_as(layout, repr);
        let name = self.name();
        let version = &layout.axis.variable;
        quote!(#stored::__read_field(__source, #name, #version))
    }

    /// Writes the field in one of `versions`. It is not for the field of a run, which is filled in later.
    pub(super) fn write(&self, layout: &Layout, versions: VersionSet) -> TokenStream {
        let Self { ident, ty, .. } = self;
        let name = self.name();
        let version = &layout.axis.variable;
        let write_in_form = |repr: &Repr| match &self.kind {
            FieldKind::Counted(_) => {
                let form = repr.form();
                quote!(#PRIVATE::write_counted::<#form, #ty, _>(#ident, __sink, #name, #version))
            }
            FieldKind::Computed(count) => {
                let form = repr.form();
                let count = FieldScope::Writing.evaluate(layout, count);
                quote! {
                    #PRIVATE::check_count(#ident, #PRIVATE::count_from(#count), #name)
                        .and_then(|()| #PRIVATE::write_counted::<#form, #ty, _>(#ident, __sink, #name, #version))
                }
            }
            // An id or a count is refused because of its choice or list. That is the field which
            // the caller knows, so errors name it.
            FieldKind::Id(choice) => {
                let form = repr.integer_form();
                let blamed = choice.unraw().to_string();
                quote!(#PRIVATE::write_id_apart::<#form>(#PRIVATE::Arms::arm(#choice, #version), __sink, #blamed))
            }
            FieldKind::Count { lists, .. } => {
                let form = repr.integer_form();
                let lengths = lists.iter().map(|list| quote!(#PRIVATE::length_of(#list)));
                let unlisted = self.unlisted(layout, versions);
                let blamed = lists.first().map(ToString::to_string).unwrap_or_default();
                quote!(#PRIVATE::write_count::<#form, _>(&[#(#lengths),*], #unlisted, __sink, #blamed, #version))
            }
            FieldKind::Picked(_) => {
                quote!(#SCHEMA::Sink::field(__sink, #name, |__sink| #PRIVATE::Arms::write_arm(#ident, __sink, #version)))
            }
            FieldKind::Constant(values) => {
                let value = constant(layout, values, versions);
                self.write_value(layout, repr, &quote!(&#value))
            }
            FieldKind::Tags if layout.has_tagged() => tags::write(layout, self, repr, versions),
            _ => self.write_value(layout, repr, &quote!(#ident)),
        };
        let write = self.by_repr(layout, versions, write_in_form);
        if !self.spelling.is_kept || self.is_derived() || matches!(self.kind, FieldKind::Tags) {
            return write;
        }
        let owner = layout.subject();
        let is_default = self.is_default_function();
        quote!(#PRIVATE::of_kept_field(#write, #ident, #owner::#is_default))
    }

    /// Writes the value behind `reference` in this form, and nothing else.
    pub(super) fn write_value(
        &self,
        layout: &Layout,
        repr: &Repr,
        reference: &TokenStream,
    ) -> TokenStream {
        let stored = self.stored_as(layout, repr);
        let name = self.name();
        let version = &layout.axis.variable;
        quote!(#stored::__write_field(#reference, __sink, #name, #version))
    }

    /// The test of `when`, if the field has one.
    pub(super) fn condition(&self, layout: &Layout, scope: FieldScope) -> Option<TokenStream> {
        Some(scope.evaluate(layout, self.when.as_ref()?))
    }

    /// Refuses a value other than the default.
    pub(super) fn refuse_unless_default(&self, layout: &Layout) -> TokenStream {
        let owner = layout.subject();
        let is_default = self.is_default_function();
        let ident = &self.ident;
        let name = self.name();
        let role = self.role();
        quote!(#PRIVATE::absent(#owner::#is_default(#ident), #name, #role))
    }

    /// The same where the field's `when` does not hold.
    pub(super) fn refuse_as_unmet(&self, layout: &Layout) -> TokenStream {
        let owner = layout.subject();
        let is_default = self.is_default_function();
        let Self { ident, when, .. } = self;
        let name = self.name();
        let role = self.role();
        let mut condition = quote!(#when).to_string();
        // Tokens print with a space between them, which makes `*kind` look like a product.
        for field in &layout.fields {
            let ident = &field.ident;
            condition = condition.replace(&format!("* {ident}"), &format!("*{ident}"));
        }
        quote!(#PRIVATE::unmet(#owner::#is_default(#ident), #name, #role, #condition))
    }

    /// Refuses a value other than the default in those of `among` that lack the field.
    pub(super) fn check_absence(&self, layout: &Layout, among: VersionSet) -> TokenStream {
        let refusal = self.refuse_unless_default(layout);
        layout.axis.either(among - self.present, among, refusal, quote!(#OK(())))
    }
}

/// The value that a constant field has in the version.
fn constant(layout: &Layout, values: &ByVersion<Expr>, among: VersionSet) -> TokenStream {
    let values = values.map(|value| {
        // `b"PK"` is a reference, and the field's type is the array itself.
        let is_reference = matches!(value, Expr::Lit(ExprLit { lit: Lit::ByteStr(_), .. }));
        if is_reference { quote!(*#value) } else { quote!(#value) }
    });
    let value = layout.axis.select(&values, among);
    quote!({ #value })
}

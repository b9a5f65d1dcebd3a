//! Reading and writing one field. Each of these expressions gives a `Result`.
//!
//! They read from `__source` and write to `__sink`. The module `scope` says how the other fields are
//! at hand.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, ExprLit, Ident, Lit};

use super::scope::Scope;
use super::{own_code, tags};
use crate::emit::stored_as;
use crate::layout::model::{Codec, Field, FieldKind, Layout};
use crate::paths::{MODEL, NONE, OK, PRIVATE, SCHEMA, SOME};
use crate::syntax::{ByVersion, Repr, Spelling, VersionSet, type_inside};

impl Field {
    /// The name of the generated function that tells whether a value is the field's default.
    pub(super) fn is_default_function(&self) -> Ident {
        self.helper("is_default")
    }

    pub(super) fn default_value(&self, layout: &Layout) -> TokenStream {
        let owner = layout.subject();
        let function = self.default_function();
        quote!(#owner::#function())
    }

    /// The runtime's `Role`.
    pub(super) fn role(&self) -> TokenStream {
        if !self.is_stored() {
            quote!(#MODEL::Role::Derived)
        } else if self.spelling.is_kept {
            quote!(#MODEL::Role::Kept)
        } else {
            quote!(#MODEL::Role::Value)
        }
    }

    /// The type that its form stores: its own, that of its items, or the integer of its conversion.
    fn stored_type(&self) -> TokenStream {
        let ty = &self.ty;
        match &self.conversion {
            Some(conversion) => conversion.raw.to_token_stream(),
            None if self.kind.is_list() => quote!(<#ty as #SCHEMA::Listed>::Item),
            None if self.surround.transform.is_some() => {
                let transformed = self.as_transformed();
                quote!(#transformed::Content)
            }
            None => ty.to_token_stream(),
        }
    }

    /// The form that stores that type.
    pub(super) fn form(&self, layout: &Layout, repr: &Repr) -> TokenStream {
        let holds_its_value =
            !self.kind.is_list() && self.conversion.is_none() && self.surround.transform.is_none();
        let is_optional = self.is_tagged() || (self.spelling.is_optional && holds_its_value);
        let wrapper = if self.surround.is_trailing {
            quote!(#PRIVATE::IfMore)
        } else {
            quote!(#SCHEMA::repr::Always)
        };
        if !repr.is_inferred() || self.codec == Codec::Ours {
            let form = repr.form();
            return match self.kind {
                _ if self.is_tagged() || self.surround.is_trailing => quote!(#wrapper<#form>),
                _ if self.kind.is_list() => form.clone(),
                _ => repr.form_for(Spelling { is_optional, ..self.spelling }),
            };
        }

        let content = type_inside(&self.ty, "Option").filter(|_| is_optional);
        let form = match self.codec {
            Codec::Binrw => quote!(#PRIVATE::Foreign),
            Codec::InVersion => quote!(#PRIVATE::InVersion),
            Codec::Ours | Codec::Either => self.probed_form(
                layout,
                &content.map_or_else(|| self.stored_type(), ToTokens::to_token_stream),
            ),
        };
        if content.is_some() { quote!(#wrapper<#form>) } else { form }
    }

    /// The type's own form, or binrw's if it has only that. A type with neither gets our error.
    pub(super) fn probed_form(&self, layout: &Layout, ty: &TokenStream) -> TokenStream {
        let axis = &layout.axis.path;
        let probe = quote!(<#PRIVATE::TraitProbe<#ty, #axis>>);
        let is_ours = if self.has_arguments() {
            quote!(#probe::IS_IMPORTING)
        } else {
            quote!(#probe::IS_WIRE || !#probe::IS_BINRW)
        };
        quote! {
            <#SCHEMA::repr::Own as #PRIVATE::FormIf<{
                #[allow(unused_imports)]
                use #PRIVATE::Lacking as _;
                #is_ours
            }>>::Form
        }
    }

    /// The implementation of `Repr` for that form and type or, with arguments, of `ReprWith`.
    pub(super) fn stored_as(&self, layout: &Layout, repr: &Repr) -> TokenStream {
        let axis = &layout.axis;
        if self.kind.is_number() {
            let form = repr.integer_form();
            return stored_as(axis, &quote!(#SCHEMA::repr::Number<#form>), &quote!(i128));
        }
        let (form, ty) = (self.form(layout, repr), self.stored_type());
        if self.has_arguments() {
            let path = &axis.path;
            return quote!(<#form as #PRIVATE::ReprWith<#ty, #path>>);
        }
        stored_as(axis, &form, &ty)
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

    /// An `Option` of the number of items that a reader has to read, if the field is a list.
    fn count(&self, layout: &Layout) -> Option<TokenStream> {
        match &self.kind {
            FieldKind::Counted(count) => Some(layout.fields[*count].ident.to_token_stream()),
            FieldKind::Computed(count) => {
                let count = Scope::Reading.evaluate(layout, count);
                Some(quote!(#SOME(#PRIVATE::count_from(#count))))
            }
            FieldKind::ToEnd(_) => Some(quote!(#NONE)),
            _ => None,
        }
    }

    /// Reads the field in one of `versions`.
    pub(super) fn read(&self, layout: &Layout, versions: VersionSet) -> TokenStream {
        let read = self.read_contents(layout, versions);
        let FieldKind::ToEnd(helper) = &self.kind else { return read };
        // The helper is never called, yet the author's import of it must not count as unused.
        quote!({ #[allow(unused_imports)] use #helper as _; #read })
    }

    fn read_contents(&self, layout: &Layout, versions: VersionSet) -> TokenStream {
        if self.has_arguments() {
            return self.read_with_arguments(layout, self.count(layout));
        }
        let name = self.name();
        let ty = &self.ty;
        let version = &layout.axis.variable;
        let read_in_form = |repr: &Repr| match &self.kind {
            _ if self.surround.transform.is_some() => {
                quote!(#PRIVATE::read_stored(__source, #name).map(#SOME))
            }
            FieldKind::Counted(_) => {
                let (form, count) = (self.form(layout, repr), self.count(layout));
                let unlisted = self.unlisted(layout, versions);
                quote!(#PRIVATE::read_counted::<#form, #ty, _>(__source, #name, #count, #unlisted, #version))
            }
            FieldKind::Computed(_) => {
                let (form, count) = (self.form(layout, repr), self.count(layout));
                quote!({
                    let __count = #count;
                    #PRIVATE::read_counted::<#form, #ty, _>(__source, #name, __count, #MODEL::Unlisted::Never, #version)
                })
            }
            FieldKind::ToEnd(_) => {
                let form = self.form(layout, repr);
                quote!(#PRIVATE::read_to_end::<#form, #ty, _>(__source, #name, #version))
            }
            FieldKind::Calculated(value) => {
                let value = Scope::Reading.evaluate(layout, value);
                quote!(#SCHEMA::Result::<#ty>::Ok(#value))
            }
            FieldKind::Gap(gap) => {
                let gap = gap.view(layout, Scope::Reading).or(&quote!());
                quote!({ let __gap = #gap; #PRIVATE::read_gap::<#ty>(__source, #name, __gap) })
            }
            FieldKind::Opaque(opaque) => own_code::read(layout, self, &opaque.read, Scope::Reading),
            FieldKind::Id(_) => {
                let form = repr.integer_form();
                quote!(#PRIVATE::read_id_apart::<#form>(__source, #name))
            }
            FieldKind::Picked(id) => {
                let id = &layout.fields[*id].ident;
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
        let Some(conversion) = &self.conversion else {
            return quote!(#stored::__read_field(__source, #name, #version));
        };
        let closures = conversion.closures(self);
        quote! {
            #SCHEMA::Source::field(__source, #name, |__source| {
                #PRIVATE::converted(#stored::read(__source, #version)?, #closures)
            })
        }
    }

    /// Writes the field in one of `versions`. It is not for the field of a run, which is filled in later.
    pub(super) fn write(&self, layout: &Layout, versions: VersionSet) -> TokenStream {
        let Self { ident, ty, .. } = self;
        let name = self.name();
        let version = &layout.axis.variable;
        let write_in_form = |repr: &Repr| match &self.kind {
            _ if self.has_arguments() => self.write_with_arguments(layout, Scope::Writing),
            kind if kind.is_list() => {
                let form = self.form(layout, repr);
                quote!(#PRIVATE::write_counted::<#form, #ty, _>(#ident, __sink, #name, #version))
            }
            _ if self.surround.transform.is_some() => {
                let packed = self.helper("packed");
                quote!(#SCHEMA::Sink::bytes(__sink, #packed.as_ref().map_or(&[], |packed| &packed.stored)))
            }
            FieldKind::Calculated(_) | FieldKind::Arrangement => {
                quote!(#SCHEMA::Result::<()>::Ok(()))
            }
            FieldKind::Gap(gap) => {
                let gap = gap.view(layout, Scope::Writing).optional();
                quote!({ let __gap = #gap; #PRIVATE::write_gap(#ident, __sink, #name, __gap) })
            }
            FieldKind::Opaque(opaque) => {
                if let Some(write) = &opaque.write {
                    own_code::write(layout, self, write, Scope::Writing)
                } else {
                    quote!(#SCHEMA::Result::<()>::Ok(()))
                }
            }
            // An id or a count is refused because of its choice or list. That is the field which
            // the caller knows, so errors name it.
            FieldKind::Id(choice) => {
                let form = repr.integer_form();
                let blamed = Self::name_of(choice);
                quote!(#PRIVATE::write_id_apart::<#form>(#PRIVATE::Arms::arm(#choice, #version), __sink, #blamed))
            }
            FieldKind::Count { lists, .. } => {
                let form = repr.integer_form();
                let lengths = lists.iter().map(|list| quote!(#PRIVATE::length_of(#list)));
                let unlisted = self.unlisted(layout, versions);
                let blamed = lists.first().map(Self::name_of).unwrap_or_default();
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
        let mut write = self.by_repr(layout, versions, write_in_form);
        if let Some(count) = self.count_for_writing(layout) {
            write = quote!({ #PRIVATE::check_count(#ident, #count, #name)?; #write });
        }
        if !self.spelling.is_kept
            || !self.is_stored()
            || matches!(self.kind, FieldKind::Tags | FieldKind::Arrangement)
        {
            return write;
        }
        let owner = layout.subject();
        let is_default = self.is_default_function();
        quote!(#PRIVATE::of_kept_field(#write, #ident, #owner::#is_default))
    }

    /// An `Option` of the count that other fields give the list, if it has none of its own to write.
    fn count_for_writing(&self, layout: &Layout) -> Option<TokenStream> {
        match &self.kind {
            FieldKind::Computed(count) => {
                let count = Scope::Writing.view(layout, count);
                Some(count.map(|count| quote!(#PRIVATE::count_from(#count))).optional())
            }
            FieldKind::ToEnd(_) => Some(quote!(#NONE)),
            _ => None,
        }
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
        let Some(conversion) = &self.conversion else {
            return quote!(#stored::__write_field(#reference, __sink, #name, #version));
        };
        let closures = conversion.closures(self);
        quote! {
            #SCHEMA::Sink::field(__sink, #name, |__sink| {
                #stored::write(&#PRIVATE::unconverted(#reference, #closures)?, __sink, #version)
            })
        }
    }

    /// Whether the field is at its default.
    pub(super) fn is_default(&self, layout: &Layout) -> TokenStream {
        let (owner, function, ident) = (layout.subject(), self.is_default_function(), &self.ident);
        quote!(#owner::#function(#ident))
    }

    /// Refuses a value other than the default.
    pub(super) fn refuse_unless_default(&self, layout: &Layout) -> TokenStream {
        let (is_default, name, role) = (self.is_default(layout), self.name(), self.role());
        quote!(#PRIVATE::absent(#is_default, #name, #role))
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

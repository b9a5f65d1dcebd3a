//! A wire form, and what the macros can tell from how it is written.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{Ident, LitInt, Type};

use super::forms::{FormParts, Sign, WrittenWidth, is_plain_form, use_imports};
use super::{Axis, ByVersion, Mistakes, Packing, Setting, Spelling, VersionSet, type_head};
use crate::paths::{INFERRED, PRIVATE, SCHEMA, located_at};

/// The widths of Rust's integer types.
const PRIMITIVE_WIDTHS: &[u32] = &[8, 16, 32, 64];

/// Types that look like an integer form, and are none.
const NO_INTEGER_FORMS: &[&str] = &["f32", "f64", "bool", "usize", "isize"];

/// A wire form, as written in `repr(..)`.
#[derive(Clone)]
pub(crate) struct Repr {
    written: Type,
    /// The type that implements the runtime's `Repr`.
    form: TokenStream,
    parts: FormParts,
}

impl Parse for Repr {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Self::new(input.parse()?)
    }
}

impl Repr {
    pub(crate) fn new(written: Type) -> syn::Result<Self> {
        let mut parts = FormParts::default();
        let form = parts.translate(&written)?;
        Ok(Self { written, form, parts })
    }

    /// `_`: the form that a value's type has by itself.
    pub(crate) fn inferred() -> Self {
        let form = quote!(#SCHEMA::repr::Own);
        Self { written: syn::parse_quote!(_), form, parts: FormParts::default() }
    }

    /// The form of `tags(Count, Tag, Length)`.
    pub(crate) fn tags(setting: &Setting) -> syn::Result<Self> {
        let forms = setting.parse_list::<Self>().unwrap_or_default();
        let [count, tag, length] = &forms[..] else {
            let message =
                "give the forms of the count, a tag and a length, as in `tags(u8, u8, u16)`";
            return Err(syn::Error::new_spanned(setting, message));
        };
        let arguments = [count, tag, length].map(Self::integer_form);
        let mut parts = FormParts::default();
        for form in forms {
            parts.widths.extend(form.parts.widths);
            parts.toolkit_names.extend(form.parts.toolkit_names);
        }
        let key = &setting.key;
        let form = quote!(#PRIVATE::Tags<#(#arguments),*>);
        Ok(Self { written: syn::parse_quote!(#key), form, parts })
    }

    /// Parses the forms of a value that exists in `present`, and checks that none is missing.
    pub(crate) fn by_version(
        setting: &Setting,
        axis: &Axis,
        packing: &Packing,
        present: VersionSet,
        mistakes: &mut Mistakes,
    ) -> Option<ByVersion<Self>> {
        let usage = "write one form without quotes, such as `u24` or `List<u8>`, or one for each range of versions as in `(..V2 => u8, _ => u16)`";
        let written = ByVersion::<Type>::parse(&setting.with_usage(usage), axis, mistakes)?;
        let translate =
            |(versions, ty): (_, &Type)| Some((versions, mistakes.keep(Self::new(ty.clone()))?));
        let reprs: ByVersion<Self> = written.iter().map(translate).collect::<Option<_>>()?;
        let missing = present - reprs.versions();
        if !missing.is_empty() {
            let names = axis.describe(missing);
            let message =
                format!("there is no width for {names}; add an arm, or end with `_ => ..`");
            mistakes.add(setting, message);
        }
        for repr in reprs.values() {
            repr.check_packing(packing, mistakes);
        }
        Some(reprs)
    }

    /// An item that keeps the author's imports of these forms from being reported as unused.
    pub(crate) fn use_imports<'a>(reprs: impl Iterator<Item = &'a Self>) -> TokenStream {
        use_imports(reprs.flat_map(|repr| &repr.parts.toolkit_names))
    }

    /// Reports each width that a byte layout cannot hold.
    pub(crate) fn check_packing(&self, packing: &Packing, mistakes: &mut Mistakes) {
        if packing.is_bits() {
            return;
        }
        for WrittenWidth { name, bits, .. } in &self.parts.widths {
            if !bits.is_multiple_of(u8::BITS) {
                let advice = "pack the item with an option such as `bits = MsbFirst`";
                mistakes.add(name, format!("`{name}` is not a whole number of bytes; {advice}"));
            }
        }
    }

    /// Reports a form that is known to be no integer. The compiler would too, but at each use.
    pub(crate) fn check_integer(&self, mistakes: &mut Mistakes) {
        let may_be_integer = match type_head(&self.written) {
            Some(name) => !is_plain_form(name) && !self.is_named(NO_INTEGER_FORMS),
            None => self.letters().is_some(),
        };
        if !may_be_integer {
            let advice = "write a width such as `u8`, or a type that implements `IntegerForm`";
            let message = format!("an id, a count or a length is an integer; {advice}");
            mistakes.add(&self.written, message);
        }
    }

    fn is_named(&self, names: &[&str]) -> bool {
        type_head(&self.written).is_some_and(|head| names.iter().any(|name| head == name))
    }

    pub(crate) fn is_inferred(&self) -> bool {
        matches!(self.written, Type::Infer(_))
    }

    /// The number of bits, if the form is a width alone.
    pub(crate) fn integer_bits(&self) -> Option<u32> {
        WrittenWidth::of(&self.written).map(|width| width.bits)
    }

    /// Whether it is a width, alone or with an offset, and so is known to have a fixed size.
    pub(crate) fn is_fixed_integer(&self) -> bool {
        let is_offset_width = self.is_named(&["Offset"]) && !self.parts.widths.is_empty();
        self.integer_bits().is_some() || is_offset_width
    }

    /// Whether it is `_`, an integer or a blob, and so has no other form inside.
    pub(crate) fn is_flat(&self) -> bool {
        self.is_inferred() || self.is_named(&["Blob"]) || self.is_fixed_integer()
    }

    /// The `N` of `[u8; N]`.
    pub(crate) fn letters(&self) -> Option<usize> {
        let Type::Array(array) = &self.written else { return None };
        let length: LitInt = syn::parse2(array.len.to_token_stream()).ok()?;
        length.base10_parse().ok()
    }

    /// The Rust integer type that has exactly this form.
    pub(crate) fn primitive(&self) -> Option<&Ident> {
        if Self::is_primitive(&self.written) { type_head(&self.written) } else { None }
    }

    /// Whether the type is one of Rust's integers, of up to 64 bits.
    pub(crate) fn is_primitive(ty: &Type) -> bool {
        Self::primitive_bits(ty).is_some()
    }

    /// The width of the type, if it is such an integer.
    pub(crate) fn primitive_bits(ty: &Type) -> Option<u32> {
        let WrittenWidth { sign, bits, .. } = WrittenWidth::of(ty)?;
        if sign != Sign::Centred && PRIMITIVE_WIDTHS.contains(&bits) { Some(bits) } else { None }
    }

    /// The narrowest of Rust's integers that holds a width, if `ty` is a width and none of those.
    pub(crate) fn holder_of(ty: &Type) -> Option<Type> {
        let width = WrittenWidth::of(ty).filter(|_| !Self::is_primitive(ty))?;
        let bits = PRIMITIVE_WIDTHS.iter().find(|bits| **bits >= width.bits)?;
        let letter = if width.sign == Sign::Unsigned { 'u' } else { 'i' };
        let name = Ident::new(&format!("{letter}{bits}"), width.name.span());
        Some(syn::parse_quote!(#name))
    }

    pub(crate) fn written(&self) -> &Type {
        &self.written
    }

    pub(crate) fn form(&self) -> &TokenStream {
        &self.form
    }

    /// The form as an `IntegerForm`. If it is none, the error points at where it is written.
    pub(crate) fn integer_form(&self) -> TokenStream {
        located_at(self.form.clone(), self.written.span())
    }

    /// The form for a value whose type is spelled so.
    ///
    /// An `Option` is stored as its content, in `Always`, unless its form has a way to say `None`.
    /// For a form that the macros cannot see through, the compiler is asked whether it has a null.
    pub(crate) fn form_for(&self, value: Spelling) -> TokenStream {
        let form = &self.form;
        if !value.is_optional {
            return if self.is_inferred() { quote!(#INFERRED) } else { form.clone() };
        }
        if self.is_named(&["Maybe", "Always"]) {
            return form.clone();
        }
        // `Aligned` has a null if the form inside it has.
        let is_plain = type_head(&self.written).is_some_and(is_plain_form);
        if self.is_flat() || (is_plain && !self.is_named(&["Aligned"])) {
            return quote!(#SCHEMA::repr::Always<#form>);
        }
        let has_null = quote!({
            #[allow(unused_imports)]
            use #PRIVATE::WithoutNull as _;
            <#PRIVATE::NullProbe<#form>>::HAS_NULL
        });
        quote!(<#form as #PRIVATE::ForOption<#has_null>>::Form)
    }
}

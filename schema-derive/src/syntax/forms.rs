//! From a wire form as an author writes it to the runtime's type for it.
//!
//! A form is written like a type, with three differences. A width such as `u12` becomes the
//! runtime's `Int<12>`. A `_` becomes the form that the field's type has by itself. And the bare
//! name of any form of the toolkit means that form, whatever is or is not imported.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::{GenericArgument, Ident, PathArguments, PathSegment, Type};

use super::type_head;
use crate::paths::SCHEMA;

/// The forms in the runtime's `repr`, less the two that are written as a width and as `_`.
const TOOLKIT_FORMS: &[&str] = &[
    "Aligned",
    "Always",
    "Biased",
    "Blob",
    "Delimited",
    "EndedBy",
    "Exactly",
    "Framed",
    "Leb128",
    "List",
    "Maybe",
    "Nullable",
    "Number",
    "Offset",
    "OrOffset",
    "Padded",
    "Shortest",
    "SignedLeb128",
    "Switch",
    "ToEnd",
    "UntilLast",
    "Utf8",
    "Utf16",
    "Vlq",
    "WithVersion",
    "Zigzag",
];

/// The forms of which the macros know enough to spare the compiler a question: none is an integer,
/// and a width in one of them is stored as so many bits.
const PLAIN_FORMS: &[&str] = &["Aligned", "Always", "Blob", "Exactly", "List", "Maybe", "ToEnd"];

/// The forms whose first argument says how their length is known.
const TAKING_A_LENGTH: &[&str] = &["Blob", "Framed", "List"];

const GREATEST_WIDTH: u32 = 64;

pub(super) fn is_plain_form(name: &Ident) -> bool {
    PLAIN_FORMS.iter().any(|form| name == form)
}

/// `u12`, `i16` or `s7`.
#[derive(Clone)]
pub(super) struct WrittenWidth {
    pub(super) name: Ident,
    pub(super) sign: Sign,
    pub(super) bits: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Unsigned,
    TwosComplement,
    /// Stored unsigned, and meaning that number less half its range.
    Centred,
}

impl WrittenWidth {
    pub(super) fn of(ty: &Type) -> Option<Self> {
        let name = type_head(ty)?;
        let text = name.to_string();
        let (sign, digits) = match text.split_at_checked(1)? {
            ("u", digits) => (Sign::Unsigned, digits),
            ("i", digits) => (Sign::TwosComplement, digits),
            ("s", digits) => (Sign::Centred, digits),
            _ => return None,
        };
        Some(Self { name: name.clone(), sign, bits: digits.parse().ok()? })
    }
}

/// What was met in a form while it was translated.
#[derive(Clone, Default)]
pub(super) struct FormParts {
    /// The widths that are known to be stored as so many bits.
    pub(super) widths: Vec<WrittenWidth>,
    /// The names of the toolkit's forms.
    pub(super) toolkit_names: Vec<Ident>,
}

impl FormParts {
    /// Gives the type that implements the runtime's `Repr`.
    pub(super) fn translate(&mut self, form: &Type) -> syn::Result<TokenStream> {
        match form {
            Type::Infer(_) => Ok(quote!(#SCHEMA::repr::Own)),
            Type::Path(ty) if ty.qself.is_none() && ty.path.segments.len() == 1 => {
                self.translate_named(form, &ty.path.segments[0])
            }
            Type::Tuple(tuple) => {
                let forms = tuple.elems.iter().map(|element| self.translate(element));
                let forms = forms.collect::<syn::Result<Vec<_>>>()?;
                Ok(quote!((#(#forms,)*)))
            }
            _ => Ok(form.to_token_stream()),
        }
    }

    fn translate_named(&mut self, form: &Type, segment: &PathSegment) -> syn::Result<TokenStream> {
        if let Some(width) = WrittenWidth::of(form) {
            return self.integer(width, None);
        }
        let name = &segment.ident;
        let written_arguments = match &segment.arguments {
            PathArguments::AngleBracketed(list) => list.args.iter().collect(),
            _ => Vec::new(),
        };
        let is_of_toolkit = TOOLKIT_FORMS.iter().any(|form| name == form);
        if is_of_toolkit {
            self.toolkit_names.push(name.clone());
        }
        if let Some(GenericArgument::Const(length)) = written_arguments.first()
            && TAKING_A_LENGTH.iter().any(|form| name == form)
        {
            let message = format!("a length that never varies is `Exactly<{}>`", quote!(#length));
            return Err(syn::Error::new_spanned(length, message));
        }
        if name == "Offset" {
            return self.offset(form, &written_arguments);
        }

        let widths_before = self.widths.len();
        let mut arguments = Vec::new();
        for argument in written_arguments {
            arguments.push(match argument {
                GenericArgument::Type(inner) => self.translate(inner)?,
                constant => constant.to_token_stream(),
            });
        }
        // Another form may take a width for its range alone, as `Leb128<u28>` does. Such a width
        // need not be whole bytes, so it is not kept for that check.
        if !is_plain_form(name) {
            self.widths.truncate(widths_before);
        }

        let path = if is_of_toolkit { quote!(#SCHEMA::repr::#name) } else { quote!(#name) };
        Ok(if arguments.is_empty() { path } else { quote!(#path<#(#arguments),*>) })
    }

    /// `Offset<Base, K>`. On a width it is still a plain `Int`, and so serves as a value too.
    fn offset(&mut self, form: &Type, arguments: &[&GenericArgument]) -> syn::Result<TokenStream> {
        let [GenericArgument::Type(base), offset] = arguments else {
            let message = "write a width and a number, as in `Offset<u8, 1>`";
            return Err(syn::Error::new_spanned(form, message));
        };
        if let Some(width) = WrittenWidth::of(base) {
            return self.integer(width, Some(offset));
        }
        let base = self.translate(base)?;
        Ok(quote!(#SCHEMA::repr::Biased<#base, #offset>))
    }

    /// The runtime's `Int<BITS, SIGNED, OFFSET>`. It leaves out what is the default, since
    /// compile errors show the type.
    fn integer(
        &mut self,
        width: WrittenWidth,
        offset: Option<&GenericArgument>,
    ) -> syn::Result<TokenStream> {
        if !(1..=GREATEST_WIDTH).contains(&width.bits) {
            let message = format!("expected a width of 1 to {GREATEST_WIDTH} bits, such as `u12`");
            return Err(syn::Error::new(width.name.span(), message));
        }
        let bits = Literal::u32_unsuffixed(width.bits);
        let half_range = Literal::i128_unsuffixed(1 << (width.bits - 1));
        let arguments = match (width.sign, offset) {
            (Sign::Unsigned, None) => quote!(#bits),
            (Sign::Unsigned, Some(offset)) => quote!(#bits, false, #offset),
            (Sign::TwosComplement, None) => quote!(#bits, true),
            (Sign::TwosComplement, Some(offset)) => quote!(#bits, true, #offset),
            (Sign::Centred, None) => quote!(#bits, false, { -#half_range }),
            (Sign::Centred, Some(offset)) => quote!(#bits, false, { #offset - #half_range }),
        };
        self.widths.push(width);
        Ok(quote!(#SCHEMA::repr::Int<#arguments>))
    }
}

/// Counts an author's import of one of these names as used.
///
/// A type alias needs a form to be imported, so authors also import forms that they name only in
/// `repr`. Generated code goes by the full path, which would leave such an import unused. Here
/// each name is imported once more, from whatever scope has it. An import succeeds if it finds a
/// type or a value, so the constant keeps it from failing where no scope has the type.
pub(super) fn use_imports<'a>(names: impl Iterator<Item = &'a Ident>) -> TokenStream {
    let mut names: Vec<_> = names.collect();
    names.sort();
    names.dedup();
    if names.is_empty() {
        return TokenStream::new();
    }
    quote! {
        #[allow(unused, non_upper_case_globals)]
        const _: () = { #(const #names: () = (); use #names as _;)* };
    }
}

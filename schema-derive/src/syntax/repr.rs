use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{GenericArgument, Ident, PathArguments, Type};

use super::{Axis, ByVersion, Entry, Mistakes, Packing, Spelling, VersionSet, type_head};
use crate::paths::{OWN, PRIVATE, SCHEMA, located_at};

/// The forms in `actionwire_schema::repr`, which need no import inside `repr(..)`. It is frozen: a
/// new name here would hide an author's type.
const BUILT_IN: &[&str] = &["Aligned", "Always", "Blob", "Exactly", "List", "Maybe", "ToEnd"];

/// A wire form, as written in `repr(..)`.
#[derive(Clone)]
pub(crate) struct Repr {
    written: Type,
    /// The type that implements the runtime's `Repr`.
    form: TokenStream,
    /// Every integer width in it.
    widths: Vec<(Ident, u32)>,
}

impl Parse for Repr {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Self::new(input.parse()?)
    }
}

impl Repr {
    pub(crate) fn new(written: Type) -> syn::Result<Self> {
        let mut widths = Vec::new();
        let form = lower(&written, &mut widths)?;
        Ok(Self { written, form, widths })
    }

    /// The form of `tags(Count, Tag, Length)`.
    pub(crate) fn tags(entry: &Entry) -> syn::Result<Self> {
        let forms = entry.parse_list::<Self>().ok().filter(|forms| forms.len() == 3);
        let message = "give the forms of the count, a tag and a length, as in `tags(u8, u8, u16)`";
        let forms = forms.ok_or_else(|| syn::Error::new_spanned(entry, message))?;
        let (key, widths) =
            (&entry.key, forms.iter().flat_map(|form| form.widths.clone()).collect());
        let forms = forms.iter().map(Self::integer_form);
        Ok(Self {
            written: syn::parse_quote!(#key),
            form: quote!(#PRIVATE::Tags<#(#forms),*>),
            widths,
        })
    }

    pub(crate) fn own() -> Self {
        Self { written: syn::parse_quote!(_), form: quote!(#SCHEMA::repr::Own), widths: Vec::new() }
    }

    /// Parses the forms of a value that exists in `present`, and checks that none is missing.
    pub(crate) fn by_version(
        entry: &Entry,
        axis: &Axis,
        packing: &Packing,
        present: VersionSet,
        mistakes: &mut Mistakes,
    ) -> Option<ByVersion<Self>> {
        let reprs = ByVersion::<Self>::parse(entry, axis, mistakes)?;
        let missing = present - reprs.versions();
        if !missing.is_empty() {
            let names = axis.describe(missing);
            mistakes.add(
                entry,
                format!("there is no width for {names}; add an arm, or end with `_ => ..`"),
            );
        }
        reprs.values().for_each(|repr| repr.check_packing(packing, mistakes));
        Some(reprs)
    }

    pub(crate) fn check_packing(&self, packing: &Packing, mistakes: &mut Mistakes) {
        for (name, _) in self.widths.iter().filter(|(_, bits)| bits % 8 != 0 && !packing.is_bits())
        {
            let advice = "pack the item with an option such as `bits = MsbFirst`";
            mistakes.add(name, format!("`{name}` is not a whole number of bytes; {advice}"));
        }
    }

    /// The width, if the form is one integer that is spelled as such.
    pub(crate) fn integer_bits(&self) -> Option<u32> {
        width(type_head(&self.written)?).map(|(_, bits)| bits)
    }

    /// Whether it is one of our own integer forms, all of which have a fixed size.
    pub(crate) fn is_built_in_integer(&self) -> bool {
        let is_offset = |head: &Ident| head == "Offset" && !self.widths.is_empty();
        type_head(&self.written).is_some_and(|head| is_offset(head) || width(head).is_some())
    }

    /// The `N` of `[u8; N]`.
    pub(crate) fn letters(&self) -> Option<usize> {
        let Type::Array(array) = &self.written else { return None };
        syn::parse2::<syn::LitInt>(array.len.to_token_stream()).ok()?.base10_parse().ok()
    }

    pub(crate) fn is_own(&self) -> bool {
        matches!(self.written, Type::Infer(_))
    }

    /// Whether it is the type's own form, an integer or a blob, and so holds no other value.
    pub(crate) fn is_flat(&self) -> bool {
        self.is_own()
            || type_head(&self.written).is_some_and(|head| head == "Blob")
            || self.is_built_in_integer()
    }

    /// Reports a form that is known to be no integer. The compiler would, but once for each use.
    pub(crate) fn check_integer(&self, mistakes: &mut Mistakes) {
        let mut others = BUILT_IN.iter().chain(&["f32", "f64", "bool", "usize", "isize"]);
        let is_other = type_head(&self.written).is_none_or(|head| others.any(|name| head == name));
        if is_other && self.letters().is_none() {
            let advice = "write a width such as `u8`, or a type that implements `IntegerForm`";
            mistakes
                .add(&self.written, format!("an id, a count or a length is an integer; {advice}"));
        }
    }

    /// The form as an `IntegerForm`. If it is none, the error points at where it is written.
    pub(crate) fn integer_form(&self) -> TokenStream {
        located_at(self.form.clone(), self.written.span())
    }

    /// The Rust integer type that has exactly this form.
    pub(crate) fn primitive(&self) -> Option<&Ident> {
        let name = type_head(&self.written)?;
        matches!(width(name), Some(('u' | 'i', 8 | 16 | 32 | 64))).then_some(name)
    }

    pub(crate) fn is_primitive(ty: &Type) -> bool {
        Self::new(ty.clone()).is_ok_and(|repr| repr.primitive().is_some())
    }

    pub(crate) fn written(&self) -> &Type {
        &self.written
    }

    pub(crate) fn form(&self) -> &TokenStream {
        &self.form
    }

    /// The form for a value: an `Option` without a presence flag or a null is always there.
    pub(crate) fn form_for(&self, value: Spelling) -> TokenStream {
        let (form, head) = (&self.form, type_head(&self.written));
        let is_explicit =
            head.is_some_and(|head| ["Maybe", "Always", "Aligned"].iter().any(|name| head == name));
        let is_known = head.is_some_and(|head| BUILT_IN.iter().any(|name| head == name));
        if !value.is_optional && self.is_own() {
            quote!(#OWN)
        } else if !value.is_optional || is_explicit {
            form.clone()
        } else if is_known || self.is_flat() {
            quote!(#SCHEMA::repr::Always<#form>)
        } else {
            let has_null = quote!({
                #[allow(unused_imports)]
                use #PRIVATE::WithoutNull as _;
                <#PRIVATE::NullProbe<#form>>::HAS_NULL
            });
            quote!(<#form as #PRIVATE::ForOption<#has_null>>::Form)
        }
    }
}

fn width(name: &Ident) -> Option<(char, u32)> {
    let name = name.to_string();
    let letter = name.chars().next().filter(|letter| "uis".contains(*letter))?;
    Some((letter, name[1..].parse().ok()?))
}

fn lower(ty: &Type, widths: &mut Vec<(Ident, u32)>) -> syn::Result<TokenStream> {
    let segment = match ty {
        Type::Infer(_) => return Ok(Repr::own().form),
        Type::Path(ty) if ty.qself.is_none() && ty.path.segments.len() == 1 => &ty.path.segments[0],
        Type::Tuple(tuple) => {
            let forms =
                tuple.elems.iter().map(|ty| lower(ty, widths)).collect::<syn::Result<Vec<_>>>()?;
            return Ok(quote!((#(#forms,)*)));
        }
        other => return Ok(other.to_token_stream()),
    };
    let name = &segment.ident;
    let arguments = match &segment.arguments {
        PathArguments::AngleBracketed(list) => list.args.iter().collect(),
        _ => Vec::new(),
    };
    if width(name).is_some() {
        return integer(name, None, widths);
    }
    if name == "Offset" {
        return match arguments[..] {
            [GenericArgument::Type(base), offset] => {
                match type_head(base).filter(|base| width(base).is_some()) {
                    Some(base) => integer(base, Some(offset), widths),
                    None => lower(base, widths)
                        .map(|base| quote!(#SCHEMA::repr::Biased<#base, #offset>)),
                }
            }
            _ => Err(syn::Error::new_spanned(
                ty,
                "write a width and a number, as in `Offset<u8, 1>`",
            )),
        };
    }
    // Another form may take a width for its range alone, as `Leb128<u28>` does.
    let is_built_in = BUILT_IN.iter().any(|known| name == known);
    let widths = if is_built_in { widths } else { &mut Vec::new() };
    let arguments = arguments.into_iter().map(|argument| match argument {
        GenericArgument::Type(ty) => lower(ty, widths),
        other => Ok(other.to_token_stream()),
    });
    let arguments = arguments.collect::<syn::Result<Vec<_>>>()?;
    let module = is_built_in.then(|| quote!(#SCHEMA::repr::));
    let arguments = (!arguments.is_empty()).then(|| quote!(<#(#arguments),*>));
    Ok(quote!(#module #name #arguments))
}

fn integer(
    name: &Ident,
    offset: Option<&GenericArgument>,
    widths: &mut Vec<(Ident, u32)>,
) -> syn::Result<TokenStream> {
    let Some((letter, bits @ 1..=64)) = width(name) else {
        return Err(syn::Error::new(
            name.span(),
            "expected a width of 1 to 64 bits, such as `u12`",
        ));
    };
    widths.push((name.clone(), bits));
    let half = (letter == 's').then(|| Literal::i128_unsuffixed(1 << (bits - 1)));
    let rest = match (offset, half) {
        (None, None) if letter == 'i' => quote!(, true),
        (None, None) => TokenStream::new(),
        (None, Some(half)) => quote!(, false, { -#half }),
        (Some(offset), Some(half)) => quote!(, false, { #offset - #half }),
        (Some(offset), None) => {
            let signed = letter == 'i';
            quote!(, #signed, #offset)
        }
    };
    let bits = Literal::u32_unsuffixed(bits);
    Ok(quote!(#SCHEMA::repr::Int<#bits #rest>))
}

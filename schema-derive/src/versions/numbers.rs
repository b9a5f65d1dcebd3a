//! The numbers of an axis's entries, and axes that are a range of numbers.

use std::ops::Range;

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::parse::ParseStream;
use syn::{Data, DeriveInput, Ident, Lit, LitInt, Token};

use crate::paths::{OK, PRIVATE, SCHEMA, SOME};
use crate::syntax::{Attributes, Entry, Mistakes, VersionSet};

/// `0..13` or `0..=12`, if the options start with a number.
pub(super) fn parse_range(input: ParseStream) -> syn::Result<Option<Range<u64>>> {
    let Some(start) = input.parse::<Option<LitInt>>()? else { return Ok(None) };
    let is_inclusive = input.parse::<Option<Token![..=]>>()?.is_some();
    if !is_inclusive {
        input.parse::<Token![..]>()?;
    }
    let end = u64::from(input.parse::<LitInt>()?.base10_parse::<u32>()?) + u64::from(is_inclusive);
    input.parse::<Option<Token![,]>>()?;
    Ok(Some(start.base10_parse()?..end))
}

/// Gives the enum a variant for each number. Those that it has keep their attributes.
pub(super) fn fill(item: &mut DeriveInput, range: Range<u64>, mistakes: &mut Mistakes) {
    let Data::Enum(data) = &mut item.data else { return };
    let mut written: Vec<_> = std::mem::take(&mut data.variants).into_iter().collect();
    for number in range.take(VersionSet::CAPACITY + 1) {
        let (name, label, doc) =
            (format_ident!("V{number}"), number.to_string(), format!(" Version {number}."));
        let own = written.extract_if(.., |variant| variant.ident == name).next();
        let own = own.map_or_else(|| quote!(#[doc = #doc] #name), |own| quote!(#own));
        data.variants.push(syn::parse_quote!(#[label(#label)] #own));
    }
    for stray in written {
        mistakes
            .add(stray.ident, "the range has no such entry; they are called `V0`, `V1` and so on");
    }
}

/// A number as it is written, and whether it has to be one.
struct Written {
    text: String,
    span: Span,
    is_required: bool,
}

pub(super) struct Numbers {
    is_on: bool,
    has_from_str: bool,
    decimals: u32,
    starts: Vec<Written>,
    newest_known: Option<Written>,
}

impl Numbers {
    pub(super) fn new(
        numbered: Option<&Entry>,
        from_str: Option<&Entry>,
        mistakes: &mut Mistakes,
    ) -> Self {
        let decimals = numbered.filter(|numbered| numbered.has_value()).and_then(|numbered| {
            let option = numbered
                .parse_with(<Entry as syn::parse::Parse>::parse)
                .ok()
                .filter(|own| own.key == "decimals");
            let decimals = option.and_then(|own| {
                own.parse_with(|input| input.parse::<LitInt>()?.base10_parse()).ok()
            });
            let decimals = decimals.filter(|decimals| (1..=6).contains(decimals));
            if decimals.is_none() {
                mistakes.add(
                    numbered,
                    "write `numbered`, or `numbered(decimals = 2)` with 1 to 6 digits",
                );
            }
            decimals
        });
        let (is_on, has_from_str) = (numbered.is_some(), from_str.is_some());
        Self {
            is_on,
            has_from_str,
            decimals: decimals.unwrap_or(0),
            starts: Vec::new(),
            newest_known: None,
        }
    }

    /// The attributes that its entries take.
    pub(super) fn attributes(&self) -> &'static [&'static str] {
        if self.is_on { &["number", "known"] } else { &[] }
    }

    pub(super) fn add(
        &mut self,
        name: &Ident,
        label: &str,
        attributes: &Attributes,
        mistakes: &mut Mistakes,
    ) {
        let mut given = |key| {
            let entry = attributes.single(key, mistakes)?;
            mistakes.keep(entry.parse_with(|input| match input.parse()? {
                Lit::Str(text) => {
                    Ok(Written { text: text.value(), span: text.span(), is_required: true })
                }
                Lit::Int(whole) => Ok(Written {
                    text: whole.base10_digits().into(),
                    span: whole.span(),
                    is_required: true,
                }),
                other => Err(syn::Error::new(
                    other.span(),
                    "write a whole number, or a string such as `\"1.26\"`",
                )),
            }))
        };
        let by_label = || Written { text: label.to_owned(), span: name.span(), is_required: false };
        self.starts.push(given("number").unwrap_or_else(by_label));
        self.newest_known = given("known");
    }

    /// The constant for `Version`, and what stands beside that.
    pub(super) fn emit(&self, axis: &Ident) -> (TokenStream, TokenStream) {
        let from_str = self.has_from_str.then(|| {
            quote! {
                #[automatically_derived]
                impl ::core::str::FromStr for #axis {
                    type Err = #SCHEMA::Error;

                    fn from_str(text: &str) -> #SCHEMA::Result<Self> {
                        #OK(<Self as #SCHEMA::Version>::resolve(text)?.version)
                    }
                }
            }
        });
        let Some(last) = self.starts.last().filter(|_| self.is_on) else {
            return (TokenStream::new(), quote!(#from_str));
        };
        let (decimals, newest) = (self.decimals, self.newest_known.as_ref().unwrap_or(last));
        let parsed =
            |Written { text, .. }: &Written| quote!(#PRIVATE::version_number(#text, #decimals));
        let starts = self.starts.iter().map(parsed);
        let starts = quote!([#(#starts),*]);
        let required = self.starts.iter().filter(|own| own.is_required).chain([newest]).map(|own| {
            let (number, message) = (parsed(own), "this is no number such as 12, 2.0.2 or 1.14b; give one with `#[number(..)]`");
            quote_spanned!(own.span=> const _: () = ::core::assert!(#number.is_some(), #message);)
        });
        let ascending = self.starts.iter().enumerate().skip(1).map(|(index, own)| {
            let holds = quote!(#PRIVATE::is_ascending(&__STARTS, #index));
            let message = "this entry does not start after the one before; the oldest comes first";
            quote_spanned!(own.span=> const _: () = ::core::assert!(#holds, #message);)
        });
        let (newest, count) = (parsed(newest), self.starts.len());
        let constant = quote! {
            const __NUMBERS: ::core::option::Option<#PRIVATE::Numbers> = match #newest {
                #SOME(newest_known) => #SOME(#PRIVATE::Numbers { starts: &const { #starts }, newest_known, decimals: #decimals }),
                _ => ::core::option::Option::None,
            };
        };
        let beside = quote! {
            #[automatically_derived]
            impl #SCHEMA::Numbered for #axis {
                const __DERIVED: () = ();
            }

            const _: () = {
                #[allow(dead_code)]
                const __STARTS: [::core::option::Option<#SCHEMA::VersionNumber>; #count] = #starts;
                #(#required)*
                #(#ascending)*
            };

            #from_str
        };
        (constant, beside)
    }
}

//! The release numbers of an axis's entries.
//!
//! The runtime has the one parser for such numbers. So the macro passes them on as text, and has
//! them parsed and checked in constants.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::parse::{Parse, ParseStream};
use syn::{Ident, Lit, LitInt};

use crate::paths::{NONE, OK, OPTION, PRIVATE, SCHEMA, SOME};
use crate::syntax::{Attributes, Mistakes, Setting};

const MOST_DECIMALS: u32 = 6;

struct WrittenNumber {
    text: String,
    span: Span,
    /// Whether the text has to be a number. A label may also be a mere name.
    is_required: bool,
}

impl Parse for WrittenNumber {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let literal: Lit = input.parse()?;
        let text = match &literal {
            Lit::Str(text) => text.value(),
            Lit::Int(whole) => whole.base10_digits().to_owned(),
            _ => {
                let message = "write a whole number, or a string such as `\"1.26\"`";
                return Err(syn::Error::new(literal.span(), message));
            }
        };
        Ok(Self { text, span: literal.span(), is_required: true })
    }
}

/// What the options `numbered` and `from_str` ask for.
pub(super) struct Numbering {
    is_numbered: bool,
    has_from_str: bool,
    decimals: u32,
    /// The release at which each entry starts.
    starts: Vec<WrittenNumber>,
    /// The `#[known(..)]` of the last entry.
    newest_known: Option<WrittenNumber>,
}

impl Numbering {
    pub(super) fn new(options: &[Setting], mistakes: &mut Mistakes) -> Self {
        let numbered = Setting::find(options, "numbered");
        let mut decimals = 0;
        if let Some(numbered) = numbered
            && numbered.has_value()
        {
            if let Some(written @ 1..=MOST_DECIMALS) = parse_decimals(numbered) {
                decimals = written;
            } else {
                let message = format!(
                    "write `numbered`, or `numbered(decimals = 2)` with 1 to {MOST_DECIMALS} digits"
                );
                mistakes.add(numbered, message);
            }
        }
        Self {
            is_numbered: numbered.is_some(),
            has_from_str: Setting::find(options, "from_str").is_some(),
            decimals,
            starts: Vec::new(),
            newest_known: None,
        }
    }

    /// The attributes that it lets an entry have.
    pub(super) fn attributes(&self) -> &'static [&'static str] {
        if self.is_numbered { &["number", "known"] } else { &[] }
    }

    /// Takes note of the next entry.
    pub(super) fn add(
        &mut self,
        name: &Ident,
        label: &str,
        attributes: &Attributes,
        mistakes: &mut Mistakes,
    ) {
        let mut number_in = |key| {
            let attribute = attributes.single(key, mistakes)?;
            mistakes.keep(attribute.parse_value())
        };
        let from_label =
            || WrittenNumber { text: label.to_owned(), span: name.span(), is_required: false };
        self.starts.push(number_in("number").unwrap_or_else(from_label));
        self.newest_known = number_in("known");
    }

    /// The newest release whose layouts are known, if the axis is numbered.
    fn newest(&self) -> Option<&WrittenNumber> {
        if !self.is_numbered {
            return None;
        }
        self.newest_known.as_ref().or(self.starts.last())
    }

    /// A constant expression for the number, as an `Option`.
    fn parsed(&self, WrittenNumber { text, .. }: &WrittenNumber) -> TokenStream {
        let decimals = self.decimals;
        quote!(#PRIVATE::version_number(#text, #decimals))
    }

    fn parsed_starts(&self) -> TokenStream {
        let starts = self.starts.iter().map(|start| self.parsed(start));
        quote!([#(#starts),*])
    }

    /// The constant by which the trait `Version` has the numbers.
    pub(super) fn constant(&self) -> Option<TokenStream> {
        let newest = self.parsed(self.newest()?);
        let starts = self.parsed_starts();
        let decimals = self.decimals;
        Some(quote! {
            const __NUMBERS: #OPTION<#PRIVATE::Numbers> = match #newest {
                #SOME(newest_known) => #SOME(#PRIVATE::Numbers { starts: &const { #starts }, newest_known, decimals: #decimals }),
                _ => #NONE,
            };
        })
    }

    /// `Numbered` and `FromStr`, as far as the options ask for them.
    pub(super) fn implementations(&self, axis: &Ident) -> TokenStream {
        let mut code = TokenStream::new();
        if let Some(newest) = self.newest() {
            let checks = self.checks(newest);
            code.extend(quote! {
                #[automatically_derived]
                impl #SCHEMA::Numbered for #axis {
                    const __DERIVED: () = ();
                }

                #checks
            });
        }
        if self.has_from_str {
            code.extend(quote! {
                #[automatically_derived]
                impl ::core::str::FromStr for #axis {
                    type Err = #SCHEMA::Error;

                    fn from_str(text: &str) -> #SCHEMA::Result<Self> {
                        #OK(<Self as #SCHEMA::Version>::resolve(text)?.version)
                    }
                }
            });
        }
        code
    }

    /// Fails to compile unless the numbers parse and ascend.
    fn checks(&self, newest: &WrittenNumber) -> TokenStream {
        let required = self.starts.iter().filter(|start| start.is_required).chain([newest]);
        let all_parse = required.map(|number| {
            let parsed = self.parsed(number);
            let message = "this is no number such as 12, 2.0.2 or 1.14b; give one with `#[number(..)]`";
            quote_spanned!(number.span=> const _: () = ::core::assert!(#parsed.is_some(), #message);)
        });
        let all_ascend = self.starts.iter().enumerate().skip(1).map(|(index, start)| {
            let holds = quote!(#PRIVATE::is_ascending(&__STARTS, #index));
            let message = "this entry does not start after the one before; the oldest comes first";
            quote_spanned!(start.span=> const _: () = ::core::assert!(#holds, #message);)
        });
        let starts = self.parsed_starts();
        let count = self.starts.len();
        quote! {
            const _: () = {
                #[allow(dead_code)]
                const __STARTS: [#OPTION<#SCHEMA::VersionNumber>; #count] = #starts;
                #(#all_parse)*
                #(#all_ascend)*
            };
        }
    }
}

/// The `2` of `numbered(decimals = 2)`.
fn parse_decimals(numbered: &Setting) -> Option<u32> {
    let option: Setting = numbered.parse_value().ok()?;
    if option.key != "decimals" {
        return None;
    }
    option.parse_value::<LitInt>().ok()?.base10_parse().ok()
}

//! Byte and bit orders.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Ident;

use super::{Mistakes, Setting};
use crate::paths::{BINRW, MODEL, PRIVATE, SCHEMA};

/// How values are laid over bytes.
#[derive(Clone, Default)]
pub(crate) enum Packing {
    /// Whole bytes, in the order of whatever holds the item.
    #[default]
    Inherited,
    Little,
    Big,
    /// Whole bytes, in the order that the variable of this name holds.
    Chosen(Ident),
    /// With the name of a variant of the runtime's `BitOrder`.
    Bits(Ident),
}

const PACKING_OPTIONS: &[&str] = &["little", "big", "bits"];
const BIT_ORDERS: &[&str] = &["MsbFirst", "LsbFirst", "LsbFirstBigEndian"];

impl Packing {
    /// Applies the packing options, and returns the others that are `known`.
    pub(crate) fn configure(
        &mut self,
        options: &[Setting],
        known: &[&str],
        mistakes: &mut Mistakes,
    ) -> Vec<Setting> {
        let mut others = Vec::new();
        for option in options {
            option.check_switch(mistakes);
            match option.name().as_str() {
                "little" => *self = Self::Little,
                "big" => *self = Self::Big,
                "bits" => {
                    if let Some(order) = bit_order(option, mistakes) {
                        *self = Self::Bits(order);
                    }
                }
                name if known.contains(&name) => others.push(option.clone()),
                _ => {
                    mistakes.unknown_word(
                        "option",
                        &option.key,
                        &[known, PACKING_OPTIONS].concat(),
                    );
                }
            }
        }
        others
    }

    pub(crate) fn is_bits(&self) -> bool {
        matches!(self, Self::Bits(_))
    }

    /// An expression for binrw's `Endian`, if the item has a byte order of its own.
    pub(crate) fn endian(&self) -> Option<TokenStream> {
        match self {
            Self::Little => Some(quote!(#BINRW::Endian::Little)),
            Self::Big => Some(quote!(#BINRW::Endian::Big)),
            Self::Chosen(variable) => Some(quote!(#variable)),
            Self::Inherited | Self::Bits(_) => None,
        }
    }

    /// An expression for the runtime's `model::Packing`, for use while a shape is being built.
    pub(crate) fn model(&self) -> TokenStream {
        match self {
            Self::Inherited => quote!(#PRIVATE::inherited_packing()),
            Self::Little => quote!(#MODEL::Packing::Little),
            Self::Big => quote!(#MODEL::Packing::Big),
            Self::Chosen(_) => quote!(#MODEL::Packing::Undetermined),
            Self::Bits(order) => quote!(#MODEL::Packing::Bits(#SCHEMA::BitOrder::#order)),
        }
    }
}

impl ToTokens for Packing {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        match self {
            Self::Bits(order) => tokens.extend(quote!(bits = #order)),
            Self::Little => tokens.extend(quote!(little,)),
            Self::Big => tokens.extend(quote!(big,)),
            Self::Inherited | Self::Chosen(_) => {}
        }
    }
}

/// The value of `bits = ..`. An unknown order is replaced by a known one, so that the item stays
/// packed in bits and its widths cause no further errors.
fn bit_order(option: &Setting, mistakes: &mut Mistakes) -> Option<Ident> {
    let order: Ident = mistakes.keep(option.parse_value())?;
    if BIT_ORDERS.iter().any(|known| order == known) {
        return Some(order);
    }
    mistakes.unknown("bit order", &order, BIT_ORDERS);
    Some(Ident::new(BIT_ORDERS[0], order.span()))
}

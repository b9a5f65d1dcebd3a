use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Ident;
use syn::parse::Parse;

use super::{Entry, Mistakes};
use crate::paths::{BINRW, MODEL, SCHEMA};

/// How values are laid over bytes.
#[derive(Clone, Default)]
pub(crate) enum Packing {
    #[default]
    Little,
    Big,
    Bits(Ident),
}

const BIT_ORDERS: &[&str] = &["MsbFirst", "LsbFirst", "LsbFirstBigEndian"];

impl Packing {
    /// Applies the packing options and returns the others that are `known`.
    pub(crate) fn configure<'a>(
        &mut self,
        options: &'a [Entry],
        known: &[&str],
        mistakes: &mut Mistakes,
    ) -> Vec<&'a Entry> {
        let mut others = Vec::new();
        for option in options {
            match option.name().as_str() {
                "little" => *self = Self::Little,
                "big" => *self = Self::Big,
                "bits" => {
                    let Some(mut order) = mistakes.keep(option.parse_with(Ident::parse)) else {
                        continue;
                    };
                    if !BIT_ORDERS.iter().any(|known| order == known) {
                        mistakes.unknown("bit order", &order, BIT_ORDERS);
                        order = Ident::new(BIT_ORDERS[0], order.span());
                    }
                    *self = Self::Bits(order);
                }
                name if known.contains(&name) => others.push(option),
                _ => mistakes.unknown(
                    "option",
                    &option.key,
                    &[known, &["little", "big", "bits"]].concat(),
                ),
            }
        }
        others
    }

    pub(crate) fn is_bits(&self) -> bool {
        matches!(self, Self::Bits(_))
    }

    /// The binrw directive for this byte order.
    pub(crate) fn directive(&self) -> TokenStream {
        if matches!(self, Self::Big) { quote!(big) } else { quote!(little) }
    }

    pub(crate) fn endian(&self) -> TokenStream {
        let order = if matches!(self, Self::Big) { quote!(Big) } else { quote!(Little) };
        quote!(#BINRW::Endian::#order)
    }

    /// The same in the runtime's model.
    pub(crate) fn model(&self) -> TokenStream {
        match self {
            Self::Little => quote!(#MODEL::Packing::Little),
            Self::Big => quote!(#MODEL::Packing::Big),
            Self::Bits(order) => quote!(#MODEL::Packing::Bits(#SCHEMA::BitOrder::#order)),
        }
    }
}

impl ToTokens for Packing {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Bits(order) => quote!(bits = #order),
            bytes => bytes.directive(),
        });
    }
}

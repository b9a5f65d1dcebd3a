//! `#[flags]`.

use heck::{ToShoutySnakeCase, ToSnakeCase};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::{Data, DeriveInput, Ident, LitInt};

use crate::paths::{MODEL, OPTION, PRIVATE, SCHEMA};
use crate::syntax::{Attributes, Axis, ByVersion, Entry, Mistakes};

struct Flag {
    ident: Ident,
    attributes: Attributes,
    wire_places: ByVersion<u32>,
    /// The same as they are written, for errors to point at.
    written: ByVersion<LitInt>,
    /// Its bit in a value: its newest wire place, unless an earlier flag has that.
    place: u32,
    /// The bit that stored JSON has for it, from before it had a name.
    former_bit: Option<u32>,
}

struct Flags<'a> {
    axis: &'a Axis,
    ident: Ident,
    storage: Ident,
    list: Vec<Flag>,
}

pub(crate) fn expand(
    axis: &Axis,
    options: &[Entry],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> TokenStream {
    let DeriveInput { attrs, vis, ident, data, .. } = item;
    let width = match options {
        [only] => [8, 16, 32, 64].into_iter().find(|bits| only.key == format!("u{bits}")),
        _ => None,
    };
    let (Some(width), Data::Enum(data)) = (width, data) else {
        mistakes.add(ident, "write `#[flags(Axis, u8)]`, or `u16`, `u32` or `u64`, on an enum");
        return TokenStream::new();
    };
    let mut flags = Flags { axis, ident, storage: format_ident!("u{width}"), list: Vec::new() };
    for variant in data.variants {
        flags.add(variant, width, mistakes);
    }

    let passed = Attributes::sort(attrs, &[], mistakes).passed(&[
        "Clone",
        "Copy",
        "Debug",
        "Default",
        "PartialEq",
        "Eq",
        "Hash",
    ]);
    let Flags { ident, storage, .. } = &flags;
    let (methods, wire, serde) =
        (flags.methods(), flags.wire(width), axis.serde.then(|| flags.serde()));
    quote! {
        #passed
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #vis struct #ident { named: #storage, unnamed: #storage }

        #methods
        #wire
        #serde
    }
}

impl Flags<'_> {
    fn add(&mut self, variant: syn::Variant, width: u32, mistakes: &mut Mistakes) {
        let attributes = Attributes::sort(variant.attrs, &["bit", "formerly_unnamed"], mistakes);
        let entry = attributes.single("bit", mistakes);
        if entry.is_none() {
            mistakes.add(&variant.ident, "say which bit this is, as in `#[bit(0)]`");
        }
        let written = entry
            .and_then(|entry| ByVersion::<LitInt>::parse(entry, self.axis, mistakes))
            .unwrap_or_default();
        let mut wire_places = ByVersion::default();
        for (versions, literal) in &written.0 {
            let Some(bit) = literal.base10_parse().ok().filter(|bit| *bit < width) else {
                mistakes.add(literal, format!("the bits of `u{width}` are 0 to {}", width - 1));
                continue;
            };
            for other in &self.list {
                let names = [&other.ident, &variant.ident];
                other.written.report_clash((*versions, literal), names, "bit", self.axis, mistakes);
            }
            wire_places.0.push((*versions, bit));
        }
        let newest = (0..self.axis.len()).rev().find_map(|index| wire_places.at(index).copied());
        let is_free = |place: &u32| self.list.iter().all(|flag| flag.place != *place);
        let place = newest.into_iter().chain((0..width).rev()).find(is_free).unwrap_or_else(|| {
            mistakes
                .add(&variant.ident, format!("there are more than {width} flags; widen the type"));
            0
        });
        let former_bit = attributes.single("formerly_unnamed", mistakes).and(newest);
        self.list.push(Flag {
            ident: variant.ident,
            attributes,
            wire_places,
            written,
            place,
            former_bit,
        });
    }

    fn methods(&self) -> TokenStream {
        let Self { ident, storage, axis, .. } = self;
        let path = &axis.path;
        let constants = self.list.iter().map(|flag| {
            let name =
                Ident::new(&flag.ident.to_string().to_shouty_snake_case(), flag.ident.span());
            let (passed, bit) =
                (flag.attributes.passed(&[]), Literal::u64_unsuffixed(1 << flag.place));
            quote!(#passed pub const #name: Self = Self { named: #bit, unnamed: 0 };)
        });
        quote! {
            #[allow(dead_code)]
            impl #ident {
                #(#constants)*

                /// No flags.
                #[must_use]
                pub const fn empty() -> Self {
                    Self { named: 0, unnamed: 0 }
                }

                /// Whether all of `flags` are set.
                #[must_use]
                pub const fn contains(self, flags: Self) -> bool {
                    self.named & flags.named == flags.named && self.unnamed & flags.unnamed == flags.unnamed
                }

                /// These flags and `flags`.
                #[must_use]
                pub const fn union(self, flags: Self) -> Self {
                    Self { named: self.named | flags.named, unnamed: self.unnamed | flags.unnamed }
                }

                /// These flags without `flags`.
                #[must_use]
                pub const fn difference(self, flags: Self) -> Self {
                    Self { named: self.named & !flags.named, unnamed: self.unnamed & !flags.unnamed }
                }

                /// The bits that had no name in the version they were read from.
                #[must_use]
                pub const fn unnamed_bits(self) -> #storage {
                    self.unnamed
                }

                /// The flags that `bits` means in `version`.
                #[inline]
                #[must_use]
                pub fn from_bits(bits: #storage, version: #path) -> Self {
                    let (named, unnamed) = Self::places(version).split(bits.into());
                    Self { named: named as #storage, unnamed: unnamed as #storage }
                }

                /// The number that means these flags in `version`.
                ///
                /// # Errors
                ///
                /// If the version lacks one of them, or has a flag where an unnamed bit is.
                #[inline]
                pub fn to_bits(self, version: #path) -> #SCHEMA::Result<#storage> {
                    let bits = Self::places(version).join(self.named.into(), self.unnamed.into(), Self::NAMES);
                    bits.map(|bits| bits as #storage)
                }
            }

            #[automatically_derived]
            impl #SCHEMA::visit::Visit for #ident {}

            #[automatically_derived]
            impl ::core::ops::BitOr for #ident {
                type Output = Self;

                fn bitor(self, flags: Self) -> Self {
                    self.union(flags)
                }
            }

            #[automatically_derived]
            impl ::core::ops::BitOrAssign for #ident {
                fn bitor_assign(&mut self, flags: Self) {
                    *self = self.union(flags);
                }
            }

            #[automatically_derived]
            impl ::core::fmt::Debug for #ident {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    #PRIVATE::show_flags(f, self.named.into(), self.unnamed.into(), Self::NAMES)
                }
            }
        }
    }

    /// Each version's `FlagPlaces`.
    fn places(&self) -> ByVersion<TokenStream> {
        let mut distinct = ByVersion::<(u64, Vec<(u32, u32)>)>::default();
        for index in 0..self.axis.len() {
            let pairs = self
                .list
                .iter()
                .filter_map(|flag| Some((*flag.wire_places.at(index)?, flag.place)));
            let (unmoved, moved): (Vec<_>, Vec<_>) = pairs.partition(|(wire, own)| wire == own);
            let places = (unmoved.iter().fold(0, |mask, (bit, _)| mask | 1 << bit), moved);
            let version = crate::syntax::VersionSet::one(index);
            match distinct.0.iter_mut().find(|(_, known)| *known == places) {
                Some((versions, _)) => *versions = *versions | version,
                None => distinct.0.push((version, places)),
            }
        }
        distinct.map(|(unmoved, moved)| {
            let moved = moved.iter().map(|(wire, own)| quote!((#wire, #own)));
            quote!(#PRIVATE::FlagPlaces { unmoved: #unmoved, moved: &[#(#moved),*] })
        })
    }

    fn wire(&self, width: u32) -> TokenStream {
        let Self { ident, storage, axis, .. } = self;
        let path = &axis.path;
        let [any, parameter, own] = axis.in_traits();
        let places = axis.select(&self.places(), axis.all());
        let names = self.list.iter().map(|flag| {
            let (name, place) = (flag.ident.to_string().to_snake_case(), flag.place);
            quote!((#name, #place))
        });
        quote! {
            impl #ident {
                const NAMES: #PRIVATE::FlagNames = &[#(#names),*];

                #[inline]
                fn places(version: #path) -> #PRIVATE::FlagPlaces {
                    #places
                }
            }

            #[automatically_derived]
            impl<#parameter> #SCHEMA::Integer<#any> for #ident {
                const MIN: i128 = 0;
                const MAX: i128 = #storage::MAX as i128;

                #[inline]
                fn from_wire(number: i128, version: #any) -> Self {
                    #own
                    Self::from_bits(number as #storage, version)
                }

                #[inline]
                fn to_wire(&self, version: #any) -> #SCHEMA::Result<i128> {
                    #own
                    self.to_bits(version).map(i128::from)
                }

                fn meaning(version: #any) -> #MODEL::Meaning {
                    #own
                    Self::places(version).meaning(Self::NAMES)
                }

                fn unholdable(version: #any) -> #OPTION<Self> {
                    #own
                    let missing = Self::places(version).missing(Self::NAMES).next();
                    missing.map(|(_, place)| Self { named: 1 << place, unnamed: 0 })
                }

                fn drop_unnamed(&mut self) {
                    self.unnamed = 0;
                }
            }

            #SCHEMA::__wire_as!([#parameter] #ident, #any, #SCHEMA::repr::Int<#width>);
        }
    }

    fn serde(&self) -> TokenStream {
        let ident = &self.ident;
        let named_since = self.list.iter().filter_map(|flag| {
            let (bit, place) = (flag.former_bit?, flag.place);
            Some(quote!((#bit, #place)))
        });
        quote! {
            #[automatically_derived]
            impl #PRIVATE::serde::Serialize for #ident {
                fn serialize<S: #PRIVATE::serde::Serializer>(&self, to: S) -> ::core::result::Result<S::Ok, S::Error> {
                    #PRIVATE::json::serialize_flags(self.named.into(), self.unnamed.into(), Self::NAMES, to)
                }
            }

            #[automatically_derived]
            impl<'de> #PRIVATE::serde::Deserialize<'de> for #ident {
                fn deserialize<D: #PRIVATE::serde::Deserializer<'de>>(from: D) -> ::core::result::Result<Self, D::Error> {
                    #PRIVATE::json::deserialize_flags(Self::NAMES, &[#(#named_since),*], from)
                        .map(|(named, unnamed)| Self { named, unnamed })
                }
            }
        }
    }
}

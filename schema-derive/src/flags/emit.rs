//! The set type that `#[flags]` emits.

use heck::{ToShoutySnakeCase, ToSnakeCase};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use syn::Ident;

use super::Flags;
use crate::emit::docs;
use crate::paths::{JSON, MODEL, OPTION, PRIVATE, RESULT, SCHEMA, SERDE};
use crate::syntax::{ByVersion, VersionInTraits};

const DERIVED: &[&str] = &["Clone", "Copy", "Debug", "Default", "PartialEq", "Eq", "Hash"];

/// Where one version has the flags, as the runtime's `FlagPlaces` has it.
#[derive(Default, PartialEq)]
struct Arrangement {
    /// A mask of the flags whose bit on the wire is their place.
    unmoved: u64,
    moved: Vec<Move>,
}

#[derive(PartialEq)]
struct Move {
    wire_bit: u32,
    place: u32,
}

impl Flags<'_> {
    pub(super) fn emit(&self) -> TokenStream {
        let Self { vis, ident, storage, .. } = self;
        let passed = self.attributes.passed(DERIVED);
        let methods = self.methods();
        let wire = self.wire();
        let serde = self.axis.serde.then(|| self.serde());
        quote! {
            #passed
            #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
            #vis struct #ident { named: #storage, unnamed: #storage }

            #methods
            #wire
            #serde
        }
    }

    fn methods(&self) -> TokenStream {
        let Self { ident, storage, axis, .. } = self;
        let path = &axis.path;
        let constants = self.members.iter().map(|flag| {
            let name =
                Ident::new(&flag.ident.to_string().to_shouty_snake_case(), flag.ident.span());
            let mut passed = flag.attributes.passed(&[]);
            if axis.is_for_rustdoc {
                let present = flag.wire_bits.versions();
                let bits = docs::by_version(axis, &flag.wire_bits.map(u32::to_string), present);
                let text = format!("**Bit:** {bits}.{}", docs::presence(axis, present));
                passed.extend(docs::paragraph(&text));
            }
            let mask = Literal::u64_unsuffixed(1 << flag.place);
            quote!(#passed pub const #name: Self = Self { named: #mask, unnamed: 0 };)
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

    /// An expression for the version's `FlagPlaces`.
    fn places(&self) -> TokenStream {
        let mut arrangements = ByVersion::default();
        for index in 0..self.axis.len() {
            arrangements.insert(index, self.arrangement(index));
        }
        let places = arrangements.map(|Arrangement { unmoved, moved }| {
            let moved = moved.iter().map(|Move { wire_bit, place }| {
            quote!(#PRIVATE::MovedFlag { wire_bit: #wire_bit, place: #place })
        });
            quote!(#PRIVATE::FlagPlaces { unmoved: #unmoved, moved: &[#(#moved),*] })
        });
        self.axis.select(&places, self.axis.all())
    }

    fn arrangement(&self, version_index: usize) -> Arrangement {
        let mut arrangement = Arrangement::default();
        for flag in &self.members {
            let Some(&wire_bit) = flag.wire_bits.at(version_index) else { continue };
            if wire_bit == flag.place {
                arrangement.unmoved |= 1 << wire_bit;
            } else {
                arrangement.moved.push(Move { wire_bit, place: flag.place });
            }
        }
        arrangement
    }

    fn wire(&self) -> TokenStream {
        let Self { ident, storage, width, axis, .. } = self;
        let path = &axis.path;
        let VersionInTraits { ty: version_type, parameter, rebind } = axis.in_traits();
        let places = self.places();
        let names = self.members.iter().map(|flag| {
            let name = flag.ident.to_string().to_snake_case();
            let place = flag.place;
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
            impl<#parameter> #SCHEMA::Integer<#version_type> for #ident {
                const MIN: i128 = 0;
                const MAX: i128 = #storage::MAX as i128;

                #[inline]
                fn from_wire(number: i128, version: #version_type) -> Self {
                    #rebind
                    Self::from_bits(number as #storage, version)
                }

                #[inline]
                fn to_wire(&self, version: #version_type) -> #SCHEMA::Result<i128> {
                    #rebind
                    self.to_bits(version).map(i128::from)
                }

                fn meaning(version: #version_type) -> #MODEL::Meaning {
                    #rebind
                    Self::places(version).meaning(Self::NAMES)
                }

                fn unholdable(version: #version_type) -> #OPTION<Self> {
                    #rebind
                    let missing = Self::places(version).missing(Self::NAMES).next();
                    missing.map(|(_, place)| Self { named: 1 << place, unnamed: 0 })
                }

                fn drop_unnamed(&mut self) {
                    self.unnamed = 0;
                }
            }

            #SCHEMA::__wire_as!([#parameter] #ident, #version_type, #SCHEMA::repr::Int<#width>);
        }
    }

    fn serde(&self) -> TokenStream {
        let ident = &self.ident;

        quote! {
            #[automatically_derived]
            impl #SERDE::Serialize for #ident {
                fn serialize<S: #SERDE::Serializer>(&self, to: S) -> #RESULT<S::Ok, S::Error> {
                    #JSON::serialize_flags(self.named.into(), self.unnamed.into(), Self::NAMES, to)
                }
            }

            #[automatically_derived]
            impl<'de> #SERDE::Deserialize<'de> for #ident {
                fn deserialize<D: #SERDE::Deserializer<'de>>(from: D) -> #RESULT<Self, D::Error> {
                    #JSON::deserialize_flags(Self::NAMES, from)
                        .map(|(named, unnamed)| Self { named, unnamed })
                }
            }
        }
    }
}

//! Era variants, which are read and written by way of the all-versions type.
//!
//! A field's type in an era is its variant if it has one, and otherwise the type itself.
//! A plain bound would make a type that lacks [`At`] an error wherever any variant is named.

use std::fmt::Debug;
use std::io::{Read, Seek, Write};
use std::marker::PhantomData;

use binrw::{BinRead, BinResult, BinWrite, Endian};

use crate::{At, Error, Integer, Layout, Result, Version};

/// `Probe::<T>::HAS_ERAS` is the inherent constant where that applies, and otherwise the trait's.
pub struct Probe<T>(PhantomData<T>);

impl<T: At<0>> Probe<T> {
    pub const HAS_ERAS: bool = true;
}

pub trait WithoutEras {
    const HAS_ERAS: bool = false;
}

impl<T> WithoutEras for Probe<T> {}

/// The answer of a [`Probe`] as a type, which unlike a constant costs nothing to repeat.
pub enum HasEras<const YES: bool> {}

pub trait InEra<Answer, const ERA: usize>: Sized {
    type Layout;

    fn narrow(self) -> Result<Self::Layout>;

    fn widen(era: Self::Layout) -> Self;
}

impl<T, const ERA: usize> InEra<HasEras<false>, ERA> for T {
    type Layout = Self;

    fn narrow(self) -> Result<Self> {
        Ok(self)
    }

    fn widen(era: Self) -> Self {
        era
    }
}

impl<T: At<ERA>, const ERA: usize> InEra<HasEras<true>, ERA> for T {
    type Layout = T::Layout;

    fn narrow(self) -> Result<T::Layout> {
        At::narrow(self)
    }

    fn widen(era: T::Layout) -> Self {
        At::widen(era)
    }
}

/// [`InEra`] for a struct that all eras share, which needs these bounds to derive its traits. In
/// other structs they would keep a layout from containing itself.
pub trait InEveryEra<Answer, const ERA: usize>: Sized {
    type Layout: Clone + Debug + PartialEq;

    fn narrow(self) -> Result<Self::Layout>;

    fn widen(era: Self::Layout) -> Self;
}

impl<T, Answer, const ERA: usize> InEveryEra<Answer, ERA> for T
where
    T: InEra<Answer, ERA, Layout: Clone + Debug + PartialEq>,
{
    type Layout = T::Layout;

    fn narrow(self) -> Result<T::Layout> {
        InEra::narrow(self)
    }

    fn widen(era: T::Layout) -> Self {
        InEra::widen(era)
    }
}

pub fn in_era<T>(outcome: Result<T>, version: impl Version) -> Result<T> {
    outcome.map_err(|error| error.in_era(version))
}

pub fn of_field<V: Version, T>(narrowed: Result<T>, name: &str, era: usize) -> Result<T> {
    narrowed.map_err(|error| error.in_field(name).in_era(V::ALL[era]))
}

pub fn narrow_integer<T: Integer<V>, Narrow: TryFrom<i128>, V: Version>(
    value: &T,
    name: &str,
    version: V,
) -> Result<Narrow> {
    let narrow = value.to_wire(version).and_then(|number| {
        let too_wide = || format!("{number} does not fit {}", std::any::type_name::<Narrow>());
        number.try_into().map_err(|_| Error::unrepresentable(too_wide()))
    });
    narrow.map_err(|error| error.in_field(name).in_era(version))
}

pub fn decode_era<T: Layout + At<ERA>, const ERA: usize>(
    bytes: &[u8],
) -> Result<<T as At<ERA>>::Layout> {
    At::narrow(T::decode(bytes, T::Version::ALL[ERA])?)
}

pub fn encode_era<T: Layout + At<ERA, Layout: Clone>, const ERA: usize>(
    era: &<T as At<ERA>>::Layout,
) -> Result<Vec<u8>> {
    <T as At<ERA>>::widen(era.clone()).encode(T::Version::ALL[ERA])
}

/// Gives an era's type the traits and methods that go by way of its all-versions type.
#[doc(hidden)]
#[macro_export]
macro_rules! __era_type {
    ([$($parameter:tt)*] [$($bounds:tt)*] $era:ty, $all:ty, $axis:ty, $index:tt) => {
        $crate::__era_type!([$($parameter)*] [$($bounds)*] $era, $all, $axis, $index, () ());

        #[allow(dead_code)]
        impl<$($parameter)*> $era where $($bounds)* {
            /// Decodes a value that fills `bytes` exactly. Only a table's bytes start with an id.
            ///
            /// # Errors
            ///
            /// If the bytes are not one whole value of this era.
            #[inline]
            pub fn decode(bytes: &[u8]) -> $crate::Result<Self> {
                $crate::__private::decode_era::<$all, $index>(bytes)
            }

            /// Encodes the value.
            ///
            /// # Errors
            ///
            /// If a part of it does not fit its place.
            #[inline]
            pub fn encode(&self) -> $crate::Result<::std::vec::Vec<u8>> {
                $crate::__private::encode_era::<$all, $index>(self)
            }

            /// Converts to another era's type.
            ///
            /// # Errors
            ///
            /// If that era has no place for a part of the value.
            pub fn convert<OtherEra: ::core::convert::TryFrom<$all, Error = $crate::Error>>(
                self,
            ) -> $crate::Result<OtherEra> {
                OtherEra::try_from(<$all as $crate::At<$index>>::widen(self))
            }
        }
    };
    (
        [$($parameter:tt)*] [$($bounds:tt)*] $era:ty, $all:ty, $axis:ty, $index:tt,
        ($($read:ident: $read_type:ty),*) ($($write:ident: $write_type:ty),*)
    ) => {
        impl<$($parameter)*> ::core::convert::From<$era> for $all where $($bounds)* {
            #[inline]
            fn from(era: $era) -> Self {
                $crate::At::<$index>::widen(era)
            }
        }

        impl<$($parameter)*> ::core::convert::TryFrom<$all> for $era where $($bounds)* {
            type Error = $crate::Error;

            #[inline]
            fn try_from(all: $all) -> $crate::Result<Self> {
                $crate::At::<$index>::narrow(all)
            }
        }

        impl<$($parameter)*> $crate::binrw::BinRead for $era where $($bounds)* {
            type Args<'a> = ($($read_type,)*);

            fn read_options<__R: ::std::io::Read + ::std::io::Seek>(
                stream: &mut __R,
                endian: $crate::binrw::Endian,
                ($($read,)*): Self::Args<'_>,
            ) -> $crate::binrw::BinResult<Self> {
                $crate::__private::read_era::<$all, $index>(stream, endian, (<$axis as $crate::Version>::ALL[$index], $($read,)*))
            }
        }

        impl<$($parameter)*> $crate::binrw::BinWrite for $era where $($bounds)* {
            type Args<'a> = ($($write_type,)*);

            fn write_options<__W: ::std::io::Write + ::std::io::Seek>(
                &self,
                stream: &mut __W,
                endian: $crate::binrw::Endian,
                ($($write,)*): Self::Args<'_>,
            ) -> $crate::binrw::BinResult<()> {
                $crate::__private::write_era::<$all, $index>(self, stream, endian, (<$axis as $crate::Version>::ALL[$index], $($write,)*))
            }
        }

        impl<$($parameter)*> $crate::binrw::meta::ReadEndian for $era where $($bounds)* {
            const ENDIAN: $crate::binrw::meta::EndianKind = $crate::binrw::meta::EndianKind::None;
        }

        impl<$($parameter)*> $crate::binrw::meta::WriteEndian for $era where $($bounds)* {
            const ENDIAN: $crate::binrw::meta::EndianKind = $crate::binrw::meta::EndianKind::None;
        }
    };
}

pub fn read_era<T: BinRead + At<ERA>, const ERA: usize>(
    stream: &mut (impl Read + Seek),
    endian: Endian,
    arguments: T::Args<'_>,
) -> BinResult<T::Layout> {
    Ok(At::narrow(T::read_options(stream, endian, arguments)?)?)
}

pub fn write_era<T: BinWrite + At<ERA, Layout: Clone>, const ERA: usize>(
    era: &T::Layout,
    stream: &mut (impl Write + Seek),
    endian: Endian,
    arguments: T::Args<'_>,
) -> BinResult<()> {
    <T as At<ERA>>::widen(era.clone()).write_options(stream, endian, arguments)
}

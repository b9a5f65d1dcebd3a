//! What every era variant has, written once instead of being emitted by the macros.

/// Gives an era's type the traits and methods that go by way of its all-versions type.
///
/// The second rule is for a layout that imports arguments, and takes those for reading and for
/// writing. Such a layout gets the traits alone, since the methods could not pass the arguments.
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
            pub fn decode(bytes: &[u8]) -> $crate::Result<Self> {
                $crate::__private::decode_era::<$all, $index>(bytes)
            }

            /// Encodes the value.
            ///
            /// # Errors
            ///
            /// If a part of it does not fit its place.
            pub fn encode(&self) -> $crate::Result<$crate::__private::Vec<u8>> {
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
            fn from(era: $era) -> Self {
                $crate::At::<$index>::widen(era)
            }
        }

        impl<$($parameter)*> ::core::convert::TryFrom<$all> for $era where $($bounds)* {
            type Error = $crate::Error;

            fn try_from(all: $all) -> $crate::Result<Self> {
                $crate::At::<$index>::narrow(all)
            }
        }

        impl<$($parameter)*> $crate::binrw::BinRead for $era where $($bounds)* {
            type Args<'a> = ($($read_type,)*);

            fn read_options<__R: $crate::binrw::io::Read + $crate::binrw::io::Seek>(
                stream: &mut __R,
                endian: $crate::binrw::Endian,
                ($($read,)*): Self::Args<'_>,
            ) -> $crate::binrw::BinResult<Self> {
                $crate::__private::read_era::<$all, $index>(stream, endian, (<$axis as $crate::Version>::ALL[$index], $($read,)*))
            }
        }

        impl<$($parameter)*> $crate::binrw::BinWrite for $era where $($bounds)* {
            type Args<'a> = ($($write_type,)*);

            fn write_options<__W: $crate::binrw::io::Write + $crate::binrw::io::Seek>(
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

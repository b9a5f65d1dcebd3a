//! Our readers and writers inside binrw's.

use std::io::{Read, Seek, SeekFrom, Write};

use binrw::{BinResult, BinWrite, Endian};

use crate::io::{ByteSink, ByteSource, Erased};
use crate::{Result, Version, Wire};

/// binrw's derive writes a bare `binrw::`, and the author need not depend on that crate. So this
/// is imported beside each layout, by a glob so that it clashes with no import of the author's.
pub mod binrw_in_scope {
    pub use binrw;
}

/// A value that exists only while reading; binrw writes it as nothing.
#[derive(Debug)]
pub struct Hidden<T>(pub Option<T>);

impl<T> BinWrite for Hidden<T> {
    type Args<'a> = ();

    #[inline]
    fn write_options<W: Write + Seek>(&self, _: &mut W, _: Endian, (): ()) -> BinResult<()> {
        Ok(())
    }
}

/// Runs one of our readers as a binrw parser.
#[inline]
pub fn parse<R: Read + Seek, T>(
    stream: &mut R,
    endian: Endian,
    read: impl FnOnce(&mut ByteSource<'_, Erased<'_>>) -> Result<T>,
) -> BinResult<T> {
    Ok(read(&mut ByteSource::new(&mut Erased::new(stream), endian))?)
}

/// The same for a whole value, where binrw expects a failure to leave the stream at its start.
pub fn parse_whole<T: Wire<V>, V: Version>(
    stream: &mut (impl Read + Seek),
    endian: Endian,
    version: V,
) -> BinResult<T> {
    let start = stream.stream_position()?;
    let result = parse(stream, endian, |source| T::read(source, version));
    if result.is_err() {
        stream.seek(SeekFrom::Start(start))?;
    }
    result
}

/// Runs one of our writers as a binrw writer.
#[inline]
pub fn emit<W: Write + Seek, T>(
    stream: &mut W,
    endian: Endian,
    write: impl FnOnce(&mut ByteSink<'_, W>) -> Result<T>,
) -> BinResult<T> {
    Ok(write(&mut ByteSink::new(stream, endian))?)
}

/// The same for a whole value.
pub fn emit_whole<V: Version>(
    value: &impl Wire<V>,
    stream: &mut (impl Write + Seek),
    endian: Endian,
    version: V,
) -> BinResult<()> {
    Ok(value.write(&mut ByteSink::new(stream, endian), version)?)
}

/// Implements binrw's traits for a layout, choice or table.
#[doc(hidden)]
#[macro_export]
macro_rules! __binrw_through_wire {
    ([$($generics:tt)*] [$($bounds:tt)*] $ty:ty, $axis:ty, $endian:expr) => {
        impl $($generics)* $crate::binrw::BinRead for $ty $($bounds)* {
            type Args<'a> = ($axis,);

            fn read_options<__R: ::std::io::Read + ::std::io::Seek>(
                stream: &mut __R,
                endian: $crate::binrw::Endian,
                (version,): ($axis,),
            ) -> $crate::binrw::BinResult<Self> {
                $crate::__private::parse_whole(stream, endian, version)
            }
        }

        impl $($generics)* $crate::binrw::BinWrite for $ty $($bounds)* {
            type Args<'a> = ($axis,);

            fn write_options<__W: ::std::io::Write + ::std::io::Seek>(
                &self,
                stream: &mut __W,
                endian: $crate::binrw::Endian,
                (version,): ($axis,),
            ) -> $crate::binrw::BinResult<()> {
                $crate::__private::emit_whole(self, stream, endian, version)
            }
        }

        impl $($generics)* $crate::binrw::meta::ReadEndian for $ty $($bounds)* {
            const ENDIAN: $crate::binrw::meta::EndianKind = $endian;
        }

        impl $($generics)* $crate::binrw::meta::WriteEndian for $ty $($bounds)* {
            const ENDIAN: $crate::binrw::meta::EndianKind = $endian;
        }
    };
}

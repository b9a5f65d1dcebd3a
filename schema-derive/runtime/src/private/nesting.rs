//! Our readers and writers inside binrw's.

use binrw::io::{Read, Seek, SeekFrom, Write};
use binrw::{BinResult, Endian};

use crate::Result;
use crate::context::Context;
use crate::io::{Buffer, ByteSource, Direct, Erased, Purpose, bytes_of};

/// binrw's derive for named arguments writes a bare `binrw::`, and the author need not depend on that
/// crate. So this is imported beside them, by a glob so that it clashes with no import of the author's.
pub mod binrw_in_scope {
    pub use binrw;
}

/// Runs one of our readers as binrw's, which expects a failure to leave the stream at its start.
///
/// The reader is given twice, for the two kinds of stream. It is watched if it lies inside a binrw type
/// that lies inside a watched layout.
#[inline]
pub fn parse_whole<R: Read + Seek, T, Arguments>(
    stream: &mut R,
    endian: Endian,
    arguments: Arguments,
    read: impl FnOnce(&mut ByteSource<'_, Direct<'_, R>>, Arguments) -> Result<T>,
    watch: impl FnOnce(&mut ByteSource<'_, Erased<'_>>, Arguments) -> Result<T>,
) -> BinResult<T> {
    let start = stream.stream_position()?;
    let context = &Context::current();
    let result = if Purpose::of::<R>() == Purpose::Value {
        read(&mut ByteSource::new(&mut Direct::new(stream, start), endian, context), arguments)
    } else {
        watch(&mut ByteSource::new(&mut Erased::new(stream), endian, context), arguments)
    };
    if result.is_err() {
        stream.seek(SeekFrom::Start(start))?;
    }
    Ok(result?)
}

/// Runs one of our writers as binrw's. The stream gets the whole value or nothing.
pub fn emit_whole<W: Write + Seek>(
    stream: &mut W,
    endian: Endian,
    write: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
) -> BinResult<()> {
    // Offsets only decorate errors, so a stream that cannot tell starts at 0.
    let start = stream.stream_position().unwrap_or(0);
    Ok(stream.write_all(&bytes_of(start, endian, &Context::current(), write)?)?)
}

/// Implements binrw's traits for a layout, choice or table.
///
/// The first rule takes the type of the arguments, a pattern for them, and the version that they
/// mean. The second takes the arguments of each side, and the code that reads and writes.
#[doc(hidden)]
#[macro_export]
macro_rules! __binrw_through_wire {
    ([$($generics:tt)*] [$($bounds:tt)*] $ty:ty, $endian:expr, $arguments:ty, $pattern:pat, $version:expr) => {
        $crate::__binrw_through_wire!(
            [$($generics)*] [$($bounds)*] $ty, $endian;
            $arguments, $pattern, source, $crate::Wire::read(source, $version);
            $arguments, $pattern, value, |sink| $crate::Wire::write(value, sink, $version)
        );
    };
    (
        [$($generics:tt)*] [$($bounds:tt)*] $ty:ty, $endian:expr;
        $read_arguments:ty, $read_pattern:pat, $source:ident, $read:expr;
        $write_arguments:ty, $write_pattern:pat, $value:ident, $write:expr
    ) => {
        impl $($generics)* $crate::binrw::BinRead for $ty $($bounds)* {
            type Args<'a> = $read_arguments;

            fn read_options<__R: $crate::binrw::io::Read + $crate::binrw::io::Seek>(
                stream: &mut __R,
                endian: $crate::binrw::Endian,
                arguments: Self::Args<'_>,
            ) -> $crate::binrw::BinResult<Self> {
                $crate::__private::parse_whole(
                    stream,
                    endian,
                    arguments,
                    |$source, $read_pattern| $read,
                    |$source, $read_pattern| $read,
                )
            }
        }

        impl $($generics)* $crate::binrw::BinWrite for $ty $($bounds)* {
            type Args<'a> = $write_arguments;

            fn write_options<__W: $crate::binrw::io::Write + $crate::binrw::io::Seek>(
                &self,
                stream: &mut __W,
                endian: $crate::binrw::Endian,
                $write_pattern: Self::Args<'_>,
            ) -> $crate::binrw::BinResult<()> {
                let $value = self;
                $crate::__private::emit_whole(stream, endian, $write)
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

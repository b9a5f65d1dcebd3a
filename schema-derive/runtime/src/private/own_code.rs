//! Runs an author's `parse_with`, `write_with` and `map` as binrw would.
//!
//! Several functions here only give their argument back. They tell the compiler how the types of a
//! reader, its arguments and a mapping belong together, so that closures and `args!` need no more
//! annotations than they do with binrw.

use core::fmt::Debug;
pub use core::marker::PhantomData;

use binrw::io::{self, Read, Seek, Write};
use binrw::{BinResult, Endian};

use crate::context::Crossing;
use crate::depth::descend;
use crate::io::{Stream, put_zeros};
use crate::{Error, Result, Sink, Source};

/// Reads the field `name` by an author's code.
pub fn read_by_own_code<T: Debug, S: Source>(
    source: &mut S,
    name: &'static str,
    read: impl for<'a> FnOnce(&mut <S::Stream as Stream>::ForBinrw<'a>, Endian) -> BinResult<T>,
) -> Result<T> {
    source.field(name, |source| through_binrw(source, read))
}

/// Runs one of binrw's readers.
pub(super) fn through_binrw<T, S: Source>(
    source: &mut S,
    read: impl for<'a> FnOnce(&mut <S::Stream as Stream>::ForBinrw<'a>, Endian) -> BinResult<T>,
) -> Result<T> {
    let _depth = descend::<T, _>(source.context())?;
    let _crossing = Crossing::begin()?;
    let endian = source.endian();
    Ok(source.aligned()?.for_binrw(|stream| read(stream, endian))?)
}

/// Writes the field `name` by an author's code.
pub fn write_by_own_code<S: Sink>(
    sink: &mut S,
    name: &'static str,
    write: impl FnOnce(&mut S::Stream, Endian) -> BinResult<()>,
) -> Result<()> {
    sink.field(name, |sink| into_binrw(sink, write))
}

/// Runs one of binrw's writers. binrw has no kind of error for a value that cannot be written.
pub(super) fn into_binrw<S: Sink>(
    sink: &mut S,
    write: impl FnOnce(&mut S::Stream, Endian) -> BinResult<()>,
) -> Result<()> {
    let endian = sink.endian();
    write(sink.aligned()?, endian).map_err(|error| Error::from(error).into_refusal())
}

/// A function that reads a `T` from this reader.
pub fn parser<R, A, T, F>(_: &R, _: PhantomData<T>, function: F) -> F
where
    R: Read + Seek,
    F: FnOnce(&mut R, Endian, A) -> BinResult<T>,
{
    function
}

/// The arguments of such a function.
pub fn parser_arguments<R, A, T, F>(_: &R, _: &F, arguments: A) -> A
where
    F: FnOnce(&mut R, Endian, A) -> BinResult<T>,
{
    arguments
}

/// A function that maps what has been read.
pub fn mapping<From, To, F: FnOnce(From) -> To>(_: PhantomData<From>, function: F) -> F {
    function
}

/// A function that writes this value to this writer.
pub fn writer<W, A, T, F>(_: &W, _: &T, function: F) -> F
where
    W: Write + Seek,
    F: FnOnce(&T, &mut W, Endian, A) -> BinResult<()>,
{
    function
}

/// The arguments of such a function.
pub fn writer_arguments<W, A, T, F>(_: &W, _: &T, _: &F, arguments: A) -> A
where
    F: FnOnce(&T, &mut W, Endian, A) -> BinResult<()>,
{
    arguments
}

/// binrw allocates for a `count` before it reads, so the count is held against the input first.
pub fn bounded_count(count: impl TryInto<usize>, stream: &mut impl Stream) -> Result<usize> {
    let count = count.try_into().map_err(|_| Error::invalid("the count is out of range"))?;
    if stream.has(count as u64)? { Ok(count) } else { Err(Error::truncated()) }
}

/// The same for each of the lists in the field `name`, unless it is known to have none.
pub fn bound_inner_count(
    source: &mut impl Source,
    name: &'static str,
    lists: Option<i128>,
    count: usize,
) -> Result<()> {
    let has_none = match lists {
        Some(lists) => lists == 0,
        None => source.remaining_bits()? == 0,
    };
    if has_none {
        return Ok(());
    }
    bounded_count(count, source.aligned()?).map(drop).map_err(|error| error.in_field(name))
}

/// Writes zeros until the stream is `size` bytes past the position `start`.
pub fn write_zeros(writer: &mut (impl Write + Seek), start: u64, size: u64) -> io::Result<()> {
    let missing = start.saturating_add(size).saturating_sub(writer.stream_position()?);
    put_zeros(writer, missing)
}

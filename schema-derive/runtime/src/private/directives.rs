//! Holds binrw's own directives to the toolkit's promises.
//!
//! A directive is arbitrary code, and binrw applies it in one direction only. So a layout that has
//! any is checked by trial: what was read is written again, and what is written is read back.

use std::fmt::{Debug, Display};
use std::io::{Read, Seek, SeekFrom};

use binrw::{BinRead, BinResult, BinWrite};

use crate::io::{ByteSource, Input, Output};
use crate::{Error, Offset, Source, Version, explain};

/// Marks the streams of a trial, inside which no further trial is made.
enum Trial {}

/// Fails unless `value` encodes to the bytes it came from, which start at or before `start`.
pub fn check_read<R: Read + Seek, T, V: Version>(
    stream: &mut R,
    start: u64,
    value: &T,
    version: V,
) -> BinResult<bool>
where
    T: for<'a> BinWrite<Args<'a> = (V,)>,
{
    if typeid::of::<R>() == typeid::of::<Input<'_, Trial>>() {
        return Ok(true);
    }
    let mut written = Vec::new();
    value.write_le_args(&mut Output::<Trial>::marked(&mut written), (version,))?;
    let end = stream.stream_position()?;
    // A layout's own magic lies before `start`.
    let from = end.saturating_sub(written.len() as u64).min(start);
    stream.seek(SeekFrom::Start(from))?;
    let mut original = Vec::new();
    stream.take(end - from).read_to_end(&mut original)?;
    if original == written {
        return Ok(true);
    }
    let agreeing = original.iter().zip(&written).take_while(|(left, right)| left == right).count();
    let offset = Offset::from_bits((from + agreeing as u64) * 8);
    Err(Error::invalid("these bytes would not be written back as they are").at(offset).into())
}

/// Fails unless `value` reads back as itself. `differing` names the first field that does not.
pub fn check_write<W, T, V: Version>(
    _stream: &mut W,
    value: &T,
    version: V,
    differing: impl FnOnce(&T, &T) -> Option<&'static str>,
) -> BinResult<bool>
where
    T: for<'a> BinWrite<Args<'a> = (V,)> + for<'a> BinRead<Args<'a> = (V,)>,
{
    if typeid::of::<W>() == typeid::of::<Output<'_, Trial>>() {
        return Ok(true);
    }
    let mut written = Vec::new();
    value.write_le_args(&mut Output::<Trial>::marked(&mut written), (version,))?;
    let mut input = Input::<Trial>::marked(&written);
    let refusal =
        |why: &str| Error::unrepresentable(format!("the value would not read back: {why}"));
    let error = match T::read_le_args(&mut input, (version,)).map_err(Error::from) {
        Ok(read) => match differing(value, &read) {
            Some(field) => refusal("it would change").in_field(field),
            None if input.rest().is_empty() => return Ok(true),
            None => refusal("bytes would be left over"),
        },
        Err(error) => match error.field() {
            Some(field) => refusal(error.message()).in_field(field),
            None => refusal(error.message()),
        },
    };
    Err(error.into())
}

/// binrw allocates for a `count` before it reads, so the count is held against the input first.
pub fn bounded_count<R: Read + Seek>(
    stream: &mut R,
    count: impl TryInto<usize>,
    name: &str,
) -> BinResult<usize> {
    let mut source = ByteSource::little(stream);
    let available = source.remaining_bits()? / 8;
    let error = match count.try_into() {
        Ok(count) if count as u64 <= available => return Ok(count),
        Ok(_) => Error::truncated(),
        Err(_) => Error::invalid("the count is out of range"),
    };
    Err(error.in_field(name).at(source.offset()).into())
}

/// Shows a field that binrw read by itself to an explanation in progress.
pub fn noted<R: Read + Seek>(stream: &mut R, name: &'static str, value: &dyn Debug) -> bool {
    if explain::is_watched::<R>() {
        explain::note_foreign(name, ByteSource::little(stream).offset(), value);
    }
    true
}

pub fn refused(error: impl Display, name: &str) -> Error {
    Error::unrepresentable(error.to_string()).in_field(name)
}

pub fn failed_assertion(message: impl Display, name: &str) -> Error {
    Error::invalid(message.to_string()).in_field(name)
}

/// Names the field in the errors of a `try_map` for writing.
pub fn named_try_map<From, To, E: Display>(
    name: &'static str,
    map: impl FnOnce(From) -> Result<To, E>,
) -> impl FnOnce(From) -> Result<To, Error> {
    move |value| map(value).map_err(|error| refused(error, name))
}

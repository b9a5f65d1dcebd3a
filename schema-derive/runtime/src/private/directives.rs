//! Holds binrw's own directives to the toolkit's promises.
//!
//! A directive is arbitrary code, and binrw applies it in one direction only. So a layout that has
//! any is checked by trial: what was read is written again, and what is written is read back.

use std::fmt::{Debug, Display};
use std::io::{Read, Seek};

use binrw::{BinRead, BinResult, BinWrite, Endian};

use crate::error::Step;
use crate::io::{Erased, Input, Output, Purpose, Stream, append_to};
use crate::{Error, Position, Version, notes};

/// Marks the output of a trial. A trial reads and writes the layout, which would start another
/// trial without end, so none is made on such an output.
enum Trial {}

/// The bytes of a layout's own magic.
pub fn magic_bytes<T: for<'a> BinWrite<Args<'a> = ()>>(magic: &T, endian: Endian) -> Vec<u8> {
    let mut bytes = Vec::new();
    match append_to(&mut bytes, 0, |output| magic.write_options(output, endian, ())) {
        Ok(()) => bytes,
        Err(_) => Vec::new(),
    }
}

/// Fails unless `value` encodes to the bytes it came from: its `magic`, and what `stream` has taped.
pub fn check_read<T, V: Version>(
    stream: &mut Erased<'_>,
    endian: Endian,
    magic: Vec<u8>,
    value: &T,
    version: V,
) -> BinResult<bool>
where
    T: for<'a> BinWrite<Args<'a> = (V,)>,
{
    if stream.purpose() == Purpose::Trial {
        return Ok(true);
    }
    let mut written = Vec::new();
    Output::<Trial>::append_to(&mut written, 0, |trial| {
        value.write_options(trial, endian, (version,))
    })?;
    let mut original = magic;
    original.extend(stream.taped()?);
    if original == written {
        return Ok(true);
    }
    let agreeing = original.iter().zip(&written).take_while(|(left, right)| left == right).count();
    let first_difference = stream.position().saturating_sub((original.len() - agreeing) as u64);
    let error = Error::invalid("these bytes would not be written back as they are");
    Err(error.at(offset_of(first_difference)).into())
}

/// Fails unless `value` reads back as itself. `differing` names the first field that does not.
pub fn check_write<W, T, V: Version>(
    _stream: &mut W,
    endian: Endian,
    value: &T,
    version: V,
    differing: impl FnOnce(&T, &T) -> Option<&'static str>,
) -> BinResult<bool>
where
    T: for<'a> BinWrite<Args<'a> = (V,)> + for<'a> BinRead<Args<'a> = (V,)>,
{
    if typeid::of::<W>() == typeid::of::<Output<Trial>>() {
        return Ok(true);
    }
    let mut written = Vec::new();
    Output::<Trial>::append_to(&mut written, 0, |trial| {
        value.write_options(trial, endian, (version,))
    })?;
    let mut input = Input::new(&written);
    let read =
        T::read_options(&mut Erased::with_purpose(&mut input, Purpose::Trial), endian, (version,));
    let error = match read.map_err(Error::from) {
        Ok(read) => match differing(value, &read) {
            Some(field) => Error::unrepresentable("it would change").in_field(field),
            None if input.rest().is_empty() => return Ok(true),
            None => Error::unrepresentable("bytes would be left over"),
        },
        Err(error) => error.into_refusal(),
    };
    let error = error.context("the value would not read back");
    Err(error.into())
}

/// binrw allocates for a `count` before it reads, so the count is held against the input first.
pub fn bounded_count<R: Read + Seek>(
    stream: &mut R,
    count: impl TryInto<usize>,
    name: &str,
) -> BinResult<usize> {
    let mut stream = Erased::new(stream);
    let error = match count.try_into() {
        Ok(count) if stream.has(count as u64)? => return Ok(count),
        Ok(_) => Error::truncated(),
        Err(_) => Error::invalid("the count is out of range"),
    };
    Err(error.in_field(name).at(offset_of(stream.position())).into())
}

/// Shows a field that binrw read by itself to an explanation in progress. It is called as an
/// `assert`, and so gives `true`.
pub fn noted<R: Read + Seek, T: Debug>(stream: &mut R, name: &'static str, value: &T) -> bool {
    if Purpose::of::<R>() == Purpose::Explanation {
        // Where it started is not known here, so it is given all that no earlier field has taken.
        let end = offset_of(stream.stream_position().unwrap_or(0));
        notes::enter(Step::Field(name));
        notes::leave(Position::default(), end, std::any::type_name::<T>(), Some(value));
    }
    true
}

/// The error of a `try_calc` or `try_map` for writing.
pub fn refused(error: impl Display, name: &str) -> Error {
    Error::unrepresentable(error.to_string()).in_field(name)
}

/// The error of a field's `assert`.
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

/// The offset of the byte at this position of a stream.
fn offset_of(stream_position: u64) -> Position {
    Position::from_bits(stream_position.saturating_mul(u8::BITS.into()))
}

//! Reading from a slice and writing to a vector or a slice.
//!
//! A table calls these from methods of its own, so that it is compiled once and not at each use.

use alloc::vec::Vec;

use binrw::io;

use crate::context::Context;
use crate::io::{Buffer, ByteSink, ByteSource, Input, Nowhere, Output, append_to};
use crate::{Error, ErrorKind, Explanation, Position, Result, Source, Version, Wire};

/// The body of `Layout::decode_next`.
#[inline]
pub fn decode_next<T: Wire<V>, V: Version>(bytes: &mut &[u8], version: V) -> Result<T> {
    let mut input = Input::new(bytes);
    let mut ending = Advance { bytes, version };
    let context = Context::current();
    let mut source = ByteSource::little(&mut input, &context);
    match T::read(&mut source, version) {
        Ok(value) => {
            ending.succeed(&mut source);
            Ok(value)
        }
        Err(error) => Err(ending.fail(error)),
    }
}

/// What is left to do after an action has been read, or has failed.
///
/// To look at the result once the table has returned it would take a copy of the action, which
/// costs as much as the reading. So the table is handed an ending, and calls it in each arm.
pub trait Ending {
    /// Is called with `source` just past the action.
    fn succeed(&mut self, _source: &mut impl Source) {}

    /// Completes an error.
    fn fail(&self, error: Error) -> Error {
        error
    }
}

impl Ending for () {}

/// The ending of `Layout::decode_next`: it moves the caller's slice past the action.
pub struct Advance<'a, 'b, V> {
    /// The caller's bytes.
    pub bytes: &'a mut &'b [u8],
    /// The version that errors name.
    pub version: V,
}

impl<V: Version> Ending for Advance<'_, '_, V> {
    #[inline]
    fn succeed(&mut self, source: &mut impl Source) {
        *self.bytes = self.bytes.get(source.offset().byte()..).unwrap_or_default();
    }

    fn fail(&self, error: Error) -> Error {
        placed(error, self.version)
    }
}

/// Gives an error the version and, if it has no offset, that of the value's start.
#[cold]
fn placed(error: Error, version: impl Version) -> Error {
    error.at(Position::default()).in_era(version)
}

/// The body of `Layout::encode_into`.
#[inline]
pub fn encode_into<T: Wire<V>, V: Version>(
    value: &T,
    bytes: &mut Vec<u8>,
    version: V,
) -> Result<()> {
    append(bytes, version, |sink| value.write(sink, version))
}

/// Appends all that `write` gives, or nothing.
#[inline]
pub fn append(
    bytes: &mut Vec<u8>,
    version: impl Version,
    write: impl FnOnce(&mut Buffer) -> Result<()>,
) -> Result<()> {
    let start = bytes.len();
    let context = Context::current();
    let written = append_to(bytes, 0, |output| write(&mut ByteSink::little(output, &context)));
    written.map_err(|error| {
        bytes.truncate(start);
        error.in_era(version)
    })
}

/// The body of `Layout::encode_to_slice`.
pub fn encode_to_slice<T: Wire<V>, V: Version>(
    value: &T,
    buffer: &mut [u8],
    version: V,
) -> Result<usize> {
    let mut output = Output::new(&mut *buffer, 0, 0);
    let written = value.write(&mut ByteSink::little(&mut output, &Context::current()), version);
    let length = output.end();
    let Err(mut error) = written else { return Ok(length) };
    buffer[..length].fill(0);
    if error.kind() == ErrorKind::Io(io::ErrorKind::WriteZero) {
        error = error.reworded(ErrorKind::NoRoom, "the buffer is too short");
    }
    Err(error.in_era(version))
}

/// The body of `Layout::encoded_len`.
pub fn encoded_len<T: Wire<V>, V: Version>(value: &T, version: V) -> Result<usize> {
    count_bytes(|sink| value.write(sink, version)).map_err(|error| error.in_era(version))
}

/// How many bytes `write` gives.
pub(crate) fn count_bytes(
    write: impl FnOnce(&mut ByteSink<'_, Output<Nowhere>>) -> Result<()>,
) -> Result<usize> {
    let mut output = Output::new(Nowhere, 0, 0);
    write(&mut ByteSink::little(&mut output, &Context::current()))?;
    Ok(output.end())
}

/// The body of `Layout::explain`.
pub fn explain<T: Wire<V>, V: Version>(bytes: &[u8], version: V) -> Explanation<T> {
    Explanation::of(bytes, version)
}

//! Where a `decode` puts its bytes.

use alloc::vec::Vec;

use binrw::io::{self, Read, Write};

use crate::context::Context;
use crate::{Error, Limit, Result};

/// What the `decode` of a transform writes the plain bytes to.
///
/// It fails as soon as they are more than other fields have said, or than the
/// [limit](crate::with_plain_limit) allows. So a `decode` that copies into it needs no limit of its own.
pub struct Plain {
    bytes: Vec<u8>,
    expected: Option<usize>,
    room: usize,
    is_overfull: bool,
}

impl Plain {
    /// The number of plain bytes, if the layout states it. Some codecs cannot do without it.
    pub fn expected_length(&self) -> Option<usize> {
        self.expected
    }

    /// Appends all that `reader` gives. Unlike `io::copy`, it lets a decoder write straight into place.
    pub fn fill_from(&mut self, reader: impl Read) -> io::Result<()> {
        // One byte more than there is room for shows that there are too many.
        let most = ((self.room - self.bytes.len()) as u64).saturating_add(1);
        let outcome = reader.take(most).read_to_end(&mut self.bytes);
        if self.bytes.len() > self.room {
            self.bytes.truncate(self.room);
            return Err(self.overflow());
        }
        outcome.map(drop)
    }

    fn overflow(&mut self) -> io::Error {
        self.is_overfull = true;
        io::Error::new(io::ErrorKind::InvalidData, "there is no room for more plain bytes")
    }

    /// The bytes that `decode` writes, if they have the `claimed` length and are within the limit.
    pub(super) fn filled_by(
        claimed: Option<i128>,
        context: &Context,
        decode: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> Result<Vec<u8>> {
        /// A length may be forged, so no more is reserved for it than this.
        const MOST_RESERVED: usize = 1 << 20;

        let (left, limit) = context.plain_bytes_left();
        let too_large = || Limit::DecompressedSize.exceeded(limit, "bytes");
        let expected = claimed.map(crate::repr::length_from_count).transpose()?;
        if expected.is_some_and(|expected| expected > left) {
            return Err(too_large());
        }

        let bytes = Vec::with_capacity(expected.unwrap_or(0).min(MOST_RESERVED));
        let mut plain =
            Self { bytes, expected, room: expected.unwrap_or(left), is_overfull: false };
        let outcome = decode(&mut plain);
        let length = plain.bytes.len();
        match (outcome, expected) {
            (_, None) if plain.is_overfull => Err(too_large()),
            (_, Some(expected)) if plain.is_overfull => Err(Error::invalid(format!(
                "it decodes to more than the {expected} bytes that are stated"
            ))),
            (Err(error), _) => Err(Error::invalid(format!("it does not decode: {error}"))),
            (Ok(()), Some(expected)) if expected != length => Err(Error::invalid(format!(
                "it decodes to {length} bytes, and {expected} are stated"
            ))),
            (Ok(()), _) => Ok(plain.bytes),
        }
    }
}

impl Write for Plain {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() > self.room - self.bytes.len() {
            return Err(self.overflow());
        }
        self.bytes.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

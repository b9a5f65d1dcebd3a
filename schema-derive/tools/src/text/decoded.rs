//! From the bytes of a file to UTF-8.

use std::fmt;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use actionwire_schema::{Error, Result};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::limits::Limits;
use crate::syntax;

/// How many bytes are read at a time.
const PIECE_SIZE: usize = 1 << 16;

/// UTF-8, or UTF-16 that starts with a byte-order mark, read as UTF-8 without the mark.
///
/// UTF-8 passes through as it is, so whoever makes a string of it has to check it. Malformed UTF-16,
/// and input past the size limit, give an [`io::Error`] that holds an [`Error`].
pub struct Decoded<R> {
    start: Vec<u8>,
    text: BufReader<Lossless<R>>,
}

impl<R: Read> Decoded<R> {
    /// Reads the first piece of `input`.
    pub fn new(mut input: R, limits: Limits) -> Result<Self> {
        let mut start = Vec::new();
        input.by_ref().take(PIECE_SIZE as u64).read_to_end(&mut start)?;
        limits.check_file_size(start.len())?;

        let is_utf16 = Encoding::for_bom(&start).is_some_and(|(encoding, _)| encoding != UTF_8);
        let whole =
            Cursor::new(start.clone()).chain(SizeLimited { input, size: start.len(), limits });
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(whole);
        Ok(Self {
            start,
            text: BufReader::with_capacity(PIECE_SIZE, Lossless { decoder, is_utf16 }),
        })
    }

    /// The start of the input as it was given.
    pub fn start(&self) -> &[u8] {
        &self.start
    }
}

impl<R: Read> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.text.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.text.consume(amount);
    }
}

impl<R: Read> Read for Decoded<R> {
    // Going through the buffer means that the decoder always has room for whole characters.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R> fmt::Debug for Decoded<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoded").finish_non_exhaustive()
    }
}

/// Fails once more bytes have been read than a file may have.
struct SizeLimited<R> {
    input: R,
    size: usize,
    limits: Limits,
}

impl<R: Read> Read for SizeLimited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.size = self.size.saturating_add(length);
        self.limits.check_file_size(self.size).map_err(invalid_data)?;
        Ok(length)
    }
}

/// The piece that was read ahead, and then the rest of the input.
type WholeInput<R> = Chain<Cursor<Vec<u8>>, SizeLimited<R>>;

/// The decoder puts U+FFFD in the place of malformed UTF-16, and does not say that it has. Packing
/// such text would lose what was there, so that character is refused in UTF-16.
struct Lossless<R> {
    decoder: DecodeReaderBytes<WholeInput<R>, Vec<u8>>,
    is_utf16: bool,
}

impl<R: Read> Read for Lossless<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer)?;
        if self.is_utf16 && memchr::memmem::find(&buffer[..length], "\u{FFFD}".as_bytes()).is_some()
        {
            let error = syntax("the text starts as UTF-16, but is malformed or holds U+FFFD");
            return Err(invalid_data(error.with_advice("save it as UTF-8")));
        }
        Ok(length)
    }
}

fn invalid_data(error: Error) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, error)
}

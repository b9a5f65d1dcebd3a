//! Inflates deflate streams, for all games.
//!
//! What comes out is handed over piece by piece. So the caller has all that lay before a fault,
//! and a stream that is far too long never takes more memory than the caller allows.

use flate2::{Decompress, FlushDecompress, Status};
use zlib_rs::adler32::adler32;

use super::word;

const PIECE_SIZE: usize = 1 << 16;

/// How inflating ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    /// The stream is complete, and took `length` bytes of the input.
    Finished { length: usize },
    /// The stream holds more than was allowed.
    TooLong,
    /// The input ends before the stream does.
    OutOfInput,
    /// The input is no sound stream, which showed `at` this offset.
    Corrupt { at: usize },
}

/// A decoder. It can serve many streams, so that its buffers are made only once.
pub(crate) struct Inflater {
    decoder: Decompress,
    has_zlib_wrapper: bool,
    piece: Vec<u8>,
}

impl Inflater {
    /// For bare deflate streams.
    pub(crate) fn raw() -> Self {
        Self::new(false)
    }

    /// For streams between zlib's header and its checksum, which are both checked.
    pub(crate) fn zlib() -> Self {
        Self::new(true)
    }

    fn new(has_zlib_wrapper: bool) -> Self {
        Self { decoder: Decompress::new(has_zlib_wrapper), has_zlib_wrapper, piece: Vec::new() }
    }

    /// Inflates the stream that `input` starts with, and shows `see` up to `most` bytes of it.
    pub(crate) fn inflate(&mut self, input: &[u8], most: usize, mut see: impl FnMut(&[u8])) -> End {
        self.decoder.reset(self.has_zlib_wrapper);
        // Room for one byte more tells a stream of exactly `most` bytes from a longer one.
        self.piece.clear();
        self.piece.reserve_exact(PIECE_SIZE.min(most.saturating_add(1)));
        let mut allowed = most;
        loop {
            let read_before = self.bytes_read();
            let unread = &input[read_before..];
            self.piece.clear();
            let status =
                self.decoder.decompress_vec(unread, &mut self.piece, FlushDecompress::None);
            let read = self.bytes_read();
            let piece = &self.piece[..];
            if piece.len() > allowed {
                see(&piece[..allowed]);
                return End::TooLong;
            }
            see(piece);
            allowed -= piece.len();
            match status {
                Ok(Status::StreamEnd) => return End::Finished { length: read },
                Ok(_) if piece.is_empty() && read == read_before => return End::OutOfInput,
                Ok(_) => {}
                Err(_) => return End::Corrupt { at: read },
            }
        }
    }

    /// How much of this stream the decoder has read.
    fn bytes_read(&self) -> usize {
        usize::try_from(self.decoder.total_in()).unwrap_or(usize::MAX)
    }
}

/// Whether zlib's checksum follows a bare stream that took `length` bytes of `input`, and does not
/// match the `content`. Most files have none there.
pub(crate) fn has_wrong_checksum(input: &[u8], length: usize, content: &[u8]) -> bool {
    const ADLER_START: u32 = 1;
    // The checksum is big-endian, and `word` reads the other order.
    word(input, length).is_some_and(|stored| stored.swap_bytes() != adler32(ADLER_START, content))
}

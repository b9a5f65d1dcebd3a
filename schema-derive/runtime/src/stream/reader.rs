//! The messages of an input that can wait for its bytes.

use alloc::vec::Vec;

use binrw::io::{self, Read};

use super::Decoder;
use super::inbox::Inbox;
use crate::{Layout, Result};

/// How many bytes a [`Reader`] asks its input for.
const PIECE: usize = 32 << 10;

/// The messages of an [`io::Read`], and the errors of those that are wrong.
///
/// It reads in the middle of a message, and only when that lacks a byte. So it takes linear time
/// however the bytes arrive, and never waits for more than the message that it gives.
///
/// It goes on after an error as a [`Decoder`] does, and after a timeout of the input. A timeout
/// makes it start the message anew, which counts towards [`Decoder::with_retry_limit`].
#[derive(Debug)]
pub struct Reader<T: Layout, R> {
    input: R,
    decoder: Decoder<T>,
    piece: Vec<u8>,
}

impl<T: Layout, R: Read> Reader<T, R> {
    /// Reads messages of up to 64 MiB.
    pub fn new(input: R, version: T::Version) -> Self {
        Self::with_decoder(input, Decoder::new(version))
    }

    /// Reads through a decoder that has other limits, or holds bytes already.
    pub fn with_decoder(input: R, decoder: Decoder<T>) -> Self {
        Self { input, decoder, piece: vec![0; PIECE] }
    }

    /// The decoder, to change its version or to see what it holds.
    pub fn decoder_mut(&mut self) -> &mut Decoder<T> {
        &mut self.decoder
    }
}

impl<T: Layout, R: Read> Iterator for Reader<T, R> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        let mut refill = |inbox: &mut Inbox| {
            match self.input.read(&mut self.piece) {
                Ok(0) => inbox.is_closed = true,
                Ok(length) => inbox.add(&self.piece[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            Ok(())
        };
        self.decoder.next_with(&mut refill).unwrap_or_else(|error| {
            // A timeout loses no bytes, so the caller may go on after it.
            if !matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) {
                self.decoder.end();
            }
            Some(Err(error.into()))
        })
    }
}

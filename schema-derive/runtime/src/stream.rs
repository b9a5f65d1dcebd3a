//! Reading messages that arrive in pieces.
//!
//! Input that stops inside a message needs more. Input that breaks a rule is wrong, as is a value
//! that overruns a frame which is whole.

use std::io::{self, Read};
use std::marker::PhantomData;

use crate::{Error, ErrorKind, Layout, Position, Result};

/// Gives the messages in the bytes that it is fed, as each becomes whole.
///
/// It tries a message anew after each feeding, which costs little if that starts with its length.
/// One that reaches to the end of the input is whole only after [`Decoder::close`].
#[derive(Clone, Debug)]
pub struct Decoder<T: Layout> {
    version: T::Version,
    buffer: Vec<u8>,
    /// The bytes of the buffer that are decoded, and those that came before it.
    used: usize,
    dropped: usize,
    limit: usize,
    is_closed: bool,
    needs_end: bool,
    message: PhantomData<fn() -> T>,
}

impl<T: Layout> Decoder<T> {
    /// A decoder for messages of up to 64 MiB.
    pub fn new(version: T::Version) -> Self {
        let needs_end = T::shape(version).reaches_the_end();
        let (buffer, message) = (Vec::new(), PhantomData);
        Self {
            version,
            buffer,
            used: 0,
            dropped: 0,
            limit: 64 << 20,
            is_closed: false,
            needs_end,
            message,
        }
    }

    /// Sets how many bytes it will hold of a message that is not whole.
    #[must_use]
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Changes the version for the messages still to come, as after a handshake.
    pub fn set_version(&mut self, version: T::Version) {
        (self.version, self.needs_end) = (version, T::shape(version).reaches_the_end());
    }

    /// Adds bytes.
    pub fn feed(&mut self, bytes: &[u8]) {
        if self.used >= self.pending().len() {
            self.buffer.drain(..self.used);
            self.dropped += std::mem::take(&mut self.used);
        }
        self.buffer.extend_from_slice(bytes);
    }

    /// Says that no more bytes will come. Part of a message is then an error.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// The bytes that no message has taken yet.
    pub fn pending(&self) -> &[u8] {
        &self.buffer[self.used..]
    }

    /// The next message, or `None` if more bytes are needed. An error takes no bytes, and its offset
    /// counts from the first that was fed.
    pub fn next_message(&mut self) -> Result<Option<T>> {
        let (all, start) = (self.pending().len(), Position::from_bytes(self.dropped + self.used));
        let mut rest = self.pending();
        let is_due = all > 0 && (self.is_closed || !self.needs_end);
        let error = match is_due.then(|| T::decode_next(&mut rest, self.version)) {
            Some(Ok(_)) if rest.len() == all => Error::invalid("a message must take space"),
            Some(Ok(message)) => {
                self.used += all - rest.len();
                return Ok(Some(message));
            }
            Some(Err(error)) if self.is_closed || error.kind() != ErrorKind::Truncated => error,
            _ if all <= self.limit => return Ok(None),
            _ => Error::new(
                ErrorKind::Limit,
                format!("a message has more than {} bytes", self.limit),
            ),
        };
        Err(error.shifted(start))
    }
}

/// The messages of an [`io::Read`]. It reads only when it has no whole message, and an error
/// of the format is its last item.
#[derive(Debug)]
pub struct Reader<T: Layout, R> {
    input: R,
    decoder: Decoder<T>,
    piece: Vec<u8>,
    has_ended: bool,
}

impl<T: Layout, R: Read> Reader<T, R> {
    /// Reads messages of up to 64 MiB.
    pub fn new(input: R, version: T::Version) -> Self {
        Self::with_decoder(input, Decoder::new(version))
    }

    /// Reads through a decoder that has another limit, or holds bytes already.
    pub fn with_decoder(input: R, decoder: Decoder<T>) -> Self {
        Self { input, decoder, piece: Vec::new(), has_ended: false }
    }

    /// The decoder, to change its version or to see what it holds.
    pub fn decoder_mut(&mut self) -> &mut Decoder<T> {
        &mut self.decoder
    }

    fn read_more(&mut self) -> io::Result<()> {
        // Asking for as much as is held keeps the retries of a long message few.
        self.piece.resize(self.piece.len().max(self.decoder.pending().len()).max(1 << 13), 0);
        match self.input.read(&mut self.piece) {
            Ok(0) => self.decoder.close(),
            Ok(length) => self.decoder.feed(&self.piece[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl<T: Layout, R: Read> Iterator for Reader<T, R> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        while !self.has_ended {
            if let Some(outcome) = self.decoder.next_message().transpose() {
                self.has_ended = outcome.is_err();
                return Some(outcome);
            }
            self.has_ended = self.decoder.is_closed;
            if !self.has_ended
                && let Err(error) = self.read_more()
            {
                // After a timeout, the caller may go on.
                self.has_ended =
                    !matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut);
                return Some(Err(error.into()));
            }
        }
        None
    }
}

//! Reading messages that arrive in pieces.
//!
//! Input that stops inside a message needs more. Input that breaks a rule is wrong, as is a value
//! that overruns a frame which is whole.

use std::io::{self, Read};
use std::marker::PhantomData;

use crate::{Error, ErrorKind, Layout, Position, Result};

const DEFAULT_LIMIT: usize = 64 << 20;

/// The fewest bytes that a [`Reader`] asks its input for.
const LEAST_READ: usize = 8 << 10;

/// Gives the messages in the bytes that it is fed, as each becomes whole.
///
/// It tries a message anew after each feeding, which costs little if that starts with its length.
/// One that reaches to the end of the input is whole only after [`Decoder::close`].
#[derive(Clone, Debug)]
pub struct Decoder<T: Layout> {
    version: T::Version,
    buffer: Vec<u8>,
    /// How many bytes at the start of the buffer are decoded.
    used: usize,
    /// How many decoded bytes have been removed from the buffer.
    dropped: usize,
    limit: usize,
    is_closed: bool,
    /// Whether a message reaches to the end of the input in this version.
    needs_end: bool,
    message: PhantomData<fn() -> T>,
}

impl<T: Layout> Decoder<T> {
    /// A decoder for messages of up to 64 MiB.
    pub fn new(version: T::Version) -> Self {
        Self {
            version,
            buffer: Vec::new(),
            used: 0,
            dropped: 0,
            limit: DEFAULT_LIMIT,
            is_closed: false,
            needs_end: T::shape(version).reaches_the_end(),
            message: PhantomData,
        }
    }

    /// Sets how many bytes it will hold of a message that is not whole.
    #[must_use]
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// Changes the version for the messages still to come, as after a handshake.
    pub fn set_version(&mut self, version: T::Version) {
        self.version = version;
        self.needs_end = T::shape(version).reaches_the_end();
    }

    /// Adds bytes.
    pub fn feed(&mut self, bytes: &[u8]) {
        // To remove the decoded bytes moves the pending ones, so it waits until they are the fewer.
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
        let start = Position::from_bytes(self.dropped + self.used);
        self.take_message().map_err(|error| error.shifted(start))
    }

    /// The same, with offsets that count from the start of the message.
    fn take_message(&mut self) -> Result<Option<T>> {
        let held = self.pending().len();
        let waits_for_end = self.needs_end && !self.is_closed;
        if held > 0 && !waits_for_end {
            let mut rest = self.pending();
            match T::decode_next(&mut rest, self.version) {
                Ok(message) => {
                    let length = held - rest.len();
                    if length == 0 {
                        return Err(Error::invalid("a message must take space"));
                    }
                    self.used += length;
                    return Ok(Some(message));
                }
                // The rest of the message may still come.
                Err(error) if error.kind() == ErrorKind::Truncated && !self.is_closed => {}
                Err(error) => return Err(error),
            }
        }
        if held > self.limit {
            let message = format!("a message has more than {} bytes", self.limit);
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(None)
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
        // A message is tried anew after each read. To ask for as much as is held doubles the bytes
        // each time, so even a long message is tried only a few times.
        let wanted = self.decoder.pending().len().max(LEAST_READ);
        if self.piece.len() < wanted {
            self.piece.resize(wanted, 0);
        }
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
            if let Some(message) = self.decoder.next_message().transpose() {
                self.has_ended = message.is_err();
                return Some(message);
            }
            if self.decoder.is_closed {
                self.has_ended = true;
            } else if let Err(error) = self.read_more() {
                // A timeout loses no bytes, so the caller may go on after it.
                let is_timeout =
                    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut);
                self.has_ended = !is_timeout;
                return Some(Err(error.into()));
            }
        }
        None
    }
}

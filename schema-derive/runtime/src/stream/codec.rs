//! The messages of an asynchronous connection.

use alloc::vec::Vec;

use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec;

use super::Decoder;
use crate::{Error, Layout, Result};

/// Reads and writes messages for `tokio_util`'s `Framed`, `FramedRead` and `FramedWrite`.
///
/// It reads as a [`Decoder`] does, and has its limits. Bytes leave the connection's buffer only with
/// their message, so another codec can take over at any point between two.
#[derive(Clone, Debug)]
pub struct Codec<T: Layout> {
    decoder: Decoder<T>,
    /// The bytes of the message that is being written. They are kept for their allocation.
    outgoing: Vec<u8>,
}

impl<T: Layout> Codec<T> {
    /// A codec for messages of up to 64 MiB.
    pub fn new(version: T::Version) -> Self {
        Self::with_decoder(Decoder::new(version))
    }

    /// A codec with the version and the limits of a decoder that has not been fed.
    pub fn with_decoder(decoder: Decoder<T>) -> Self {
        Self { decoder, outgoing: Vec::new() }
    }

    /// Changes the version for the messages still to come, in both directions.
    pub fn set_version(&mut self, version: T::Version) {
        self.decoder.set_version(version);
    }

    /// Gives the decoder the bytes that it has not seen. Those that it holds are the first in `input`.
    fn feed(&mut self, input: &[u8]) {
        self.decoder.feed(input.get(self.decoder.pending().len()..).unwrap_or_default());
    }

    fn next_message(&mut self, input: &mut BytesMut) -> Result<Option<T>> {
        let held = self.decoder.pending().len();
        let message = self.decoder.next_message();
        input.advance((held - self.decoder.pending().len()).min(input.len()));
        message
    }
}

impl<T: Layout> codec::Decoder for Codec<T> {
    type Item = T;
    type Error = Error;

    fn decode(&mut self, input: &mut BytesMut) -> Result<Option<T>> {
        // Otherwise the connection would go on filling its buffer for ever.
        if self.decoder.has_ended() && !input.is_empty() {
            return Err(Error::invalid("no message can be found after an earlier fault"));
        }
        self.feed(input);
        self.next_message(input)
    }

    fn decode_eof(&mut self, input: &mut BytesMut) -> Result<Option<T>> {
        self.feed(input);
        self.decoder.close();
        self.next_message(input)
    }
}

impl<T: Layout> codec::Encoder<T> for Codec<T> {
    type Error = Error;

    fn encode(&mut self, message: T, output: &mut BytesMut) -> Result<()> {
        self.outgoing.clear();
        message.encode_into(&mut self.outgoing, self.decoder.version())?;
        output.extend_from_slice(&self.outgoing);
        Ok(())
    }
}

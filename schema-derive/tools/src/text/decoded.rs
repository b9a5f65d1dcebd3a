use std::fmt;
use std::io::{self, BufRead, Read};

use actionwire_schema::{Error, Result};
use encoding_rs::{Decoder, DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

use super::scanner::unwrapped;
use crate::limits::Limits;
use crate::syntax;

const PIECE: usize = 1 << 16;

/// UTF-8 or UTF-16, with or without a byte-order mark, read as UTF-8.
///
/// Bytes that are no text, or pass the size limit, give an [`io::Error`] that holds an [`Error`].
pub struct Decoded<R> {
    input: R,
    limits: Limits,
    decoder: Decoder,
    /// The latest piece of the input, and the size of all so far.
    piece: Vec<u8>,
    size: usize,
    /// The piece as text, and how much of that has been read.
    text: String,
    position: usize,
    /// How the input ends, once that is known.
    ending: Option<Result<()>>,
}

impl<R: Read> Decoded<R> {
    /// Reads the first piece of `input`.
    pub fn new(mut input: R, limits: Limits) -> Result<Self> {
        let mut piece = Vec::new();
        read_piece(&mut input, &mut piece)?;
        limits.check_file_size(piece.len())?;
        // A byte-order mark overrides this.
        let encoding = match piece[..] {
            [1..=0x7F, 0, ..] => UTF_16LE,
            [0, 1..=0x7F, ..] => UTF_16BE,
            _ => UTF_8,
        };
        let (decoder, text) = (encoding.new_decoder(), String::new());
        let mut reader =
            Self { input, limits, decoder, piece, size: 0, text, position: 0, ending: None };
        reader.decode_piece();
        Ok(reader)
    }

    /// Until the first read, the start of the input as it was given.
    pub fn start(&self) -> &[u8] {
        &self.piece
    }

    /// All that is left of the text. A mistake in it names its line.
    pub fn into_string(mut self) -> Result<String> {
        let mut text = String::new();
        match self.read_to_string(&mut text) {
            Ok(_) => Ok(text),
            Err(error) => Err(unwrapped(error, text.split('\n').count())),
        }
    }

    fn decode_piece(&mut self) {
        self.text.clear();
        (self.position, self.size) = (0, self.size.saturating_add(self.piece.len()));
        if let Err(refusal) = self.limits.check_file_size(self.size) {
            self.ending = Some(Err(refusal));
            return;
        }
        let (decoder, piece, is_last) = (&mut self.decoder, &self.piece, self.piece.len() < PIECE);
        self.text
            .reserve(decoder.max_utf8_buffer_length_without_replacement(piece.len()).unwrap_or(0));
        self.ending =
            match decoder.decode_to_string_without_replacement(piece, &mut self.text, is_last).0 {
                DecoderResult::InputEmpty => is_last.then_some(Ok(())),
                _ if decoder.encoding() == UTF_8 => {
                    Some(Err(syntax("the text is neither UTF-8 nor UTF-16; save it as UTF-8")))
                }
                _ => Some(Err(syntax("the text starts as UTF-16, but is not"))),
            };
    }
}

fn read_piece(input: &mut impl Read, piece: &mut Vec<u8>) -> io::Result<()> {
    piece.clear();
    input.take(PIECE as u64).read_to_end(piece).map(drop)
}

impl<R: Read> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.position == self.text.len() {
            match &self.ending {
                Some(Ok(())) => break,
                Some(Err(error)) => {
                    return Err(io::Error::new::<Error>(io::ErrorKind::InvalidData, error.clone()));
                }
                None => read_piece(&mut self.input, &mut self.piece)?,
            }
            self.decode_piece();
        }
        Ok(&self.text.as_bytes()[self.position..])
    }

    fn consume(&mut self, amount: usize) {
        self.position = self.text.len().min(self.position.saturating_add(amount));
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(buffer).inspect(|length| self.consume(*length))
    }
}

impl<R> fmt::Debug for Decoded<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoded")
            .field("encoding", &self.decoder.encoding())
            .finish_non_exhaustive()
    }
}

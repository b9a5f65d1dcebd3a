use std::io::{self, BufRead};

use actionwire_schema::{Error, ErrorKind, Result};

/// Goes through UTF-8 byte by byte, counting lines. Every kind of line ending arrives as `\n`.
#[derive(Clone, Debug)]
pub(crate) struct Scanner<R> {
    input: R,
    /// The line of the next byte.
    pub(crate) line: usize,
    follows_return: bool,
}

impl<R: BufRead> Scanner<R> {
    pub(crate) fn new(input: R) -> Self {
        Self { input, line: 1, follows_return: false }
    }

    /// Takes bytes up to the first that `ends` the run. Returns whether the input had one.
    #[inline]
    pub(crate) fn scan(&mut self, mut ends: impl FnMut(u8) -> Result<bool>) -> Result<bool> {
        loop {
            let piece = match self.input.fill_buf() {
                Ok([]) => return Ok(false),
                Ok(piece) => piece,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(unwrapped(error, self.line)),
            };
            let (mut taken, mut has_ended) = (0, false);
            for &byte in piece {
                taken += 1;
                let follows_return = std::mem::replace(&mut self.follows_return, byte == b'\r');
                let byte = match byte {
                    b'\n' if follows_return => continue,
                    b'\n' | b'\r' => {
                        self.line += 1;
                        b'\n'
                    }
                    other => other,
                };
                has_ended = ends(byte)?;
                if has_ended {
                    break;
                }
            }
            self.input.consume(taken);
            if has_ended {
                return Ok(true);
            }
        }
    }
}

#[cold]
pub(super) fn unwrapped(error: io::Error, line: usize) -> Error {
    match error.downcast::<Error>() {
        Ok(error) if error.kind() == ErrorKind::Syntax => error.on_line(line),
        Ok(error) => error,
        Err(error) => error.into(),
    }
}

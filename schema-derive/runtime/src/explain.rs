//! Watches the real reader at work, so that an explanation cannot disagree with it.

use alloc::borrow::ToOwned;
use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use crate::context::Context;
use crate::hex::Hex;
use crate::io::{ByteSource, Erased, Input, Purpose};
use crate::{Result, Span, Version, Wire, notes};

/// A decoding, field by field, up to its end or its failure. It displays as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation<T> {
    /// The fields that were read, in wire order.
    pub spans: Vec<Span>,
    /// The value, or why there is none.
    pub outcome: Result<T>,
    /// How many bytes were understood.
    pub length: usize,
}

impl<T> Explanation<T> {
    pub(crate) fn of<V: Version>(bytes: &[u8], version: V) -> Self
    where
        T: Wire<V>,
    {
        let context = Context::current();
        let mut input = Input::new(bytes);
        let (outcome, mut spans) = notes::taken_by(&context, || {
            let mut stream = Erased::with_purpose(&mut input, Purpose::Explanation);
            T::read(&mut ByteSource::little(&mut stream, &context), version)
        });
        for span in &mut spans {
            span.take_bytes_from(bytes);
        }
        let length = match outcome {
            Ok(_) => bytes.len() - input.rest().len(),
            // A field that takes no bytes may have an offset beyond the input.
            Err(_) => spans.last().map_or(0, |span| span.end.byte().min(bytes.len())),
        };
        Self { spans, length, outcome: outcome.map_err(|error| error.in_era(version)) }
    }

    /// The same explanation, of a part or another form of the value.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Explanation<U> {
        Explanation { spans: self.spans, outcome: self.outcome.map(convert), length: self.length }
    }
}

impl<T> fmt::Display for Explanation<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Room for eight bytes in hex, with spaces between them. More push their row to the right.
        const BYTES_WIDTH: usize = 23;
        let shows_bits = self.spans.iter().any(|span| span.end.bits() % 8 != 0);
        let field_width = self.spans.iter().map(|span| span.field.len()).max().unwrap_or(0);
        for Span { field, start, end, bytes, value } in &self.spans {
            let mut place = start.byte().to_string();
            if start == end {
                "plain".clone_into(&mut place);
            } else if shows_bits {
                let bit_in_byte = start.bits() % 8;
                let length = end.bits() - start.bits();
                write!(place, ".{bit_in_byte} +{length:<2}")?;
            }
            let hex = Hex(bytes);
            writeln!(f, "{place:>8}  {hex:<#BYTES_WIDTH$}  {field:<field_width$}  {value}")?;
        }
        Ok(())
    }
}

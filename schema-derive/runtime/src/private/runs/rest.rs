//! A `length_of_rest` in a message of a stream.
//!
//! In a slice it makes no frame. In a stream it has to, since the fields of a wrong message would
//! otherwise wait for the bytes of the next one.

use crate::io::Stream;
use crate::{Result, Source, trail};

/// Where the rest starts, if it bounds the reader.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rest(Option<u64>);

impl Rest {
    /// Waits for the `declared` bytes, and bounds the reader by them.
    pub fn open(source: &mut impl Source, declared: Option<i128>) -> Result<Self> {
        let stream = source.stream();
        if stream.is_arriving()
            && let Some(Ok(length)) = declared.map(u64::try_from)
            && stream.has(length)?
        {
            let start = stream.position();
            trail::open_rest(start..start + length);
            return Ok(Self(Some(start)));
        }
        Ok(Self(None))
    }

    /// Lifts the bound at the layout's end.
    #[inline]
    pub fn close(self) {
        if let Some(start) = self.0 {
            trail::close_rests_from(start);
        }
    }
}

//! Where fields come from and go to: whole bytes, or bits in some order.
//!
//! There are two layers. A [`Stream`] holds the bytes: it is a slice in memory ([`Input`]), a
//! caller's reader ([`Direct`]), or one that is watched, behind a pointer ([`Erased`]).
//! A [`Source`] borrows a stream and turns its bytes
//! into numbers, in the byte order or the bit order of one layout. Each layout wraps the stream in a
//! source of its own, which costs nothing once the calls are inlined. Writing mirrors this with
//! [`Sink`].
//!
//! A width is a constant only where a field names it. The readers that take one are therefore
//! marked `inline(always)` in optimised builds, so that each field compiles to a few instructions.

mod bits;
mod bytes;
mod direct;
mod erased;
mod input;
mod output;
mod sink;
mod source;
mod steps;
mod stream;

use core::ops::Range;

use binrw::io::{self, SeekFrom};
pub use bits::{BitOrder, BitSink, BitSource, Pending};
pub use bytes::{ByteSink, ByteSource};
pub use direct::Direct;
pub use erased::Erased;
pub(crate) use erased::Purpose;
pub use input::Input;
pub use output::Store;
pub(crate) use output::{Nowhere, Output, append_to};
pub use sink::{Buffer, Sink};
pub(crate) use sink::{bytes_of, put_zeros, with_length_first};
pub use source::{FrameSource, Source};
pub(crate) use source::{expect_end, in_frame};
pub(crate) use steps::{note_number, read_step};
pub use stream::Stream;

mod sealed {
    pub trait Sealed {}
}

/// Runs `$call` with `$variable` bound to a fresh `ByteSource` or `ByteSink` over the same stream.
///
/// It is for calls that may not be inlined. If such a call saw the caller's source, that source would
/// have to stay in memory, and its stream and byte order be loaded anew for every number. A source
/// of bits has state that the call must update, so that one is passed as it is.
macro_rules! apart {
    ($variable:ident: $ty:ty => $call:expr) => {
        if <$ty>::IS_BIT_PACKED {
            $call
        } else {
            let $variable = &mut $variable.whole_bytes()?;
            $call
        }
    };
}
pub(crate) use apart;

/// The index that a seek leads to, in bytes in memory that have the positions `bounds`.
///
/// A seek past the end would hide that the input is cut, so unlike a `Cursor` this refuses it.
#[inline]
fn seek_index(to: SeekFrom, position: u64, bounds: Range<u64>) -> io::Result<usize> {
    let target = match to {
        SeekFrom::Start(target) => Some(target),
        SeekFrom::Current(distance) => position.checked_add_signed(distance),
        SeekFrom::End(distance) => bounds.end.checked_add_signed(distance),
    };
    if let Some(target) = target
        && (bounds.start..=bounds.end).contains(&target)
        && let Ok(index) = usize::try_from(target - bounds.start)
    {
        return Ok(index);
    }
    Err(io::ErrorKind::UnexpectedEof.into())
}

//! How the end of a tagged value is found.

use alloc::vec::Vec;

use crate::context::Context;
use crate::io::{ByteSource, Input, Stream, expect_end, in_frame};
use crate::model::Width;
use crate::repr::{Delimited, IntegerForm, Length, SelfDescribing};
use crate::{Bytes, Error, Result, Sampler, Sink, Source};

/// The third form in `tags(..)`: an integer form for a length, or `Delimited`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot tell where a tagged value ends",
    note = "give an integer form for its length, or `Delimited<..>`"
)]
pub trait Envelope {
    /// The width of the length, for the model.
    const LENGTH: Width;

    /// Whether the tags may come in any order.
    const ANY_ORDER: bool = false;

    /// Lets `known` read the value. If that declines, gives the value's bytes.
    fn open<S: Source>(
        source: &mut S,
        known: impl FnOnce(&mut S) -> Result<bool>,
    ) -> Result<Option<Vec<u8>>>;

    /// Writes what comes before a value of this many bytes.
    fn announce(_length: usize, _sink: &mut impl Sink) -> Result<()> {
        Ok(())
    }

    /// Refuses unknown bytes that would not be read back as one value.
    fn check(_bytes: &[u8]) -> Result<()> {
        Ok(())
    }

    /// Replaces the random bytes of a test value, if not all bytes make a value.
    fn resample(_bytes: &mut Bytes, _sampler: &mut Sampler) {}
}

impl<Form: IntegerForm> Envelope for Form {
    const LENGTH: Width = Form::WIDTH;

    fn open<S: Source>(
        source: &mut S,
        known: impl FnOnce(&mut S) -> Result<bool>,
    ) -> Result<Option<Vec<u8>>> {
        let size = Form::read_length(source)?.unwrap_or(0);
        let beyond = source.aligned()?.narrow(size as u64)?;
        let is_known = known(source).and_then(|is_known| {
            source.aligned()?;
            if is_known {
                expect_end(source)?;
            }
            Ok(is_known)
        });
        // The frame is left before any error is returned.
        source.stream().widen(beyond);
        if is_known.map_err(in_frame)? { Ok(None) } else { source.bytes(size).map(Some) }
    }

    fn announce(length: usize, sink: &mut impl Sink) -> Result<()> {
        Form::write_length(length, sink)
    }
}

impl<E: SelfDescribing> Envelope for Delimited<E> {
    const LENGTH: Width = Width::unsigned(0).encoded_as("self-delimited");
    const ANY_ORDER: bool = true;

    fn open<S: Source>(
        source: &mut S,
        known: impl FnOnce(&mut S) -> Result<bool>,
    ) -> Result<Option<Vec<u8>>> {
        source.aligned()?;
        if known(source)? { Ok(None) } else { E::read_any(source).map(Some) }
    }

    fn check(bytes: &[u8]) -> Result<()> {
        match E::read_any(&mut ByteSource::little(&mut Input::new(bytes), &Context::current())) {
            Ok(value) if value == bytes => Ok(()),
            _ => Err(Error::unrepresentable(
                "the bytes under an unknown tag are not one whole value",
            )),
        }
    }

    fn resample(bytes: &mut Bytes, sampler: &mut Sampler) {
        bytes.0 = E::sample_any(sampler);
    }
}

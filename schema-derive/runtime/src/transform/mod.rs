//! Values inside compressed, enciphered or otherwise transformed bytes.
//!
//! The bytes in the input are the *stored* ones, and those that the author's `decode` makes of them
//! the *plain* ones. An `encode` seldom gives back the bytes that another program has stored, so those
//! are kept, and written again for as long as they decode to what is to be written.

mod lazy;
mod packed;
mod plain;

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;
#[cfg(not(feature = "std"))]
use core::cell::OnceCell as OnceLock;
#[cfg(feature = "std")]
use std::sync::OnceLock;

use binrw::Endian;
use binrw::io;

pub use self::lazy::{Lazy, Sealed};
pub use self::packed::Packed;
pub use self::plain::Plain;
use crate::context::Context;
use crate::depth::descend;
use crate::io::{Stream, bytes_of, expect_end, in_frame};
use crate::repr::{Blob, Repr, ToEnd};
use crate::{Bytes, Error, ErrorKind, Position, Result, Source, Unversioned, Version, file, notes};

/// An author's `decode`, with all that it has captured.
#[derive(Clone)]
pub struct Decoder {
    function: Arc<DecodeFunction>,
    /// How the definition spells it, unless it depends on other fields.
    text: Option<&'static str>,
    /// The name of its type, if it is spelled as a path. That tells two functions of one name apart.
    item: Option<&'static str>,
}

/// An author's `decode` or `encode`, which writes to a `To`.
type Step<'a, To> = &'a dyn Fn(&[u8], &mut To) -> io::Result<()>;

type DecodeFunction = dyn Fn(&[u8], &mut Plain) -> io::Result<()> + Send + Sync;

impl Decoder {
    pub fn new(
        text: Option<&'static str>,
        function: impl Fn(&[u8], &mut Plain) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { function: Arc::new(function), text, item: None }
    }

    /// Notes which function it calls.
    #[must_use]
    pub fn calling<Unused>(self, item: impl Fn(&[u8], &mut Plain) -> io::Result<Unused>) -> Self {
        Self { item: Some(core::any::type_name_of_val(&item)), ..self }
    }
}

/// Calls an author's `decode` or `encode`. Passed here, a closure needs no types on its arguments.
pub fn call_transform<To, Unused>(
    from: &[u8],
    to: &mut To,
    function: impl FnOnce(&[u8], &mut To) -> io::Result<Unused>,
) -> io::Result<()> {
    function(from, to).map(drop)
}

/// What other fields say of the plain bytes.
#[derive(Clone, Copy, Default)]
pub struct Claims {
    pub length: Option<i128>,
    pub checksum: Option<i128>,
    /// The function that gives such a checksum.
    pub sum: Option<fn(&[u8]) -> i128>,
}

impl Claims {
    /// The plain bytes, if they are as claimed.
    fn decode(&self, stored: &[u8], decode: &DecodeFunction, context: &Context) -> Result<Vec<u8>> {
        let plain = Plain::filled_by(self.length, context, |plain| decode(stored, plain))?;
        context.spend_plain_bytes(plain.len());
        if let (Some(claimed), Some(sum)) = (self.checksum, self.sum)
            && let actual = sum(&plain)
            && actual != claimed
        {
            let message = format!(
                "the checksum is {claimed:x}, and the plain bytes give {actual:x} (in hex)"
            );
            return Err(Error::new(ErrorKind::Checksum, message));
        }
        Ok(plain)
    }
}

/// The stored bytes of a field, and where they start.
pub struct Stored {
    bytes: Bytes,
    start: Position,
}

/// Reads all that is left of the input or the frame, as the stored bytes of the field `name`.
pub fn read_stored(source: &mut impl Source, name: &'static str) -> Result<Stored> {
    let start = source.offset().rounded_up();
    Ok(Stored { bytes: Blob::<ToEnd>::__read_field(source, name, Unversioned)?, start })
}

/// All that a reader knows of a transformed field.
pub struct Unpacking<V> {
    pub name: &'static str,
    pub stored: Stored,
    pub decoder: Decoder,
    pub claims: Claims,
    pub endian: Endian,
    pub version: V,
}

impl<V: Version> Unpacking<V> {
    /// Decodes the stored bytes and reads the content, which is watched if `stream` is.
    fn content<Form: Repr<T, V>, T: core::fmt::Debug>(
        &self,
        stream: &impl Stream,
        context: &Context,
    ) -> Result<T> {
        let Self { name, stored, decoder, claims, endian, version } = self;
        let blame = |error: Error| error.within(*name, stored.start);
        // What is decoded inside this counts towards the same limit.
        let _depth = descend::<Bytes, _>(context).map_err(blame)?;
        let plain = claims.decode(&stored.bytes, &*decoder.function, context).map_err(blame)?;

        let read = || {
            stream.other(&plain, 0, *endian, context, |source| {
                let value = Form::__read_field(source, name, *version).map_err(in_frame)?;
                expect_end(source).map_err(|error| error.in_field(name))?;
                Ok(value)
            })
        };
        let value = file::apart(context, || {
            if !stream.is_watched() {
                return read();
            }
            // No bits of the input are these fields', so they stand after the stored bytes and take none.
            let (value, mut spans) = notes::collect(context, read);
            let end = stored.start.after(Position::from_bytes(stored.bytes.len()));
            for span in &mut spans {
                span.take_bytes_from(&plain);
                (span.start, span.end) = (end, end);
            }
            notes::add_displaced(context, spans);
            value
        });
        value.map_err(|error| error.in_stream("plain bytes", 0))
    }
}

/// All that a writer knows of a transformed field.
pub struct Packing<'a, V> {
    pub name: &'static str,
    /// `None` if it depends on arguments that only a reader has.
    pub functions: Option<(Decoder, Encoder<'a>)>,
    pub sum: Option<fn(&[u8]) -> i128>,
    pub context: &'a Context,
    pub endian: Endian,
    pub version: V,
}

/// An author's `encode`.
pub type Encoder<'a> = Box<dyn Fn(&[u8], &mut Vec<u8>) -> io::Result<()> + 'a>;

/// A transformed field as it is to be written.
pub struct Filled<'a> {
    pub stored: Cow<'a, [u8]>,
    /// Its length and its checksum are `None` if the stored bytes do not decode, and nothing claimed them.
    pub claims: Claims,
}

impl<V: Version> Packing<'_, V> {
    fn fill<'a, Form: Repr<T, V>, T>(&self, content: &T, kept: &'a Kept) -> Result<Filled<'a>> {
        let _depth = descend::<Bytes, _>(self.context)?;
        let unknown = "its transform depends on an argument that the writer lacks";
        let (decoder, encode) =
            self.functions.as_ref().ok_or_else(|| Error::unrepresentable(unknown))?;

        let Self { context, endian, version, .. } = *self;
        let write = || bytes_of(0, endian, context, |sink| Form::write(content, sink, version));
        let plain =
            file::apart(context, write).map_err(|error| error.in_stream("plain bytes", 0))?;

        let stored = kept.stored_for(&plain, &*decoder.function, encode, context)?;

        let checksum = self.sum.map(|sum| sum(&plain));
        Ok(Filled {
            stored,
            claims: Claims { length: Some(plain.len() as i128), checksum, sum: None },
        })
    }
}

/// The stored bytes that may serve again.
#[derive(Clone, Default)]
struct Kept {
    /// Those that were read.
    read: Option<Bytes>,
    /// Those that `encode` has given since the content last changed. A file is written more than once.
    encoded: OnceLock<Vec<u8>>,
}

impl Kept {
    fn read(stored: Option<Bytes>) -> Self {
        Self { read: stored, encoded: OnceLock::new() }
    }

    /// Stored bytes that decode to `plain`.
    fn stored_for(
        &self,
        plain: &[u8],
        decode: Step<Plain>,
        encode: Step<Vec<u8>>,
        context: &Context,
    ) -> Result<Cow<'_, [u8]>> {
        let decoded = |stored: &[u8]| {
            Plain::filled_by(Some(plain.len() as i128), context, |to| decode(stored, to))
        };
        let serves = |stored: &&[u8]| decoded(stored).is_ok_and(|decoded| decoded == plain);
        let kept = [self.encoded.get().map(Vec::as_slice), self.read.as_deref().map(Vec::as_slice)];
        if let Some(stored) = kept.into_iter().flatten().find(serves) {
            return Ok(Cow::Borrowed(stored));
        }

        let mut stored = Vec::new();
        encode(plain, &mut stored).map_err(|error| Error::unrepresentable(error.to_string()))?;
        let refusal = "what `encode` gives does not decode to the same bytes";
        if decoded(&stored).map_err(|error| error.into_refusal().context(refusal))? != plain {
            return Err(Error::unrepresentable(refusal));
        }
        Ok(match self.encoded.set(stored) {
            Ok(()) => Cow::Borrowed(self.encoded.get().map_or(&[], Vec::as_slice)),
            Err(stored) => Cow::Owned(stored),
        })
    }
}

/// The type of a field that has a `decode` and an `encode`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot keep the stored bytes of a transform",
    note = "make the field a `Packed<{Self}>`, or a `Lazy<{Self}>` to decode it only when it is asked for"
)]
pub trait Transformed: Sized {
    type Content;

    fn unpack<Form: Repr<Self::Content, V> + 'static, V: Version>(
        unpacking: Unpacking<V>,
        source: &mut impl Source,
    ) -> Result<Self>;

    fn pack<Form: Repr<Self::Content, V>, V: Version>(
        &self,
        packing: &Packing<V>,
    ) -> Result<Filled<'_>>;

    fn from_content(content: Self::Content) -> Self;

    /// Drops the stored bytes, and has `inside` drop what the content keeps.
    fn drop_stored(&mut self, inside: fn(&mut Self::Content));
}

/// Refuses a length or a checksum of the plain bytes that differs from what other fields say.
pub fn check_claim(
    actual: Option<i128>,
    claimed: Option<i128>,
    what: &str,
    name: &str,
) -> Result<()> {
    match (actual, claimed) {
        (Some(actual), Some(claimed)) if actual != claimed => {
            let message = format!(
                "the {what} of the plain bytes is {actual}, and other fields say {claimed}"
            );
            Err(Error::unrepresentable(message).in_field(name))
        }
        _ => Ok(()),
    }
}

/// A length or a checksum in the type of the field that holds it. It speaks of the field `name`.
pub fn narrowed<T: TryFrom<i128>>(number: Option<i128>, what: &str, name: &str) -> Result<T> {
    let message = match number.map(|number| (number, T::try_from(number))) {
        Some((_, Ok(narrow))) => return Ok(narrow),
        Some((number, Err(_))) => format!("its {what} is {number}, which its field cannot hold"),
        None => format!("its {what} is not known"),
    };
    Err(Error::unrepresentable(message).in_field(name))
}

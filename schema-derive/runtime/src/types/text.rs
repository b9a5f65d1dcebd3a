use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use bstr::ByteSlice;

use crate::Footprint;
use crate::escape::Escaped;
use crate::io::Stream;
use crate::model::{Extent, Shape};
use crate::repr::ByteString;
use crate::{Error, Result, Sampler, Sink, Source, Version, Wire};

/// Text that may not be UTF-8. On its own it ends in a zero byte; it can also be a `Blob`.
///
/// It displays with control characters and stray bytes escaped, so it is safe on a terminal. In
/// JSON it is a string or, where it is not UTF-8, `{"hex": "…"}`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(Box<[u8]>);

impl Text {
    /// The bytes, without a terminator.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// The text, if it is UTF-8.
    pub fn to_str(&self) -> Option<&str> {
        core::str::from_utf8(&self.0).ok()
    }

    /// The text, with replacement characters where it is not UTF-8.
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }

    /// The length in bytes.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no bytes.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Vec<u8>> for Text {
    fn from(bytes: Vec<u8>) -> Self {
        Self(bytes.into())
    }
}

impl From<&[u8]> for Text {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.into())
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

impl From<Text> for Vec<u8> {
    fn from(text: Text) -> Self {
        text.0.into_vec()
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_bstr().fmt(f)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Escaped(&self.0).to_string())
    }
}

impl ByteString for Text {}

impl<V: Version> Wire<V> for Text {
    const FOOTPRINT: Footprint = Footprint::BYTES.varying();

    fn read(source: &mut impl Source, version: V) -> Result<Self> {
        // If the input is in memory, all the text is taken at once and the loop reads only its
        // zero. From any other input, the loop reads it byte by byte.
        let ahead = source.aligned()?.ahead().unwrap_or_default();
        let length = ahead.find_byte(0);
        let mut bytes = source.bytes(length.unwrap_or(0))?;
        loop {
            match u8::read(source, version)? {
                0 => return Ok(bytes.into()),
                byte => bytes.push(byte),
            }
        }
    }

    fn write(&self, sink: &mut impl Sink, _: V) -> Result<()> {
        write_terminated(&self.0, sink)
    }

    fn shape(_: V) -> Shape {
        Shape::Bytes { extent: Extent::Terminated }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Self> {
        const LONGEST: usize = 8;
        let length = sampler.below(LONGEST + 1);
        let mut bytes = sampler.bytes(length);
        bytes.retain(|byte| *byte != 0);
        if sampler.spoil() {
            bytes.push(0);
        }
        Some(bytes.into())
    }
}

/// Writes the bytes of a text, and the zero that ends it.
pub(super) fn write_terminated(text: &[u8], sink: &mut impl Sink) -> Result<()> {
    if text.contains(&0) {
        return Err(Error::unrepresentable("a zero byte would end the text early"));
    }
    sink.bytes(text)?;
    sink.bytes(&[0])
}

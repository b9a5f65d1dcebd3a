//! Names, on the wire and as text.

use std::fmt::{self, Display, Write};
use std::iter;
use std::str::{Bytes, FromStr};

use actionwire_schema::repr::OrOffset;
use actionwire_schema::{Shared, Text, layout};

const LONGEST_LABEL: usize = 63;
/// In bytes on the wire, with no part of it compressed.
const LONGEST_NAME: usize = 255;

/// A name stands in line, or is two set bits and the 14-bit offset of an earlier one.
pub(crate) type Compressed = OrOffset<u16, 0xC0>;

/// A domain name. It parses from and displays as text such as `www.example.org.`.
#[layout(big, serde)]
#[derive(Default, Eq, Hash)]
pub enum Name {
    /// The end of every name.
    #[default]
    #[brw(magic = 0u8)]
    Root,
    /// A name under another.
    #[wire(ids(1..=63))]
    #[br(assert(1 + text.len() + parent.size() <= LONGEST_NAME, "a name has at most 255 bytes"))]
    Label {
        #[bw(try_calc = u8::try_from(text.len()))]
        length: u8,
        /// The first label, such as `www`.
        #[wire(length = length, repr(Blob<ToEnd>))]
        text: Text,
        /// The rest of the name.
        #[wire(repr(Compressed))]
        parent: Shared<Name>,
    },
}

impl Name {
    /// The labels from left to right. The root has none.
    pub fn labels(&self) -> impl Iterator<Item = &Text> {
        let mut rest = self;
        iter::from_fn(move || {
            let Self::Label { text, parent } = rest else { return None };
            rest = parent;
            Some(text)
        })
    }

    fn size(&self) -> usize {
        size_of_labels(self.labels().map(Text::len))
    }
}

/// Each label follows its length, and the root takes one more byte.
fn size_of_labels(lengths: impl Iterator<Item = usize>) -> usize {
    lengths.map(|length| 1 + length).sum::<usize>() + 1
}

/// As in a zone file, a backslash goes before a dot or a backslash inside a label, and before the
/// three decimal digits of a byte that is no visible ASCII.
impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if matches!(self, Self::Root) {
            return f.write_char('.');
        }
        for label in self.labels() {
            for &byte in label.as_bytes() {
                match byte {
                    b'.' | b'\\' => write!(f, "\\{}", char::from(byte))?,
                    _ if byte.is_ascii_graphic() => f.write_char(byte.into())?,
                    _ => write!(f, "\\{byte:03}")?,
                }
            }
            f.write_char('.')?;
        }
        Ok(())
    }
}

/// It takes what [`Display`] gives, with or without the last dot.
impl FromStr for Name {
    type Err = ParseNameError;

    fn from_str(text: &str) -> Result<Self, ParseNameError> {
        if text == "." {
            return Ok(Self::Root);
        }
        let labels = split(text)?;
        if labels.iter().any(Vec::is_empty) {
            return Err(ParseNameError::EmptyLabel);
        }
        if labels.iter().any(|label| label.len() > LONGEST_LABEL) {
            return Err(ParseNameError::LongLabel);
        }
        if size_of_labels(labels.iter().map(Vec::len)) > LONGEST_NAME {
            return Err(ParseNameError::LongName);
        }
        let under = |parent: Self, label: Vec<u8>| Self::Label {
            text: label.into(),
            parent: parent.into(),
        };
        Ok(labels.into_iter().rfold(Self::Root, under))
    }
}

fn split(text: &str) -> Result<Vec<Vec<u8>>, ParseNameError> {
    let mut labels = Vec::new();
    let mut label = Vec::new();
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'.' => labels.push(std::mem::take(&mut label)),
            b'\\' => label.push(escaped(&mut bytes).ok_or(ParseNameError::Escape)?),
            _ => label.push(byte),
        }
    }
    let ends_in_a_dot = label.is_empty() && !labels.is_empty();
    if !ends_in_a_dot {
        labels.push(label);
    }
    Ok(labels)
}

/// The byte that is meant by what follows a backslash.
fn escaped(bytes: &mut Bytes) -> Option<u8> {
    let first = bytes.next()?;
    if !first.is_ascii_digit() {
        return Some(first);
    }
    let digits = [first, bytes.next()?, bytes.next()?];
    str::from_utf8(&digits).ok()?.parse().ok()
}

/// Why a text is no [`Name`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseNameError {
    /// It is empty, starts with a dot, or has two in a row.
    EmptyLabel,
    /// A label has more than 63 bytes.
    LongLabel,
    /// It would take more than 255 bytes.
    LongName,
    /// A backslash is last, or its digits are no byte.
    Escape,
}

impl Display for ParseNameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EmptyLabel => "a label is empty",
            Self::LongLabel => "a label has at most 63 bytes",
            Self::LongName => "a name has at most 255 bytes",
            Self::Escape => "a backslash needs a character, or three digits from 000 to 255",
        })
    }
}

impl std::error::Error for ParseNameError {}

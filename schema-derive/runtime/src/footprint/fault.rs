//! What can be wrong with a form, and the compile error that says so.

use super::mask::{VersionMask, versions_before};
use crate::Version;

/// A fault that a form has wherever it stands, or only among bits or bytes.
#[derive(Clone, Copy)]
pub(super) enum Fault {
    OpenItems,
    EmptyItems,
    ShortItemsToEnd,
    EndMarkAmongBits,
    PartOfAByte,
    PartOfAByteInFrame,
    UndelimitedTag,
    PlacedInFrame,
    PlacedAfterVarint,
    OpenElsewhere,
}

impl Fault {
    pub(super) const ALL: [Self; 10] = [
        Self::OpenItems,
        Self::EmptyItems,
        Self::ShortItemsToEnd,
        Self::EndMarkAmongBits,
        Self::PartOfAByte,
        Self::PartOfAByteInFrame,
        Self::UndelimitedTag,
        Self::PlacedInFrame,
        Self::PlacedAfterVarint,
        Self::OpenElsewhere,
    ];

    pub(super) const fn applies(self, is_among_bits: bool) -> bool {
        match self {
            Self::ShortItemsToEnd | Self::EndMarkAmongBits => is_among_bits,
            Self::PartOfAByte => !is_among_bits,
            _ => true,
        }
    }

    pub(super) const fn message(self) -> &'static str {
        match self {
            Self::OpenItems => {
                "an item of this list may read to the end of the input, and would take in the next; give each item a length, as with `Framed<u8, ..>` or `length_of`"
            }
            Self::EmptyItems => {
                "an item of this list may take no space, so the bytes cannot show where items lie; give the item a field, or store only their number"
            }
            Self::ShortItemsToEnd => {
                "an item of this list may be shorter than a byte, so the padding at the end would read as more items; give the list a count, as in `List<u8>`"
            }
            Self::EndMarkAmongBits => {
                "`EndedBy` needs whole bytes; among bits, use `UntilLast`, or nest a byte layout that has the list"
            }
            Self::PartOfAByte => {
                "this form has a width that is not a whole number of bytes; pack the item with an option such as `bits = MsbFirst`"
            }
            Self::PartOfAByteInFrame => {
                "a `Framed` or tagged value lies in whole bytes, and this one has a width that is not; move it into a bit-packed layout"
            }
            Self::PlacedInFrame => {
                "this has an `align_*` or a relative offset, and a `Framed` or tagged value does not know where it lies when it is written; make it a plain field with a `length_of` of fixed size"
            }
            Self::PlacedAfterVarint => {
                "this has an `align_*` or a relative offset, and is written before the size of an earlier length is known; give that length a fixed size or, if its run ends before this field, move it and its run into a layout of their own"
            }
            Self::OpenElsewhere => {
                "this field lies elsewhere and may read to the end of the file, so nothing could follow it; give it a `length_of`"
            }
            Self::UndelimitedTag => {
                "this value has no length, and may be empty or read to the end of the input; under `Delimited`, give it a form that shows its own end"
            }
        }
    }
}

/// Stops the compiler with `message` if `versions` has any entry of the axis.
///
/// Unless that is all of them, the message starts by naming the first.
#[track_caller]
pub(super) const fn refuse<V: Version>(versions: VersionMask, message: &str) {
    const LONGEST_TEXT: usize = 512;

    let axis = versions_before(V::ALL.len());
    let versions = versions & axis;
    if versions == 0 {
        return;
    }
    let first = versions.trailing_zeros() as usize;
    if versions != axis && first < V::__NAMES.len() {
        let mut buffer = [0; LONGEST_TEXT];
        if let Some(text) = join(&["in `", V::__NAMES[first], "`, ", message], &mut buffer) {
            panic!("{}", text);
        }
    }
    panic!("{}", message);
}

/// The parts in a row, if `buffer` has room for them.
const fn join<'a>(mut parts: &[&str], buffer: &'a mut [u8]) -> Option<&'a str> {
    let mut length = 0;
    while let [part, later @ ..] = parts {
        let Some((place, _)) = buffer.split_at_mut(length).1.split_at_mut_checked(part.len())
        else {
            return None;
        };
        place.copy_from_slice(part.as_bytes());
        length += part.len();
        parts = later;
    }
    match str::from_utf8(buffer.split_at(length).0) {
        Ok(text) => Some(text),
        Err(_) => None,
    }
}

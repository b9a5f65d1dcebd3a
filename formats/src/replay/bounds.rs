//! How much of a match is held. Real ones stay far below each figure, so more than that is damage.

use actionwire_schema::{Error, ErrorKind, Limit, Text};
use actionwire_tools::Limits;

use super::problems::ProblemList;

/// The bytes of a name: that of a player, a map or a unit.
pub(crate) const LONGEST_NAME: usize = 255;
/// The bytes of a path or of a line of chat.
pub(crate) const LONGEST_LINE: usize = 1024;
pub(crate) const MOST_PLAYERS: usize = 32;
pub(crate) const MOST_CHAT_LINES: usize = 1 << 16;
/// The steps of all build orders together, or the objects whose owners are followed.
pub(crate) const MOST_STEPS: usize = 1 << 18;

/// The problem of a file that has more than `most` of something.
pub(crate) fn too_many(what: &str, most: usize) -> Error {
    let message = format!("there are more than {most} {what}, and the rest are left out");
    Error::new(ErrorKind::Limit, message)
}

/// The error for a `part` of a replay that may take only one of so many `shares` of the limit.
pub(crate) fn part_too_large(part: &str, shares: usize, limits: &Limits) -> Error {
    let exceeded = Limit::DecompressedSize.exceeded(limits.decompressed_size, "bytes");
    exceeded.context(format!("{part} may take 1/{shares} of what a stream may"))
}

/// The start of a text, if all of it is longer than any game allows.
pub(crate) fn clipped(text: &Text, longest: usize, problems: &mut ProblemList) -> Text {
    if text.len() > longest {
        problems.add(too_many("bytes in a name or a line", longest));
    }
    text.as_bytes()[..text.len().min(longest)].into()
}

/// A list that stops growing at its limit.
pub(crate) struct Capped<T> {
    items: Vec<T>,
    most: usize,
    what: &'static str,
    has_overflowed: bool,
}

impl<T> Capped<T> {
    /// `what` names the items, in the plural.
    pub(crate) fn new(what: &'static str, most: usize) -> Self {
        Self { items: Vec::new(), most, what, has_overflowed: false }
    }

    pub(crate) fn steps() -> Self {
        Self::new("steps of build orders", MOST_STEPS)
    }

    pub(crate) fn push(&mut self, item: T) {
        if self.items.len() < self.most {
            self.items.push(item);
        } else {
            self.has_overflowed = true;
        }
    }

    pub(crate) fn finish(self, problems: &mut ProblemList) -> Vec<T> {
        if self.has_overflowed {
            problems.add(too_many(self.what, self.most));
        }
        self.items
    }
}

//! The order in which the tags of one section come.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::{ActionId, Bytes, Unrecognized};

/// The tags so far. While they rise, as they nearly always do, small ones take no allocation.
#[derive(Default)]
pub(super) struct TagOrder {
    last: Option<u32>,
    /// The tags below 64 that came while the order rose, each as a bit.
    small: u64,
    /// The other tags, in their order.
    rest: Vec<u32>,
    /// Every tag, to find repeats by. It stays empty until a tag fails to rise.
    seen: BTreeSet<u32>,
}

impl TagOrder {
    /// Notes the next tag, and gives whether it may come next. No tag may come twice.
    pub(super) fn push(&mut self, tag: u32, may_fall: bool) -> bool {
        let rises = self.last.is_none_or(|last| last < tag);
        self.last = Some(tag);
        if !rises || !self.is_rising() {
            return may_fall && self.push_unordered(tag);
        }
        match 1_u64.checked_shl(tag) {
            Some(bit) => self.small |= bit,
            None if may_fall => self.rest.push(tag),
            // Where tags must rise, their order is never asked for.
            None => {}
        }
        true
    }

    #[cold]
    fn push_unordered(&mut self, tag: u32) -> bool {
        if self.is_rising() {
            self.seen = self.tags().collect();
        }
        self.rest.push(tag);
        self.seen.insert(tag)
    }

    pub(super) fn is_rising(&self) -> bool {
        self.seen.is_empty()
    }

    fn tags(&self) -> impl Iterator<Item = u32> {
        let small = (0..u64::BITS).filter(|tag| self.small >> tag & 1 == 1);
        small.chain(self.rest.iter().copied())
    }

    /// The unknown tags and, if the order is not the rising one, the known ones between them.
    pub(super) fn noted_in(&self, unknown: Vec<Unrecognized>) -> Vec<Unrecognized> {
        if self.is_rising() { unknown } else { self.interleave(unknown) }
    }

    #[cold]
    fn interleave(&self, unknown: Vec<Unrecognized>) -> Vec<Unrecognized> {
        let mut unknown = unknown.into_iter().peekable();
        let unknown_or_marker = |id| {
            let marker = Unrecognized { id, bytes: Bytes::default() };
            unknown.next_if(|next| next.id == id).unwrap_or(marker)
        };
        self.tags().map(ActionId).map(unknown_or_marker).collect()
    }
}

//! What the compiler knows of the room that a value takes, and so of where it may stand.
//!
//! A macro cannot see into a field's type, so these facts travel as associated constants. Each
//! form works its footprint out from that of what it holds, and each layout checks those of its
//! fields: see [`Fields`].
//!
//! A layout may contain itself, and a constant may not. Such a circle always leads through a `Box`
//! or a `Vec`, so a type has three constants, and those two step down from one to the next:
//!
//! | Constant | In a `Box` or a `Vec`, it sees | Used for |
//! |---|---|---|
//! | `__SHALLOW` | nothing, and assumes the best | the next |
//! | `FOOTPRINT` | the content's `__SHALLOW` | what a layout tells of itself |
//! | `__CHECKED` | the content's `__CHECKED`, which in a layout is its `FOOTPRINT` | checking a field |
//!
//! So what a layout tells of itself could miss a fact that lies behind two boxes. Its check sees
//! one box further, and refuses the layout if that makes a difference.

mod fault;
mod fields;
mod forms;
mod mask;

use self::fault::Fault;
pub use self::fields::{BoundedFields, Fields};
pub use self::forms::ItemCount;
pub(crate) use self::forms::footprints;
use self::mask::{ALL_VERSIONS, VersionMask, versions_before};
use crate::Version;

const BYTE: usize = u8::BITS as usize;

/// The room that the values of a type or a form may take, in each version.
///
/// By it the macros refuse a definition whose bytes could be read in two ways. A hand-written
/// [`Wire`](crate::Wire) or [`Repr`](crate::repr::Repr) is taken to have [`Footprint::BYTES`], and
/// says otherwise in its constant `FOOTPRINT`.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// Where a value may depend on the end of the input.
    open: VersionMask,
    /// The same, for the values that are not the `#[wire(last)]` of a list.
    open_before_last: VersionMask,
    /// Where a value may take any bits.
    takes_space: VersionMask,
    /// At each index, where a value may take that many bits or fewer.
    at_most: [VersionMask; BYTE],
    /// Where the size depends on the value.
    varies: VersionMask,
    /// Where the bytes depend on their offset in the input.
    placed: VersionMask,
    /// Where a value may have a field that lies elsewhere in its file.
    has_targets: VersionMask,
    /// Where one value may both have such a field and depend on the end of the input.
    open_with_targets: VersionMask,
    /// At the index of each [`Fault`], where the form has it.
    faults: [VersionMask; Fault::ALL.len()],
}

impl Footprint {
    /// A value that takes no bits.
    pub const NOTHING: Self = Self { at_most: [ALL_VERSIONS; BYTE], ..Self::NO_VALUE };

    /// A value of one byte or more that shows its own end.
    pub const BYTES: Self = Self { takes_space: ALL_VERSIONS, ..Self::NO_VALUE };

    /// A value that takes whatever is left of the input, which may be nothing.
    pub const REST: Self = Self::BYTES.or_nothing().to_the_end();

    /// That of a choice without variants, to which each variant then adds what it can be.
    const NO_VALUE: Self = Self {
        open: 0,
        open_before_last: 0,
        takes_space: 0,
        at_most: [0; BYTE],
        varies: 0,
        placed: 0,
        has_targets: 0,
        open_with_targets: 0,
        faults: [0; Fault::ALL.len()],
    };

    /// A value of at least so many bits that shows its own end.
    pub const fn bits(least: u32) -> Self {
        let mut footprint = Self::BYTES;
        let mut size = least as usize;
        while size < BYTE {
            footprint.at_most[size] = ALL_VERSIONS;
            size += 1;
        }
        footprint
    }

    /// The same, for a value that may also take no bits at all.
    #[must_use]
    pub const fn or_nothing(self) -> Self {
        Self { at_most: [ALL_VERSIONS; BYTE], ..self.varying() }
    }

    /// The same, for a value whose reader asks how much of the input is left.
    #[must_use]
    pub const fn to_the_end(self) -> Self {
        self.open_in(ALL_VERSIONS)
    }

    /// `old` before the version at the place `from` of the axis, and `new` from it on.
    pub const fn switch(from: usize, old: Self, new: Self) -> Self {
        let older = versions_before(from);
        old.masked(older).or(&new.masked(!older))
    }

    /// Whether a value may depend on the end of the input in this version.
    #[doc(hidden)]
    pub fn is_open(&self, version: impl Version) -> bool {
        self.open >> version.index() & 1 == 1
    }

    /// That of a field which only some versions have.
    #[doc(hidden)]
    #[must_use]
    pub const fn only_in(self, versions: VersionMask) -> Self {
        self.masked(versions).or(&Self::NOTHING.masked(!versions))
    }

    /// That of this value followed by `next`.
    #[doc(hidden)]
    #[must_use]
    pub const fn then(self, next: &Self) -> Self {
        let mut both = self.or(next);
        both.open_with_targets |= (self.open & next.has_targets) | (self.has_targets & next.open);
        both.at_most = [0; BYTE];
        // Nearly always one of the two has a whole byte, and the sums below are not needed.
        if self.at_most[BYTE - 1] & next.at_most[BYTE - 1] == 0 {
            return both;
        }
        let mut size = 0;
        while size < BYTE {
            let mut first = 0;
            while first <= size {
                both.at_most[size] |= self.at_most[first] & next.at_most[size - first];
                first += 1;
            }
            size += 1;
        }
        both
    }

    /// That of a value which is this or `other`.
    const fn or(mut self, other: &Self) -> Self {
        self.open |= other.open;
        self.open_before_last |= other.open_before_last;
        self.takes_space |= other.takes_space;
        self.varies |= other.varies;
        self.placed |= other.placed;
        self.has_targets |= other.has_targets;
        self.open_with_targets |= other.open_with_targets;
        self.at_most = mask::union(self.at_most, &other.at_most);
        self.faults = mask::union(self.faults, &other.faults);
        self
    }

    /// It has no value outside `versions`.
    const fn masked(mut self, versions: VersionMask) -> Self {
        self.open &= versions;
        self.open_before_last &= versions;
        self.takes_space &= versions;
        self.varies &= versions;
        self.placed &= versions;
        self.has_targets &= versions;
        self.open_with_targets &= versions;
        self.at_most = mask::within(self.at_most, versions);
        self.faults = mask::within(self.faults, versions);
        self
    }

    /// The same, for a value whose size is not always the same.
    #[must_use]
    pub const fn varying(self) -> Self {
        Self { varies: ALL_VERSIONS, ..self }
    }

    /// The same value where something else than the end of the input stops its reader.
    const fn closed(self) -> Self {
        Self { open: 0, open_before_last: 0, open_with_targets: 0, ..self }
    }

    /// Where a value may take no bits.
    const fn empty(&self) -> VersionMask {
        self.at_most[0]
    }

    /// Where a value may take less than a byte.
    const fn short(&self) -> VersionMask {
        self.at_most[BYTE - 1]
    }

    /// Among bytes, whatever takes any bits takes a byte.
    const fn in_whole_bytes(self) -> Self {
        Self { at_most: [self.empty(); BYTE], ..self }
    }

    const fn with_fault(mut self, fault: Fault, versions: VersionMask) -> Self {
        self.faults[fault as usize] |= versions;
        self
    }
}

//! The footprint of a layout, and the checks that the compiler makes of its fields.
//!
//! Each check panics in a constant. It is `#[track_caller]`, and generated code calls it from the
//! place of the field, so that is where the compile error points.

use core::ops::Range;

use super::Footprint;
use super::fault::{Fault, refuse};
use super::mask::VersionMask;
use crate::Version;

/// A layout's fields in one order, which some versions have.
pub struct Fields<'a> {
    footprints: &'a [Footprint],
    frames: &'a [BoundedFields],
    /// The indices of the fields that have a `when`.
    conditional: &'a [usize],
    is_bit_packed: bool,
}

/// Fields that a length bounds.
pub struct BoundedFields {
    /// The versions that have the length.
    pub versions: VersionMask,
    /// The indices of the fields.
    pub fields: Range<usize>,
}

#[allow(clippy::return_self_not_must_use, reason = "only constants call these")]
impl<'a> Fields<'a> {
    /// The fields of a byte layout.
    pub const fn bytes(footprints: &'a [Footprint]) -> Self {
        Self { footprints, frames: &[], conditional: &[], is_bit_packed: false }
    }

    /// The fields of a bit-packed layout.
    pub const fn bits(footprints: &'a [Footprint]) -> Self {
        Self { is_bit_packed: true, ..Self::bytes(footprints) }
    }

    /// Says which of them lengths bound.
    pub const fn with_frames(self, frames: &'a [BoundedFields]) -> Self {
        Self { frames, ..self }
    }

    /// Says which of them have a `when`.
    pub const fn with_conditional(self, conditional: &'a [usize]) -> Self {
        Self { conditional, ..self }
    }

    /// The footprint of all the fields together.
    pub const fn footprint(&self) -> Footprint {
        let mut all = Footprint::NOTHING;
        let (mut open, mut open_with_targets) = (0, 0);
        let mut index = 0;
        while index < self.footprints.len() {
            let field = &self.footprints[index];
            all = all.then(field);
            open |= field.open & !self.parted(index, self.footprints.len());
            open_with_targets |= self.open_over_targets(index);
            index += 1;
        }
        Footprint { open, open_before_last: open, open_with_targets, ..all }
            .as_declared(self.is_bit_packed)
    }

    /// Refuses the field at `index` if its form has a fault, or if it would take in a later field.
    #[track_caller]
    pub const fn check<V: Version>(&self, index: usize) {
        let field = &self.footprints[index];
        field.check_form::<V>(self.is_bit_packed);
        if field.open != 0 {
            let message = "this field may read to the end of the input, and would take in what follows it; move it to the end, or give it a length, as with `Framed<u8, ..>` or `length_of`";
            refuse::<V>(field.open & self.followed(index), message);
        }
    }

    /// Refuses the checksum at `index` if its size varies, since room is left for it before it is known.
    #[track_caller]
    pub const fn check_checksum<V: Version>(&self, index: usize) {
        let message = "a checksum needs a form of fixed size, such as `u32` or `[u8; 4]`";
        refuse::<V>(self.footprints[index].varies, message);
    }

    /// Refuses the field at `index` of a file if it would take in the file's targets.
    #[track_caller]
    pub const fn check_in_file<V: Version>(&self, index: usize) {
        let message = "this field may read to the end of the file, and would take in the fields that lie elsewhere; give it a length, as with `Framed<u8, ..>` or `length_of`";
        refuse::<V>(self.open_over_targets(index), message);
    }

    /// The versions in which the field at `index` may read to the end of the layout's input, while a
    /// field lies elsewhere.
    const fn open_over_targets(&self, index: usize) -> VersionMask {
        let field = &self.footprints[index];
        if field.open == 0 {
            return 0;
        }
        let mut versions = field.open_with_targets;
        let mut other = 0;
        while other < self.footprints.len() {
            if other != index && !(self.is_conditional(index) && self.is_conditional(other)) {
                versions |= field.open & self.footprints[other].has_targets;
            }
            other += 1;
        }
        versions & !self.parted(index, self.footprints.len())
    }

    /// The versions in which a reader of the field at `index` could see a later one.
    const fn followed(&self, index: usize) -> VersionMask {
        let mut versions = 0;
        let mut later = index + 1;
        while later < self.footprints.len() {
            // Two conditions may exclude each other. If they do not, the writer refuses the value.
            if !(self.is_conditional(index) && self.is_conditional(later)) {
                versions |= self.footprints[later].takes_space & !self.parted(index, later);
            }
            later += 1;
        }
        versions
    }

    /// The versions in which a frame holds the field at `index`, and ends before the one at `later`.
    const fn parted(&self, index: usize, later: usize) -> VersionMask {
        let mut parted = 0;
        let mut frames = self.frames;
        while let [BoundedFields { versions, fields }, others @ ..] = frames {
            if fields.start <= index && index < fields.end && fields.end <= later {
                parted |= *versions;
            }
            frames = others;
        }
        parted
    }

    const fn is_conditional(&self, index: usize) -> bool {
        let mut conditional = self.conditional;
        while let [first, others @ ..] = conditional {
            if *first == index {
                return true;
            }
            conditional = others;
        }
        false
    }
}

#[doc(hidden)]
impl Footprint {
    /// Refuses a form that has a fault where it stands.
    #[track_caller]
    pub const fn check_form<V: Version>(&self, is_among_bits: bool) {
        let mut faults = Fault::ALL.as_slice();
        while let [fault, others @ ..] = faults {
            let versions = self.faults[*fault as usize];
            if versions != 0 && fault.applies(is_among_bits) {
                refuse::<V>(versions, fault.message());
            }
            faults = others;
        }
    }

    /// Refuses an item whose check of some `versions` has found more than it has `told` others of itself.
    #[track_caller]
    pub const fn check_told<V: Version>(&self, versions: VersionMask, told: &Self) {
        let untold = (self.open & !told.open)
            | (self.open_before_last & !told.open_before_last)
            | (self.empty() & !told.empty());
        let message = "a value that may be empty or read to the end of the input lies behind two boxes or lists here, which is too deep to check; remove a `Box`, or give the value a length";
        refuse::<V>(untold & versions, message);
    }
}

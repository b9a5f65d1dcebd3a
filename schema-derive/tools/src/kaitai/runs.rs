//! The fields that a length, a checksum or padding refers to.
//!
//! A *place* is the boundary before the field of that index, and the last place is the layout's end.

use std::ops::Range;

use actionwire_schema::model::{Derivation, Field};

pub(super) struct Run {
    /// The place of the derived field.
    pub(super) at: usize,
    /// It is empty if the version has none of the run's fields.
    pub(super) places: Range<usize>,
    pub(super) purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Length,
    Checksum,
    /// It fills the run up to a multiple of so many bytes.
    Padding(usize),
}

impl Run {
    pub(super) fn all_in(fields: &[Field]) -> Vec<Self> {
        (0..fields.len()).filter_map(|at| Self::of(fields, at)).collect()
    }

    fn of(fields: &[Field], at: usize) -> Option<Self> {
        let (names, purpose) = match fields[at].derivation.as_ref()? {
            Derivation::LengthOfRest => {
                return Some(Self { at, places: at + 1..fields.len(), purpose: Purpose::Length });
            }
            Derivation::LengthOf(names) => (names, Purpose::Length),
            Derivation::ChecksumOf { fields, .. } => (fields, Purpose::Checksum),
            Derivation::PaddingOf { fields, multiple } => (fields, Purpose::Padding(*multiple)),
            _ => return None,
        };
        let is_member = |field: &Field| names.contains(&field.name);
        let places = match (fields.iter().position(is_member), fields.iter().rposition(is_member)) {
            (Some(first), Some(last)) => first..last + 1,
            _ => at..at,
        };
        Some(Self { at, places, purpose })
    }

    /// The fields that it bounds: those of a length's run that follow the length.
    pub(super) fn frame(&self) -> Option<Range<usize>> {
        let frame = self.places.start.max(self.at + 1)..self.places.end;
        (self.purpose == Purpose::Length && !frame.is_empty()).then_some(frame)
    }

    /// Whether zero bits fill up the byte before this place, for the sake of the run.
    pub(super) fn aligns(&self, place: usize) -> bool {
        let starts_frame = self.frame().is_some_and(|frame| frame.start == place);
        let starts_padding = matches!(self.purpose, Purpose::Padding(_)) && place == self.at;
        place == self.places.start || place == self.places.end || starts_frame || starts_padding
    }
}

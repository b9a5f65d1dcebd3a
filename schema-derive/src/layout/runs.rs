//! Where the runs of one order lie, and in which order their fields can be worked out.
//!
//! A *place* is the boundary before the field of that index in the order, and the last place is the
//! layout's end. So a run is a range of places.
//!
//! A writer first writes all fields with the lengths, checksums and padding left open, and then
//! fills those in. One of them may lie in the run of another, which then has to wait for it: see
//! [`Runs::next_to_fill`].

use std::cmp::Reverse;
use std::ops::Range;

use syn::Ident;

use super::model::{Field, FieldKind, Layout, Order, Origin, RunExtent, RunPurpose};
use crate::syntax::{Mistakes, Repr, VersionSet};

/// A run and the field that speaks of it, in one order.
pub(super) struct PlacedRun<'a> {
    pub(super) field: &'a Field,
    pub(super) purpose: &'a RunPurpose,
    /// The versions of the order that have the field.
    pub(super) versions: VersionSet,
    /// The place before the field.
    pub(super) at: usize,
    pub(super) places: Range<usize>,
}

impl<'a> PlacedRun<'a> {
    /// Whether the field of `other` lies in this run, in some version.
    fn holds(&self, other: &Self) -> bool {
        self.places.contains(&other.at) && self.versions.overlaps(other.versions)
    }

    /// Whether this run has all the fields of `inner`, and no version has it without that.
    fn surrounds(&self, inner: &Self) -> bool {
        self.places.start <= inner.places.start
            && inner.places.end <= self.places.end
            && inner.versions.includes(self.versions)
    }

    /// The forms that the field has in the versions that also have `other`.
    fn forms_beside(&self, other: &Self) -> Vec<&'a Repr> {
        let together = self.versions & other.versions;
        let forms = self.field.reprs.iter().filter(|(versions, _)| versions.overlaps(together));
        forms.map(|(_, form)| form).collect()
    }

    /// The part of a length's run that follows the length, and that a reader can therefore bound.
    /// A `length_of_rest` bounds nothing, and is only checked at the end.
    pub(super) fn frame(&self) -> Option<Range<usize>> {
        if !self.is_length() || self.field.kind.is_length_of_rest() {
            return None;
        }
        let frame = self.places.start.max(self.at + 1)..self.places.end;
        if frame.is_empty() { None } else { Some(frame) }
    }

    /// The first place at which both the field and its run are read.
    pub(super) fn complete_at(&self) -> usize {
        self.places.end.max(self.at + 1)
    }

    pub(super) fn is_length(&self) -> bool {
        matches!(self.purpose, RunPurpose::Length)
    }

    pub(super) fn is_checksum(&self) -> bool {
        matches!(self.purpose, RunPurpose::Checksum(_))
    }

    /// Whether the run or its field starts or ends at this place.
    fn touches(&self, place: usize) -> bool {
        [self.places.start, self.places.end, self.at, self.at + 1].contains(&place)
    }

    /// Whether the place must lie on a byte boundary for the sake of this run.
    fn aligns(&self, place: usize) -> bool {
        let bounds_run = place == self.places.start || place == self.places.end;
        let starts_frame = self.frame().is_some_and(|frame| frame.start == place);
        let starts_padding = matches!(self.purpose, RunPurpose::Padding(_)) && place == self.at;
        bounds_run || starts_frame || starts_padding
    }
}

/// The places between which a length bounds what is read.
pub(super) struct BoundedPart<'a> {
    pub(super) length: &'a PlacedRun<'a>,
    pub(super) places: Range<usize>,
}

impl BoundedPart<'_> {
    /// Whether `other` starts inside this frame and ends after it, in some version.
    fn is_crossed_by(&self, other: &Self) -> bool {
        self.length.versions.overlaps(other.length.versions)
            && self.places.start < other.places.start
            && other.places.start < self.places.end
            && self.places.end < other.places.end
    }
}

pub(super) struct Runs<'a> {
    /// In an order in which they can be filled in.
    pub(super) all: Vec<PlacedRun<'a>>,
    /// The forms of lengths that are counted before they are filled in, and so must have a fixed size.
    pub(super) counted_early: Vec<&'a Repr>,
    /// The last place.
    pub(super) end: usize,
}

impl<'a> Runs<'a> {
    pub(super) fn of(layout: &'a Layout, order: &Order, mistakes: &mut Mistakes) -> Self {
        let fields = layout.fields_in(order);
        let mut unfilled = Vec::new();
        for (at, field) in fields.iter().enumerate() {
            let versions = field.present & order.versions;
            if let FieldKind::OfRun(run) = &field.kind
                && !versions.is_empty()
                && let Some(places) = places(&run.extent, at, &fields, mistakes)
            {
                unfilled.push(PlacedRun { field, purpose: &run.purpose, versions, at, places });
            }
        }
        let mut runs = Self { all: Vec::new(), counted_early: Vec::new(), end: fields.len() };
        while let Some(first) = unfilled.first() {
            let Some(next) = runs.next_to_fill(&unfilled) else {
                let message = "this field and another each need the other first; take one out of the other's run";
                mistakes.add(&first.field.ident, message);
                break;
            };
            runs.all.push(unfilled.remove(next));
        }
        runs
    }

    /// The runs of a layout that has passed its checks.
    pub(super) fn checked(layout: &'a Layout, order: &Order) -> Self {
        Self::of(layout, order, &mut Mistakes::default())
    }

    /// The index of a field that can be filled in now.
    ///
    /// Lengths and padding can move bytes, so they all come before the checksums. Within each of
    /// these two groups, a field waits for those that lie in its run. It need not wait for a length
    /// whose size is fixed, since that changes no size. That demand is a last resort, except for a
    /// length that counts itself, and falls first on a length that is seen to meet it.
    fn next_to_fill(&mut self, unfilled: &[PlacedRun<'a>]) -> Option<usize> {
        let only_checksums_left = unfilled.iter().all(PlacedRun::is_checksum);
        let group: Vec<_> =
            unfilled.iter().filter(|run| run.is_checksum() == only_checksums_left).collect();
        let unfilled_inside = |run: &PlacedRun<'a>| {
            let mut inside = group.clone();
            inside.retain(|other| run.holds(other));
            // A checksum in its own run counts as zeros there, and so does not wait for itself.
            if run.is_checksum() {
                inside.retain(|other| other.at != run.at);
            }
            inside
        };
        let first_ready = |may_count_early: fn(&Repr) -> bool| {
            group.iter().find(|run| {
                unfilled_inside(run).iter().all(|other| {
                    let may_count = other.forms_beside(run).into_iter().all(may_count_early);
                    other.is_length() && (may_count || other.at == run.at)
                })
            })
        };

        let next = first_ready(|_| false)
            .or_else(|| first_ready(Repr::is_fixed_integer))
            .or_else(|| first_ready(|_| true))?;
        for length in unfilled_inside(next) {
            self.counted_early.extend(length.forms_beside(next));
        }
        unfilled.iter().position(|run| run.at == next.at)
    }

    /// The run whose field lies at this place.
    pub(super) fn at(&self, place: usize) -> Option<&PlacedRun<'a>> {
        self.all.iter().find(|run| run.at == place)
    }

    /// The frames in the order in which they open: of two with one start, the outer is first.
    pub(super) fn frames(&self) -> Vec<BoundedPart<'_>> {
        let mut frames: Vec<_> = self
            .all
            .iter()
            .filter_map(|length| Some(BoundedPart { length, places: length.frame()? }))
            .collect();
        // A length may stand in the frame of a shorter run that its own holds, as the size of a file
        // does in that of its header. Its frame then opens where the other closes.
        frames.sort_by_key(|frame| frame.places.end);
        for index in 0..frames.len() {
            let (shorter, longer) = frames.split_at_mut(index);
            for inner in shorter {
                if inner.is_crossed_by(&longer[0]) && longer[0].length.surrounds(inner.length) {
                    longer[0].places.start = inner.places.end;
                }
            }
        }
        frames
            .sort_by_key(|frame| (frame.places.start, Reverse(frame.places.end), frame.length.at));
        frames
    }

    /// The versions in which a frame holds the field at `place`, and ends before the one at `later`.
    pub(super) fn parted_in(&self, place: usize, later: usize) -> VersionSet {
        let mut versions = VersionSet::default();
        for frame in self.frames() {
            if frame.places.contains(&place) && frame.places.end <= later {
                versions = versions | frame.length.versions;
            }
        }
        versions
    }

    /// Those of `versions` in which the innermost frame around the field at `place`, or else the layout,
    /// ends at the place `end`.
    pub(super) fn frame_ends_in(
        &self,
        place: usize,
        end: usize,
        versions: VersionSet,
    ) -> VersionSet {
        let ended = if end == self.end { versions } else { versions & self.parted_in(place, end) };
        ended - self.parted_in(place, end - 1)
    }

    /// Whether a reader or writer has to note its offset at this place.
    pub(super) fn needs_offset(&self, place: usize) -> bool {
        self.all.iter().any(|run| self.is_outermost(place) || run.touches(place))
    }

    /// The versions in which the place lies on a byte boundary, among bits too.
    pub(super) fn aligned_in(&self, place: usize) -> VersionSet {
        let aligning = self.all.iter().filter(|run| run.aligns(place));
        aligning.fold(VersionSet::default(), |versions, run| versions | run.versions)
    }

    fn is_outermost(&self, place: usize) -> bool {
        place == 0 || place == self.end
    }

    /// Reports frames that cross, and padding that comes before the end of its run.
    pub(super) fn check(&self, mistakes: &mut Mistakes) {
        let frames = self.frames();
        for (index, later) in frames.iter().enumerate() {
            let crossed = frames[..index].iter().find(|earlier| earlier.is_crossed_by(later));
            if let Some(earlier) = crossed {
                let advice = if later.length.places.start <= earlier.length.places.start {
                    "give that length to every version that has this one"
                } else {
                    "let one hold the other"
                };
                let name = earlier.length.field.name();
                let message =
                    format!("this run starts inside that of `{name}` and ends after it; {advice}");
                mistakes.add(&later.length.field.ident, message);
            }
        }
        for run in &self.all {
            if matches!(run.purpose, RunPurpose::Padding(_)) && run.places.end > run.at {
                let message = "padding follows its run; move it after those fields";
                mistakes.add(&run.field.ident, message);
            }
        }
    }
}

/// The places of the run whose field is `fields[at]`.
fn places(
    extent: &RunExtent,
    at: usize,
    fields: &[&Field],
    mistakes: &mut Mistakes,
) -> Option<Range<usize>> {
    let RunExtent::Named { start, end, includes_end } = extent else {
        return Some(at + 1..fields.len());
    };
    let start = match start {
        Some(name) => place_before(name, fields, mistakes)?,
        None => 0,
    };
    let end = match end {
        Some(name) if *includes_end => {
            let before = place_before(name, fields, mistakes)?;
            before + fields.iter().filter(|field| field.belongs_to(name)).count()
        }
        Some(name) => place_before(name, fields, mistakes)?,
        // The gaps of a file come last and lie in no run, so a run up to them ends with the last field.
        None => fields.iter().take_while(|field| field.origin != Origin::Gaps).count(),
    };
    if start >= end {
        let advice = "name the earlier field first, and end with `..=` to take in the last";
        mistakes.add(&fields[at].ident, format!("its run is empty; {advice}"));
        return None;
    }
    Some(start..end)
}

/// A run that has a field has its magic and its padding too.
fn place_before(name: &Ident, fields: &[&Field], mistakes: &mut Mistakes) -> Option<usize> {
    let place = fields.iter().position(|field| field.belongs_to(name));
    if place.is_none() {
        let known: Vec<_> = fields.iter().map(|field| field.name()).collect();
        mistakes.unknown("field", name, &known);
    }
    place
}

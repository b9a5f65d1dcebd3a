//! Where the runs of one order lie, and in which order their fields can be worked out.
//!
//! A place is the boundary before the field of that index in the order; the last is the layout's end.

use std::ops::Range;

use syn::Ident;

use super::model::{Field, Kind, Layout, Order, Purpose, Run};
use crate::syntax::{Mistakes, Repr, VersionSet};

/// The field of a run, in one order.
pub(super) struct Placed<'a> {
    pub(super) field: &'a Field,
    pub(super) purpose: &'a Purpose,
    pub(super) versions: VersionSet,
    pub(super) at: usize,
    pub(super) places: Range<usize>,
}

impl Placed<'_> {
    /// The part of a length's run that follows it, and that it therefore bounds.
    pub(super) fn frame(&self) -> Option<Range<usize>> {
        let frame = self.places.start.max(self.at + 1)..self.places.end;
        (matches!(self.purpose, Purpose::Length) && !frame.is_empty()).then_some(frame)
    }

    /// The first place at which both the field and its run are read.
    pub(super) fn complete(&self) -> usize {
        self.places.end.max(self.at + 1)
    }

    fn is_checksum(&self) -> bool {
        matches!(self.purpose, Purpose::Checksum(_))
    }
}

pub(super) struct Runs<'a> {
    /// In an order in which they can be filled in.
    pub(super) all: Vec<Placed<'a>>,
    /// The lengths that are counted before they are filled in, and so must have a fixed size.
    pub(super) fixed: Vec<&'a Field>,
    pub(super) end: usize,
}

impl<'a> Runs<'a> {
    pub(super) fn of(layout: &'a Layout, order: &Order, mistakes: &mut Mistakes) -> Self {
        let fields: Vec<_> = order.fields.iter().map(|index| &layout.fields[*index]).collect();
        let mut open = Vec::new();
        for (at, field) in fields.iter().enumerate() {
            let versions = field.present & order.versions;
            if let Kind::OfRun(run) = &field.kind
                && !versions.is_empty()
                && let Some(places) = places(run, field, &fields, mistakes)
            {
                open.push(Placed { field, purpose: &run.purpose, versions, at, places });
            }
        }
        let mut runs = Self { all: Vec::new(), fixed: Vec::new(), end: fields.len() };
        while let Some(first) = open.first() {
            let Some(next) = runs.next_to_fill(&open) else {
                let message = "this field and another each need the other first; take one out of the other's run";
                mistakes.add(&first.field.ident, message);
                break;
            };
            runs.all.push(open.remove(next));
        }
        runs
    }

    /// Sizes come before checksums, and whatever lies in a run before that run's own field.
    fn next_to_fill(&mut self, open: &[Placed<'a>]) -> Option<usize> {
        let has_sizes = !open.iter().all(Placed::is_checksum);
        let candidates =
            || open.iter().enumerate().filter(|(_, own)| own.is_checksum() != has_sizes);
        let inside = |own: &Placed| -> Vec<_> {
            let is_inside = |other: &&Placed| {
                own.places.contains(&other.at) && (has_sizes || other.at != own.at)
            };
            candidates().map(|(_, other)| other).filter(is_inside).collect()
        };
        let is_length = |other: &&Placed| matches!(other.purpose, Purpose::Length);
        let free = candidates().find(|(_, own)| {
            inside(own).iter().all(|other| other.at == own.at && is_length(other))
        });
        let (next, own) =
            free.or_else(|| candidates().find(|(_, own)| inside(own).iter().all(is_length)))?;
        self.fixed.extend(inside(own).iter().map(|other| other.field));
        Some(next)
    }

    /// The lengths that bound something, in the order in which their frames open.
    pub(super) fn frames(&self) -> Vec<(&Placed<'a>, Range<usize>)> {
        let mut frames: Vec<_> =
            self.all.iter().filter_map(|own| Some((own, own.frame()?))).collect();
        frames.sort_by_key(|(own, frame)| (frame.start, std::cmp::Reverse(frame.end), own.at));
        frames
    }

    /// Whether a place lies on a byte boundary among bits too.
    pub(super) fn is_aligned(&self, place: usize) -> bool {
        let needs = |own: &Placed| {
            let is_whole_bytes = match own.purpose {
                Purpose::Length => !own.field.reprs.values().all(Repr::is_built_in_integer),
                Purpose::Checksum(_) => own.places.contains(&own.at),
                Purpose::Padding(_) => true,
            };
            [own.places.start, own.places.end].contains(&place)
                || own.frame().is_some_and(|frame| frame.start == place)
                || (is_whole_bytes && [own.at, own.at + 1].contains(&place))
        };
        [0, self.end].contains(&place) || self.all.iter().any(needs)
    }

    pub(super) fn check(&self, mistakes: &mut Mistakes) {
        let frames = self.frames();
        for (index, (inner, own)) in frames.iter().enumerate() {
            let crosses =
                |(_, outer): &&(_, Range<usize>)| own.start < outer.end && outer.end < own.end;
            if let Some((outer, _)) = frames[..index].iter().find(crosses) {
                let message = format!(
                    "this run starts inside that of `{}` and ends after it; let one hold the other",
                    outer.field.name()
                );
                mistakes.add(&inner.field.ident, message);
            }
        }
        for own in self.all.iter().filter(|own| matches!(own.purpose, Purpose::Padding(_))) {
            if own.places.end > own.at {
                mistakes
                    .add(&own.field.ident, "padding follows its run; move it after those fields");
            }
        }
    }
}

fn places(
    run: &Run,
    field: &Field,
    fields: &[&Field],
    mistakes: &mut Mistakes,
) -> Option<Range<usize>> {
    let mut place = |name: &Ident| {
        let place = fields.iter().position(|field| field.ident == *name);
        if place.is_none() {
            mistakes.unknown(
                "field",
                name,
                &fields.iter().map(|field| field.name()).collect::<Vec<_>>(),
            );
        }
        place
    };
    let start = run.start.as_ref().map_or(Some(0), &mut place)?;
    let end = run
        .end
        .as_ref()
        .map_or(Some(fields.len()), |end| Some(place(end)? + usize::from(run.has_end)))?;
    if start >= end {
        mistakes.add(&field.ident, "its run is empty; name the earlier field first, and end with `..=` to take in the last");
    }
    (start < end).then_some(start..end)
}

//! The flaws of lengths, checksums and padding.

use super::{Flaw, Judge};
use crate::model::{BYTE, Form, Number, PlacedRun, Purpose};

impl Judge<'_> {
    pub(super) fn runs(&mut self, runs: &[PlacedRun], among_bits: bool) {
        let frames: Vec<_> = runs.iter().filter_map(PlacedRun::frame).collect();
        for first in &frames {
            let crosses = frames.iter().any(|second| {
                first.start < second.start && second.start < first.end && first.end < second.end
            });
            self.note(Flaw::CrossingFrames, crosses);
        }

        let (checksums, sizes): (Vec<_>, Vec<_>) =
            runs.iter().partition(|run| matches!(run.purpose, Purpose::Checksum { .. }));
        self.note(Flaw::VaryingChecksum, checksums.iter().any(|run| varies(run)));
        let holds = |run: &PlacedRun, other: &PlacedRun| run.places.contains(&other.at);
        // A checksum needs the other checksums in its run, and a size the other sizes that vary.
        let needs_sum =
            |run: &PlacedRun, other: &PlacedRun| holds(run, other) && run.at != other.at;
        self.note(Flaw::CircularRuns, has_circle(checksums, needs_sum));
        self.note(
            Flaw::CircularRuns,
            has_circle(sizes.clone(), |run, other| holds(run, other) && varies(other)),
        );

        for length in sizes.into_iter().filter(|run| among_bits && varies(run)) {
            let sizes = number_of(length.form).map(Number::sizes).unwrap_or_default();
            let is_whole_bytes = sizes.iter().all(|bits| bits.is_multiple_of(BYTE));
            let is_padded = runs.iter().any(|run| run.aligns(length.at + 1));
            self.note(Flaw::LengthMovesBits, !is_whole_bytes && !is_padded);
        }
    }
}

fn number_of(form: &Form) -> Option<&Number> {
    match form {
        Form::Aligned(inner) => inner.head(),
        _ => form.head(),
    }
}

/// Whether the size of the run's field depends on the run.
fn varies(run: &PlacedRun) -> bool {
    !number_of(run.form).is_some_and(Number::has_fixed_size)
}

/// Whether the runs have no order in which each comes after those that it `needs`.
fn has_circle(mut left: Vec<&PlacedRun>, needs: impl Fn(&PlacedRun, &PlacedRun) -> bool) -> bool {
    while let Some(ready) = left.iter().position(|run| !left.iter().any(|other| needs(run, other)))
    {
        left.remove(ready);
    }
    !left.is_empty()
}

//! The flaws of lengths, checksums and padding.

use super::{Flaw, Judge};
use crate::model::{BYTE, FieldId, Form, Layout, Number, PlacedRun, Purpose, Role};

impl Judge<'_> {
    fn frames(&mut self, layout: &Layout, runs: &[PlacedRun]) {
        let order = layout.order(self.version);
        let versions_of = |run: &PlacedRun| layout.fields[order[run.at]].forms.versions();
        let framed = || runs.iter().filter_map(|run| Some((run, run.frame()?)));
        for (first_run, first) in framed() {
            for (second_run, second) in framed() {
                if !(first.start < second.start
                    && second.start < first.end
                    && first.end < second.end)
                {
                    continue;
                }
                // A length may stand in the frame of a run that its own holds, if that is always there.
                let holds = second_run.places.start <= first_run.places.start;
                self.note(Flaw::CrossingFrames, !holds);
                let is_always_there = versions_of(second_run)
                    .iter()
                    .all(|version| versions_of(first_run).contains(version));
                self.is_in_doubt |= holds && !is_always_there;
            }
        }
    }

    pub(super) fn runs(&mut self, layout: &Layout, runs: &[PlacedRun], among_bits: bool) {
        self.frames(layout, runs);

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

    /// The field at `place` has a relative offset, and so has to know where it lies when it is written.
    pub(super) fn relative_offset(&mut self, runs: &[PlacedRun], place: usize) {
        let moves_it = |run: &PlacedRun| {
            matches!(run.purpose, Purpose::Length | Purpose::LengthOfRest)
                && run.at < place
                && varies(run)
        };
        self.note(Flaw::MovedOffset, runs.iter().any(moves_it));
    }

    /// Leaves the definition in doubt if one of these fields speaks of a run, and is no plain integer.
    pub(super) fn doubt_moving_runs(&mut self, layout: &Layout, fields: &[FieldId]) {
        for id in fields {
            let field = &layout.fields[*id];
            let is_plain =
                field.forms.iter().all(|(_, form)| matches!(form, Form::Number(Number::Fixed(_))));
            self.is_in_doubt |= matches!(field.role, Role::OfRun(..)) && !is_plain;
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

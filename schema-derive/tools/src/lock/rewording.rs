//! Tells other words from another form.
//!
//! A description quotes the author's code: a condition, a count, an argument, the function of a checksum or a transform,
//! or what a hand-written form says of itself. Such code can be rewritten and mean the same. Words
//! cannot tell that, so where only these differ, the witnesses decide.
//!
//! They cannot decide on an assertion or on a variant's condition. Every witness passes those, and
//! would pass a laxer one too.

use actionwire_schema::model::{Derivation, Extent, Row, Shape};

use super::contents::{ASSERTS, Contents, GIVEN, LockedField, given_to, on_one_line};
use super::selection::are_complete;
use super::spelling::{differ_only_in_numbers, essence};
use super::witness::Examiners;

/// It stands for the author's code in an outline. No description has it.
const GAP: char = '\0';

/// A field's description with gaps for the author's code.
///
/// A lock file does not have it, so it plays no part in whether two fields are equal.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Outline(String);

impl PartialEq for Outline {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Outline {
    /// `wire` is the description of `row`.
    pub(super) fn of(row: &Row, wire: &str) -> Self {
        if row.is_variant {
            return Self::default();
        }
        let mut outline = wire.to_owned();
        let mut leave_out = |before: &str, code: &str, after: &str| {
            let quoted = format!("{before}{}{after}", on_one_line(code));
            outline = outline.replacen(&quoted, &format!("{before}{GAP}{after}"), 1);
        };
        if let Some(
            Derivation::ChecksumOf { function: code, .. }
            | Derivation::DisplacedChecksumOf { function: code, .. }
            | Derivation::PlainChecksumOf { function: code, .. }
            | Derivation::Calculated(code),
        ) = &row.derivation
        {
            leave_out("`", code, "`");
        }
        for code in given_to(row) {
            leave_out(GIVEN, &code, "`");
        }
        for shape in std::iter::successors(Some(&row.shape), |shape| shape.inner()) {
            match shape {
                Shape::Conditional { condition, .. } => leave_out(" if ", condition, ""),
                Shape::List { extent, .. } | Shape::Bytes { extent } => match extent {
                    Extent::Computed(count) => leave_out("[", count, "]"),
                    Extent::Filling { size, .. } | Extent::Aligning(size) => {
                        leave_out(" ", size, "]");
                    }
                    _ => {}
                },
                Shape::Transformed { decode, .. } => leave_out(" by ", decode, ""),
                Shape::Opaque { description } => leave_out("", description, ""),
                _ => {}
            }
        }
        Self(outline)
    }

    /// Whether `wire` is this outline with anything in its gaps.
    fn fits(&self, wire: &str) -> bool {
        let Some((first, later)) = self.0.split_once(GAP) else { return false };
        let (middle, last) = later.rsplit_once(GAP).unwrap_or(("", later));
        let Some(mut rest) = wire.strip_prefix(first).and_then(|rest| rest.strip_suffix(last))
        else {
            return false;
        };
        for part in middle.split(GAP) {
            let Some((_, after)) = rest.split_once(part) else { return false };
            rest = after;
        }
        true
    }
}

/// Whether a field may only have been reworded.
///
/// A condition that has gained or lost a clause is taken to have changed. The clause could call a
/// function that holds for a few values, and no witness need have one of them. So is code that has
/// another number and is otherwise the same.
fn may_be_reworded(was: &LockedField, is: &LockedField) -> bool {
    let joints = |wire: &str| ["|", "&&"].map(|joint| wire.matches(joint).count());
    // What a hand-written form says of itself is prose, whose numbers need not matter.
    let is_prose = is.outline.0.starts_with(GAP);
    was.path == is.path
        && was.wire != is.wire
        && is.outline.fits(&was.wire)
        && joints(&was.wire) == joints(&is.wire)
        && assertions(was) == assertions(is)
        && (is_prose || !differ_only_in_numbers(&was.wire, &is.wire))
}

fn assertions(field: &LockedField) -> Option<Vec<&str>> {
    field.wire.split_once(ASSERTS).map(|(_, assertions)| essence(assertions))
}

/// Gives each field of `now` that has only been reworded the words of the lock again.
///
/// That is so if the lock's witnesses would show any other change. Whether they hold is checked later.
pub(super) fn undo(locked: &Contents, now: &mut Contents, examiners: &Examiners) {
    for (name, history) in &mut now.items {
        for (label, item) in now.versions.iter().zip(history) {
            let (Some(item), Some(old), Some(examiner)) =
                (item, locked.item(name, label), examiners.get(name, label))
            else {
                continue;
            };
            for (was, is) in old.fields.iter().zip(&mut item.fields) {
                if may_be_reworded(was, is) && are_complete(examiner, &old.witnesses) {
                    is.wire.clone_from(&was.wire);
                }
            }
        }
    }
}

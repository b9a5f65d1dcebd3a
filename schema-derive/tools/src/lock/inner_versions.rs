//! A value whose version is in the data has an axis of its own, which may grow as the outer one does.
//!
//! Its field is described as `u8 version up to 2`, and each of its forms has fields with a path such as
//! `fetch(from 1).limit`.

use super::contents::{Contents, LockedField};

const NEWEST: &str = " version up to ";
const FROM: &str = "(from ";

/// Takes out of `now` what it has of inner versions that the lock does not know yet.
pub(super) fn leave_out_newer(locked: &Contents, now: &mut Contents) {
    for (name, history) in &mut now.items {
        for (label, item) in now.versions.iter().zip(history) {
            if let (Some(item), Some(old)) = (item, locked.item(name, label)) {
                for was in &old.fields {
                    go_back_to(was, &mut item.fields);
                }
            }
        }
    }
}

/// If `was` has a version in the data, ends its axis in `fields` where it ended then.
fn go_back_to(was: &LockedField, fields: &mut Vec<LockedField>) {
    let Some(locked) = number_after(&was.wire, NEWEST) else { return };
    let Some(is) = fields.iter_mut().find(|field| field.path == was.path) else { return };
    let Some(newest) = number_after(&is.wire, NEWEST) else { return };
    if newest <= locked {
        return;
    }
    is.wire = is.wire.replacen(&format!("{NEWEST}{newest}"), &format!("{NEWEST}{locked}"), 1);
    let is_newer = |field: &LockedField| {
        // The value may be the item of a list.
        let rest = field.path.strip_prefix(&was.path).map(|rest| rest.trim_start_matches("[]"));
        rest.is_some_and(|rest| rest.starts_with(FROM) && number_after(rest, FROM) > Some(locked))
    };
    fields.retain(|field| !is_newer(field));
}

/// Whether two paths lie in the same inner versions.
pub(super) fn are_the_same(path: &str, other: &str) -> bool {
    let versions =
        |path: &str| -> Vec<_> { path.split(FROM).skip(1).map(leading_number).collect() };
    versions(path) == versions(other)
}

fn number_after(text: &str, mark: &str) -> Option<u32> {
    leading_number(text.split_once(mark)?.1)
}

fn leading_number(text: &str) -> Option<u32> {
    text.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

//! Checks against a lock of format 1 or 2, which has no words for binrw's directives.
//!
//! Such a lock describes a field that has a directive by its Rust type, its condition and a byte
//! order, as in `Option<u16> if kind == 1, little-endian`. It has nothing of what lies inside that
//! field, of its magic, of a `calc`, an argument or an assertion. So today's description is held against what
//! the lock does say, and where that fits, it takes the lock's words.

use super::contents::{ASSERTS, Contents, GIVEN, LockedField, MAGIC, MAPPED};
use super::spelling::essence;
use super::witness::{Examiners, values_in_words};

const ORDERS: [&str; 3] = [", little-endian", ", big-endian", ", in either byte order"];

/// Takes out of `now` what `locked` could not have said.
pub(super) fn reconcile(locked: &mut Contents, now: &mut Contents, examiners: &Examiners) {
    for (name, history) in &mut locked.items {
        for (label, old) in locked.versions.iter().zip(history) {
            let index = now.index_of(label);
            let item = now.items.get_mut(name).zip(index).and_then(|(item, at)| item[at].as_mut());
            let (Some(old), Some(item)) = (old, item) else { continue };
            let described = item.fields.clone();
            go_back(&old.fields, &mut item.fields);

            // binrw's reader told of other values than ours does, so only the bytes are evidence.
            if item.fields != described
                && let Some(examiner) = examiners.get(name, label)
            {
                for witness in &mut old.witnesses {
                    witness.values = values_in_words(&examiner.trace(&witness.bytes).values);
                }
            }
        }
    }
}

fn go_back(old: &[LockedField], fields: &mut Vec<LockedField>) {
    for field in fields.iter_mut() {
        for ending in [GIVEN, ASSERTS] {
            if let Some(start) = field.wire.find(ending) {
                field.wire.truncate(start);
            }
        }
        // The description of a checksum goes on after its function.
        if let Some(start) = field.wire.find(" = `")
            && field.wire.ends_with('`')
        {
            field.wire.truncate(start);
        }
    }
    for was in old {
        if let Some(said) = Said::of(was) {
            let magic = format!("{}_magic", was.path);
            if old.iter().all(|other| other.path != magic) {
                fields.retain(|field| field.path != magic);
            }
            if said.is_rust_type() || is_mapped(was, fields) {
                said.take_over(was, fields, old);
            }
        } else if let Some(is) = fields.iter_mut().find(|field| field.path == was.path)
            && was.path.rsplit('.').next() == Some("magic")
            && bytes_of_magic(was).is_some_and(|bytes| Some(bytes) == bytes_of_magic(is))
        {
            is.clone_from(was);
        }
    }
}

fn is_mapped(was: &LockedField, fields: &[LockedField]) -> bool {
    fields.iter().any(|field| field.path == was.path && field.wire.contains(MAPPED))
}

fn bytes_of_magic(field: &LockedField) -> Option<&str> {
    Some(field.wire.split_once(MAGIC)?.1)
}

/// The parts of a description that may be that of a field with a directive.
struct Said<'a> {
    ty: &'a str,
    condition: Option<&'a str>,
    order: &'static str,
}

impl<'a> Said<'a> {
    fn of(field: &'a LockedField) -> Option<Self> {
        let (form, order) =
            ORDERS.into_iter().find_map(|order| Some((field.wire.strip_suffix(order)?, order)))?;
        let (ty, condition) = match form.split_once(" if ") {
            Some((ty, condition)) => (ty, Some(condition)),
            None => (form, None),
        };
        if ty.contains(' ') { None } else { Some(Self { ty, condition, order }) }
    }

    /// Whether the model would not have said so. There, a single byte has no order.
    fn is_rust_type(&self) -> bool {
        self.ty.starts_with(|first: char| first.is_uppercase() || "([".contains(first))
            || self.ty.contains("::")
            || matches!(self.ty, "u8" | "i8" | "bool")
    }

    /// The type of the number that the field is, holds or lists, if it is such a field.
    fn number(&self) -> Option<&str> {
        let held = self.ty.trim_start_matches("Option<").trim_start_matches("Vec<");
        let held = held.trim_end_matches('>');
        held.strip_prefix(['u', 'i', 'f'])?.parse::<u32>().ok().map(|_| held)
    }

    /// Whether today's description of the field itself is at odds with it.
    fn is_contradicted_by(&self, is: &LockedField) -> bool {
        let wire = is.wire.trim_end_matches(MAPPED);
        let (form, order) = ORDERS
            .into_iter()
            .find_map(|order| Some((wire.strip_suffix(order)?, order)))
            .unwrap_or((wire, self.order));
        let condition = form.split_once(" if ").map(|(_, condition)| essence(condition));
        let has_other_number = self
            .number()
            .is_some_and(|number| !is.wire.contains(MAPPED) && !essence(form).contains(&number));
        order != self.order || condition != self.condition.map(essence) || has_other_number
    }

    /// Puts `was` in the place of all that describes its field now, unless the two are at odds.
    fn take_over(&self, was: &LockedField, fields: &mut Vec<LockedField>, old: &[LockedField]) {
        let is_part = |field: &LockedField| {
            let rest = field.path.strip_prefix(&was.path);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[', '(']))
        };
        let Some(first) = fields.iter().position(is_part) else { return };
        let has_own_row = fields[first].path == was.path;
        let is_at_odds = if has_own_row {
            self.is_contradicted_by(&fields[first])
        } else {
            self.condition.is_some() || self.number().is_some()
        };
        if is_at_odds {
            return;
        }
        fields.retain(|field| !is_part(field));
        fields.insert(first, was.clone());

        // The count of such a list was a number like any other.
        for count in fields {
            if let Some((form, _)) = count.wire.split_once(" = count of ")
                && old.iter().any(|other| other.path == count.path && other.wire == form)
            {
                count.wire.truncate(form.len());
            }
        }
    }
}

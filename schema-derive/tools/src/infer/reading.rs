//! The ways in which an id may have to be read, in place of the table's.

use actionwire_schema::ActionId;

use super::table::Table;

/// The most bytes that an action whose size varies is taken to have lost.
pub(super) const MOST_REMOVED: isize = 16;
/// The most that it is taken to have gained.
pub(super) const MOST_ADDED: isize = 32;

/// How to find the end of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reading {
    /// As the table says.
    Unchanged,
    /// It has so many bytes, with the id.
    Sized(usize),
    /// It has the layout, whose size varies, that this id has in the table.
    Like(ActionId),
    /// It has its usual layout, whose size varies, with bytes added or removed at one place.
    Resized { place: Place, by: isize },
}

/// Where in an action bytes were added or removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    End,
    /// At this offset, which counts the id.
    At(usize),
}

impl Reading {
    /// The length of the action with `id` that `bytes` start with; `None` if it cannot be read so.
    pub(super) fn length(self, table: &Table, id: ActionId, bytes: &[u8]) -> Option<usize> {
        let length = match self {
            Self::Unchanged if table.actions.contains_key(&id) => table.length(bytes).ok()?,
            Self::Unchanged => return None,
            Self::Sized(size) => size,
            Self::Like(other) => table.length_as(bytes, other).ok()?,
            Self::Resized { place, by } => {
                former_length(table, bytes, place, by)?.checked_add_signed(by)?
            }
        };
        (1..=bytes.len()).contains(&length).then_some(length)
    }
}

/// Undoes a change of size, with zeros for the bytes that were removed, and lets the table measure
/// the result.
fn former_length(table: &Table, bytes: &[u8], place: Place, by: isize) -> Option<usize> {
    const ZEROS: [u8; MOST_REMOVED.unsigned_abs()] = [0; _];
    let added = by.max(0).unsigned_abs();
    let removed = ZEROS.get(..by.min(0).unsigned_abs())?;
    let length = match place {
        // Any bytes after the action can stand for its lost end, but the block may end with it.
        Place::End => table.length_of_joined(&[], bytes, removed),
        Place::At(offset) => {
            let start = [bytes.get(..offset)?, removed].concat();
            table.length_of_joined(&start, bytes.get(offset + added..)?, &[])
        }
    };
    length.ok()
}

//! Single fields that are absent, kept or constant.

use core::fmt::Debug;

use crate::io::Stream;
use crate::model::Role;
use crate::{Error, ErrorKind, Position, Result, Source, notes};

/// Reads a value that an explanation shows whole, and not by its parts.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_whole<S: Source, T>(source: &mut S, read: impl FnOnce(&mut S) -> T) -> T {
    if S::Stream::MAY_BE_WATCHED && source.is_watched() {
        notes::taken_by(&source.context(), || read(source)).0
    } else {
        read(source)
    }
}

/// Refuses to write a value to a version that lacks its field.
#[inline]
pub fn absent(is_default: bool, name: &'static str, role: Role) -> Result<()> {
    #[cold]
    fn refusal(name: &'static str, role: Role) -> Error {
        let error = match role {
            Role::Kept => Error::new(
                ErrorKind::KeptBytes,
                "this version has no place for these kept bytes; drop them first",
            ),
            _ => {
                Error::unrepresentable("this version lacks the field, and it is not at its default")
            }
        };
        error.in_field(name)
    }
    if is_default { Ok(()) } else { Err(refusal(name, role)) }
}

/// Refuses to write a value to a field whose `when` does not hold.
#[inline]
pub fn unmet(is_default: bool, name: &'static str, role: Role, condition: &str) -> Result<()> {
    #[cold]
    fn refusal(name: &'static str, role: Role, condition: &str) -> Error {
        let why = format!("`{condition}` does not hold");
        let error = match role {
            Role::Kept => {
                let message =
                    format!("{why}, so there is no place for these kept bytes; drop them first");
                Error::new(ErrorKind::KeptBytes, message)
            }
            _ => Error::unrepresentable(format!("{why}, so the field must be at its default")),
        };
        error.in_field(name)
    }

    if is_default { Ok(()) } else { Err(refusal(name, role, condition)) }
}

/// The refusal of a field that would follow one which reads to the end of the input.
#[cold]
pub fn taken_in(name: &'static str, earlier: &str) -> Error {
    let message =
        format!("`{earlier}` reads to the end of the input, and would take this field in");
    Error::unrepresentable(message).in_field(name)
}

/// Changes the error of a kept field. If its value does not fit but its default would, the caller
/// can drop the value, and is told so.
#[inline]
pub fn of_kept_field<T>(written: Result<()>, value: &T, is_default: fn(&T) -> bool) -> Result<()> {
    #[cold]
    fn droppable(error: Error, is_default: bool) -> Error {
        if error.kind() != ErrorKind::Unrepresentable || is_default {
            return error;
        }
        let message = "this version has no room for these kept bytes; drop them first";
        error.reworded(ErrorKind::KeptBytes, message)
    }
    written.map_err(|error| droppable(error, is_default(value)))
}

/// Holds a field against the value that it always has.
#[inline]
pub fn check_constant<T: PartialEq + Debug>(
    found: &T,
    expected: &T,
    name: &'static str,
    start: Position,
) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    let message = format!("it is {found:x?}, and must be {expected:x?} (in hex)");
    Err(Error::invalid(message).within(name, start))
}

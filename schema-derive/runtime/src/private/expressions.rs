//! What surrounds the expressions of a definition: their arithmetic, their errors, and the checks of
//! what they calculate.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt::{Debug, Display};

use binrw::io::Cursor;
use binrw::{BinResult, Endian};

use super::looks_same;
use crate::{Error, Position, Result};

/// Integer arithmetic on values from the input, which fails where Rust's would panic or wrap.
pub fn checked<T: Copy>(
    operation: fn(T, T) -> Option<T>,
    left: impl Borrow<T>,
    right: impl Borrow<T>,
) -> Result<T> {
    operation(*left.borrow(), *right.borrow()).ok_or_else(overflow)
}

#[cold]
pub(super) fn overflow() -> Error {
    Error::invalid("a calculation overflows, or divides by zero")
}

/// Runs an expression that may fail, and that belongs to the field `name`.
pub fn evaluated<T>(name: &str, expression: impl FnOnce() -> BinResult<T>) -> Result<T> {
    expression().map_err(|error| of_part(error.into(), name))
}

/// The same in a writer, where a failure is the fault of the value.
pub fn evaluated_to_write<T>(name: &str, expression: impl FnOnce() -> BinResult<T>) -> Result<T> {
    evaluated(name, expression).map_err(Error::into_refusal)
}

/// An expression of the whole layout has no field's name.
#[cold]
fn of_part(error: Error, name: &str) -> Error {
    if name.is_empty() { error } else { error.in_field(name) }
}

/// The result of a `try_calc` or a `try_map`, whose error may be of any type.
pub fn tried<T>(result: Result<T, impl Display>) -> Result<T> {
    result.map_err(|error| Error::invalid(error.to_string()))
}

/// The error of an `assert` that does not hold for what was read.
#[cold]
pub fn failed_assertion(message: String, name: &str, start: Position) -> Error {
    of_part(Error::invalid(message), name).at(start)
}

/// The same for what is to be written.
#[cold]
pub fn refused_by_assertion(message: String, name: &str) -> Error {
    of_part(Error::unrepresentable(message), name)
}

/// Whether two values are equal. One that holds a NaN is not equal to itself, but prints the same.
pub fn is_same<T: PartialEq + Debug>(left: &T, right: &T) -> bool {
    left == right || looks_same(left, right)
}

/// The error of a field that is not kept, and whose `calc` gives another value than the input has.
#[cold]
pub fn miscalculated(found: &dyn Debug, calculated: &dyn Debug, name: &str, at: Position) -> Error {
    let message = format!("it is {found:?}, and would be written back as {calculated:?}");
    Error::invalid(message).in_field(name).at(at)
}

/// Holds a checksum against what the bytes of a field that lies elsewhere give.
pub fn check_sum<T: PartialEq + Debug>(
    stored: &T,
    actual: &T,
    name: &str,
    at: Position,
) -> Result<()> {
    if stored == actual {
        return Ok(());
    }
    let message = format!("the checksum is {stored:x?}, and the bytes give {actual:x?} (in hex)");
    Err(Error::new(crate::ErrorKind::Checksum, message).in_field(name).at(at))
}

/// The refusal of a value that would be read back as another.
#[cold]
pub fn would_change(value: &dyn Debug, read_back: &dyn Debug) -> Error {
    Error::unrepresentable(format!("{value:?} would be read back as {read_back:?}"))
}

/// The value that `from_raw` makes of a number, unless `to_raw` would not give that number back.
pub fn converted<Raw: Copy + PartialEq + Debug, T>(
    raw: Raw,
    from_raw: impl FnOnce(Raw) -> Result<T>,
    to_raw: impl FnOnce(&T) -> Result<Raw>,
) -> Result<T> {
    #[cold]
    fn lost(raw: &dyn Debug, back: &dyn Debug) -> Error {
        Error::invalid(format!("it is {raw:?}, and would be written back as {back:?}"))
    }

    let value = from_raw(raw)?;
    let back = to_raw(&value)?;
    if back == raw { Ok(value) } else { Err(lost(&raw, &back)) }
}

/// The number that `to_raw` makes of a value, unless `from_raw` would not give that value back.
pub fn unconverted<Raw: Copy, T: PartialEq + Debug>(
    value: &T,
    from_raw: impl FnOnce(Raw) -> Result<T>,
    to_raw: impl FnOnce(&T) -> Result<Raw>,
) -> Result<Raw> {
    let raw = to_raw(value).map_err(Error::into_refusal)?;
    let back = from_raw(raw).map_err(Error::into_refusal)?;
    if is_same(value, &back) { Ok(raw) } else { Err(would_change(value, &back)) }
}

/// The number that a `map` for writing has given, by value or by reference.
pub fn raw_number<Raw: Copy>(mapped: impl Borrow<Raw>) -> Raw {
    *mapped.borrow()
}

/// Calls an author's function. Passed here, a closure needs no type on its argument.
pub fn apply<From, To>(argument: From, function: impl FnOnce(From) -> To) -> To {
    function(argument)
}

/// The byte order that an `is_big` picks.
pub fn byte_order(is_big: bool) -> Endian {
    if is_big { Endian::Big } else { Endian::Little }
}

/// What an expression gets for its `stream` where there is none: one that only knows its position.
pub fn stream_at(position: Position) -> Cursor<Vec<u8>> {
    let mut stream = Cursor::new(Vec::new());
    stream.set_position(position.byte() as u64);
    stream
}

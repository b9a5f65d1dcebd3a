//! The ids of tables and choices.

use std::io::Seek;

use crate::repr::IntegerForm;
use crate::{ActionId, Error, ErrorKind, Offset, Result, Sink, Source};

/// The macros have checked that the form has no number beyond 32 bits.
#[cfg_attr(not(debug_assertions), inline(always))]
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "in range")]
pub fn read_id<Form: IntegerForm>(source: &mut impl Source) -> Result<u32> {
    source.field("id", |source| Ok(Form::read_number(source)? as u32))
}

/// Writes the id that `variant` has in some version, if it has one.
#[inline]
pub fn write_id<Form: IntegerForm>(
    sink: &mut impl Sink,
    id: Option<u32>,
    variant: &str,
) -> Result<()> {
    match id {
        Some(id) => Form::write_number(id.into(), sink),
        None => Err(no_id(variant)),
    }
}

pub const fn is_id_form<Form: IntegerForm>() -> bool {
    0 <= Form::MIN && Form::MAX <= u32::MAX as i128
}

pub const fn holds_id<Form: IntegerForm>(id: u32) -> bool {
    Form::MIN <= id as i128 && id as i128 <= Form::MAX
}

/// Moves past the next byte if it is `sub_id`.
#[inline]
pub fn take_sub_id(source: &mut impl Source, sub_id: u8) -> Result<bool> {
    if source.remaining_bits()? < 8 {
        return Ok(false);
    }
    let is_next = source.unsigned(8)? == u64::from(sub_id);
    source.aligned()?.seek_relative(-1)?;
    Ok(is_next && source.field("sub_id", |source| source.unsigned(8)).is_ok())
}

#[cold]
pub fn unknown_id(id: u32, start: Offset) -> Error {
    Error::new(ErrorKind::UnknownId, format!("unknown id {} ({id})", ActionId(id))).at(start)
}

#[cold]
pub fn unknown_action(id: u32, start: Offset) -> Error {
    unknown_id(id, start).with_id(ActionId(id))
}

#[cold]
pub fn in_action(error: Error, name: &'static str, id: u32) -> Error {
    error.in_action(name).with_id(ActionId(id))
}

#[inline]
pub fn of_action(written: Result<()>, name: &'static str) -> Result<()> {
    written.map_err(|error| error.in_action(name))
}

#[cold]
pub fn no_id(variant: &str) -> Error {
    Error::unrepresentable(format!("{variant} does not exist in this version"))
}

//! The ids of tables and choices.

use std::io::Seek;

use crate::repr::{Blob, IntegerForm, Repr, ToEnd};
use crate::{
    ActionId, Error, ErrorKind, Position, Result, Sink, Source, Unrecognized, Unversioned, Version,
    Wire,
};

/// An id that was read, and where it starts.
#[derive(Clone, Copy, Debug)]
pub struct Picked(pub u32, pub Position);

/// A choice or table, whose id can lie apart from the rest.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no id",
    note = "`id_of` names a field that is a `#[choice]` or an `#[actions]` table"
)]
pub trait Arms<V: Version>: Wire<V> {
    /// The variant's name, and its id in the version.
    fn arm(&self, version: V) -> (&'static str, Option<u32>);

    fn read_arm(picked: Picked, source: &mut impl Source, version: V) -> Result<Self>;

    fn write_arm(&self, sink: &mut impl Sink, version: V) -> Result<()>;
}

#[inline]
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "in range")]
pub fn read_id_apart<Form: IntegerForm>(
    source: &mut impl Source,
    name: &'static str,
) -> Result<Picked> {
    let start = source.offset();
    Ok(Picked(source.field(name, Form::read_number)? as u32, start))
}

#[inline]
pub fn write_id_apart<Form: IntegerForm>(
    (variant, id): (&'static str, Option<u32>),
    sink: &mut impl Sink,
    name: &'static str,
) -> Result<()> {
    sink.field(name, |sink| match id {
        Some(id) if !holds_id::<Form>(id) => Err(no_room(id)),
        id => write_id::<Form>(sink, id, variant),
    })
}

/// The macros have checked that every version with the choice has its id.
#[inline]
pub fn read_picked<T: Arms<V>, V: Version>(
    source: &mut impl Source,
    name: &'static str,
    picked: Option<Picked>,
    version: V,
) -> Result<T> {
    let picked = picked.unwrap_or(Picked(0, Position::default()));
    source.field(name, |source| T::read_arm(picked, source, version))
}

pub fn read_other(id: u32, source: &mut impl Source) -> Result<Unrecognized> {
    let bytes = Blob::<ToEnd>::__read_field(source, "bytes", Unversioned)?;
    Ok(Unrecognized { id: ActionId(id), bytes })
}

/// Refuses an unknown id that would be read as a known one, or that the form lacks.
pub fn check_other<Form: IntegerForm>(ActionId(id): ActionId, known: &[Option<u32>]) -> Result<()> {
    let error = if known.contains(&Some(id)) {
        Error::unrepresentable(format!("{} is not unknown; use its own variant", ActionId(id)))
    } else if holds_id::<Form>(id) {
        return Ok(());
    } else {
        no_room(id)
    };
    Err(error.in_field("id"))
}

#[cold]
fn no_room(id: u32) -> Error {
    Error::unrepresentable(format!("the id {} does not fit its form", ActionId(id)))
}

/// The macros have checked that the form has no number beyond 32 bits.
#[cfg_attr(not(debug_assertions), inline(always))]
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "in range")]
pub fn read_id<Form: IntegerForm>(source: &mut impl Source) -> Result<u32> {
    source.field(
        "id",
        #[cfg_attr(not(debug_assertions), inline(always))]
        |source| Ok(Form::read_number(source)? as u32),
    )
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
pub fn unknown_id(id: u32, start: Position) -> Error {
    Error::new(ErrorKind::UnknownId, format!("unknown id {} ({id})", ActionId(id))).at(start)
}

#[cold]
pub fn unknown_action(id: u32, start: Position) -> Error {
    unknown_id(id, start).with_id(ActionId(id))
}

#[cold]
pub fn in_action(error: Error, name: &'static str, id: u32) -> Error {
    error.in_action(name).with_id(ActionId(id))
}

#[inline]
pub fn of_action<T>(outcome: Result<T>, name: &'static str) -> Result<T> {
    outcome.map_err(|error| error.in_action(name))
}

#[cold]
pub fn no_id(variant: &str) -> Error {
    Error::unrepresentable(format!("{variant} does not exist in this version"))
}

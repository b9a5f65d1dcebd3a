//! The ids of tables and choices.

use binrw::io::{Seek, SeekFrom};

use super::{Variants, may_be_watched, read_noted};
use crate::context::Context;
use crate::io::{ByteSink, ByteSource, Input, Store, note_number};
use crate::model::Packing;
use crate::repr::{Blob, IntegerForm, Repr, ToEnd};
use crate::{
    ActionId, Actions, Error, ErrorKind, Position, Result, Sink, Source, Unrecognized, Unversioned,
    Version, Wire,
};

/// An id that was read, and where it starts.
#[derive(Clone, Copy, Debug)]
pub struct Picked {
    pub id: u32,
    pub start: Position,
}

/// A variant's name, and its id in some version if it exists there.
#[derive(Clone, Copy)]
pub struct ArmId {
    pub name: &'static str,
    pub id: Option<u32>,
}

/// A choice or table, whose id can lie apart from the rest.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no id",
    note = "`id_of` names a field that is a `#[choice]` or an `#[actions]` table"
)]
pub trait Arms<V: Version>: Wire<V> + 'static {
    /// The variants that a version has.
    fn variants(version: V) -> Variants;

    /// Which variant this is.
    fn arm(&self, version: V) -> ArmId;

    /// Reads what follows an id.
    fn read_arm(picked: Picked, source: &mut impl Source, version: V) -> Result<Self>;

    /// Writes what follows the id.
    fn write_arm(&self, sink: &mut impl Sink, version: V) -> Result<()>;
}

/// Reads an `id_of` field.
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "in range")]
pub fn read_id_apart<Form: IntegerForm>(
    source: &mut impl Source,
    name: &'static str,
) -> Result<Picked> {
    let start = source.offset();
    let id = source.field(name, Form::read_number)?;
    note_number(source, id);
    Ok(Picked { id: id as u32, start })
}

/// Writes an `id_of` field. The choice's ids were checked against its own form, and not this one.
pub fn write_id_apart<Form: IntegerForm>(
    arm: ArmId,
    sink: &mut impl Sink,
    name: &'static str,
) -> Result<()> {
    sink.field(name, |sink| match arm.id {
        Some(id) if !holds_id::<Form>(id) => Err(no_room(id)),
        _ => write_id::<Form>(sink, arm),
    })
}

/// Reads the choice that an `id_of` field has picked. The macros have checked that every version
/// with the choice has that field, so `picked` is never `None`.
pub fn read_picked<T: Arms<V>, V: Version>(
    source: &mut impl Source,
    name: &'static str,
    picked: Option<Picked>,
    version: V,
) -> Result<T> {
    let picked = picked.unwrap_or(Picked { id: 0, start: Position::default() });
    source.field(name, |source| {
        if may_be_watched(source) {
            return read_noted(source, version, |source| T::read_arm(picked, source, version));
        }
        T::read_arm(picked, source, version)
    })
}

/// The body of `Actions::__measure_fields`.
pub fn measure_fields<T: Arms<V>, V: Version>(
    ActionId(id): ActionId,
    bytes: &[u8],
    packing: Packing,
    version: V,
) -> Result<usize> {
    let mut input = Input::new(bytes);
    let picked = Picked { id, start: Position::default() };
    T::read_arm(
        picked,
        &mut ByteSource::new(&mut input, packing.endian(), &Context::current()),
        version,
    )?;
    Ok(bytes.len() - input.rest().len())
}

/// Reads the `#[id(_)]` variant, which takes all that is left of its frame.
pub fn read_other(id: u32, source: &mut impl Source) -> Result<Unrecognized> {
    let bytes = Blob::<ToEnd>::__read_field(source, "bytes", Unversioned)?;
    Ok(Unrecognized { id: ActionId(id), bytes })
}

/// Refuses an unknown id that would be read as a known one, or that the form lacks. An `id_of` has
/// a form of its own, so this one matters only if the choice `writes_id`.
pub fn check_other<Form: IntegerForm>(
    id: ActionId,
    known: &[Option<u32>],
    writes_id: bool,
) -> Result<()> {
    if known.contains(&Some(id.0)) {
        let message = format!("{id} is not unknown; use its own variant");
        return Err(Error::unrepresentable(message).in_field("id"));
    }
    if writes_id && !holds_id::<Form>(id.0) {
        return Err(no_room(id.0).in_field("id"));
    }
    Ok(())
}

#[cold]
fn no_room(id: u32) -> Error {
    Error::unrepresentable(format!("the id {} does not fit its form", ActionId(id)))
}

/// Reads an id or a tag. The macros have checked that the form has no number beyond 32 bits.
#[cfg_attr(not(debug_assertions), inline(always))]
#[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "in range")]
pub fn read_id<Form: IntegerForm>(source: &mut impl Source) -> Result<u32> {
    let id = source.field(
        "id",
        #[cfg_attr(not(debug_assertions), inline(always))]
        |source| Ok(Form::read_number(source)? as u32),
    )?;
    note_number(source, id.into());
    Ok(id)
}

/// Writes a variant's id, or refuses a variant that the version lacks.
#[inline]
pub fn write_id<Form: IntegerForm>(sink: &mut impl Sink, arm: ArmId) -> Result<()> {
    match arm.id {
        Some(id) => Form::write_number(id.into(), sink),
        None => Err(no_id(arm.name)),
    }
}

/// Whether every number of the form fits a `u32`.
pub const fn is_id_form<Form: IntegerForm>() -> bool {
    0 <= Form::MIN && Form::MAX <= u32::MAX as i128
}

/// Whether the form can store this id.
pub const fn holds_id<Form: IntegerForm>(id: u32) -> bool {
    Form::MIN <= id as i128 && id as i128 <= Form::MAX
}

/// Moves past the next byte if it is `sub_id`.
pub fn take_sub_id(source: &mut impl Source, sub_id: u8) -> Result<bool> {
    if source.remaining_bits()? < u8::BITS.into() {
        return Ok(false);
    }
    let next = source.unsigned(u8::BITS)?;
    source.aligned()?.seek(SeekFrom::Current(-1))?;
    if next != u64::from(sub_id) {
        return Ok(false);
    }
    // It is read a second time as a field, so that an explanation shows it.
    source.field("sub_id", |source| source.unsigned(u8::BITS))?;
    Ok(true)
}

/// Writes an action that has no sub-id, unless it starts with the `sub_ids` of others that have its id.
pub fn write_without_sub_id<S: Sink>(
    sink: &mut S,
    sub_ids: &[Option<u8>],
    write: impl FnOnce(&mut ByteSink<'_, S::Stream>) -> Result<()>,
) -> Result<()> {
    let sink = &mut sink.whole_bytes()?;
    let (offset, start) = (sink.offset(), sink.stream().position());
    write(sink)?;
    if let Some(&mut [first, ..]) = sink.stream().bytes_from(start)
        && sub_ids.contains(&Some(first))
    {
        let message =
            format!("it would start with 0x{first:02X}, which is another action's sub-id");
        return Err(Error::unrepresentable(message).at(offset));
    }
    Ok(())
}

/// The error of a choice that lacks this id.
#[cold]
pub fn unknown_id(id: u32, start: Position) -> Error {
    Error::new(ErrorKind::UnknownId, format!("unknown id {} ({id})", ActionId(id))).at(start)
}

/// The same for a table, whose errors carry the id.
#[cold]
pub fn unknown_action(id: u32, start: Position) -> Error {
    unknown_id(id, start).with_id(ActionId(id))
}

/// Names the action in an error of reading.
#[cold]
pub fn in_action(error: Error, name: &'static str, id: u32) -> Error {
    error.in_action(name).with_id(ActionId(id))
}

/// Names the action in an error in the padding that follows it.
#[cold]
pub fn after_action<A: Actions>(error: Error, action: &A, version: A::Version) -> Error {
    match action.id(version) {
        Some(id) => in_action(error, action.name(), id.0),
        None => error,
    }
}

/// Names the action in an error of writing or converting.
pub fn of_action<T>(result: Result<T>, name: &'static str) -> Result<T> {
    result.map_err(|error| error.in_action(name))
}

/// The error for a variant that the version lacks.
#[cold]
pub fn no_id(variant: &str) -> Error {
    Error::unrepresentable(format!("{variant} does not exist in this version"))
}

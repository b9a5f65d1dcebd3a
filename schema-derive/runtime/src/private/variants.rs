//! Picking the variant of an enum that is a `#[layout]`.

use core::any::TypeId;

use binrw::io::{Seek, SeekFrom};

use super::retries::OpenTrial;
use super::{Variants, bytes_written};
use crate::file::is_outside_a_file;
use crate::file::reading::Progress;
use crate::io::{Buffer, Stream, note_number};
use crate::layout::bare_type_name;
use crate::model::Packing;
use crate::probe::{Side, trace};
use crate::repr::IntegerForm;
use crate::{Bytes, Error, ErrorKind, Position, Result, Source, Unversioned, Wire, notes};

/// A place among whole bytes to which a reader can go back.
pub struct Checkpoint {
    start: Position,
    notes: Option<notes::Progress>,
}

impl Checkpoint {
    pub fn new<S: Source>(source: &mut S) -> Self {
        let is_watched = S::Stream::MAY_BE_WATCHED && source.is_watched();
        Self {
            start: source.offset(),
            notes: is_watched.then(|| notes::progress(&source.context())),
        }
    }

    /// Goes back, and forgets what was noted since.
    pub fn rewind(self, source: &mut impl Source) -> Result<()> {
        source.stream().seek(SeekFrom::Start(self.start.byte() as u64))?;
        if let Some(progress) = self.notes {
            notes::forget_since(&source.context(), progress);
        }
        Ok(())
    }
}

/// Reads a variant that nothing at its start tells from later ones, or else goes back.
///
/// A cut input does not count against the variant. Otherwise the same bytes would be one variant at
/// the end of the input, and another before more.
pub fn try_variant<T, S: Source>(
    source: &mut S,
    read: impl FnOnce(&mut S) -> Result<Option<T>>,
) -> Result<Option<T>> {
    let checkpoint = Checkpoint::new(source);
    let in_file = Progress::at(checkpoint.start.byte(), &source.context());
    let trial = OpenTrial::at(checkpoint.start.byte(), source.context());
    match read(source) {
        Err(error) if !rules_out(&error) => Err(error),
        Ok(Some(value)) => Ok(Some(value)),
        _ => {
            trial.fail(source.offset().byte())?;
            in_file.forget_since(&source.context());
            checkpoint.rewind(source).map(|()| None)
        }
    }
}

fn rules_out(error: &Error) -> bool {
    !matches!(error.kind(), ErrorKind::Truncated | ErrorKind::Limit | ErrorKind::Io(_))
        && !is_outside_a_file(error)
}

/// Moves past the magic that `write` gives, if that is what follows. It is compared byte by byte, so
/// that a long magic does not make a short variant look cut.
pub fn take_magic(
    source: &mut impl Source,
    write: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
) -> Result<bool> {
    let is_big = source.endian() == binrw::Endian::Big;
    let magic = bytes_written(if is_big { Packing::Big } else { Packing::Little }, write);
    let checkpoint = Checkpoint::new(source);
    let found = source.field("magic", |source| {
        let mut found = Bytes::default();
        for expected in &magic {
            if source.unsigned(u8::BITS)? != u64::from(*expected) {
                break;
            }
            found.push(*expected);
        }
        Ok(found)
    })?;
    if *found == magic { Ok(true) } else { checkpoint.rewind(source).map(|()| false) }
}

/// The number with which a variant would start, without moving past it.
pub fn peek<T: Wire<Unversioned>>(source: &mut impl Source) -> Result<T> {
    let checkpoint = Checkpoint::new(source);
    let number = T::read(source, Unversioned)?;
    checkpoint.rewind(source)?;
    Ok(number)
}

/// Reads the number that picks a variant.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_magic<Form: IntegerForm>(source: &mut impl Source) -> Result<i128> {
    let number = source.field(
        "magic",
        #[cfg_attr(not(debug_assertions), inline(always))]
        |source| Form::read_number(source),
    )?;
    note_number(source, number);
    Ok(number)
}

/// Tells a trace which variant the reader goes into.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn note_variant<T: 'static, S: Source>(
    source: &S,
    name: &'static str,
    variants: impl FnOnce() -> Variants,
) {
    if S::Stream::MAY_BE_WATCHED && source.is_watched() {
        trace::fork(
            &source.context(),
            TypeId::of::<T>(),
            bare_type_name::<T>(),
            Side::Variant(name),
            variants(),
        );
    }
}

/// The error of an enum that has no variant with this number.
#[cold]
pub fn unknown_number(number: i128, start: Position) -> Error {
    let sign = if number < 0 { "-" } else { "" };
    let message =
        format!("no variant has the value {sign}{:#04X} ({number})", number.unsigned_abs());
    Error::new(ErrorKind::UnknownId, message).at(start)
}

/// The error of an enum whose variants have all been ruled out.
#[cold]
pub fn no_variant_fits(start: Position) -> Error {
    Error::new(ErrorKind::UnknownId, "no variant fits").at(start)
}

/// The refusal of a variant in whose place a reader would take an earlier one.
#[cold]
pub fn taken_for(earlier: &str) -> Error {
    Error::unrepresentable(format!("it would be read as the variant `{earlier}`"))
}

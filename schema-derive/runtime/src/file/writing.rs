//! Writing a file.
//!
//! An offset is written before the position of its block is known. So a writer assumes that each block
//! stays where it was, writes everything, and arranges the pieces. If a block has then moved, it starts
//! over with the new positions. A file that has not changed takes one such pass, and an edited one two,
//! unless the size of an offset depends on its value.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

pub use super::arrangement::Rule;
use super::arrangement::{Arrangement, FieldName, Written};
use super::{Block, Gaps, Place, Scale, Work, during, with_writing};
use crate::__private::{ReadBack, TrialSource, on_trial};
use crate::context::Context;
use crate::io::{Buffer, ByteSource, Input, bytes_of};
use crate::{Error, Position, Result, Sink};

/// Sharing is undone one level of blocks at a time, so a deep file may need a pass for each.
const MOST_PASSES: usize = 160;

#[derive(Default)]
pub(super) struct Writing {
    /// The position of each block, as the last pass has found it. The first pass has none.
    positions: Vec<usize>,
    /// The file's length, as the last pass has found it.
    length: Option<usize>,
    /// Whether a field of this pass states that.
    states_length: bool,
    blocks: Vec<Written>,
    /// The position at which each of those was written.
    assumed: Vec<usize>,
    /// The indices of the blocks that are being written.
    open: Vec<usize>,
    stub: usize,
    pub(super) origins: Vec<Position>,
    /// The refusal of an offset, which holds only if the positions turn out right.
    misfit: Option<Error>,
    /// Whether the position of a new block has been made up, so that this pass cannot be the last.
    has_guessed: bool,
    /// Whether a part could not be read back by itself, because its offsets lead outside it.
    pub(super) has_untried_part: bool,
    pub(super) shared: SharedValues,
    pub(super) old_references: OldReferences,
}

impl Writing {
    pub(super) fn assume_length(&mut self) -> usize {
        self.states_length = true;
        // The first pass is not kept. Its number only has to fit a field of any width.
        self.length.unwrap_or(usize::from(u8::MAX))
    }
}

/// What is known of the references whose values have not been written as shared ones.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum OldReferences {
    /// There have been none.
    #[default]
    Unmet,
    /// They have been written with the offsets that they had.
    Guessed,
    /// That did not read back, so their values are written in full.
    Disproved,
}

/// The values that later ones may refer to, by where they were read, each with its new position.
pub(super) type SharedValues = BTreeMap<(usize, TypeId), (usize, Box<dyn Any>)>;

/// Leaves it to the file to read a part of it back. Returns whether there is a file to do that.
pub(crate) fn leave_trial_to_the_file(context: &Context) -> bool {
    let noted = with_writing(context, |writing| {
        writing.has_untried_part = true;
        Ok(())
    });
    noted.is_ok()
}

/// Writes a file, whose head `write` writes.
///
/// The result is read back, since only that shows a part at the end to be found, or the offsets to stay
/// within the limits. `read_back` gives the gaps of what it reads, unless it cannot read without
/// arguments. It is told whether it has to compare the values too.
pub fn write_file(
    sink: &mut impl Sink,
    gaps: &Gaps,
    write: impl Fn(&mut Buffer<'_>) -> Result<()>,
    read_back: impl Fn(&mut TrialSource<'_, '_>, bool) -> Result<(ReadBack, Gaps)>,
) -> Result<()> {
    let (start, endian) = (sink.offset().rounded_up(), sink.endian());
    let context = &*sink.context();
    let (mut positions, mut length) = (Vec::new(), None);
    let mut old_references = OldReferences::Unmet;
    for _ in 0..MOST_PASSES {
        let writing =
            Writing { positions, length, stub: gaps.stub, old_references, ..Writing::default() };
        let write_head = || bytes_of(0, endian, context, &write);
        let (written, Work::Writing(pass)) = during(context, Work::Writing(writing), write_head)
        else {
            break;
        };
        let head = written.map_err(|error| error.shifted(start))?;

        let file = Arrangement::new(head, &pass.blocks, gaps);
        length = Some(file.bytes.len());
        let is_length_wrong = pass.states_length && pass.length != length;
        if pass.has_guessed || is_length_wrong || file.positions != pass.assumed {
            positions = file.positions;
            continue;
        }
        if let Some(misfit) = pass.misfit {
            return Err(misfit);
        }
        let source = &mut Input::new(&file.bytes);
        let read =
            || read_back(&mut ByteSource::new(source, endian, context), pass.has_untried_part);
        // The trials of the parts that lie in line are skipped here, but no offset is.
        let verdict = on_trial(context, read);
        let is_confirmed = matches!(verdict, Ok((ReadBack::Same, _)));
        if pass.old_references == OldReferences::Guessed && !is_confirmed {
            (positions, old_references) = (file.positions, OldReferences::Disproved);
            continue;
        }
        match verdict {
            Ok((ReadBack::Untried, _)) => {}
            Ok((ReadBack::Same, found))
                if found.ranges().eq(file.gaps) && found.stub == gaps.stub => {}
            Ok(_) => return Err(Error::unrepresentable("the file would be read back as another")),
            Err(error) => return Err(error.into_refusal().context("the file would not read back")),
        }
        return sink.bytes(&file.bytes);
    }
    Err(Error::unrepresentable("the offsets and the sizes that depend on them never agree"))
}

/// Writes the field `name` of the type `layout` as a block.
pub fn write_block(
    sink: &mut impl Sink,
    (layout, name): FieldName,
    place: Place,
    rule: Rule,
    write: impl FnOnce(&mut Buffer<'_>) -> Result<()>,
) -> Result<Block> {
    let context = &*sink.context();
    let opened = with_writing(context, |writing| {
        let (index, original) = (writing.blocks.len(), place.offset());
        let start = writing.positions.get(index).copied().or(original).unwrap_or(0);
        writing.has_guessed |= writing.positions.is_empty() && original.is_none();
        let parent = writing.open.last().copied();
        let field = (layout, name);
        writing.blocks.push(Written { field, rule, original, parent, bytes: Rc::default() });
        writing.assumed.push(start);
        writing.open.push(index);
        Ok((index, start))
    });
    let (index, start) = opened.map_err(|error| error.in_field(name))?;

    let buffer: Rc<[u8]> = bytes_of(start as u64, sink.endian(), context, write)?.into();
    with_writing(context, |writing| {
        writing.open.pop();
        writing.blocks[index].bytes = Rc::clone(&buffer);
        Ok(Block { start, range: 0..buffer.len(), buffer })
    })
}

/// The number for an offset that leads to `block`, which is that of the field `name`.
pub fn offset_of<T: TryFrom<i128> + Default>(
    context: &Context,
    block: Option<&Block>,
    name: &'static str,
    scale: Scale,
) -> Result<T> {
    let Some(Block { start, .. }) = block else {
        let null = T::try_from(scale.null.unwrap_or(0));
        return null
            .map_err(|_| Error::unrepresentable("its offset cannot be null").in_field(name));
    };
    let number = with_writing(context, |writing| {
        let distance = (*start as i128).saturating_sub(scale.zero(writing.stub, &writing.origins)?);
        // The form of the offset may well refuse a negative number, which a guess must not cause.
        let distance = if writing.has_guessed { distance.max(0) } else { distance };
        let unit = scale.unit.max(1) as i128;
        if distance % unit == 0
            && scale.null != Some(distance / unit)
            && let Ok(number) = T::try_from(distance / unit)
        {
            return Ok(number);
        }
        let message = format!("its offset cannot say that it lies {distance} bytes on");
        writing.misfit.get_or_insert_with(|| Error::unrepresentable(message).in_field(name));
        Ok(T::default())
    });
    number.map_err(|error| error.in_field(name))
}

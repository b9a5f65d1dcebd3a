//! A `length_of_rest` in a layout that binrw's derive reads and writes.
//!
//! There no variable can last from one field to the next, except as a field. So the length's own
//! field carries the offsets, as those of a layout with two fields: the length, and all the rest.

use super::{Offsets, Rest, Run, leave_open, write_length};
use crate::io::note_number;
use crate::repr::IntegerForm;
use crate::{Result, Sink, Source};

const BEFORE_LENGTH: usize = 0;
const AFTER_LENGTH: usize = 1;
const END: usize = 2;

/// A length whose rest is not complete yet.
#[derive(Clone, Copy, Debug)]
pub struct OpenLength {
    name: &'static str,
    offsets: Offsets<{ END + 1 }>,
    /// What a reader has found there.
    declared: Option<i128>,
    rest: Rest,
}

impl OpenLength {
    /// Reads the length.
    pub fn read<Form: IntegerForm>(source: &mut impl Source, name: &'static str) -> Result<Self> {
        let mut offsets = Offsets::default();
        offsets.note_read(BEFORE_LENGTH, false, source)?;
        let declared = source.field(name, Form::read_number)?;
        offsets.note_read(AFTER_LENGTH, false, source)?;
        note_number(source, declared);
        let declared = Some(declared);
        Ok(Self { name, offsets, declared, rest: Rest::open(source, declared)? })
    }

    /// Checks the length at the layout's end, if the version has it.
    pub fn check(open: Option<Self>, source: &mut impl Source) -> Result<()> {
        let Some(mut open) = open else { return Ok(()) };
        open.rest.close();
        open.offsets.note_read(END, false, source)?;
        open.offsets.check_length_of_rest(&open.run(), open.declared)
    }

    /// Leaves room for the length.
    pub fn leave_open<Form: IntegerForm>(sink: &mut impl Sink, name: &'static str) -> Result<Self> {
        let mut offsets = Offsets::default();
        offsets.note_written(BEFORE_LENGTH, false, sink)?;
        leave_open::<Form>(sink)?;
        offsets.note_written(AFTER_LENGTH, false, sink)?;
        Ok(Self { name, offsets, declared: None, rest: Rest::default() })
    }

    /// Fills the length in at the layout's end, if the version has it.
    pub fn patch<Form: IntegerForm>(open: Option<Self>, sink: &mut impl Sink) -> Result<()> {
        let Some(mut open) = open else { return Ok(()) };
        open.offsets.note_written(END, false, sink)?;
        open.offsets.patch_length(&open.run(), sink, |sink, length| {
            write_length::<Form>(length, sink, open.name)
        })
    }

    fn run(&self) -> Run {
        Run { name: self.name, at: BEFORE_LENGTH, places: AFTER_LENGTH..END }
    }
}

//! Reading a file.
//!
//! Each offset is followed when it is met, so a value that several lead to is read once for each.
//! Three rules keep that from running away: no block may lead back to itself, blocks may coincide but
//! not overlap, and all that is read may be only so many times the file's size.

use alloc::borrow::ToOwned;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

use super::kept::Piece;
use super::{Block, Gaps, Scale, Work, during, with_reading};
use crate::context::Context;
use crate::io::{FrameSource, Stream, in_frame};
use crate::{Error, ErrorKind, Position, Result, Source, Span, notes};

/// Offsets may lead to so many times the file's size, and [`SPARE_BYTES`] more.
const MOST_TIMES_THE_SIZE: usize = 16;
const SPARE_BYTES: usize = 4 << 20;

/// What following an offset costs, besides the bytes that it leads to.
const COST_OF_AN_OFFSET: usize = 8;

/// How far before the end a part may start that is found from there.
const LONGEST_END: usize = 128 << 10;

pub(super) struct Reading {
    bytes: Rc<[u8]>,
    /// The blocks that have been read, each with the name of its field.
    blocks: Vec<(Range<usize>, &'static str)>,
    /// The starts of those that are being read, each with the names of its field and its type.
    open: Vec<(usize, &'static str, &'static str)>,
    /// How many more bytes offsets may lead to.
    budget: usize,
    /// How many bytes at the start the offsets do not count, once any has been followed.
    stub: Option<usize>,
    pub(super) origins: Vec<Position>,
    pub(super) has_references: bool,
}

impl Reading {
    pub(super) fn length(&self) -> usize {
        self.bytes.len()
    }

    fn spend(&mut self, bytes: usize) -> Result<()> {
        self.budget = self.budget.checked_sub(bytes + COST_OF_AN_OFFSET).ok_or_else(|| {
            let spare = SPARE_BYTES >> 20;
            let message = format!("the offsets lead to more than {MOST_TIMES_THE_SIZE} times the file's size and {spare} MiB");
            Error::new(ErrorKind::Limit, message)
        })?;
        Ok(())
    }

    /// What is left between the head and the blocks.
    fn into_gaps(mut self, head_end: usize) -> Result<Gaps> {
        if self.has_references && !self.blocks.is_empty() {
            let message = "one file cannot have both `OrOffset` and fields that lie elsewhere";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.blocks.retain(|(range, _)| !range.is_empty());
        self.blocks.sort_by_key(|(range, _)| (range.start, range.end));
        self.blocks.dedup_by_key(|(range, _)| range.clone());

        let mut pieces = Vec::new();
        let (mut end, mut neighbour) = (head_end, "the fields at the start of the file".to_owned());
        let after_all = (self.bytes.len()..self.bytes.len(), "");
        for (range, name) in self.blocks.into_iter().chain([after_all]) {
            let Some(gap) = self.bytes.get(end..range.start) else {
                let error = Error::invalid(format!("a `{name}` overlaps {neighbour}"));
                return Err(error.at(Position::from_bytes(range.start)));
            };
            if !gap.is_empty() {
                pieces.push(Piece { offset: end, bytes: gap.into() });
            }
            end = range.end;
            neighbour.clear();
            neighbour.extend(["a `", name, "`"]);
        }
        Ok(Gaps { stub: self.stub.unwrap_or(0), pieces })
    }
}

/// Takes all that is left of the input as a file, whose head `read` reads.
///
/// Inside, positions count from the file's start. Those of errors and explanations are put right.
pub fn read_file<T, S: Source>(
    source: &mut S,
    read: impl for<'a> FnOnce(&mut FrameSource<'a, S>) -> Result<T>,
) -> Result<(T, Gaps)> {
    let (endian, is_watched, context) = (source.endian(), source.is_watched(), &*source.context());
    let stream = source.aligned()?;
    let start = Position::from_bits(stream.position().wrapping_mul(8));
    let length = usize::try_from(stream.remaining()?).map_err(|_| Error::truncated())?;
    let bytes: Rc<[u8]> = match stream.lend(length) {
        Some(bytes) => bytes.into(),
        None => stream.vector(length)?.into(),
    };

    let reading = Reading {
        bytes: Rc::clone(&bytes),
        blocks: Vec::new(),
        open: Vec::new(),
        budget: length.saturating_mul(MOST_TIMES_THE_SIZE).saturating_add(SPARE_BYTES),
        stub: None,
        origins: Vec::new(),
        has_references: false,
    };
    let read_all = || {
        let read_head =
            || stream.other(&bytes, 0, endian, context, |head| Ok((read(head)?, head.offset())));
        let (head, work) = during(context, Work::Reading(reading), read_head);
        let ((value, head_end), Work::Reading(reading)) = (head?, work) else {
            return Err(super::outside_a_file());
        };
        let gaps = reading.into_gaps(head_end.byte())?;
        if is_watched {
            notes::add_displaced(
                context,
                gaps.pieces.iter().map(|piece| span_of_gap(context, piece)).collect(),
            );
        }
        Ok((value, gaps))
    };

    let result = if is_watched {
        let (result, mut spans) = notes::collect(context, read_all);
        for span in &mut spans {
            (span.start, span.end) = (span.start.after(start), span.end.after(start));
        }
        notes::add(context, spans);
        result
    } else {
        read_all()
    };
    result.map_err(|error| error.shifted(start))
}

fn span_of_gap(context: &Context, Piece { offset, bytes }: &Piece) -> Span {
    let bits = Position::from_bytes(*offset)..Position::from_bytes(offset + bytes.len());
    notes::span(context, "gaps", bits, format!("{} bytes", bytes.len()))
}

/// The position that an offset leads to, or `None` if it is null.
pub fn locate(
    context: &Context,
    name: &'static str,
    number: i128,
    scale: Scale,
) -> Result<Option<usize>> {
    if scale.null == Some(number) {
        return Ok(None);
    }
    let position = with_reading(context, |reading| {
        let zero = scale.zero(*reading.stub.get_or_insert(0), &reading.origins)?;
        let position = number.saturating_mul(scale.unit as i128).saturating_add(zero);
        let outside = || Error::invalid(format!("the offset {number} leads outside the file"));
        usize::try_from(position).map(Some).map_err(|_| outside())
    });
    position.map_err(|error| error.in_field(name))
}

/// The position of a field of this `length` that ends at `end`.
///
/// If an `offset` says that it lies earlier, the difference is a stub: bytes that were put in front
/// of the file after its offsets were written.
pub fn locate_before(
    context: &Context,
    name: &'static str,
    end: Position,
    length: i128,
    offset: Option<(i128, Scale)>,
) -> Result<Option<usize>> {
    let position = with_reading(context, |reading| {
        let too_long = || Error::invalid(format!("there are no {length} bytes before this"));
        let length = usize::try_from(length).map_err(|_| too_long())?;
        let start = end.byte().checked_sub(length).ok_or_else(too_long)?;
        let Some((number, scale)) = offset else { return Ok(Some(start)) };

        let stated = number
            .saturating_mul(scale.unit as i128)
            .saturating_add(scale.zero(0, &reading.origins)?);
        match usize::try_from((start as i128).saturating_sub(stated)) {
            Ok(stub) if stub <= start && *reading.stub.get_or_insert(stub) == stub => {
                Ok(Some(start))
            }
            _ => Err(Error::invalid(format!("it lies at {start}, and its offset says {stated}"))),
        }
    });
    position.map_err(|error| error.in_field(name).at(end))
}

/// Reads the field `name` at a position in the file.
pub fn read_block<T, S: Source>(
    source: &mut S,
    name: &'static str,
    start: usize,
    read: impl for<'a> FnOnce(&mut FrameSource<'a, S>) -> Result<T>,
) -> Result<(T, Block)> {
    let (value, block) = read_at(source, name, start, read)?;
    let context = &*source.context();
    with_reading(context, |reading| {
        reading.blocks.push((block.range.clone(), name));
        Ok((value, block))
    })
}

/// The same, without a claim on those bytes.
pub(super) fn read_at<T, S: Source>(
    source: &mut S,
    name: &'static str,
    start: usize,
    read: impl for<'a> FnOnce(&mut FrameSource<'a, S>) -> Result<T>,
) -> Result<(T, Block)> {
    let (endian, is_watched, context) = (source.endian(), source.is_watched(), &*source.context());
    let blame = |error: Error| error.in_field(name).at(Position::from_bytes(start));

    let buffer = with_reading(context, |reading| {
        // Another layout may have a field of this name, whose value starts at the same byte.
        let visit = (start, name, core::any::type_name::<T>());
        if reading.open.contains(&visit) {
            return Err(Error::invalid("the offsets lead round in a loop"));
        }
        reading.open.push(visit);
        Ok(Rc::clone(&reading.bytes))
    });
    let buffer = buffer.map_err(blame)?;

    // A value that takes no bytes, such as an empty list, may have any offset.
    let rest = buffer.get(start..).unwrap_or_default();
    let mut length = 0;
    let read = || {
        source.stream().other(rest, start as u64, endian, context, |block| {
            let result = read(block);
            length = rest.len() - usize::try_from(block.remaining_bits()? / 8).unwrap_or(0);
            result
        })
    };
    let result = if is_watched {
        let (result, spans) = notes::collect(context, read);
        notes::add_displaced(context, spans);
        result
    } else {
        read()
    };

    let spent = with_reading(context, |reading| {
        reading.open.pop();
        reading.spend(length)
    });
    spent.map_err(blame)?;
    let range = start..start.saturating_add(length);
    Ok((result?, Block { start, buffer: Rc::clone(&buffer), range }))
}

/// Reads the field `name` from the last position at which it reads, and ends with the file.
pub fn read_last_block<T, S: Source>(
    source: &mut S,
    name: &'static str,
    read: impl for<'a> Fn(&mut FrameSource<'a, S>) -> Result<T>,
) -> Result<(T, Block)> {
    let context = &*source.context();
    let end = with_reading(context, |reading| Ok(reading.bytes.len()))
        .map_err(|error| error.in_field(name))?;
    let first = end.saturating_sub(LONGEST_END).max(source.offset().byte());
    let mut telling_error = None;
    for start in (first..end).rev() {
        let progress =
            (Progress::at(start, context), source.is_watched().then(|| notes::progress(context)));
        match read_block(source, name, start, &read) {
            Ok((value, block)) if block.range.end == end => return Ok((value, block)),
            Err(error) if error.kind() == ErrorKind::Limit => return Err(error),
            // What fails at its first field, or only for want of bytes, was hardly the part at all.
            Err(error)
                if error.offset() != Some(Position::from_bytes(start))
                    && (error.kind() != ErrorKind::Truncated
                        || progress.0.has_led_elsewhere(&error)) =>
            {
                telling_error.get_or_insert(error);
            }
            _ => {}
        }
        progress.0.forget_since(context);
        if let Some(noted) = progress.1 {
            notes::forget_since(context, noted);
        }
    }
    let message = format!("it is not found in the last {} bytes", end.saturating_sub(first));
    Err(telling_error.map_or_else(|| Error::invalid(message).in_field(name), in_frame))
}

/// How far the reading of the innermost file has got, if there is one.
#[derive(Clone, Copy)]
pub(crate) struct Progress {
    /// The position from which the reader may read anew.
    start: usize,
    blocks: usize,
    stub: Option<usize>,
}

impl Progress {
    pub(crate) fn at(start: usize, context: &Context) -> Self {
        super::with_open(context, |open| match open.last() {
            Some(Work::Reading(Reading { blocks, stub, .. })) => {
                Self { start, blocks: blocks.len(), stub: *stub }
            }
            _ => Self { start, blocks: 0, stub: None },
        })
    }

    fn has_led_elsewhere(self, error: &Error) -> bool {
        error.offset().is_some_and(|offset| offset.byte() < self.start)
    }

    /// Gives up the claims of a value that has turned out not to be there.
    pub(crate) fn forget_since(self, context: &Context) {
        super::with_open(context, |open| {
            if let Some(Work::Reading(reading)) = open.last_mut() {
                reading.blocks.truncate(self.blocks);
                reading.stub = self.stub;
            }
        });
    }
}

//! A [`Document`] as JSON Lines.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Not;

use actionwire_schema::{Actions, Bytes, Layout, Undecoded};
use serde::{Deserialize, Serialize};

use super::survey::{Clock, Quirk, Survey, is_alliance_as_payload};
use super::{CommandBlock, Document, Header, Notice, Record, Replay, TimeSlot};
use crate::json::{
    Blob, DocumentReader, Entry, Line, LineOut, Reader, write_end, write_head, write_value,
};
use crate::warcraft3::{Action, Warcraft3};
use crate::{Error, ErrorKind, Limits, Options, PlayerId, ReadReplay, Result, Time};

const ERAS_IN_FORMAT_1: usize = 5;
const TICKS_PER_LINE: usize = 128;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Container {
    header: Header,
    increments_ms: u64,
    played_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    quirks: BTreeSet<Quirk>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gap: Option<Blob>,
    /// Whether the patch was chosen against the header's word.
    #[serde(default, skip_serializing_if = "Not::not")]
    forced: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Frame {
    Slot {
        increment_ms: u16,
        #[serde(default, skip_serializing_if = "Not::not")]
        overflow: bool,
    },
    Block {
        player: PlayerId,
        /// Without it, a block that has lost all its actions is left out.
        #[serde(default, skip_serializing_if = "Not::not")]
        empty: bool,
    },
    Ticks(Vec<Tick>),
    Notice(Notice),
    Padding(usize),
    Rest(Blob),
    Prefix(Blob),
    Trailer(Blob),
    /// A signed replay as it is, since compressing it anew would break the signature.
    Signed(Blob),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected an increment of 0 to 65535, or a checksum in hex")]
enum Tick {
    EmptySlot(u16),
    Checksum(Bytes),
}

fn tick(record: &Record) -> Option<Tick> {
    match record {
        Record::TimeSlot(slot) if slot.blocks.is_empty() && !slot.overflow => {
            Some(Tick::EmptySlot(slot.increment_ms))
        }
        Record::Checksum(checksum) => Some(Tick::Checksum(checksum.clone())),
        _ => None,
    }
}

/// Writes `document` with these records in place of its own. `original` is the file, if they are its.
pub(super) fn write(
    document: &Document,
    records: impl IntoIterator<Item = impl Borrow<Record>>,
    original: Option<&[u8]>,
    output: &mut impl Write,
) -> Result<()> {
    let Document { header, patch, source: Survey { clock, quirks }, .. } = document;
    let container = Container {
        header: header.clone(),
        increments_ms: clock.increments_ms,
        played_ms: clock.played_ms,
        quirks: quirks.clone(),
        gap: Some(Blob(document.gap.clone())).filter(|gap| !gap.0.is_empty()),
        forced: document.is_forced && !header.eras().contains(patch),
    };
    write_head::<Warcraft3>(output, *patch, container)?;
    if !document.prefix.is_empty() {
        write_value(output, &Frame::Prefix(Blob(document.prefix.clone())))?;
    }
    let (mut time, mut ticks) = (Time(0), Vec::new());
    for record in records {
        let (record, tick) = (record.borrow(), tick(record.borrow()));
        if ticks.len() >= if tick.is_some() { TICKS_PER_LINE } else { 1 } {
            write_value(output, &Frame::Ticks(std::mem::take(&mut ticks)))?;
        }
        if let Record::TimeSlot(slot) = record {
            time.0 += u64::from(slot.increment_ms);
        }
        match record {
            Record::TimeSlot(slot) if tick.is_none() => write_slot(output, slot, time, document)?,
            Record::TimeSlot(_) | Record::Checksum(_) => ticks.extend(tick),
            Record::Notice(notice) => write_value(output, &Frame::Notice(notice.clone()))?,
            Record::Padding(length) => write_value(output, &Frame::Padding(*length))?,
            Record::Undecoded(rest) => {
                write_value(output, &Frame::Rest(Blob(rest.bytes.to_vec())))?;
            }
        }
    }
    if !ticks.is_empty() {
        write_value(output, &Frame::Ticks(ticks))?;
    }
    if !document.trailer.is_empty() {
        write_value(output, &Frame::Trailer(Blob(document.trailer.clone())))?;
    }
    if let Some(file) = original.filter(|_| document.is_signed()) {
        write_value(output, &Frame::Signed(Blob(file.to_vec())))?;
    }
    write_end(output)
}

fn write_slot(
    output: &mut impl Write,
    slot: &TimeSlot,
    time: Time,
    document: &Document,
) -> Result<()> {
    write_value(output, &Frame::Slot { increment_ms: slot.increment_ms, overflow: slot.overflow })?;
    for CommandBlock { player, actions } in &slot.blocks {
        write_value(output, &Frame::Block { player: *player, empty: actions.is_empty() })?;
        for action in actions {
            LineOut { time: Some(time), player: Some(*player), clock: None, action }
                .write(output, document.patch)?;
        }
    }
    Ok(())
}

pub(super) fn read(input: Reader) -> Result<Document> {
    let (mut input, container) = DocumentReader::<Warcraft3>::open(input, ERAS_IN_FORMAT_1)?;
    let Container { header, increments_ms, played_ms, quirks, gap, forced } = container;
    if !forced {
        input.check_patch(&header.eras(), header.release())?;
    }
    let document = Document {
        // The first line has been held against the header, and `Packed` reads the result back.
        is_forced: true,
        source: Survey { clock: Clock { increments_ms, played_ms }, quirks },
        gap: gap.unwrap_or_default().0,
        ..Document::empty(header, input.version)
    };
    let mut packer = Packer {
        document,
        limits: input.limits(),
        is_format_1: input.is_format_1,
        stage: Stage::Start,
        time: Time(0),
        slot: None,
        block: None,
        size: 0,
    };
    while let Some(entry) = input.next()? {
        match entry {
            Entry::Action(line) => packer.action(line),
            Entry::Frame(frame, line) => {
                packer.frame(frame, line).map_err(|error| error.on_line(line))
            }
        }?;
    }
    packer.close_slot()?;
    let Packer { document, time, .. } = packer;
    let is_whole = input.is_format_1 && time.0 >= increments_ms;
    let reported = &document.survey().quirks - &document.source.quirks;
    Ok(Document { reported, warnings: input.finish(is_whole), ..document })
}

/// The parts of a document, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Start,
    Prefix,
    Records,
    Rest,
    Trailer,
}

/// Builds a document line by line. Each part is encoded once on trial, so that a refusal has a line.
struct Packer {
    document: Document,
    limits: Limits,
    is_format_1: bool,
    stage: Stage,
    time: Time,
    /// The open slot and its line.
    slot: Option<(TimeSlot, usize)>,
    /// The open block, whether it may stay empty, and its line.
    block: Option<(CommandBlock, bool, usize)>,
    /// The size of the stream so far.
    size: usize,
}

impl Packer {
    fn action(&mut self, line: Line<Action>) -> Result<()> {
        let mistake = |message: &'static str| {
            Err(Error::new(ErrorKind::Syntax, message).on_line(line.number))
        };
        let Some((block, ..)) = &mut self.block else {
            return mistake("an action belongs after a `block` line; move the line, or add one");
        };
        line.check_place(self.time, Some(block.player), "move the line to a block of that player")?;
        line.check_no_clock()?;
        if block.actions.last().is_some_and(|last| last.undecoded().is_some()) {
            return mistake(
                "an action after undecoded bytes could not be read again; move the line",
            );
        }
        // Format 1 has a private payload as this, and its bytes as whatever they split into.
        if !self.is_format_1 && is_alliance_as_payload(&line.action, self.document.patch) {
            return Err(self.document.contradiction(Quirk::AllianceAsPayload).on_line(line.number));
        }
        line.action
            .encode(self.document.patch)
            .map_err(|error| self.document.versioned(error).on_line(line.number))?;
        block.actions.push(line.action);
        Ok(())
    }

    fn enter(&mut self, frame: &Frame) -> Result<()> {
        let (stage, mistake) = match frame {
            Frame::Signed(_) => return Ok(()),
            Frame::Prefix(_) => (Stage::Prefix, "there is one `prefix`, and it is the second line"),
            Frame::Trailer(_) => (Stage::Trailer, "a second `trailer`; remove one"),
            _ if self.stage == Stage::Trailer => {
                (Stage::Records, "the `trailer` comes after all records; move it")
            }
            Frame::Rest(_) => (Stage::Rest, "a second `rest`; remove one"),
            _ => (
                Stage::Records,
                "nothing after `rest` could be read again; move this line before it",
            ),
        };
        let previous = std::mem::replace(&mut self.stage, stage);
        if previous < stage || (previous, stage) == (Stage::Records, Stage::Records) {
            Ok(())
        } else {
            Err(Error::new(ErrorKind::Syntax, mistake))
        }
    }

    fn frame(&mut self, frame: Frame, line: usize) -> Result<()> {
        self.enter(&frame)?;
        if matches!(frame, Frame::Block { .. }) { self.close_block() } else { self.close_slot() }?;
        match frame {
            Frame::Slot { increment_ms, overflow } => {
                self.time.0 += u64::from(increment_ms);
                self.slot = Some((TimeSlot { increment_ms, overflow, blocks: Vec::new() }, line));
            }
            Frame::Block { .. } if self.slot.is_none() => {
                return Err(Error::new(
                    ErrorKind::Syntax,
                    "a block belongs after a `slot` line; move it, or add one",
                ));
            }
            Frame::Block { player, empty } => {
                self.block = Some((CommandBlock::new(player, Vec::new()), empty, line));
            }
            Frame::Ticks(ticks) => {
                for tick in ticks {
                    match tick {
                        Tick::EmptySlot(increment_ms) => {
                            self.time.0 += u64::from(increment_ms);
                            self.push(Record::TimeSlot(TimeSlot::new(increment_ms, Vec::new())))
                        }
                        Tick::Checksum(checksum) => self.push(Record::Checksum(checksum)),
                    }?;
                }
            }
            Frame::Notice(notice) => self.push(Record::Notice(notice))?,
            Frame::Padding(length) => {
                self.limits.check_decompressed_size(length)?;
                self.push(Record::Padding(length))?;
            }
            Frame::Rest(Blob(bytes)) => {
                self.push(Record::Undecoded(Undecoded::new(bytes, None)))?;
            }
            Frame::Prefix(Blob(bytes)) => self.document.prefix = bytes,
            Frame::Trailer(Blob(bytes)) => self.document.trailer = bytes,
            Frame::Signed(_) if self.document.stored.is_some() => {
                return Err(Error::new(ErrorKind::Syntax, "a second `signed`; remove one"));
            }
            Frame::Signed(Blob(file)) => {
                let options =
                    Options::default().with_version(self.document.patch).with_limits(self.limits);
                let signed = Replay::from_bytes_with(file, options)
                    .map_err(|error| error.in_field("signed"))?;
                self.document.stored = Some(signed.stored);
            }
        }
        Ok(())
    }

    fn close_block(&mut self) -> Result<()> {
        if let (Some((block, empty, line)), Some((slot, _))) = (self.block.take(), &mut self.slot) {
            block
                .encode_into(&mut Vec::new(), self.document.patch)
                .map_err(|error| error.on_line(line))?;
            slot.blocks.extend((empty || !block.actions.is_empty()).then_some(block));
        }
        Ok(())
    }

    fn close_slot(&mut self) -> Result<()> {
        self.close_block()?;
        let Some((slot, line)) = self.slot.take() else { return Ok(()) };
        self.push(Record::TimeSlot(slot)).map_err(|error| error.on_line(line))
    }

    fn push(&mut self, record: Record) -> Result<()> {
        let mut bytes = Vec::new();
        self.document.write_record(&record, &mut bytes)?;
        self.size += bytes.len();
        self.document.records.push(record);
        self.limits.check_decompressed_size(self.size)
    }
}

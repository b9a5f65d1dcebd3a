//! A [`Document`] as JSON Lines.

use std::io::Write;
use std::ops::Not;

use actionwire_schema::{Actions, Bytes, Layout, Undecoded};
use serde::{Deserialize, Serialize};

use super::records::Framing;
use super::{CommandBlock, Document, Header, Notice, Record, TimeSlot};
use crate::json::{Blob, Entry, Head, Line, LineOut, Reader, write_value};
use crate::warcraft3::{Action, Warcraft3};
use crate::{Error, ErrorKind, Limits, PlayerId, Result, Time};

const TICKS_PER_LINE: usize = 128;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Container {
    header: Header,
    increments_ms: u64,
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

pub(super) fn write(document: &Document, output: &mut impl Write) -> Result<()> {
    let Document { header, patch, increments_ms, .. } = document;
    let container = Container {
        header: header.clone(),
        increments_ms: *increments_ms,
        forced: !header.eras().contains(patch),
    };
    Head::write::<Warcraft3>(output, *patch, container)?;
    if !document.prefix.is_empty() {
        write_value(output, &Frame::Prefix(Blob(document.prefix.clone())))?;
    }
    let (mut time, mut records) = (Time(0), &document.records[..]);
    while let Some(first) = records.first() {
        let ticks: Vec<_> = records.iter().take(TICKS_PER_LINE).map_while(tick).collect();
        let (taken, rest) = records.split_at(ticks.len().max(1));
        records = rest;
        for record in taken {
            if let Record::TimeSlot(slot) = record {
                time.0 += u64::from(slot.increment_ms);
            }
        }
        match first {
            Record::TimeSlot(slot) if ticks.is_empty() => write_slot(output, slot, time, document),
            Record::TimeSlot(_) | Record::Checksum(_) => write_value(output, &Frame::Ticks(ticks)),
            Record::Notice(notice) => write_value(output, &Frame::Notice(notice.clone())),
            Record::Padding(length) => write_value(output, &Frame::Padding(*length)),
            Record::Undecoded(rest) => write_value(output, &Frame::Rest(Blob(rest.bytes.to_vec()))),
        }?;
    }
    if !document.trailer.is_empty() {
        write_value(output, &Frame::Trailer(Blob(document.trailer.clone())))?;
    }
    Ok(())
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

pub(super) fn read(mut input: Reader) -> Result<Document> {
    let (patch, Container { header, increments_ms, forced }) = Head::read::<Warcraft3>(&mut input)?;
    if !forced && !header.eras().contains(&patch) {
        let message =
            format!("a replay whose header says {} would not be read as {patch}", header.release());
        return Err(Error::unrepresentable(message).in_field("patch").on_line(1));
    }
    let document = Document { increments_ms, ..Document::empty(header, patch) };
    let mut packer = Packer {
        document,
        limits: input.limits(),
        time: Time(0),
        slot: None,
        block: None,
        size: 0,
    };
    while let Some(entry) = input.next_entry()? {
        match entry {
            Entry::Action(line) => packer.action(line),
            Entry::Frame(frame, line) => {
                packer.frame(frame, line).map_err(|error| error.on_line(line))
            }
        }?;
    }
    packer.close_slot()?;
    Ok(packer.document)
}

/// Builds a document line by line. Each part is encoded once on trial, so that a refusal has a line.
struct Packer {
    document: Document,
    limits: Limits,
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
        line.action.encode(self.document.patch).map_err(|error| error.on_line(line.number))?;
        block.actions.push(line.action);
        Ok(())
    }

    fn frame(&mut self, frame: Frame, line: usize) -> Result<()> {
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
            Frame::Prefix(Blob(bytes)) => self.document.prefix.extend(bytes),
            Frame::Trailer(Blob(bytes)) => self.document.trailer.extend(bytes),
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
        Framing::of(&self.document.header).write(&record, &mut bytes, self.document.patch)?;
        self.size += bytes.len();
        self.document.records.push(record);
        self.limits.check_decompressed_size(self.size)
    }
}

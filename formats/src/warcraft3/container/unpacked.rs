//! A replay as JSON Lines.

use std::borrow::Borrow;
use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Not;

use actionwire_schema::{Actions, Bytes, Layout, Undecoded};
use serde::{Deserialize, Serialize};

use super::outline::{Outline, Own, Stored};
use super::survey::{Length, Quirk, Survey, is_alliance_as_payload};
use super::writer::Writer;
use super::{CommandBlock, Header, Notice, Record, TimeSlot};
use crate::replay::document::{Blob, DocumentReader, DocumentWriter, Entry};
use crate::replay::{GameStamp, KeptActions, Line, syntax};
use crate::warcraft3::{Action, Warcraft3};
use crate::{Error, Limits, PlayerId, Result, Rewritten, Time};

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

/// `original` is the file, if the records are still its own.
pub(crate) fn write(
    outline: &Outline,
    records: impl IntoIterator<Item = impl Borrow<Record>>,
    original: Option<&[u8]>,
    output: &mut dyn Write,
) -> Result<KeptActions> {
    let Own { source: Survey { length, quirks }, gap, prefix, trailer, .. } = &outline.own;
    let blob = |bytes: &[u8]| (!bytes.is_empty()).then(|| Blob(bytes.to_vec()));
    let container = Container {
        header: outline.header.clone(),
        increments_ms: length.increments_ms,
        played_ms: length.played_ms,
        quirks: quirks.clone(),
        gap: blob(gap),
    };
    let mut output = DocumentWriter::start(output, outline, container)?;
    blob(prefix).map_or(Ok(()), |prefix| output.frame(&Frame::Prefix(prefix)))?;
    let (mut time, mut ticks) = (Time(0), Vec::new());
    for record in records {
        let (record, tick) = (record.borrow(), tick(record.borrow()));
        if ticks.len() >= if tick.is_some() { TICKS_PER_LINE } else { 1 } {
            output.frame(&Frame::Ticks(std::mem::take(&mut ticks)))?;
        }
        if let Record::TimeSlot(slot) = record {
            time.0 += u64::from(slot.increment_ms);
        }
        match record {
            Record::TimeSlot(slot) if tick.is_none() => write_slot(&mut output, slot, time)?,
            Record::TimeSlot(_) | Record::Checksum(_) => ticks.extend(tick),
            Record::Notice(notice) => output.frame(&Frame::Notice(notice.clone()))?,
            Record::Padding(length) => output.frame(&Frame::Padding(*length))?,
            Record::Undecoded(rest) => output.frame(&Frame::Rest(Blob(rest.bytes.to_vec())))?,
        }
    }
    let last = [
        (!ticks.is_empty()).then_some(Frame::Ticks(ticks)),
        blob(trailer).map(Frame::Trailer),
        original.filter(|_| outline.own.is_signed()).and_then(blob).map(Frame::Signed),
    ];
    last.iter().flatten().try_for_each(|frame| output.frame(frame))?;
    output.end()?;
    output.finish()
}

fn write_slot(output: &mut DocumentWriter<Warcraft3>, slot: &TimeSlot, time: Time) -> Result<()> {
    output.frame(&Frame::Slot { increment_ms: slot.increment_ms, overflow: slot.overflow })?;
    for CommandBlock { player, actions } in &slot.blocks {
        output.frame(&Frame::Block { player: *player, empty: actions.is_empty() })?;
        let stamp = GameStamp::new(time, Some(*player));
        actions.iter().try_for_each(|action| output.action(stamp, action))?;
    }
    Ok(())
}

pub(crate) fn pack(input: &mut DocumentReader<Warcraft3>) -> Result<Rewritten> {
    let (outline, writer) = read(input, &mut drop)?;
    writer.finish(&outline)
}

/// Writes each record as its lines come, so that a refusal has a line, and then hands it to `keep`.
pub(crate) fn read(
    input: &mut DocumentReader<Warcraft3>,
    keep: &mut dyn FnMut(Record),
) -> Result<(Outline, Writer)> {
    let Container { header, increments_ms, played_ms, quirks, gap } = input.container()?;
    let source = Survey { length: Length { increments_ms, played_ms }, quirks };
    let outline =
        input.outline(header, Own { source, gap: gap.unwrap_or_default().0, ..Own::default() })?;
    let mut packer = Packer {
        writer: Writer::new(&outline),
        outline,
        keep,
        limits: input.limits,
        is_format_1: input.is_format_1(),
        stage: Stage::Start,
        time: Time(0),
        slot: None,
        block: None,
        lines: Vec::new(),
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
    let Packer { mut outline, writer, time, .. } = packer;
    outline.own.reported = &writer.surveyor.survey().quirks - &outline.own.source.quirks;
    outline.warnings = input.warnings(input.is_format_1() && time.0 >= increments_ms);
    Ok((outline, writer))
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

/// Gathers lines into records.
struct Packer<'a> {
    outline: Outline,
    writer: Writer,
    keep: &'a mut dyn FnMut(Record),
    limits: Limits,
    is_format_1: bool,
    stage: Stage,
    time: Time,
    /// The open slot and its line.
    slot: Option<(TimeSlot, usize)>,
    /// The open block, and whether it may stay empty.
    block: Option<(CommandBlock, bool)>,
    /// The lines of the open slot's blocks and actions, in order.
    lines: Vec<usize>,
}

impl Packer<'_> {
    fn action(&mut self, line: Line<Action>) -> Result<()> {
        let mistake = |message| Err(syntax(message).on_line(line.number));
        let Some((block, _)) = &mut self.block else {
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
        if !self.is_format_1 && is_alliance_as_payload(&line.action, self.outline.version) {
            return Err(Quirk::AllianceAsPayload.error(&self.outline.header).on_line(line.number));
        }
        block.actions.push(line.action);
        self.note(line.number)
    }

    fn note(&mut self, line: usize) -> Result<()> {
        self.lines.push(line);
        // Each line takes a byte at least, so this slot will be refused.
        if self.lines.len() > usize::from(u16::MAX) + 1 { self.close_slot() } else { Ok(()) }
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
            Err(syntax(mistake))
        }
    }

    fn frame(&mut self, frame: Frame, line: usize) -> Result<()> {
        self.enter(&frame)?;
        self.close_block();
        if !matches!(frame, Frame::Block { .. }) {
            self.close_slot()?;
        }
        match frame {
            Frame::Slot { increment_ms, overflow } => {
                self.time.0 += u64::from(increment_ms);
                self.slot = Some((TimeSlot { increment_ms, overflow, blocks: Vec::new() }, line));
            }
            Frame::Block { .. } if self.slot.is_none() => {
                return Err(syntax("a block belongs after a `slot` line; move it, or add one"));
            }
            Frame::Block { player, empty } => {
                self.block = Some((CommandBlock::new(player, Vec::new()), empty));
                self.note(line)?;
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
            Frame::Prefix(Blob(bytes)) => self.outline.own.prefix = bytes,
            Frame::Trailer(Blob(bytes)) => self.outline.own.trailer = bytes,
            Frame::Signed(_) if self.outline.own.stored.is_some() => {
                return Err(syntax("a second `signed`; remove one"));
            }
            Frame::Signed(Blob(file)) => {
                let signed =
                    Stored::open(file, &self.limits).map_err(|error| error.in_field("signed"));
                self.outline.own.stored = Some(signed?.0);
            }
        }
        Ok(())
    }

    fn close_block(&mut self) {
        match (self.block.take(), &mut self.slot) {
            (Some((block, false)), _) if block.actions.is_empty() => _ = self.lines.pop(),
            (Some((block, _)), Some((slot, _))) => slot.blocks.push(block),
            _ => {}
        }
    }

    fn close_slot(&mut self) -> Result<()> {
        self.close_block();
        let Some((slot, line)) = self.slot.take() else { return Ok(()) };
        self.push(Record::TimeSlot(slot)).map_err(|error| error.on_line(line))?;
        self.lines.clear();
        Ok(())
    }

    fn push(&mut self, record: Record) -> Result<()> {
        self.writer.push(&record).map_err(|error| self.culprit(&record).err().unwrap_or(error))?;
        (self.keep)(record);
        self.limits.check_decompressed_size(self.writer.size())
    }

    /// Fails on the line of the action or block for which a slot was refused.
    #[cold]
    fn culprit(&self, record: &Record) -> Result<()> {
        let Record::TimeSlot(slot) = record else { return Ok(()) };
        let (patch, mut lines) = (self.outline.version, self.lines.iter());
        let placed = |error: Error, line: &usize| self.outline.versioned(error).on_line(*line);
        for block in &slot.blocks {
            let Some(own) = lines.next() else { break };
            for (action, line) in block.actions.iter().zip(&mut lines) {
                action.encode(patch).map_err(|error| placed(error, line))?;
            }
            block.encode_into(&mut Vec::new(), patch).map_err(|error| placed(error, own))?;
        }
        Ok(())
    }
}

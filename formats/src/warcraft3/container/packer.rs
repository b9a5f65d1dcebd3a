//! Makes a replay of a document's lines.

use actionwire_schema::{Actions, Undecoded};
use actionwire_tools::Line;

use super::disguise::{encode_stored, is_alliance_as_payload};
use super::outline::{Extra, Outline, Stored};
use super::totals::{Length, Quirk, Totals};
use super::unpacked::{Container, Framing, Tick};
use super::writer::Writer;
use super::{CommandBlock, Record, TimeSlot};
use crate::document::{Blob, DocumentLine, DocumentReader};
use crate::replay::syntax;
use crate::warcraft3::{Action, Warcraft3};
use crate::{Error, GameStamp, Limits, Result, Rewritten, Time};

/// Writes each record as its lines come, so that a refusal can name a line.
pub(crate) fn pack(input: &mut DocumentReader<Warcraft3>) -> Result<Rewritten> {
    let Container { header, increments_ms, played_ms, quirks, gap } = input.container()?;
    let source = Totals { length: Length { increments_ms, played_ms }, quirks };
    let extra = Extra { source, gap: gap.unwrap_or_default().0, ..Extra::default() };
    let outline = input.outline(header, extra)?;
    let mut packer = Packer {
        writer: Writer::new(&outline),
        outline,
        limits: input.limits,
        stage: Stage::Start,
        time: Time(0),
        slot: None,
        block: None,
        lines: Vec::new(),
    };
    while let Some(line) = input.next()? {
        let (number, outcome) = match line {
            DocumentLine::Action(line) => (line.number, packer.action(line)),
            DocumentLine::Framing { framing, number } => (number, packer.framing(framing, number)),
        };
        outcome.map_err(|error| error.on_line(number))?;
    }
    packer.close_slot()?;
    let Packer { mut outline, writer, .. } = packer;
    outline.extra.reported = &writer.totaller.totals().quirks - &outline.extra.source.quirks;
    writer.finish(&outline)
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

/// A time slot whose lines are being read.
struct OpenSlot {
    slot: TimeSlot,
    line: usize,
}

/// A command block whose lines are being read.
struct OpenBlock {
    block: CommandBlock,
    may_be_empty: bool,
}

/// Gathers lines into records.
struct Packer {
    outline: Outline,
    writer: Writer,
    limits: Limits,
    stage: Stage,
    time: Time,
    slot: Option<OpenSlot>,
    block: Option<OpenBlock>,
    /// The lines of the open slot's blocks and actions, in order.
    lines: Vec<usize>,
}

impl Packer {
    fn action(
        &mut self,
        Line { number, stamp, action, .. }: Line<Action, GameStamp>,
    ) -> Result<()> {
        let Some(OpenBlock { block, .. }) = &mut self.block else {
            return Err(syntax(
                "an action belongs after a `block` line; move the line, or add one",
            ));
        };
        stamp.check_place(
            self.time,
            Some(block.player),
            "move the line to a block of that player",
        )?;
        if block.actions.last().is_some_and(|last| last.undecoded().is_some()) {
            let message = "an action after undecoded bytes could not be read again; move the line";
            return Err(syntax(message));
        }
        let Outline { header, version, extra, .. } = &self.outline;
        if is_alliance_as_payload(&action, *version)
            && !extra.source.quirks.contains(&Quirk::AllianceAsPayload)
        {
            return Err(Quirk::AllianceAsPayload.error(header));
        }
        block.actions.push(action);
        self.note(number)
    }

    fn note(&mut self, line: usize) -> Result<()> {
        self.lines.push(line);
        // Each line takes a byte at least, so this slot will be refused.
        if self.lines.len() > usize::from(u16::MAX) + 1 { self.close_slot() } else { Ok(()) }
    }

    fn enter(&mut self, framing: &Framing) -> Result<()> {
        let (stage, mistake) = match framing {
            Framing::Signed(_) => return Ok(()),
            Framing::Prefix(_) => {
                (Stage::Prefix, "there is one `prefix`, and it is the second line")
            }
            Framing::Trailer(_) => (Stage::Trailer, "a second `trailer`; remove one"),
            _ if self.stage == Stage::Trailer => {
                (Stage::Records, "the `trailer` comes after all records; move it")
            }
            Framing::Rest(_) => (Stage::Rest, "a second `rest`; remove one"),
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

    fn framing(&mut self, framing: Framing, line: usize) -> Result<()> {
        self.enter(&framing)?;
        self.close_block();
        if !matches!(framing, Framing::Block { .. }) {
            self.close_slot()?;
        }
        match framing {
            Framing::Slot { increment_ms, overflow } => {
                self.time.0 += u64::from(increment_ms);
                let slot = TimeSlot { increment_ms, overflow, blocks: Vec::new() };
                self.slot = Some(OpenSlot { slot, line });
            }
            Framing::Block { .. } if self.slot.is_none() => {
                return Err(syntax("a block belongs after a `slot` line; move it, or add one"));
            }
            Framing::Block { player, empty } => {
                let block = CommandBlock::new(player, Vec::new());
                self.block = Some(OpenBlock { block, may_be_empty: empty });
                self.note(line)?;
            }
            Framing::Ticks(ticks) => {
                for tick in ticks {
                    match tick {
                        Tick::EmptySlot(increment_ms) => {
                            self.time.0 += u64::from(increment_ms);
                            self.push(&Record::TimeSlot(TimeSlot::new(increment_ms, Vec::new())))?;
                        }
                        Tick::Checksum(checksum) => self.push(&Record::Checksum(checksum))?,
                    }
                }
            }
            Framing::Notice(notice) => self.push(&Record::Notice(notice))?,
            Framing::Padding(length) => {
                self.limits.check_decompressed_size(length)?;
                self.push(&Record::Padding(length))?;
            }
            Framing::Rest(Blob(bytes)) => {
                self.push(&Record::Undecoded(Undecoded::new(bytes, None)))?;
            }
            Framing::Prefix(Blob(bytes)) => self.outline.extra.prefix = bytes,
            Framing::Trailer(Blob(bytes)) => self.outline.extra.trailer = bytes,
            Framing::Signed(_) if self.outline.extra.stored.is_some() => {
                return Err(syntax("a second `signed`; remove one"));
            }
            Framing::Signed(Blob(file)) => {
                let signed =
                    Stored::open(file, &self.limits).map_err(|error| error.in_field("signed"));
                self.outline.extra.stored = Some(signed?.0);
            }
        }
        Ok(())
    }

    fn close_block(&mut self) {
        let Some(OpenBlock { block, may_be_empty }) = self.block.take() else { return };
        if block.actions.is_empty() && !may_be_empty {
            // Its actions were deleted from the document, so it goes too.
            self.lines.pop();
        } else if let Some(open) = &mut self.slot {
            open.slot.blocks.push(block);
        }
    }

    fn close_slot(&mut self) -> Result<()> {
        self.close_block();
        let Some(OpenSlot { slot, line }) = self.slot.take() else { return Ok(()) };
        self.push(&Record::TimeSlot(slot)).map_err(|error| error.on_line(line))?;
        self.lines.clear();
        Ok(())
    }

    fn push(&mut self, record: &Record) -> Result<()> {
        if let Err(refusal) = self.writer.push(record) {
            if let Record::TimeSlot(slot) = record {
                self.find_culprit(slot)?;
            }
            return Err(refusal);
        }
        self.limits.check_decompressed_size(self.writer.size())
    }

    /// Fails on the line of the action or block for which a slot was refused.
    #[cold]
    fn find_culprit(&self, slot: &TimeSlot) -> Result<()> {
        let patch = self.outline.version;
        let placed = |error: Error, line: &usize| self.outline.versioned(error).on_line(*line);
        let mut lines = self.lines.iter();
        for block in &slot.blocks {
            let Some(block_line) = lines.next() else { break };
            for (action, line) in block.actions.iter().zip(&mut lines) {
                encode_stored(action, &mut Vec::new(), patch)
                    .map_err(|error| placed(error, line))?;
            }
            block.encode_into(&mut Vec::new(), patch).map_err(|error| placed(error, block_line))?;
        }
        Ok(())
    }
}

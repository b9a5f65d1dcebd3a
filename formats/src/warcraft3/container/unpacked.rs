//! The lines of a document, and how a replay is written as those.

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::Not;

use actionwire_schema::Bytes;
use serde::{Deserialize, Serialize};

use super::outline::{Extra, Outline};
use super::totals::Quirk;
use super::{CommandBlock, Header, Notice, Record, TimeSlot};
use crate::document::{Blob, DocumentWriter};
use crate::warcraft3::Warcraft3;
use crate::{GameStamp, PlayerId, RawActions, Result, Time};

const TICKS_PER_LINE: usize = 128;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Container {
    pub(super) header: Header,
    pub(super) increments_ms: u64,
    pub(super) played_ms: Option<u64>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) quirks: BTreeSet<Quirk>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) gap: Option<Blob>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub(super) enum Framing {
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
pub(super) enum Tick {
    EmptySlot(u16),
    Checksum(Bytes),
}

impl Tick {
    /// Most records are empty slots and checksums, so many of those share one line.
    fn of(record: &Record) -> Option<Self> {
        match record {
            Record::TimeSlot(slot) if slot.blocks.is_empty() && !slot.overflow => {
                Some(Self::EmptySlot(slot.increment_ms))
            }
            Record::Checksum(checksum) => Some(Self::Checksum(checksum.clone())),
            _ => None,
        }
    }
}

type Output<'a> = DocumentWriter<'a, Warcraft3>;

/// `file` is the one that the records are read from.
pub(crate) fn write(
    outline: &Outline,
    records: impl Iterator<Item = Record>,
    file: &[u8],
    output: &mut dyn Write,
) -> Result<RawActions> {
    let Extra { source, gap, prefix, trailer, .. } = &outline.extra;
    let container = Container {
        header: outline.header.clone(),
        increments_ms: source.length.increments_ms,
        played_ms: source.length.played_ms,
        quirks: source.quirks.clone(),
        gap: (!gap.is_empty()).then(|| Blob(gap.clone())),
    };
    let mut output = Output::start(output, outline, container)?;
    if !prefix.is_empty() {
        output.framing(&Framing::Prefix(Blob(prefix.clone())))?;
    }
    write_records(&mut output, records)?;
    if !trailer.is_empty() {
        output.framing(&Framing::Trailer(Blob(trailer.clone())))?;
    }
    if outline.extra.is_signed() {
        output.framing(&Framing::Signed(Blob(file.to_vec())))?;
    }
    output.end()?;
    output.finish()
}

fn write_records(output: &mut Output, records: impl Iterator<Item = Record>) -> Result<()> {
    let mut time = Time(0);
    let mut ticks = Vec::new();
    for record in records {
        if let Record::TimeSlot(slot) = &record {
            time.0 += u64::from(slot.increment_ms);
        }
        if let Some(tick) = Tick::of(&record) {
            ticks.push(tick);
            if ticks.len() == TICKS_PER_LINE {
                write_ticks(output, &mut ticks)?;
            }
            continue;
        }
        write_ticks(output, &mut ticks)?;
        match record {
            Record::TimeSlot(slot) => write_slot(output, &slot, time)?,
            Record::Notice(notice) => output.framing(&Framing::Notice(notice))?,
            Record::Padding(length) => output.framing(&Framing::Padding(length))?,
            Record::Undecoded(rest) => output.framing(&Framing::Rest(Blob(rest.bytes.0)))?,
            Record::Checksum(_) => {}
        }
    }
    write_ticks(output, &mut ticks)
}

fn write_ticks(output: &mut Output, ticks: &mut Vec<Tick>) -> Result<()> {
    if ticks.is_empty() {
        return Ok(());
    }
    output.framing(&Framing::Ticks(std::mem::take(ticks)))
}

fn write_slot(output: &mut Output, slot: &TimeSlot, time: Time) -> Result<()> {
    output.framing(&Framing::Slot { increment_ms: slot.increment_ms, overflow: slot.overflow })?;
    for CommandBlock { player, actions } in &slot.blocks {
        output.framing(&Framing::Block { player: *player, empty: actions.is_empty() })?;
        let stamp = GameStamp { time: Some(time), player: Some(*player) };
        for action in actions {
            output.action(stamp, action)?;
        }
    }
    Ok(())
}

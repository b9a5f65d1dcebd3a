//! The lines of a document, and how a recording is written as those.

use std::io::Write;

use actionwire_schema::{Bytes, Layout};
use serde::{Deserialize, Serialize};

use super::outline::{Extra, Outline};
use super::records::with_times;
use super::{Chat, Command, Operation, Stamp, ViewLock};
use crate::aoe2::{Action, Aoe2};
use crate::document::{Blob, DocumentWriter};
use crate::{RawActions, Result, Time, Timed};

const TICKS_PER_LINE: usize = 256;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Container {
    pub(super) clock_offset: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) missing_chapter: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub(super) enum Framing {
    Header(Blob),
    Ticks(Vec<Tick>),
    Checksum(Bytes),
    Chat(Chat),
    Unexplained([i32; 2]),
    Chapter(Blob),
    PostGame(Blob),
    Rest(Blob),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected milliseconds, a view, or \"v\" for the same view again")]
pub(super) enum Tick {
    Sync(u32),
    SameView(Same),
    View(ViewLock),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Same {
    #[serde(rename = "v")]
    View,
}

type Output<'a> = DocumentWriter<'a, Aoe2>;

pub(crate) fn write(
    outline: &Outline,
    operations: impl Iterator<Item = Operation>,
    output: &mut dyn Write,
) -> Result<RawActions> {
    let Extra { ref front, seating, clock_offset, missing_chapter, .. } = outline.extra;
    let missing_chapter = Some(missing_chapter).filter(|offset| *offset != 0);
    let mut output = Output::start(output, outline, Container { clock_offset, missing_chapter })?;
    output.framing(&Framing::Header(Blob(front.clone())))?;

    // Most operations are syncs and views, so many of those share one line.
    let mut ticks = Vec::new();
    let mut last_view = Vec::new();
    let mut operations = with_times(operations).peekable();
    while let Some((time, operation)) = operations.next() {
        let is_tick = matches!(operation, Operation::Sync(_) | Operation::ViewLock(_));
        if !is_tick || ticks.len() == TICKS_PER_LINE {
            write_ticks(&mut output, &mut ticks)?;
        }
        match operation {
            Operation::Sync(increment_ms) => ticks.push(Tick::Sync(increment_ms)),
            Operation::ViewLock(view) => {
                // A float may be NaN or a negative zero, so views are compared as bytes.
                let bytes = view.encode(outline.version)?;
                let is_same = bytes == last_view;
                ticks.push(if is_same { Tick::SameView(Same::View) } else { Tick::View(view) });
                last_view = bytes;
            }
            Operation::Action(command) => {
                let Command { action, clock } = *command;
                let stamp = Stamp::of(&Timed::new(Time(time), seating.player(&action), &action));
                output.action(Stamp { clock, ..stamp }, &action)?;
            }
            Operation::Undecoded(skipped) if operations.peek().is_some() => {
                let stamp = Stamp { time: Some(Time(time)), ..Stamp::default() };
                output.action(stamp, &Action::Undecoded(skipped))?;
            }
            Operation::Undecoded(rest) => output.framing(&Framing::Rest(Blob(rest.bytes.0)))?,
            Operation::Checksum(bytes) => output.framing(&Framing::Checksum(bytes))?,
            Operation::Chat(chat) => output.framing(&Framing::Chat(chat))?,
            Operation::Chapter(bytes) => output.framing(&Framing::Chapter(Blob(bytes.0)))?,
            Operation::PostGame(bytes) => output.framing(&Framing::PostGame(Blob(bytes.0)))?,
            Operation::Unexplained(words) => output.framing(&Framing::Unexplained(words))?,
        }
    }
    write_ticks(&mut output, &mut ticks)?;
    output.end()?;
    output.finish()
}

fn write_ticks(output: &mut Output, ticks: &mut Vec<Tick>) -> Result<()> {
    if ticks.is_empty() {
        return Ok(());
    }
    output.framing(&Framing::Ticks(std::mem::take(ticks)))
}

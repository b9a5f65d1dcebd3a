//! A [`Document`] as JSON Lines.

use std::borrow::Borrow;
use std::io::Write;

use actionwire_schema::{Bytes, Layout, Undecoded};
use serde::{Deserialize, Serialize};

use super::document::with_times;
use super::{Chat, Command, Document, Header, Operation, ViewLock};
use crate::aoe2::{Action, Aoe2};
use crate::json::{
    Blob, DocumentReader, Entry, Line, LineOut, Reader, write_end, write_head, write_value,
};
use crate::{Error, ErrorKind, Result, Time};

const TICKS_PER_LINE: usize = 256;
const ERAS_IN_FORMAT_1: usize = 14;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Container {
    clock_offset: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    missing_chapter: Option<u32>,
    /// Whether the version was chosen against the header's word.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    forced: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
enum Frame {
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
enum Tick {
    Sync(u32),
    SameView(Same),
    View(ViewLock),
}

#[derive(Serialize, Deserialize)]
enum Same {
    #[serde(rename = "v")]
    View,
}

/// Writes `document` with these operations in place of its own.
pub(super) fn write(
    document: &Document,
    operations: impl IntoIterator<Item = impl Borrow<Operation>>,
    output: &mut impl Write,
) -> Result<()> {
    let Document { version, clock_offset, front, .. } = document;
    let missing_chapter = Some(document.missing_chapter).filter(|offset| *offset != 0);
    let forced = !Header::of(front)?.eras().contains(version);
    write_head::<Aoe2>(
        output,
        *version,
        Container { clock_offset: *clock_offset, missing_chapter, forced },
    )?;
    write_value(output, &Frame::Header(Blob(front.clone())))?;

    // Views are compared as bytes, since a float may be NaN or a negative zero.
    let (mut ticks, mut last_view) = (Vec::new(), Vec::new());
    let mut operations = with_times(operations).peekable();
    while let Some((time, operation)) = operations.next() {
        let operation = operation.borrow();
        let is_tick = matches!(operation, Operation::Sync(_) | Operation::ViewLock(_));
        if ticks.len() >= if is_tick { TICKS_PER_LINE } else { 1 } {
            write_value(output, &Frame::Ticks(std::mem::take(&mut ticks)))?;
        }
        match operation {
            Operation::Sync(increment_ms) => ticks.push(Tick::Sync(*increment_ms)),
            Operation::ViewLock(view) => {
                let previous = std::mem::replace(&mut last_view, view.encode(*version)?);
                ticks.push(if previous == last_view {
                    Tick::SameView(Same::View)
                } else {
                    Tick::View(*view)
                });
            }
            Operation::Action(command) => {
                let Command { action, clock } = &**command;
                LineOut { time: Some(Time(time)), player: action.player(), clock: *clock, action }
                    .write(output, *version)?;
            }
            Operation::Checksum(bytes) => write_value(output, &Frame::Checksum(bytes.clone()))?,
            Operation::Chat(chat) => write_value(output, &Frame::Chat(chat.clone()))?,
            Operation::Chapter(bytes) => {
                write_value(output, &Frame::Chapter(Blob(bytes.to_vec())))?;
            }
            Operation::PostGame(bytes) => {
                write_value(output, &Frame::PostGame(Blob(bytes.to_vec())))?;
            }
            Operation::Unexplained(words) => write_value(output, &Frame::Unexplained(*words))?,
            Operation::Undecoded(skipped) if operations.peek().is_some() => {
                let action = &Action::Undecoded(skipped.clone());
                LineOut { time: Some(Time(time)), player: None, clock: None, action }
                    .write(output, *version)?;
            }
            Operation::Undecoded(rest) => {
                write_value(output, &Frame::Rest(Blob(rest.bytes.to_vec())))?;
            }
        }
    }
    if !ticks.is_empty() {
        write_value(output, &Frame::Ticks(ticks))?;
    }
    write_end(output)
}

pub(super) fn read(input: Reader) -> Result<Document> {
    let (mut input, container) = DocumentReader::<Aoe2>::open(input, ERAS_IN_FORMAT_1)?;
    let mut document = read_front(&mut input, &container)?;
    // Each operation is written once on trial, so that a refusal has a line.
    let (mut trial, mut last_view, mut has_rest) = (document.writer(), None, false);
    while let Some(entry) = input.next()? {
        let was_closed = has_rest;
        let (operations, line) = match entry {
            Entry::Action(line) => {
                let advice = "change `player` in `fields` too, or leave this key out";
                line.check_place(Time(trial.time), line.action.player(), advice)?;
                let number = line.number;
                (Ok(vec![of_line(line)]), number)
            }
            Entry::Frame(frame, line) => {
                has_rest = matches!(frame, Frame::Rest(_));
                (operations(frame, &mut last_view), line)
            }
        };
        if was_closed {
            let message = "nothing after `rest` could be read again; move this line before it";
            return Err(Error::unrepresentable(message).on_line(line));
        }
        for operation in operations.map_err(|error| error.on_line(line))? {
            trial.push(&operation).map_err(|error| document.versioned(error).on_line(line))?;
            document.operations.push(operation);
        }
    }
    // Format 1 has nothing that would show a cut.
    let is_whole = input.is_format_1;
    Ok(Document { warnings: input.finish(is_whole), ..document })
}

fn of_line(Line { action, clock, .. }: Line<Action>) -> Operation {
    match action {
        Action::Undecoded(skipped) => Operation::Undecoded(skipped),
        action => Operation::Action(Box::new(Command { action, clock })),
    }
}

fn read_front(input: &mut DocumentReader<Aoe2>, container: &Container) -> Result<Document> {
    let Some(Entry::Frame(Frame::Header(Blob(front)), line)) = input.next()? else {
        return Err(Error::new(ErrorKind::Syntax, "the `header` line must be the second"));
    };
    let in_header = |error: Error| error.in_field("header").on_line(line);
    let header = Header::of(&front).map_err(in_header)?;
    let parts = header.parts(&front, &input.limits()).map_err(in_header)?;
    if parts.operations != front.len() {
        return Err(in_header(Error::invalid("bytes follow the preamble")));
    }
    if !container.forced {
        input.check_patch(&header.eras(), format_args!("save version {}", header.save_version))?;
    }
    let missing_chapter = container.missing_chapter.unwrap_or(0);
    Ok(Document::empty(front, parts, input.version, container.clock_offset, missing_chapter))
}

fn operations(frame: Frame, last_view: &mut Option<ViewLock>) -> Result<Vec<Operation>> {
    let mistake = |message: &'static str| Error::new(ErrorKind::Syntax, message);
    let tick = |tick| match tick {
        Tick::Sync(increment_ms) => Ok(Operation::Sync(increment_ms)),
        Tick::View(view) => Ok(Operation::ViewLock(*last_view.insert(view))),
        Tick::SameView(_) => last_view
            .map(Operation::ViewLock)
            .ok_or_else(|| mistake("\"v\" repeats a view, and none came before")),
    };
    Ok(vec![match frame {
        Frame::Ticks(ticks) => return ticks.into_iter().map(tick).collect(),
        Frame::Header(_) => return Err(mistake("a second `header`; remove it")),
        Frame::Checksum(bytes) => Operation::Checksum(bytes),
        Frame::Chat(chat) => Operation::Chat(chat),
        Frame::Unexplained(words) => Operation::Unexplained(words),
        Frame::Chapter(Blob(bytes)) => Operation::Chapter(bytes.into()),
        Frame::PostGame(Blob(bytes)) => Operation::PostGame(bytes.into()),
        Frame::Rest(Blob(bytes)) => Operation::Undecoded(Undecoded::new(bytes, None)),
    }])
}

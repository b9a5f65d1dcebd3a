//! A [`Document`] as JSON Lines.

use std::io::Write;

use actionwire_schema::{Bytes, Layout, Undecoded};
use serde::{Deserialize, Serialize};

use super::document::with_times;
use super::{Chat, Command, Document, Header, Operation, ViewLock};
use crate::aoe2::{Action, Aoe2, SaveVersion};
use crate::json::{Blob, Entry, Head, LineOut, Reader, write_value};
use crate::{Error, ErrorKind, Result, Time};

const TICKS_PER_LINE: usize = 256;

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

fn is_forced(header: &Header, version: SaveVersion) -> bool {
    let is_possible = header.is_between_layouts() && version == SaveVersion::V37;
    !is_possible && header.version().ok().is_none_or(|own| own.version != version)
}

pub(super) fn write(document: &Document, output: &mut impl Write) -> Result<()> {
    let Document { version, clock_offset, front, .. } = document;
    let missing_chapter = Some(document.missing_chapter).filter(|offset| *offset != 0);
    let forced = is_forced(&Header::of(front)?, *version);
    Head::write::<Aoe2>(
        output,
        *version,
        Container { clock_offset: *clock_offset, missing_chapter, forced },
    )?;
    write_value(output, &Frame::Header(Blob(front.clone())))?;

    // Views are compared as bytes, since a float may be NaN or a negative zero.
    let (mut ticks, mut last_view) = (Vec::new(), Vec::new());
    for (time, operation) in with_times(&document.operations) {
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
            Operation::Undecoded(rest) => {
                write_value(output, &Frame::Rest(Blob(rest.bytes.to_vec())))?;
            }
        }
    }
    if ticks.is_empty() { Ok(()) } else { write_value(output, &Frame::Ticks(ticks)) }
}

pub(super) fn read(mut input: Reader) -> Result<Document> {
    let mut document = read_front(&mut input)?;
    // Each operation is written once on trial, so that a refusal has a line.
    let (mut trial, mut last_view) = (document.writer(), None);
    while let Some(entry) = input.next_entry::<Action, Frame>()? {
        let (operations, line) = match entry {
            Entry::Action(line) => {
                line.check_place(
                    Time(trial.time),
                    line.action.player(),
                    "change `player` in `fields` too, or leave this key out",
                )?;
                (
                    Ok(vec![Operation::Action(Box::new(Command {
                        action: line.action,
                        clock: line.clock,
                    }))]),
                    line.number,
                )
            }
            Entry::Frame(frame, line) => (operations(frame, &mut last_view), line),
        };
        for operation in operations.map_err(|error| error.on_line(line))? {
            trial.push(&operation).map_err(|error| error.on_line(line))?;
            document.operations.push(operation);
        }
    }
    Ok(document)
}

fn read_front(input: &mut Reader) -> Result<Document> {
    let (version, Container { clock_offset, missing_chapter, forced }) = Head::read::<Aoe2>(input)?;
    let Some(Entry::Frame(Frame::Header(Blob(front)), line)) =
        input.next_entry::<Action, Frame>()?
    else {
        return Err(Error::new(ErrorKind::Syntax, "the `header` line must be the second"));
    };
    let in_header = |error: Error| error.in_field("header").on_line(line);
    let header = Header::of(&front).map_err(in_header)?;
    let parts = header.parts(&front, &input.limits()).map_err(in_header)?;
    if parts.operations != front.len() {
        return Err(in_header(Error::invalid("bytes follow the preamble")));
    }
    if is_forced(&header, version) && !forced {
        let message = format!(
            "a recording of save version {} would not be read as {version}",
            header.save_version
        );
        return Err(Error::unrepresentable(message).in_field("patch").on_line(1));
    }
    Ok(Document {
        operations: Vec::new(),
        version,
        front,
        parts,
        clock_offset,
        missing_chapter: missing_chapter.unwrap_or(0),
    })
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
        Frame::Chapter(Blob(bytes)) => Operation::Chapter(bytes.into()),
        Frame::PostGame(Blob(bytes)) => Operation::PostGame(bytes.into()),
        Frame::Rest(Blob(bytes)) => Operation::Undecoded(Undecoded::new(bytes, None)),
    }])
}

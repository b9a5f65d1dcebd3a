//! A recording as JSON Lines.

use std::borrow::Borrow;
use std::io::Write;

use actionwire_schema::{Bytes, Layout, Undecoded};
use serde::{Deserialize, Serialize};

use super::outline::{Outline, Own};
use super::records::with_times;
use super::seats::Seating;
use super::snapshot::Snapshot;
use super::writer::Writer;
use super::{Chat, Command, Header, Operation, ViewLock};
use crate::aoe2::{Action, Aoe2};
use crate::replay::document::{Blob, DocumentReader, DocumentWriter, Entry};
use crate::replay::{GameStamp, KeptActions, Line, syntax};
use crate::{Error, Result, Rewritten, Time};

const TICKS_PER_LINE: usize = 256;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Container {
    clock_offset: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    missing_chapter: Option<u32>,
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

pub(crate) fn write(
    outline: &Outline,
    operations: impl IntoIterator<Item = impl Borrow<Operation>>,
    output: &mut dyn Write,
) -> Result<KeptActions> {
    let Own { ref front, seating, clock_offset, missing_chapter, .. } = outline.own;
    let missing_chapter = Some(missing_chapter).filter(|offset| *offset != 0);
    let container = Container { clock_offset, missing_chapter };
    let mut output = DocumentWriter::<Aoe2>::start(output, outline, container)?;
    output.frame(&Frame::Header(Blob(front.clone())))?;

    // Views are compared as bytes, since a float may be NaN or a negative zero.
    let (mut ticks, mut last_view) = (Vec::new(), Vec::new());
    let mut operations = with_times(operations).peekable();
    while let Some((time, operation)) = operations.next() {
        let operation = operation.borrow();
        let is_tick = matches!(operation, Operation::Sync(_) | Operation::ViewLock(_));
        if ticks.len() >= if is_tick { TICKS_PER_LINE } else { 1 } {
            output.frame(&Frame::Ticks(std::mem::take(&mut ticks)))?;
        }
        match operation {
            Operation::Sync(increment_ms) => ticks.push(Tick::Sync(*increment_ms)),
            Operation::ViewLock(view) => {
                let previous = std::mem::replace(&mut last_view, view.encode(outline.version)?);
                ticks.push(if previous == last_view {
                    Tick::SameView(Same::View)
                } else {
                    Tick::View(*view)
                });
            }
            Operation::Action(command) => {
                let Command { action, clock } = &**command;
                let stamp =
                    GameStamp::of_action(Time(time), seating.player(action), action.player());
                output.action(GameStamp { clock: *clock, ..stamp }, action)?;
            }
            Operation::Checksum(bytes) => output.frame(&Frame::Checksum(bytes.clone()))?,
            Operation::Chat(chat) => output.frame(&Frame::Chat(chat.clone()))?,
            Operation::Chapter(bytes) => {
                output.frame(&Frame::Chapter(Blob(bytes.to_vec())))?;
            }
            Operation::PostGame(bytes) => {
                output.frame(&Frame::PostGame(Blob(bytes.to_vec())))?;
            }
            Operation::Unexplained(words) => output.frame(&Frame::Unexplained(*words))?,
            Operation::Undecoded(skipped) if operations.peek().is_some() => {
                output.action(
                    GameStamp::new(Time(time), None),
                    &Action::Undecoded(skipped.clone()),
                )?;
            }
            Operation::Undecoded(rest) => {
                output.frame(&Frame::Rest(Blob(rest.bytes.to_vec())))?;
            }
        }
    }
    if !ticks.is_empty() {
        output.frame(&Frame::Ticks(ticks))?;
    }
    output.end()?;
    output.finish()
}

pub(crate) fn pack(input: &mut DocumentReader<Aoe2>) -> Result<Rewritten> {
    let outline = read_outline(input)?;
    let packed = read(input, &outline, &mut drop)?.finish()?;
    Ok(Rewritten { warnings: warnings(input), ..packed })
}

pub(crate) fn warnings(input: &DocumentReader<Aoe2>) -> Vec<Error> {
    // Format 1 has nothing that would show a cut.
    input.warnings(input.is_format_1())
}

/// Writes each operation as its line comes, so that a refusal has one, and then hands it to `keep`.
pub(crate) fn read<'a>(
    input: &mut DocumentReader<Aoe2>,
    outline: &'a Outline,
    keep: &mut dyn FnMut(Operation),
) -> Result<Writer<'a>> {
    let (mut writer, mut last_view, mut has_rest) = (Writer::new(outline), None, false);
    while let Some(entry) = input.next()? {
        let was_closed = has_rest;
        let (operations, line) = match entry {
            Entry::Action(line) => {
                let advice = "change `player` in `fields` too, or leave this key out";
                // A line may give the player's number, or the byte that its fields have.
                let stored = line.action.player().filter(|stored| Some(*stored) == line.player);
                let player = stored.or(outline.own.seating.player(&line.action));
                line.check_place(Time(writer.time), player, advice)?;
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
            writer.push(&operation).map_err(|error| error.on_line(line))?;
            keep(operation);
        }
    }
    Ok(writer)
}

fn of_line(Line { action, clock, .. }: Line<Action>) -> Operation {
    match action {
        Action::Undecoded(skipped) => Operation::Undecoded(skipped),
        action => Operation::Action(Box::new(Command { action, clock })),
    }
}

pub(crate) fn read_outline(input: &mut DocumentReader<Aoe2>) -> Result<Outline> {
    let Container { clock_offset, missing_chapter } = input.container()?;
    let Some(Entry::Frame(Frame::Header(Blob(front)), line)) = input.next()? else {
        return Err(syntax("the `header` line must be the second"));
    };
    let in_header = |error: Error| error.in_field("header").on_line(line);
    let header = Header::of(&front).map_err(in_header)?;
    let parts = header.parts(&front, &input.limits).map_err(in_header)?;
    if parts.operations != front.len() {
        return Err(in_header(Error::invalid("bytes follow the preamble")));
    }
    let missing_chapter = missing_chapter.unwrap_or(0);
    let inflated = header.inflate_front(&front[..parts.body], &input.limits);
    let seats = inflated.map(|inflated| Snapshot::read(&inflated, header.save()).seats());
    // A header that is damaged is carried all the same, and then no slot has a number.
    let seating = Seating::new(seats.as_deref().unwrap_or_default(), input.version);
    input.outline(header, Own { front, parts, seating, clock_offset, missing_chapter })
}

fn operations(frame: Frame, last_view: &mut Option<ViewLock>) -> Result<Vec<Operation>> {
    let tick = |tick| match tick {
        Tick::Sync(increment_ms) => Ok(Operation::Sync(increment_ms)),
        Tick::View(view) => Ok(Operation::ViewLock(*last_view.insert(view))),
        Tick::SameView(_) => last_view
            .map(Operation::ViewLock)
            .ok_or_else(|| syntax("\"v\" repeats a view, and none came before")),
    };
    Ok(vec![match frame {
        Frame::Ticks(ticks) => return ticks.into_iter().map(tick).collect(),
        Frame::Header(_) => return Err(syntax("a second `header`; remove it")),
        Frame::Checksum(bytes) => Operation::Checksum(bytes),
        Frame::Chat(chat) => Operation::Chat(chat),
        Frame::Unexplained(words) => Operation::Unexplained(words),
        Frame::Chapter(Blob(bytes)) => Operation::Chapter(bytes.into()),
        Frame::PostGame(Blob(bytes)) => Operation::PostGame(bytes.into()),
        Frame::Rest(Blob(bytes)) => Operation::Undecoded(Undecoded::new(bytes, None)),
    }])
}

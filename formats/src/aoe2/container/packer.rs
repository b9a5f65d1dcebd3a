//! Makes a recording of a document's lines.

use actionwire_schema::Undecoded;
use actionwire_tools::Line;

use super::outline::{Extra, Outline};
use super::seats::Seating;
use super::snapshot::Snapshot;
use super::unpacked::{Container, Framing, Tick};
use super::writer::Writer;
use super::{Command, Header, Operation, Stamp, ViewLock};
use crate::aoe2::{Action, Aoe2};
use crate::document::{Blob, DocumentLine, DocumentReader};
use crate::replay::syntax;
use crate::{Error, GameStamp, Result, Rewritten, Time};

/// Writes each operation as its line comes, so that a refusal can name the line.
pub(crate) fn pack(input: &mut DocumentReader<Aoe2>) -> Result<Rewritten> {
    let outline = read_outline(input)?;
    let mut packer = Packer { writer: Writer::new(&outline), last_view: None, has_rest: false };
    while let Some(line) = input.next()? {
        let (number, outcome) = match line {
            DocumentLine::Action(line) => (line.number, packer.action(line)),
            DocumentLine::Framing { framing, number } => (number, packer.framing(framing)),
        };
        outcome.map_err(|error| error.on_line(number))?;
    }
    packer.writer.finish()
}

fn read_outline(input: &mut DocumentReader<Aoe2>) -> Result<Outline> {
    let Container { clock_offset, missing_chapter } = input.container()?;
    let Some(DocumentLine::Framing { framing: Framing::Header(Blob(front)), number }) =
        input.next()?
    else {
        return Err(syntax("the `header` line must be the second"));
    };
    let in_header = |error: Error| error.in_field("header").on_line(number);
    let header = Header::of(&front).map_err(in_header)?;
    let parts = header.parts(&front, &input.limits).map_err(in_header)?;
    if parts.operations != front.len() {
        return Err(in_header(Error::invalid("bytes follow the preamble")));
    }
    let stored = &front[..parts.body];
    let seating = Seating::at_hand(&header, stored, input.version).unwrap_or_else(|| {
        let inflated = header.inflate_front(stored, &input.limits);
        let seats = inflated.map(|inflated| Snapshot::read(&inflated, header.save()).seats());
        // A header that is damaged is carried all the same, and then no slot has a number.
        Seating::new(seats.as_deref().unwrap_or_default(), input.version)
    });
    let missing_chapter = missing_chapter.unwrap_or(0);
    input.outline(header, Extra { front, parts, seating, clock_offset, missing_chapter })
}

struct Packer<'a> {
    writer: Writer<'a>,
    last_view: Option<ViewLock>,
    has_rest: bool,
}

impl Packer<'_> {
    fn action(&mut self, Line { stamp, action, .. }: Line<Action, Stamp>) -> Result<()> {
        // A line may give the player's number, or the byte that its fields have.
        let stored = action.player().filter(|stored| Some(*stored) == stamp.player);
        let player = stored.or(self.writer.outline.extra.seating.player(&action));
        let advice = "change `player` in `fields` too, or leave this key out";
        let stated = GameStamp { time: stamp.time, player: stamp.player };
        stated.check_place(Time(self.writer.time), player, advice)?;
        self.push(&match action {
            Action::Undecoded(skipped) => Operation::Undecoded(skipped),
            action => Operation::Action(Box::new(Command { action, clock: stamp.clock })),
        })
    }

    fn framing(&mut self, framing: Framing) -> Result<()> {
        match framing {
            Framing::Header(_) => Err(syntax("a second `header`; remove it")),
            Framing::Ticks(ticks) => ticks.iter().try_for_each(|tick| self.tick(tick)),
            Framing::Checksum(bytes) => self.push(&Operation::Checksum(bytes)),
            Framing::Chat(chat) => self.push(&Operation::Chat(chat)),
            Framing::Unexplained(words) => self.push(&Operation::Unexplained(words)),
            Framing::Chapter(Blob(bytes)) => self.push(&Operation::Chapter(bytes.into())),
            Framing::PostGame(Blob(bytes)) => self.push(&Operation::PostGame(bytes.into())),
            Framing::Rest(Blob(bytes)) => {
                self.push(&Operation::Undecoded(Undecoded::new(bytes, None)))?;
                self.has_rest = true;
                Ok(())
            }
        }
    }

    fn tick(&mut self, tick: &Tick) -> Result<()> {
        let operation = match (tick, self.last_view) {
            (Tick::Sync(increment_ms), _) => Operation::Sync(*increment_ms),
            (Tick::View(view), _) => Operation::ViewLock(*self.last_view.insert(*view)),
            (Tick::SameView(_), Some(view)) => Operation::ViewLock(view),
            (Tick::SameView(_), None) => {
                return Err(syntax(r#""v" repeats a view, and none came before"#));
            }
        };
        self.push(&operation)
    }

    fn push(&mut self, operation: &Operation) -> Result<()> {
        if self.has_rest {
            let message = "nothing after `rest` could be read again; move this line before it";
            return Err(Error::unrepresentable(message));
        }
        self.writer.push(operation)
    }
}

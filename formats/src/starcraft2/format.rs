//! What the code that all games share needs to know of this one.

use actionwire_schema::model::Shape;
use actionwire_schema::{Explanation, Layout, Wire};
use actionwire_tools::{Codec, Line};

use super::container::frames::{decode_event, encode_event};
use super::{Action, Build, Document, Event, Replay, container};
use crate::document::DocumentReader;
use crate::{Format, Game, GameStamp, Result, Rewritten, Timed};

/// This game, as a [`Format`] and a [`Codec`]. An event's bytes carry its time and its sender.
#[derive(Clone, Copy, Debug)]
pub enum Starcraft2 {}

impl Starcraft2 {
    /// No field has a type that JSON has as either a code or a number.
    pub(crate) const CODE_FIELDS: &[&str] = &[];

    pub(crate) fn pack(document: &mut DocumentReader<Self>) -> Result<Rewritten> {
        container::packer::pack(document)
    }
}

impl Codec for Starcraft2 {
    type Version = Build;
    type Action = Action;
    type Stamp = GameStamp;

    fn decode_line(
        bytes: &mut &[u8],
        previous: GameStamp,
        build: Build,
    ) -> Result<Line<Action, GameStamp>> {
        let event = decode_event(bytes, previous.time.unwrap_or_default(), build)?;
        Ok(Line::new(GameStamp::of(&event), event.action))
    }

    /// A line without a time has that of the one before.
    fn encode_line(
        Line { stamp, action, .. }: Line<&Action, GameStamp>,
        previous: GameStamp,
        bytes: &mut Vec<u8>,
        build: Build,
    ) -> Result<GameStamp> {
        let previous = previous.time.unwrap_or_default();
        let event = Timed::new(stamp.time.unwrap_or(previous), stamp.player, action);
        encode_event(&event, previous, bytes, build)?;
        Ok(GameStamp::of(&event))
    }

    fn explain_line(bytes: &[u8], build: Build) -> Explanation<Action> {
        Event::explain(bytes, build).map(|event| event.action)
    }

    fn line_shape(build: Build) -> Shape {
        Event::shape(build)
    }

    fn check_text(start: &[u8]) -> Result<()> {
        Game::check_text(start)
    }
}

impl Format for Starcraft2 {
    const GAME: Game = Game::Starcraft2;

    type Replay = Replay;
    type Document = Document;

    fn stamp(timed: Timed<&Action>) -> GameStamp {
        GameStamp::of(&timed)
    }
}

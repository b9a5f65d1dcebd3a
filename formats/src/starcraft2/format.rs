//! What the code that all games share needs to know of this one.

use actionwire_schema::model::Shape;
use actionwire_schema::{ActionId, Actions, Explanation, Layout, Wire};

use super::{Action, Build, Delta, Document, Event, Replay, Starcraft2, container, event, version};
use crate::replay::document::DocumentReader;
use crate::replay::{Rewritten, Sealed};
use crate::{Error, Format, Game, Resolved, Result, Time, Timed};

impl Sealed for Starcraft2 {}

impl Starcraft2 {
    pub(crate) fn pack(document: &mut DocumentReader<Self>) -> Result<Rewritten> {
        container::pack(document)
    }
}

impl Format for Starcraft2 {
    const GAME: Game = Game::Starcraft2;
    const TIMED: bool = true;

    type Version = Build;
    type Action = Action;
    type Replay = Replay;
    type Document = Document;

    fn resolve(patch: &str) -> Result<Resolved<Build>> {
        version::resolve(patch)
    }

    fn decode_next(bytes: &mut &[u8], previous: Time, build: Build) -> Result<Timed<Action>> {
        let Event { delta, sender, action } = Event::decode_next(bytes, build)?;
        Ok(Timed::new(Time(previous.0.saturating_add(delta.0.into())), Some(sender), action))
    }

    fn encode_into(
        timed: &Timed<Action>,
        previous: Time,
        bytes: &mut Vec<u8>,
        build: Build,
    ) -> Result<()> {
        let Timed { time, player, action, .. } = timed;
        if action.undecoded().is_some() {
            return action.encode_into(bytes, build);
        }
        let refusal = |field, why: String| {
            Error::unrepresentable(why).in_field(field).in_action(action.name())
        };
        let delta = time.0.checked_sub(previous.0).ok_or_else(|| {
            refusal("time", format!("time runs backwards, from {previous} to {time}"))
        })?;
        let delta = delta.try_into().map_err(|_| {
            refusal("time", format!("{delta} loops cannot pass between two events"))
        })?;
        let sender = player.ok_or_else(|| {
            refusal("player", "an event needs a player; 16 stands for the game".into())
        })?;
        Event::encode_borrowed((&Delta(delta), &sender, action), bytes, build)
    }

    fn explain(bytes: &[u8], build: Build) -> Explanation<Action> {
        Event::explain(bytes, build).map(|event| event.action)
    }

    fn __line_shape(build: Build) -> Shape {
        Event::shape(build)
    }

    fn peek_id(bytes: &[u8], build: Build) -> Option<ActionId> {
        event::peek_id(bytes, build)
    }
}

//! The games as the tools see them.

use std::io::Write;
use std::marker::PhantomData;

use actionwire_schema::model::Shape;
use actionwire_schema::{ActionId, Explanation, Result};
use actionwire_tools::{Codec, Line, Resolved, json};
use serde_json::Value;

use super::line::other_player;
use super::reader::check_text;
use super::{Format, GameStamp, Timed};

/// The game `F` as a [`Codec`], for the functions and subcommands of the [tools](crate::tools).
#[derive(Clone, Copy, Debug)]
pub struct GameCodec<F>(PhantomData<F>);

impl<F: Format> Codec for GameCodec<F> {
    type Version = F::Version;
    type Action = F::Action;
    type Stamp = GameStamp;

    const SELF_DELIMITING: bool = F::SELF_DELIMITING;

    fn resolve(text: &str) -> Result<Resolved<F::Version>> {
        F::resolve(text)
    }

    fn decode_line(
        bytes: &mut &[u8],
        previous: GameStamp,
        version: F::Version,
    ) -> Result<Line<F::Action, GameStamp>> {
        let timed = F::decode_next(bytes, previous.time.unwrap_or_default(), version)?;
        Ok(Line::new(GameStamp::new(F::TIMED.then_some(timed.time), timed.player), timed.action))
    }

    fn encode_line(
        Line { stamp, action, .. }: Line<F::Action, GameStamp>,
        previous: GameStamp,
        bytes: &mut Vec<u8>,
        version: F::Version,
    ) -> Result<GameStamp> {
        // Outside a replay nothing tells which player a slot stands for, so the line must say it.
        if let Some(stated) = stamp.stored_player.or(stamp.player)
            && let Some(stored) = F::stored_player(&action)
            && stated != stored
        {
            return Err(other_player(stated, stored));
        }
        let previous = previous.time.unwrap_or_default();
        let timed = Timed::new(stamp.time.unwrap_or(previous), stamp.player, action);
        F::encode_into(&timed, previous, bytes, version)?;
        Ok(GameStamp::new(timed.time, timed.player))
    }

    fn explain_line(bytes: &[u8], version: F::Version) -> Explanation<F::Action> {
        F::explain(bytes, version)
    }

    fn line_shape(version: F::Version) -> Shape {
        F::__line_shape(version)
    }

    #[inline]
    fn id_of(action: &F::Action, version: F::Version) -> Option<ActionId> {
        F::id(action, version)
    }

    fn check_text(start: &[u8]) -> Result<()> {
        check_text(start)
    }
}

/// Writes an action line. Without `with_time` its `time` is null, as for bytes outside a replay.
pub fn write_line<F: Format>(
    output: &mut impl Write,
    timed: &Timed<F::Action>,
    with_time: bool,
    version: F::Version,
) -> Result<()> {
    let stamp = GameStamp::of_action(timed.time, timed.player, F::stored_player(&timed.action));
    let stamp = GameStamp { time: with_time.then_some(timed.time), ..stamp };
    json::write_line::<GameCodec<F>>(output, stamp, &timed.action, version)
}

/// The `fields` of an action line.
pub fn fields<F: Format>(action: &F::Action) -> Result<Value> {
    json::fields(action)
}

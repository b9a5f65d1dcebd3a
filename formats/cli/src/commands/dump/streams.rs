//! `dump --stream`: the messages and the tracker of StarCraft II.

use std::io::Write;
use std::marker::PhantomData;

use actionwire_formats::json::FileKeys;
use actionwire_formats::summary::clock_text;
use actionwire_formats::{AnyReplay, GameStamp, Participant, Result, Timed};
use actionwire_tools::cli::{Failure, Outcome};
use actionwire_tools::{Codec, Selector, Table, json, raw_warning};
use serde::Serialize;

use super::filter::Filter;
use crate::human::{self, short_name};
use crate::printout::Printout;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Stream {
    /// Chat, pings and loading
    Messages,
    /// What was made, changed and lost, from 2.0.8 on
    Tracker,
}

impl Stream {
    pub(super) fn show(
        self,
        any: &AnyReplay,
        players: &[Participant],
        json: bool,
        filter: &Filter,
        printout: &mut Printout,
    ) -> Outcome {
        let AnyReplay::Starcraft2(replay) = any else {
            return Err(Failure::usage("only StarCraft II has other streams"));
        };
        let lister = Lister { replay: any, players, json, filter };
        match self {
            Self::Messages => lister.list(replay.messages()?, replay.member_build()?, printout),
            Self::Tracker => lister.list(replay.tracker()?, replay.member_build()?, printout),
        }
    }
}

/// The table of a stream, whose lines have a time and a player as those of game events do.
struct Stamped<A>(PhantomData<A>);

impl<A: Table> Codec for Stamped<A> {
    type Version = A::Version;
    type Action = A;
    type Stamp = GameStamp;
}

/// The keys that `dump` adds to a line of a stream.
#[derive(Serialize)]
struct Added<'a> {
    index: usize,
    time_ms: u128,
    #[serde(flatten)]
    file: &'a FileKeys,
}

struct Lister<'a> {
    replay: &'a AnyReplay,
    players: &'a [Participant],
    json: bool,
    filter: &'a Filter<'a>,
}

impl Lister<'_> {
    fn list<A: Table>(
        &self,
        events: impl Iterator<Item = Result<Timed<A>>>,
        version: A::Version,
        printout: &mut Printout,
    ) -> Outcome {
        let selectors =
            self.filter.selectors(|action| Selector::parse::<A>(action, Some(version)))?;
        let file = &printout.file_keys();
        for (index, event) in events.enumerate() {
            let event = event?;
            let Timed { time, player, action, .. } = event.as_ref();
            printout.warn_of_all(raw_warning(action));
            let on_clock = self.replay.clock().at(time);
            let is_wanted = self.filter.admits(on_clock, player)
                && selectors.pick(action.name(), || action.id(version));
            if !is_wanted || printout.is_closed() {
                continue;
            }
            if self.json {
                let added = Added { index, time_ms: on_clock.as_millis(), file };
                let stamp = GameStamp::of(&event);
                printout
                    .write_all(&json::line_with::<Stamped<A>>(stamp, action, version, &added)?)?;
                continue;
            }
            let sender = self.players.iter().find(|known| player.is_some() && known.id == player);
            let sender = sender.and_then(|known| short_name(&known.name)).unwrap_or("-".into());
            let time = clock_text(on_clock);
            let fields = human::fields(&json::fields(action)?);
            writeln!(printout, "{time:>7}  {sender:12}  {:16}  {fields}", action.name())?;
        }
        Ok(())
    }
}

//! `dump --stream`: the messages and the tracker of StarCraft II.

use std::io::Write;

use actionwire_formats::{AnyReplay, Participant, Result, Timed, json, tools};
use actionwire_tools::cli::{Failure, Outcome};
use actionwire_tools::{Kept, Selector, Table};
use serde_json::json;

use super::filter::Filter;
use crate::human::{self, clock, milliseconds, short_name};
use crate::page::Page;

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
        page: &mut Page,
    ) -> Outcome {
        let AnyReplay::Starcraft2(replay) = any else {
            return Err(Failure::usage("only StarCraft II has other streams"));
        };
        let lister = Lister { replay: any, players, json, filter };
        match self {
            Self::Messages => lister.list(replay.messages()?, replay.member_build()?, page),
            Self::Tracker => lister.list(replay.tracker()?, replay.member_build()?, page),
        }
    }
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
        page: &mut Page,
    ) -> Outcome {
        let selectors =
            self.filter.selectors(|action| Selector::parse::<A>(action, Some(version)))?;
        let file = json!(page.file_keys());
        for (index, event) in events.enumerate() {
            let Timed { time, player, action, .. } = event?;
            let duration = self.replay.clock().at(time);
            if let Some(kept) = Kept::of(&action) {
                page.warn_of_kept(kept);
            }
            let is_wanted = self.filter.admits(duration, player)
                && selectors.pick(action.name(), || action.id(version));
            if !is_wanted || page.is_closed() {
                continue;
            }
            let fields = tools::json::fields(&action)?;
            if self.json {
                let mut line = json!({
                    "time": time, "player": player, "id": action.id(version), "action": action.name(), "fields": fields,
                    "index": index, "time_ms": milliseconds(duration),
                });
                for (key, value) in file.as_object().into_iter().flatten() {
                    line[key] = value.clone();
                }
                json::write_value(page, &line)?;
            } else {
                let sender =
                    self.players.iter().find(|known| player.is_some() && known.id == player);
                let sender = sender.and_then(|known| short_name(&known.name)).unwrap_or("-".into());
                writeln!(
                    page,
                    "{:>7}  {sender:12}  {:16}  {}",
                    clock(duration),
                    action.name(),
                    human::fields(&fields)
                )?;
            }
        }
        Ok(())
    }
}

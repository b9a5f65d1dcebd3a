//! `dump --stream`: the messages and the tracker of StarCraft II.

use std::io::Write;
use std::time::Duration;

use actionwire_formats::schema::{Actions, SerializeFields};
use actionwire_formats::{AnyReplay, PlayerId, Result, Timed, json, tools};
use actionwire_tools::cli::{Failure, Outcome};
use serde_json::json;

use crate::batch::Page;
use crate::human::{self, clock, milliseconds, short_name};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Stream {
    /// Chat, pings and loading
    Messages,
    /// What was made, changed and lost, from 2.0.8 on
    Tracker,
}

type Filter<'a> = &'a dyn Fn(Duration, Option<PlayerId>) -> bool;

impl Stream {
    pub(super) fn show(
        self,
        any: &AnyReplay,
        json: bool,
        is_wanted: Filter,
        page: &mut Page,
    ) -> Outcome {
        let AnyReplay::Starcraft2(replay) = any else {
            return Err(Failure::usage("only StarCraft II has other streams"));
        };
        let lister = Lister { replay: any, json, is_wanted };
        match self {
            Self::Messages => lister.list(replay.messages()?, replay.member_build()?, page),
            Self::Tracker => lister.list(replay.tracker()?, replay.member_build()?, page),
        }
    }
}

struct Lister<'a> {
    replay: &'a AnyReplay,
    json: bool,
    is_wanted: Filter<'a>,
}

impl Lister<'_> {
    fn list<A: Actions + SerializeFields>(
        &self,
        events: impl Iterator<Item = Result<Timed<A>>>,
        version: A::Version,
        page: &mut Page,
    ) -> Outcome {
        let players = self.replay.players();
        for (index, event) in events.enumerate() {
            let Timed { time, player, action, .. } = event?;
            let duration = self.replay.duration(time);
            if !(self.is_wanted)(duration, player) || page.is_closed() {
                continue;
            }
            let fields = tools::json::fields(&action)?;
            if self.json {
                let line = json!({
                    "time": time, "player": player, "id": action.id(version), "action": action.name(), "fields": fields,
                    "file": page.path.to_string_lossy(), "index": index, "time_ms": milliseconds(duration),
                });
                json::write_value(page, &line)?;
            } else {
                let sender = players.iter().find(|own| player.is_some() && own.id == player);
                let sender = sender.and_then(|own| short_name(&own.name)).unwrap_or("-".into());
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

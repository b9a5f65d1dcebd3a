//! Removes personal data from records.

use actionwire_schema::Actions;

use super::accounts::ACCOUNTS;
use super::outline::Own;
use super::rewrite::retain;
use super::{GameRecord, Notice, Record};
use crate::replay::privacy::{Scrubber, alias, names_not_found};
use crate::warcraft3::Action;
use crate::{Result, Text};

/// The game cache through which maps report to host bots, with the players' names.
const STATISTICS: &[u8] = b"MMD.Dat";

pub(super) fn unwrap(own: &mut Own, scrubber: &mut Scrubber) {
    for part in [&mut own.prefix, &mut own.gap, &mut own.trailer] {
        scrubber.clear("platform wrappers", part);
    }
    // The old blocks may have bytes after the stream's end.
    own.stored = None;
}

/// Gives whether the record stays.
pub(super) fn record(record: &mut Record, scrubber: &mut Scrubber) -> Result<bool> {
    match record {
        Record::TimeSlot(slot) => retain(slot, |own| action(own, scrubber)),
        Record::Notice(Notice::Game(game)) => lobby(game, scrubber)?,
        Record::Notice(Notice::Player(own)) => {
            scrubber.rename(&mut own.player.name, alias(own.player.id));
        }
        // The record stays, since its id tells readers how actions are numbered.
        Record::Notice(Notice::Profile(own) | Notice::ShiftedProfile(own))
            if own.subtype == ACCOUNTS =>
        {
            scrubber.clear("account records", &mut own.data);
        }
        Record::Notice(Notice::Chat(_)) => {
            scrubber.note("chat messages", true);
            return Ok(false);
        }
        _ => {}
    }
    Ok(true)
}

fn lobby(game: &mut GameRecord, scrubber: &mut Scrubber) -> Result<()> {
    let mut settings = game.settings().map_err(|error| names_not_found(error.message()))?;
    scrubber.rename(&mut game.player.name, alias(game.player.id));
    scrubber
        .note("game names", std::mem::replace(&mut game.name, "Game".into()) != Text::from("Game"));
    scrubber
        .note("names", std::mem::replace(&mut settings.host, "Host".into()) != Text::from("Host"));
    scrubber.clear("passwords", &mut game.password);
    scrubber.shorten(&mut settings.map_path);
    scrubber.search(settings.map_path.as_bytes());
    game.set_settings(&settings)
}

fn action(action: &mut Action, scrubber: &mut Scrubber) -> bool {
    let cache = match &*action {
        Action::CacheInteger(own) => Some(&own.key),
        Action::CacheReal(own) => Some(&own.key),
        Action::CacheBoolean(own) => Some(&own.key),
        Action::CacheUnit(own) => Some(&own.key),
        Action::CacheNoInteger(key)
        | Action::CacheNoValue71(key)
        | Action::CacheNoValue72(key)
        | Action::CacheNoValue73(key)
        | Action::CacheNoValue74(key) => Some(key),
        _ => None,
    };
    let is_statistic =
        cache.is_some_and(|key| key.file.as_bytes().eq_ignore_ascii_case(STATISTICS));
    let dropped = match action {
        _ if is_statistic => Some("statistics for host bots"),
        Action::TriggerChat(_) => Some("lines typed to the map"),
        Action::PrivatePayload(_) => Some("platform payloads"),
        Action::SaveGame(save) => {
            scrubber.note("names of saved games", true);
            save.name = "Game".into();
            None
        }
        Action::SyncData(_) | Action::FrameEvent(_) => {
            scrubber.doubt(
                "the map's own messages are kept; a save code in them may identify a player",
            );
            None
        }
        other => {
            other.undecoded().inspect(|_| {
                scrubber.doubt("bytes that no layout fits are kept, and may hold anything");
            });
            None
        }
    };
    dropped.inspect(|what| scrubber.note(what, true)).is_none()
}

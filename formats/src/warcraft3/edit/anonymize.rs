//! Removes personal data from records.

use super::rewrite::retain;
use crate::replay::privacy::{Judged, Origin, Risk, Scrubber, alias, names_not_found};
use crate::warcraft3::Action;
use crate::warcraft3::container::{GameRecord, Notice, Player, Record, accounts};
use crate::{Result, Text};

/// The places whose text or bytes stay.
const JUDGED: &Judged = &[
    // These are replaced.
    ("Player.name", Origin::Game),
    ("Player.extra", Origin::Game),
    ("GameRecord.name", Origin::Game),
    ("GameRecord.encoded_settings", Origin::Game),
    ("Settings.host", Origin::Game),
    ("SaveGame.name", Origin::Game),
    // These are checksums.
    ("Settings.rest", Origin::Game),
    ("Desync.checksum", Origin::Game),
    ("Settings.map_path", Origin::Path),
];

/// A zero byte and the map's SHA-1 are all that is known to end the settings.
const SETTINGS_REST: usize = 21;

pub(crate) fn scrubber(risk: Risk) -> Scrubber {
    Scrubber::new(risk, |folder| {
        const NAMES: [&str; 7] =
            ["maps", "frozenthrone", "download", "scenario", "community", "campaign", "test"];
        // The game puts a map that it has downloaded into a folder named after its SHA-1.
        let is_digest = folder.len() == 40 && folder.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_season =
            folder.strip_prefix("season").is_some_and(|rest| rest.parse::<u8>().is_ok());
        NAMES.contains(&folder) || is_digest || is_season
    })
}

/// Remembers everyone whom the opening notices name, before anything that might name them again.
pub(crate) fn seek_names(
    opening: impl Iterator<Item = Notice>,
    scrubber: &mut Scrubber,
) -> Result<()> {
    for notice in opening {
        match notice {
            Notice::Game(game) => {
                scrubber.seek(game.player.name.as_bytes())?;
                if let Ok(settings) = game.settings()
                    && settings.host.as_bytes() != b"Host"
                {
                    scrubber.seek(settings.host.as_bytes())?;
                }
            }
            Notice::Player(record) => scrubber.seek(record.player.name.as_bytes())?,
            Notice::Profile(profile) | Notice::ShiftedProfile(profile) => {
                for person in accounts::people(&profile) {
                    scrubber.seek(person.name.as_bytes())?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Gives whether the record stays.
pub(crate) fn record(record: &mut Record, scrubber: &mut Scrubber) -> Result<bool> {
    match record {
        Record::TimeSlot(slot) => {
            let mut outcome = Ok(());
            retain(slot, |kept| {
                action(kept, scrubber).unwrap_or_else(|error| {
                    outcome = Err(error);
                    false
                })
            });
            outcome?;
        }
        Record::Notice(Notice::Chat(_)) => {
            scrubber.note("chat messages");
            return Ok(false);
        }
        Record::Notice(kept) => notice(kept, scrubber)?,
        Record::Undecoded(_) => scrubber.cannot_judge("bytes that no layout fits")?,
        Record::Checksum(_) | Record::Padding(_) => {}
    }
    Ok(true)
}

fn notice(notice: &mut Notice, scrubber: &mut Scrubber) -> Result<()> {
    match notice {
        Notice::Game(game) => lobby(game, scrubber)?,
        Notice::Player(record) => person(&mut record.player, scrubber),
        // The record stays, since its id tells readers how actions are numbered.
        Notice::Profile(profile) | Notice::ShiftedProfile(profile) => {
            scrubber.clear("account records", &mut profile.data);
        }
        _ => {}
    }
    scrubber.scrub(notice, JUDGED)
}

fn person(player: &mut Player, scrubber: &mut Scrubber) {
    scrubber.rename(&mut player.name, alias(player.id));
    let extra = player.extra_with_race_alone();
    scrubber.replace("other bytes", &mut player.extra, extra);
}

fn lobby(game: &mut GameRecord, scrubber: &mut Scrubber) -> Result<()> {
    let mut settings = game.settings().map_err(names_not_found)?;
    person(&mut game.player, scrubber);
    scrubber.replace("game names", &mut game.name, Text::from("Game"));
    scrubber.clear("passwords", &mut game.password);
    scrubber.replace("names", &mut settings.host, Text::from("Host"));
    if settings.rest.len() != SETTINGS_REST {
        scrubber.replace("other bytes", &mut settings.rest, vec![0].into());
    }
    scrubber.scrub(&mut settings, JUDGED)?;
    game.set_settings(&settings)
}

/// Gives whether the action stays. Those that would mean nothing without their text are dropped.
fn action(action: &mut Action, scrubber: &mut Scrubber) -> Result<bool> {
    if action.cache_key().is_some() {
        return Ok(scrubber.keeps_map_data("entries of a map's cache"));
    }
    match action {
        Action::SyncData(_) => return Ok(scrubber.keeps_map_data("a map's messages")),
        Action::TriggerChat(_) => {
            scrubber.note("lines typed to the map");
            return Ok(false);
        }
        // Even a number in these may be an account.
        Action::PrivatePayload(_)
        | Action::PlatformCall(_)
        | Action::NetEase92(_)
        | Action::NetEase93(_)
        | Action::NetEase94(_) => {
            scrubber.note("a platform's messages");
            return Ok(false);
        }
        Action::SaveGame(save) => {
            scrubber.replace("names of saved games", &mut save.name, Text::from("Game"));
        }
        _ => {}
    }
    scrubber.scrub(action, JUDGED).map(|()| true)
}

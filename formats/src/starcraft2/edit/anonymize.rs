//! Writes anew each member that is known, without its personal data. All others are emptied.
//!
//! The names and accounts are first collected from the lobby and the game events. Where a layout has
//! a field for one, it is replaced or cleared. Then each decoded value is scrubbed: all its text and
//! raw bytes go, except in the places that [`JUDGED`] lists, and there the collected names are masked.

use actionwire_schema::{Actions, Layout};

use super::archive_edit::ArchiveEdit;
use crate::replay::privacy::{Judged, Origin, Risk, Scrubber, alias, names_not_found};
use crate::starcraft2::container::frames::{Events, encode_event};
use crate::starcraft2::container::member_reader::{DETAILS, LOBBY, MESSAGES, TRACKER};
use crate::starcraft2::container::metadata::Metadata;
use crate::starcraft2::container::mpq::{LISTFILE, Leftovers};
use crate::starcraft2::container::side_streams::{SMARTCAM, SYNC};
use crate::starcraft2::container::{EVENTS, header, seats};
use crate::starcraft2::members::{
    Details, Lobby, Message, MessageDelta, MessageEvent, Tracked, TrackerDelta, TrackerEvent,
};
use crate::starcraft2::summary::catalogue;
use crate::starcraft2::{Action, Build, GameUserJoin, HijackUser};
use crate::{Anonymized, PlayerId, Result, Text, Time, Timed};

/// The places whose text or bytes stay.
const JUDGED: &Judged = &[
    // These are replaced.
    ("User.name", Origin::Game),
    ("HijackUser.name", Origin::Game),
    ("GameUserJoin.name", Origin::Game),
    ("Participant.name", Origin::Game),
    // These are the catalogue's names, and the hashes by which the game finds maps and mods.
    ("User.hero", Origin::Game),
    ("User.skin", Origin::Game),
    ("User.mount", Origin::Game),
    ("Slot.hero", Origin::Game),
    ("Slot.skin", Origin::Game),
    ("Slot.mount", Origin::Game),
    ("Slot.artifacts", Origin::Game),
    ("Slot.commander", Origin::Game),
    ("Participant.race", Origin::Game),
    ("Participant.hero", Origin::Game),
    ("Account.program_id", Origin::Game),
    ("Setup.cache_handles", Origin::Game),
    ("Details.cache_handles", Origin::Game),
    ("UnitBorn.creator_ability_name", Origin::Game),
    // These are sought for names apart, unless the catalogue has them.
    ("UnitBorn.unit_type_name", Origin::Game),
    ("UnitInit.unit_type_name", Origin::Game),
    ("UnitTypeChange.unit_type_name", Origin::Game),
    ("Upgrade.upgrade_type_name", Origin::Game),
    ("Setup.game_cache_name", Origin::Title),
    ("Details.title", Origin::Title),
    ("Details.difficulty", Origin::Title),
    ("Setup.map_file_name", Origin::Path),
    ("Details.map_file_name", Origin::Path),
    ("Details.mod_paths", Origin::Path),
    ("Details.thumbnail", Origin::Path),
    ("Details.description", Origin::Map),
    ("Details.image_file_path", Origin::Map),
    ("Action.TriggerMovieFunction", Origin::Map),
    ("Action.TriggerCutsceneBookmarkFired", Origin::Map),
    ("Action.TriggerCutsceneConversationLine", Origin::Map),
    ("Action.TriggerCutsceneConversationLineMissing", Origin::Map),
    ("Action.CatalogModify", Origin::Map),
];

/// The lobby's options, as four letters each, and the loading screen. Neither has a layout here.
const OPAQUE: [&str; 2] = ["replay.attributes.events", "replay.load.info"];
/// The start of 1970, in 100 ns from 1601. Other readers fail on an earlier date.
const UNIX_EPOCH: i64 = 116_444_736_000_000_000;
/// A time that no record lies after.
const NO_END: Time = Time(u64::MAX);

fn is_game_folder(folder: &str) -> bool {
    ["maps", "mods", "campaigns", "campaign"].contains(&folder)
}

fn user_alias(user: PlayerId) -> Text {
    alias(u16::from(user.0) + 1)
}

/// `front` is the part of the file before the archive.
pub(crate) fn all(
    mut edit: ArchiveEdit,
    front: &[u8],
    events: Events,
    build: Build,
    risk: Risk,
) -> Result<Anonymized> {
    let mut scrubber = Scrubber::new(risk, is_game_folder);
    clean_members(&mut edit, events, build, &mut scrubber)?;
    list_members(&mut edit, &mut scrubber);
    if header::has_unknown_bytes(front)? {
        scrubber.cannot_judge("an unknown field of the header")?;
    }
    let mut front = header::without_slack(front)?;
    scrubber.mask_data(&mut front)?;
    Ok(scrubber.finish(edit.finish(front, Leftovers::DropUnreplaced)?))
}

fn clean_members(
    edit: &mut ArchiveEdit,
    events: Events,
    build: Build,
    scrubber: &mut Scrubber,
) -> Result<()> {
    let old_lobby = edit.members.lobby().map_err(names_not_found)?;
    for user in &old_lobby.users {
        scrubber.seek(user.name.as_bytes())?;
    }
    for slot in &old_lobby.slots {
        scrubber.seek(slot.toon_handle.as_bytes())?;
    }
    // The events come first, since they name those who took over a resumed game.
    edit.replace(EVENTS, clean_game_events(events, build, scrubber)?);
    edit.change(LOBBY, |lobby| clean_lobby(lobby, scrubber))?;
    edit.change(DETAILS, |details| clean_details(details, &old_lobby, build, scrubber))?;
    edit.replace(MESSAGES, clean_messages(edit, scrubber)?);
    edit.replace(TRACKER, clean_tracker(edit, scrubber)?);
    // These two hold only numbers. Reading them to their ends shows that they hold nothing else.
    edit.replace(SYNC, edit.members.syncs().bytes_until(NO_END)?);
    edit.replace(SMARTCAM, edit.members.smartcam().bytes_until(NO_END)?);
    edit.retain_resumable(|record| {
        scrubber.clear("names", &mut record.name);
        scrubber.scrub(record, JUDGED)?;
        Ok(true)
    })?;
    edit.change_metadata(|metadata| clean_metadata(metadata, scrubber))?;
    for name in OPAQUE {
        if edit.members.archive.has(name) {
            let mut bytes = edit.members.checked(name)?;
            scrubber.mask_data(&mut bytes)?;
            edit.replace(name, bytes);
        }
    }
    Ok(())
}

/// Lists only the members that were written anew. Battle.net's lobby, for one, has account names
/// that are nowhere else, and no known layout.
fn list_members(edit: &mut ArchiveEdit, scrubber: &mut Scrubber) {
    let written: Vec<_> = edit.replaced_names().collect();
    for _ in 0..edit.members.archive.count_others(&written) {
        scrubber.note("other members of the archive");
    }
    let list = written.iter().flat_map(|name| [name, "\r\n"]).collect::<String>();
    edit.replace(LISTFILE, list.into());
}

/// Makes a field zero or empty and leaves it in place, so that the member keeps its form.
fn blank<T: Default + PartialEq>(
    field: &mut Option<T>,
    what: &'static str,
    scrubber: &mut Scrubber,
) {
    if let Some(value) = field {
        scrubber.clear(what, value);
    }
}

fn clean_metadata(metadata: &mut Metadata, scrubber: &mut Scrubber) -> Result<()> {
    for player in &mut metadata.players {
        scrubber.clear("ratings", &mut player.rating);
    }
    if let Some(title) = &mut metadata.title {
        let mut text = Text::from(title.as_str());
        scrubber.mask_text(&mut text)?;
        *title = text.to_string_lossy().into_owned();
    }
    Ok(())
}

fn clean_lobby(lobby: &mut Lobby, scrubber: &mut Scrubber) -> Result<()> {
    for (user, number) in lobby.users.iter_mut().zip(0..) {
        scrubber.rename(&mut user.name, user_alias(PlayerId(number)));
        blank(&mut user.clan_tag, "clans", scrubber);
        scrubber.clear("clans", &mut user.clan_logo);
        scrubber.clear("ratings", &mut user.scaled_rating);
        blank(&mut user.highest_league, "ratings", scrubber);
        blank(&mut user.combined_race_levels, "ratings", scrubber);
    }
    for slot in &mut lobby.slots {
        scrubber.clear("accounts", &mut slot.toon_handle);
    }
    scrubber.scrub(lobby, JUDGED)
}

fn clean_details(
    details: &mut Details,
    lobby: &Lobby,
    build: Build,
    scrubber: &mut Scrubber,
) -> Result<()> {
    let seats = seats::of(lobby, details.participants().len(), build);
    for (place, participant) in details.participants_mut().iter_mut().enumerate() {
        let seat = seats.iter().find(|seat| seat.entry == Some(place));
        // A map can give a computer any name, even a person's, so that one is replaced too.
        let new_name = match seat {
            Some(seat) if !seat.is_human() => format!("Computer {}", place + 1).into(),
            Some(seat) if let Some(user) = seat.slot.user_id => user_alias(user),
            _ => "Player".into(),
        };
        if let Some(name) = &mut participant.name {
            scrubber.rename(name, new_name);
        }
        if let Some(account) = &mut participant.toon {
            blank(&mut account.region, "accounts", scrubber);
            blank(&mut account.realm, "accounts", scrubber);
            blank(&mut account.id, "accounts", scrubber);
        }
    }
    // The date finds the match on public sites, and the time zone tells where its recorder lives.
    if let Some(date) = &mut details.time_utc {
        scrubber.replace("dates", date, UNIX_EPOCH);
    }
    blank(&mut details.time_local_offset, "dates", scrubber);
    scrubber.scrub(details, JUDGED)
}

/// The loops from one record to the next. The tracker of a game that was saved and loaded goes back
/// in time, which it stores as a step that wraps around at 2³².
fn loops_between(previous: Time, time: Time) -> u32 {
    u32::try_from(time.0.wrapping_sub(previous.0) % (1 << u32::BITS)).unwrap_or(u32::MAX)
}

fn clean_messages(edit: &ArchiveEdit, scrubber: &mut Scrubber) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut previous = Time(0);
    for message in edit.members.messages() {
        let Timed { time, player, action: mut message, .. } = message?;
        if matches!(message, Message::Chat(_)) {
            scrubber.note("chat messages");
            continue;
        }
        scrubber.scrub(&mut message, JUDGED)?;
        let delta = MessageDelta::new(loops_between(previous, time));
        let event = MessageEvent { delta, sender: player.unwrap_or_default(), message };
        event.encode_into(&mut bytes, edit.members.build)?;
        previous = time;
    }
    Ok(bytes)
}

fn clean_tracker(edit: &ArchiveEdit, scrubber: &mut Scrubber) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut previous = Time(0);
    for timed in edit.members.tracker() {
        let Timed { time, action: mut event, .. } = timed?;
        // The game plays a replay without its tracker, so an event of it can always be left out.
        if event.undecoded().is_some() {
            scrubber.note("unknown events of the tracker");
            continue;
        }
        // A map can make types of its own, and name one after a player.
        if let Some(name) = type_name(&mut event)
            && !catalogue::has(&name.to_string_lossy())
        {
            scrubber.mask_text(name)?;
        }
        scrubber.scrub(&mut event, JUDGED)?;
        let delta = TrackerDelta::new(loops_between(previous, time));
        TrackerEvent { delta, event }.encode_into(&mut bytes, edit.members.build)?;
        previous = time;
    }
    Ok(bytes)
}

fn type_name(event: &mut Tracked) -> Option<&mut Text> {
    match event {
        Tracked::UnitBorn(born) => born.unit_type_name.as_mut(),
        Tracked::UnitInit(started) => started.unit_type_name.as_mut(),
        Tracked::UnitTypeChange(change) => change.unit_type_name.as_mut(),
        Tracked::Upgrade(upgrade) => upgrade.upgrade_type_name.as_mut(),
        _ => None,
    }
}

fn clean_game_events(events: Events, build: Build, scrubber: &mut Scrubber) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut previous = Time(0);
    for event in events {
        let mut event = event?;
        // Undecoded bytes are the rest of a damaged stream, and the error follows them.
        if event.action.undecoded().is_some() {
            continue;
        }
        let stays = clean_game_event(&mut event, scrubber)?;
        if stays {
            encode_event(&event.as_ref(), previous, &mut bytes, build)?;
            previous = event.time;
        }
    }
    Ok(bytes)
}

/// Gives whether the event stays. Those that would mean nothing without their text are dropped.
fn clean_game_event(event: &mut Timed<Action>, scrubber: &mut Scrubber) -> Result<bool> {
    let Timed { player, action, .. } = event;
    match action {
        Action::BankFile(_)
        | Action::BankSection(_)
        | Action::BankKey(_)
        | Action::BankValue(_) => {
            return Ok(scrubber.keeps_map_data("entries of a map's saved data"));
        }
        // A bank's signature is computed from the account, and the event also names that account.
        Action::BankSignature(_) => {
            scrubber.note("accounts");
            return Ok(false);
        }
        Action::TriggerChatMessage(_) => {
            scrubber.note("lines typed to the map");
            return Ok(false);
        }
        Action::HijackReplayGame(hijack) => {
            for HijackUser { game_user_id, name, clan_logo, .. } in &mut hijack.user_infos {
                scrubber.seek(name.as_bytes())?;
                scrubber.rename(name, user_alias(*game_user_id));
                scrubber.clear("clans", clan_logo);
            }
        }
        Action::GameUserJoin(GameUserJoin { name, clan_logo, .. }) => {
            scrubber.seek(name.as_bytes())?;
            scrubber.rename(name, user_alias(player.unwrap_or_default()));
            scrubber.clear("clans", clan_logo);
        }
        _ => {}
    }
    scrubber.scrub(action, JUDGED)?;
    Ok(true)
}

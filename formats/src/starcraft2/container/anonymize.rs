//! Removes personal data from every member that has any.

use actionwire_schema::{Actions, Layout};

use super::EVENTS;
use super::edition::{Edition, players};
use super::frames::Events;
use super::members::{DETAILS, LOBBY, MESSAGES, METADATA, TRACKER};
use super::seats;
use super::side_streams::{RESUMABLE, SMARTCAM, SYNC};
use crate::replay::privacy::{Scrubber, alias, names_not_found};
use crate::replay::summary::Role;
use crate::starcraft2::members::{Details, Lobby, Message, MessageDelta, MessageEvent, Whole};
use crate::starcraft2::{Action, Build, DialogData, Starcraft2, TriggerDialogControl};
use crate::{Format, PlayerId, Result, Text, Time, Timed};

/// Its layout is not known, and it has account names that are nowhere else.
const BATTLE_LOBBY: &str = "replay.server.battlelobby";
/// The binary forerunner of the metadata, with ratings.
const OLD_METADATA: &str = "replay.gamemetadata";
const KNOWN: &[&str] = &[
    EVENTS,
    DETAILS,
    LOBBY,
    MESSAGES,
    TRACKER,
    METADATA,
    RESUMABLE,
    SMARTCAM,
    SYNC,
    BATTLE_LOBBY,
    OLD_METADATA,
    "replay.details.backup",
    "replay.initData.backup",
    "replay.attributes.events",
    "replay.load.info",
    "replay.sync.history",
    "(listfile)",
    "(attributes)",
];

fn user_alias(user: PlayerId) -> Text {
    alias(u16::from(user.0) + 1)
}

pub(super) fn all(
    edition: &mut Edition,
    events: Events,
    build: Build,
    scrubber: &mut Scrubber,
) -> Result<()> {
    if edition.members.archive.has_others(KNOWN) {
        scrubber.doubt("the archive has a member that the game does not write; it is kept, and may hold anything");
    }
    let mut clean = edition.members.lobby().map_err(|error| names_not_found(error.message()))?;
    lobby(&mut clean, &mut Scrubber::default());
    let seats = seats::of(Some(&clean), None, build).into_iter().map(|seat| seat.player);
    let names: Vec<_> = seats
        .filter(|player| player.role != Some(Role::Observer))
        .map(|player| player.name)
        .collect();
    edition.change(LOBBY, |own| lobby(own, scrubber))?;
    edition.change(DETAILS, |own| details(own, &names, scrubber))?;
    edition.replace(EVENTS, game_events(events, build, scrubber)?);
    messages(edition, scrubber)?;
    edition.change_resumable(|record| {
        scrubber.clear("names", &mut record.name);
        true
    })?;
    edition.change_metadata(|metadata| {
        players(metadata).for_each(|own| scrubber.note("ratings", own.remove("MMR").is_some()));
    })?;
    for name in [BATTLE_LOBBY, OLD_METADATA] {
        scrubber.note("Battle.net's own records", !edition.members.content(name).bytes.is_empty());
        edition.replace(name, Vec::new());
    }
    edition.replaced.iter().for_each(|(_, content)| scrubber.search(content));
    Ok(())
}

fn lobby(lobby: &mut Lobby, scrubber: &mut Scrubber) {
    for (user, number) in lobby.users.iter_mut().zip(0..) {
        scrubber.rename(&mut user.name, user_alias(PlayerId(number)));
        user.clan_tag.iter_mut().for_each(|tag| scrubber.clear("clans", tag));
        scrubber.clear("clans", &mut user.clan_logo);
        scrubber.clear("accounts", &mut user.toon_handle);
        scrubber.clear("ratings", &mut user.scaled_rating);
        user.highest_league.iter_mut().for_each(|league| scrubber.clear("ratings", league));
        user.combined_race_levels.iter_mut().for_each(|levels| scrubber.clear("ratings", levels));
    }
    lobby.slots.iter_mut().for_each(|slot| scrubber.clear("accounts", &mut slot.toon_handle));
    scrubber.clear("accounts", &mut lobby.setup.map_author_name);
    scrubber.shorten(&mut lobby.setup.map_file_name);
}

/// `names` has each participant's new name, and `None` for a computer.
fn details(details: &mut Details, names: &[Option<Text>], scrubber: &mut Scrubber) {
    let listed = details.participants_mut().iter_mut();
    for (place, player) in listed.enumerate() {
        let new = names.get(place).cloned().unwrap_or_else(|| Some("Player".into()));
        player
            .name
            .iter_mut()
            .zip(new)
            .for_each(|(name, new)| scrubber.rename(&mut name.text, new));
        if let Some(account) = &mut player.toon {
            scrubber.note("accounts", account.id.is_some_and(|id| id.value != 0));
            [&mut account.region, &mut account.realm, &mut account.id]
                .into_iter()
                .flatten()
                .for_each(|own| *own = Whole::default());
            account.unknown.clear();
        }
    }
    details.map_file_name.iter_mut().for_each(|path| scrubber.shorten(&mut path.text));
}

fn messages(edition: &mut Edition, scrubber: &mut Scrubber) -> Result<()> {
    let (mut bytes, mut previous) = (Vec::new(), Time(0));
    for message in edition.members.messages() {
        let Timed { time, player, action: message, .. } = message?;
        if matches!(message, Message::Chat(_)) {
            scrubber.note("chat messages", true);
            continue;
        }
        let loops =
            (time.0 - std::mem::replace(&mut previous, time).0).try_into().unwrap_or(u32::MAX);
        let event = MessageEvent {
            delta: MessageDelta::new(loops),
            sender: player.unwrap_or_default(),
            message,
        };
        event.encode_into(&mut bytes, edition.members.build)?;
    }
    edition.replace(MESSAGES, bytes);
    Ok(())
}

fn game_events(events: Events, build: Build, scrubber: &mut Scrubber) -> Result<Vec<u8>> {
    let (mut bytes, mut previous) = (Vec::new(), Time(0));
    for event in events {
        let mut event = event?;
        // Undecoded bytes are the rest of a damaged stream, and the error follows them.
        if event.action.undecoded().is_none() && keeps(&mut event, scrubber) {
            Starcraft2::encode_into(
                &event,
                std::mem::replace(&mut previous, event.time),
                &mut bytes,
                build,
            )?;
        }
    }
    Ok(bytes)
}

fn keeps(Timed { player, action, .. }: &mut Timed<Action>, scrubber: &mut Scrubber) -> bool {
    match action {
        Action::BankFile(_)
        | Action::BankSection(_)
        | Action::BankKey(_)
        | Action::BankValue(_)
        | Action::BankSignature(_) => {
            scrubber.note("entries of a map's saved data", true);
            return false;
        }
        Action::TriggerChatMessage(_) => {
            scrubber.note("lines typed to the map", true);
            return false;
        }
        Action::HijackReplayGame(own) => {
            for user in &mut own.user_infos {
                scrubber.rename(&mut user.name, user_alias(user.game_user_id));
                scrubber.clear("accounts", &mut user.toon_handle);
                scrubber.clear("clans", &mut user.clan_tag);
                scrubber.clear("clans", &mut user.clan_logo);
            }
        }
        Action::GameUserJoin(user) => {
            scrubber.rename(&mut user.name, user_alias(player.unwrap_or_default()));
            scrubber.clear("accounts", &mut user.toon_handle);
            scrubber.clear("clans", &mut user.clan_tag);
            scrubber.clear("clans", &mut user.clan_logo);
        }
        Action::TriggerDialogControl(TriggerDialogControl {
            event_data: DialogData::TextChanged(text),
            ..
        }) => {
            scrubber.clear("lines typed to the map", text);
        }
        Action::UserOptions(own) => {
            scrubber.clear("names of hotkey profiles", &mut own.hotkey_profile);
        }
        Action::SaveGame(own) => {
            for text in [&mut own.file_name, &mut own.name, &mut own.description] {
                scrubber.clear("names of saved games", text);
            }
        }
        _ => {}
    }
    true
}

//! Tells what people typed from the game's notices, which are stored alike.

use serde::{Deserialize, Serialize};

use super::lobby::Lobby;
use crate::aoe2::SaveVersion;
use crate::aoe2::container::seats::{SlotId, terminated};
use crate::summary::{Audience, Role};
use crate::{Error, Result, Text};

const AFTER_NAME: &str = ": ";
/// The platform Voobly announces each player's rating in a line that looks like a typed one.
const RATING_TAG: &[u8] = b"<Rating>";
/// The `channel` of a line to everyone.
const TO_ALL: i32 = 1;

/// A line that has a sender.
pub(crate) struct Heard {
    /// The sender's place among the seats.
    pub(crate) place: usize,
    pub(crate) slot: SlotId,
    /// What was typed, or `None` in a notice.
    pub(crate) typed: Option<Text>,
    pub(crate) audience: Option<Audience>,
}

/// A line of the Definitive Edition from save 13.34.
#[derive(Serialize, Deserialize)]
struct Json {
    /// The slot.
    player: u8,
    #[serde(default)]
    channel: i32,
    message: String,
    /// The line as it is shown. It is empty in one from the lobby or from an earlier match.
    #[serde(rename = "messageAGP", default)]
    shown: String,
    /// The slots that get the line, from save 26.16. The first slot has bit 2.
    #[serde(rename = "destinationMap", default, skip_serializing_if = "Option::is_none")]
    recipients: Option<i64>,
}

/// `None` for a line that is neither typed by a person in this match nor a notice about someone.
pub(crate) fn read(stored: &Text, lobby: &Lobby) -> Option<Heard> {
    let stored = terminated(stored);
    let line = match split_slot(&stored) {
        Some((slot, rest)) => plain(slot, rest, lobby)?,
        None => json(serde_json::from_slice(stored.as_bytes()).ok()?, lobby)?,
    };
    let is_scripted = line.typed.is_some() && lobby.seats[line.place].role == Some(Role::Computer);
    if is_scripted { None } else { Some(line) }
}

/// The place among the seats and the rating, if it is a line in which Voobly announces one.
pub(super) fn rating(stored: &Text, lobby: &Lobby) -> Option<(usize, i32)> {
    let stored = terminated(stored);
    let (slot, rest) = split_slot(&stored)?;
    let place = lobby.place_of(slot)?;
    let name = lobby.seats[place].name.as_ref()?;
    let digits = after_name(rest.strip_prefix(RATING_TAG)?, name.as_bytes())?;
    Some((place, str::from_utf8(digits).ok()?.trim().parse().ok()?))
}

/// The sender's slot, with which a line starts as it is shown, and the rest of it.
fn split_slot(line: &Text) -> Option<(SlotId, &[u8])> {
    match line.as_bytes() {
        [b'@', b'#', digit @ b'0'..=b'9', rest @ ..] => Some((SlotId(digit - b'0'), rest)),
        _ => None,
    }
}

/// The audience that a line names after its slot. One without a tag may have been for anyone.
fn tagged_audience(rest: &[u8]) -> Option<Audience> {
    if rest.starts_with(b"<All>") {
        Some(Audience::All)
    } else if rest.starts_with(b"<Team>") {
        Some(Audience::Allies)
    } else {
        None
    }
}

/// The audience that those make up who play and have their bit in `recipients`, with the sender.
fn audience_of_slots(recipients: i64, sender: usize, lobby: &Lobby) -> Audience {
    let team = lobby.players[sender].team;
    let mut reaches_all = true;
    let mut reaches_just_the_team = team.is_some();
    let mut has_ally = false;
    for (place, (seat, player)) in lobby.seats.iter().zip(&lobby.players).enumerate() {
        if place == sender || seat.role == Some(Role::Observer) {
            continue;
        }
        let is_reached = seat.slot.is_some_and(|slot| (recipients >> (slot.0 + 1)) & 1 == 1);
        let is_ally = player.team == team;
        reaches_all &= is_reached;
        reaches_just_the_team &= is_reached == is_ally;
        has_ally |= is_ally;
    }
    if reaches_all {
        Audience::All
    } else if reaches_just_the_team && has_ally {
        Audience::Allies
    } else {
        Audience::Private
    }
}

fn plain(slot: SlotId, rest: &[u8], lobby: &Lobby) -> Option<Heard> {
    let place = lobby.place_of(slot)?;
    let name = lobby.seats[place].name.as_ref()?;
    match after_name(rest, name.as_bytes()) {
        Some(typed) => {
            // A tag that is only the start of the name says nothing.
            let is_bare = rest.len() == name.len() + AFTER_NAME.len() + typed.len();
            let audience = if is_bare { None } else { tagged_audience(rest) };
            Some(Heard { place, slot, typed: Some(typed.into()), audience })
        }
        // It was typed under another name, so it is no notice either.
        None if memchr::memmem::find(rest, AFTER_NAME.as_bytes()).is_some() => None,
        None => Some(Heard { place, slot, typed: None, audience: None }),
    }
}

fn json(line: Json, lobby: &Lobby) -> Option<Heard> {
    if line.shown.is_empty() {
        return None;
    }
    let slot = SlotId(line.player);
    let place = lobby.place_of(slot)?;
    let before = line.shown.strip_suffix(&line.message);
    let is_typed = before.is_some_and(|before| before.ends_with(AFTER_NAME));
    let shown = Text::from(line.shown);
    let tagged = split_slot(&shown).and_then(|(_, rest)| tagged_audience(rest));
    let audience = match (tagged, line.recipients) {
        _ if line.channel == TO_ALL => Some(Audience::All),
        (None, Some(recipients)) if lobby.version >= SaveVersion::V26_16 => {
            Some(audience_of_slots(recipients, place, lobby))
        }
        _ => tagged,
    };
    Some(Heard { place, slot, typed: is_typed.then(|| line.message.into()), audience })
}

/// Before the name may stand an audience such as `<All>`, a colour's digit and a space.
fn after_name<'a>(line: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    // A name may itself begin like an audience or a digit, so each start is tried.
    let mut starts = vec![line];
    if line.starts_with(b"<") && !line.starts_with(RATING_TAG) {
        starts.extend(line.splitn(2, |byte| *byte == b'>').nth(1));
    }
    for start in starts.clone() {
        if let [b' ', rest @ ..] | [b'0'..=b'9', b' ', rest @ ..] = start {
            starts.push(rest);
        }
    }
    starts
        .into_iter()
        .find_map(|start| start.strip_prefix(name)?.strip_prefix(AFTER_NAME.as_bytes()))
}

/// A notice about a slot that says only `words`, in the form that the `stored` one has.
pub(crate) fn notice(stored: &Text, slot: SlotId, words: &Text) -> Result<Text> {
    let shown = format!("@#{}{words}", slot.0);
    if stored.as_bytes().starts_with(b"@#") {
        return Ok(shown.into());
    }
    let line =
        Json { player: slot.0, channel: 0, message: words.to_string(), shown, recipients: None };
    serde_json::to_string(&line).map(Text::from).map_err(|error| Error::invalid(error.to_string()))
}

//! Tells what people typed from the game's notices, which are stored alike.

use serde::{Deserialize, Serialize};

use super::lobby::Lobby;
use crate::aoe2::container::seats::{SlotId, terminated};
use crate::summary::Role;
use crate::{Error, Result, Text};

const AFTER_NAME: &str = ": ";

/// A line that has a sender.
pub(crate) struct Line {
    /// The sender's place among the seats.
    pub(crate) place: usize,
    pub(crate) slot: SlotId,
    /// What was typed, or `None` in a notice.
    pub(crate) typed: Option<Text>,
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
}

/// `None` for a line that is neither typed by a person in this match nor a notice about someone.
pub(crate) fn read(stored: &Text, lobby: &Lobby) -> Option<Line> {
    let stored = terminated(stored);
    let line = match stored.as_bytes() {
        [b'@', b'#', digit @ b'0'..=b'9', rest @ ..] => plain(SlotId(digit - b'0'), rest, lobby)?,
        other => json(serde_json::from_slice(other).ok()?, lobby)?,
    };
    let is_scripted = line.typed.is_some() && lobby.seats[line.place].role == Some(Role::Computer);
    (!is_scripted).then_some(line)
}

fn plain(slot: SlotId, rest: &[u8], lobby: &Lobby) -> Option<Line> {
    let place = lobby.place_of(slot)?;
    let name = lobby.seats[place].name.as_ref()?;
    match after_name(rest, name.as_bytes()) {
        Some(typed) => Some(Line { place, slot, typed: Some(typed.into()) }),
        // It was typed under another name, so it is no notice either.
        None if memchr::memmem::find(rest, AFTER_NAME.as_bytes()).is_some() => None,
        None => Some(Line { place, slot, typed: None }),
    }
}

fn json(line: Json, lobby: &Lobby) -> Option<Line> {
    let slot = SlotId(line.player);
    let place = lobby.place_of(slot).filter(|_| !line.shown.is_empty())?;
    let before = line.shown.strip_suffix(&line.message);
    let is_typed = before.is_some_and(|before| before.ends_with(AFTER_NAME));
    Some(Line { place, slot, typed: is_typed.then(|| line.message.into()) })
}

/// Before the name may stand an audience such as `<All>`, a colour's digit and a space.
fn after_name<'a>(line: &'a [u8], name: &[u8]) -> Option<&'a [u8]> {
    // A name may itself begin like an audience or a digit, so each start is tried.
    let mut starts = vec![line];
    if line.starts_with(b"<") && !line.starts_with(b"<Rating>") {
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
    let line = Json { player: slot.0, channel: 0, message: words.to_string(), shown };
    serde_json::to_string(&line).map(Text::from).map_err(|error| Error::invalid(error.to_string()))
}

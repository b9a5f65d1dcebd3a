//! The map and the players' names, from the member `replay.details`.

use super::mpq::{Archive, SMALL_MEMBER};
use super::versioned::Value;
use crate::{Error, Limits, Result, Text};

const NAME: &str = "replay.details";
/// Anonymised replays have only this copy.
const BACKUP: &str = "replay.details.backup";
/// The most players that an event's sender can name.
pub(super) const MOST_PLAYERS: u8 = 16;

pub(super) struct Details {
    pub(super) map: Text,
    pub(super) names: Vec<Text>,
}

impl Details {
    pub(super) fn of(archive: &Archive, limits: &Limits) -> Result<Self> {
        let name = if archive.has(NAME) || !archive.has(BACKUP) { NAME } else { BACKUP };
        let bytes = archive.read_small(name, SMALL_MEMBER)?;
        let details = Value::new(&bytes, limits).map_err(|error| {
            Error::new(error.kind(), format!("`{name}` cannot be read: {}", error.message()))
        })?;
        let read = || {
            let players = details.field(0)?.items().take(MOST_PLAYERS.into());
            let names = players
                .map(|player| Some(player.field(0)?.blob()?.into()))
                .collect::<Option<_>>()?;
            Some(Self { map: details.field(1)?.blob()?.into(), names })
        };
        read().ok_or_else(|| Error::invalid(format!("`{name}` lacks the map or a player's name")))
    }
}

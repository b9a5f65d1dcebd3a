//! What a replay's records add up to: the game's length, and where they contradict the header.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::disguise::is_alliance_as_payload;
use super::{Header, Notice, Record, TimeSlot, clock};
use crate::warcraft3::Patch;
use crate::{Clock, Error, PlayerId, Time};

/// Something that the game would not write. A few real replays have one, and may keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Quirk {
    NoLobby,
    MisplacedLobby,
    SharedNumber(PlayerId),
    UnlistedPlayer(PlayerId),
    HeaderForm,
    SlotSize,
    Chat,
    Profile,
    AllianceAsPayload,
}

impl Quirk {
    pub(crate) fn error(self, header: &Header) -> Error {
        Error::unrepresentable(self.to_string()).in_version(header.release())
    }
}

impl fmt::Display for Quirk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SharedNumber(player) => return write!(f, "two players have the number {player}"),
            Self::UnlistedPlayer(player) => return write!(f, "player {player} has actions, and is not in the lobby"),
            Self::NoLobby => "the replay does not start with a lobby, which has a `game` and `slots`",
            Self::MisplacedLobby => "a record of the lobby is repeated, or comes after the game's start",
            Self::HeaderForm => "headers have a `product` from 1.07 on, and none before",
            Self::SlotSize => "slots have an `ai_level` from 1.03 on and a `handicap` from 1.07 on, and none before",
            Self::Chat => "replays before 1.07 have no chat",
            Self::Profile => "a `profile` needs 1.32, and a `shifted_profile` 2.0.2",
            Self::AllianceAsPayload => "a `ChangeAlliance` with slot 255 is read as a `PrivatePayload`",
        })
    }
}

/// The time that the records take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Length {
    pub(crate) increments_ms: u64,
    /// The same without pauses, at the game's speed. A document may leave it out.
    pub(crate) played_ms: Option<u64>,
}

/// What a replay's records add up to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    pub(crate) length: Length,
    pub(crate) quirks: BTreeSet<Quirk>,
}

/// Adds up records as they go by.
#[expect(clippy::struct_excessive_bools, reason = "each is seen on its own")]
pub(crate) struct Totaller {
    header: Header,
    patch: Patch,
    totals: Totals,
    players: BTreeSet<PlayerId>,
    has_game: bool,
    has_slots: bool,
    has_started: bool,
    may_hide_lobby: bool,
    clock: Clock,
}

impl Totaller {
    pub(crate) fn new(header: Header, patch: Patch) -> Self {
        Self {
            header,
            patch,
            totals: Totals::default(),
            players: BTreeSet::new(),
            has_game: false,
            has_slots: false,
            has_started: false,
            may_hide_lobby: false,
            clock: clock::start(None),
        }
    }

    pub(crate) fn see(&mut self, record: &Record) {
        match record {
            Record::Notice(notice) => self.notice(notice),
            Record::TimeSlot(slot) => self.slot(slot),
            Record::Undecoded(_) => self.may_hide_lobby = !self.has_started,
            Record::Checksum(_) | Record::Padding(_) => {}
        }
        self.has_started |= !matches!(record, Record::Notice(_));
    }

    /// What the records so far add up to, if they are all.
    pub(crate) fn totals(&self) -> Totals {
        let mut totals = self.totals.clone();
        let header = &self.header;
        let has_lobby = self.has_game && self.has_slots;
        if !has_lobby && !self.may_hide_lobby {
            totals.quirks.insert(Quirk::NoLobby);
        }
        let has_other_form = header.product.is_some() != header.expects_product();
        if has_other_form {
            totals.quirks.insert(Quirk::HeaderForm);
        }
        let played = self.clock.at(Time(totals.length.increments_ms));
        totals.length.played_ms = played.as_millis().try_into().ok();
        totals
    }

    fn note(&mut self, quirk: Quirk, is_there: bool) {
        if is_there {
            self.totals.quirks.insert(quirk);
        }
    }

    fn join(&mut self, player: PlayerId) {
        let is_new = self.players.insert(player);
        self.note(Quirk::SharedNumber(player), !is_new);
    }

    fn notice(&mut self, notice: &Notice) {
        match notice {
            Notice::Game(_) | Notice::Player(_) | Notice::Slots(_) if self.has_started => {
                self.note(Quirk::MisplacedLobby, true);
            }
            Notice::Game(game) => {
                self.clock = clock::start(Some(game));
                let is_second = std::mem::replace(&mut self.has_game, true);
                self.note(Quirk::MisplacedLobby, is_second || !self.players.is_empty());
                self.join(game.player.id);
            }
            Notice::Player(record) => self.join(record.player.id),
            Notice::Slots(table) => {
                let is_second = std::mem::replace(&mut self.has_slots, true);
                self.note(Quirk::MisplacedLobby, is_second);
                let mut sizes = table
                    .slots
                    .iter()
                    .map(|slot| (slot.ai_level.is_some(), slot.handicap.is_some()));
                let expected = (self.header.has_ai_levels(), self.header.has_handicaps());
                self.note(Quirk::SlotSize, sizes.any(|size| size != expected));
            }
            Notice::Chat(_) => self.note(Quirk::Chat, !self.header.has_chat()),
            Notice::Profile(_) => self.note(Quirk::Profile, !self.header.has_profiles(false)),
            Notice::ShiftedProfile(_) => self.note(Quirk::Profile, !self.header.has_profiles(true)),
            _ => {}
        }
    }

    fn slot(&mut self, slot: &TimeSlot) {
        // The increment has passed before the slot's actions take effect.
        self.totals.length.increments_ms += u64::from(slot.increment_ms);
        let now = Time(self.totals.length.increments_ms);
        for block in &slot.blocks {
            let is_unlisted = self.has_game && !self.players.contains(&block.player);
            self.note(Quirk::UnlistedPlayer(block.player), is_unlisted);
            for action in &block.actions {
                clock::follow(&mut self.clock, now, action);
                self.note(Quirk::AllianceAsPayload, is_alliance_as_payload(action, self.patch));
            }
        }
    }
}

//! What the games' anonymisers share.
//!
//! Text and raw bytes are removed by their type, wherever they lie. A game lists the places that it
//! knows to be harmless, so a field that is added later is removed until someone has judged it.

mod names;
mod paths;

use std::collections::{BTreeMap, BTreeSet};

use actionwire_schema::visit::{Content, Place, Visit};
use actionwire_schema::{Error, ErrorKind, Result, Text, Warning, WarningKind};

use self::names::SoughtNames;
use super::Rewritten;

/// What anonymising does with data that it cannot show to be harmless.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Risk {
    /// A map's own data is removed, and what can be neither judged nor removed is an error.
    #[default]
    Refuse,
    /// Both stay, with a warning. They may identify a player. What people typed is still removed.
    Accept,
}

/// A replay without personal data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "nothing is written until it is saved"]
pub struct Anonymized {
    /// The file. Its warnings name what [`Risk::Accept`] has kept.
    pub replay: Rewritten,
    /// What was removed or replaced, such as `chat messages`, and how often. The keys are for people,
    /// and their wording may change.
    pub removed: BTreeMap<&'static str, usize>,
}

/// Why a field is not simply emptied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The game wrote it, or the anonymiser has replaced it already.
    Game,
    /// It names or describes the map. It stays, less any player's name.
    Title,
    /// The game finds a file by it. It stays, less any player's name and any folder but the game's.
    Path,
    /// The map wrote it for itself. It stays only if the risk is accepted.
    Map,
}

/// Places, spelled `Type.field`, whose origin is known.
pub(crate) type Judged = [(&'static str, Origin)];

pub(crate) fn alias(number: impl std::fmt::Display) -> Text {
    format!("Player {number}").into()
}

/// The refusal of a replay because of a fault in a part that holds names.
pub(crate) fn names_not_found(cause: Error) -> Error {
    cause.context("the names cannot all be found, so nothing is anonymised")
}

/// Removes personal data, and keeps the account of it.
pub(crate) struct Scrubber {
    risk: Risk,
    /// The folders that the game itself makes.
    game_folders: fn(&str) -> bool,
    names: SoughtNames,
    removed: BTreeMap<&'static str, usize>,
    accepted: BTreeSet<&'static str>,
}

impl Scrubber {
    pub(crate) fn new(risk: Risk, game_folders: fn(&str) -> bool) -> Self {
        Self {
            risk,
            game_folders,
            names: SoughtNames::default(),
            removed: BTreeMap::new(),
            accepted: BTreeSet::new(),
        }
    }

    /// Counts something that was removed.
    pub(crate) fn note(&mut self, what: &'static str) {
        *self.removed.entry(what).or_default() += 1;
    }

    pub(crate) fn clear<T: Default + PartialEq>(&mut self, what: &'static str, value: &mut T) {
        self.replace(what, value, T::default());
    }

    pub(crate) fn replace<T: PartialEq>(&mut self, what: &'static str, value: &mut T, new: T) {
        if *value != new {
            *value = new;
            self.note(what);
        }
    }

    /// Replaces a name, unless it is empty.
    pub(crate) fn rename(&mut self, name: &mut Text, new: Text) {
        if !name.is_empty() {
            self.replace("names", name, new);
        }
    }

    /// Remembers a person's name or account, to remove it from whatever else stays.
    pub(crate) fn seek(&mut self, name: &[u8]) -> Result<()> {
        self.names.add(name)
    }

    /// Whether a piece of a map's own data stays. If not, it is counted as `what`.
    pub(crate) fn keeps_map_data(&mut self, what: &'static str) -> bool {
        match self.risk {
            Risk::Accept => _ = self.accepted.insert("the map's own data"),
            Risk::Refuse => self.note(what),
        }
        self.risk == Risk::Accept
    }

    /// Meets something that can be neither judged nor removed.
    pub(crate) fn cannot_judge(&mut self, what: &'static str) -> Result<()> {
        if self.risk == Risk::Accept {
            self.accepted.insert(what);
            return Ok(());
        }
        let message = format!("nothing is anonymised, since personal data may lie in {what}");
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// Empties all text, and zeros all raw bytes, that lie in no `judged` place.
    pub(crate) fn scrub(&mut self, value: &mut impl Visit, judged: &Judged) -> Result<()> {
        let mut outcome = Ok(());
        value.visit(&mut |place, content| {
            if outcome.is_ok() {
                outcome = self.scrub_piece(place, content, judged);
            }
        });
        outcome
    }

    fn scrub_piece(&mut self, place: &Place, content: Content, judged: &Judged) -> Result<()> {
        let is_blank = match &content {
            Content::Text(text) => text.is_empty(),
            Content::Bytes(bytes) => bytes.iter().all(|byte| *byte == 0),
            Content::UnknownTags(tags) => tags.is_empty(),
            Content::Undecoded(bytes) => bytes.is_empty(),
        };
        if is_blank {
            return Ok(());
        }
        let origin = judged.iter().find(|(name, _)| place.is_within(name)).map(|entry| entry.1);
        let what = match (content, origin) {
            (Content::Undecoded(_), _) => return self.cannot_judge("bytes that no layout fits"),
            (Content::UnknownTags(tags), _) => {
                tags.clear();
                "unknown fields"
            }
            (_, Some(Origin::Game)) => return Ok(()),
            (_, Some(Origin::Map)) if self.risk == Risk::Accept => {
                self.accepted.insert("the map's own data");
                return Ok(());
            }
            (Content::Text(text), Some(Origin::Title)) => return self.mask_text(text),
            (Content::Text(path), Some(Origin::Path)) => return self.shorten(path),
            (Content::Text(text), _) => {
                *text = Text::default();
                "other texts"
            }
            (Content::Bytes(bytes), _) => {
                bytes.fill(0);
                "other bytes"
            }
        };
        self.note(what);
        Ok(())
    }

    fn shorten(&mut self, path: &mut Text) -> Result<()> {
        let (folders, file) = paths::split(path.as_bytes());
        let mut file = Text::from(file);
        self.mask_text(&mut file)?;
        let kept = paths::game_folders(folders, self.game_folders);
        if kept != folders {
            self.note("folders in paths");
        }
        *path = [&kept, file.as_bytes()].concat().into();
        Ok(())
    }

    /// Overwrites the players' names in a text that stays.
    pub(crate) fn mask_text(&mut self, text: &mut Text) -> Result<()> {
        let mut bytes = text.as_bytes().to_vec();
        if self.names.mask_in_text(&mut bytes)? {
            self.note("names in other places");
            *text = bytes.into();
        }
        Ok(())
    }

    /// The same in the game's own data, of which only some is text.
    pub(crate) fn mask_data(&mut self, bytes: &mut [u8]) -> Result<()> {
        if self.names.mask_in_data(bytes)? {
            self.note("names in other places");
        }
        Ok(())
    }

    pub(crate) fn finish(self, mut replay: Rewritten) -> Anonymized {
        for what in self.accepted {
            let message = format!("personal data may remain in {what}");
            replay.warnings.push(Warning::new(WarningKind::PersonalData, message));
        }
        Anonymized { replay, removed: self.removed }
    }
}

//! The member `replay.details`: the map, the date, and who played with what result.
//!
//! It is one struct of the self-describing [encoding](super::encoding). It lists no observers, and
//! does not say which user a participant is: only the lobby joins the two.

use actionwire_schema::{ByteArray, Text, Unrecognized, choice, layout};

use super::MemberBuild;
use super::encoding::{
    Array, FOUR_BYTES, Fields, Flag, Integer, Natural, Optional, Str, Values, present,
};

/// The map, the participants and their results.
#[layout(MemberBuild, little)]
#[example(B15405, "05 02 02 02 04 4869", Self::default().with_title(Some("Hi".into())))]
pub struct Details {
    /// Those who played, without observers.
    #[wire(tag = 0)]
    pub players: Option<Roster>,
    /// The map's name, in the recorder's language.
    #[wire(tag = 1, repr(Str))]
    pub title: Option<Text>,
    /// A campaign's difficulty.
    #[wire(tag = 2, repr(Str))]
    pub difficulty: Option<Text>,
    /// The map's picture.
    #[wire(tag = 3)]
    pub thumbnail: Option<Thumbnail>,
    /// Whether Blizzard made the map.
    #[wire(tag = 4, repr(Flag))]
    pub is_blizzard_map: Option<u8>,
    /// The game's end, in 100 ns from 1601.
    #[wire(tag = 5, repr(Integer))]
    pub time_utc: Option<i64>,
    /// The time zone in that unit or, if it is above a day, the local time.
    #[wire(tag = 6, repr(Integer))]
    pub time_local_offset: Option<i64>,
    /// The map's description.
    #[wire(tag = 7, repr(Str))]
    pub description: Option<Text>,
    /// The path of a picture.
    #[wire(tag = 8, repr(Str))]
    pub image_file_path: Option<Text>,
    /// The map's file, if it is local.
    #[wire(tag = 9, repr(Str))]
    pub map_file_name: Option<Text>,
    /// The map and mods, as the game's cache names them.
    #[wire(tag = 10, repr(Optional<Array<Str>>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub cache_handles: Option<Option<Vec<Text>>>,
    /// Whether it is a small save.
    #[wire(tag = 11, repr(Flag))]
    pub mini_save: Option<u8>,
    /// From 0, slower, to 4, faster.
    #[wire(tag = 12, repr(Integer))]
    pub game_speed: Option<i64>,
    /// The computers' default strength.
    #[wire(tag = 13, repr(Integer))]
    pub default_difficulty: Option<i64>,
    /// The mods' files.
    #[wire(tag = 14, since = B21995, repr(Optional<Array<Str>>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub mod_paths: Option<Option<Vec<Text>>>,
    /// Which campaign it belongs to.
    #[wire(tag = 15, since = B23925, repr(Integer))]
    pub campaign_index: Option<i64>,
    /// Whether a restart counts as a change of map.
    #[wire(tag = 16, since = B26490, repr(Optional<Flag>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub restart_as_transition_map: Option<Option<u8>>,
    /// Whether the game cannot be recovered.
    #[wire(tag = 17, since = B48258, repr(Flag))]
    pub disable_recover_game: Option<u8>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// The participants. The game stores them as an optional list, and some other programs as a plain one.
#[choice(MemberBuild, little, id = u8)]
pub enum Roster {
    /// The game's form.
    #[id(4)]
    #[wire(repr(Maybe<Array<_>>))]
    Optional(Option<Vec<Participant>>),
    /// The plain form.
    #[id(0)]
    #[wire(repr(List<Natural>))]
    Plain(Vec<Participant>),
}

impl Details {
    /// Those who played, without observers.
    pub fn participants(&self) -> &[Participant] {
        match &self.players {
            Some(Roster::Optional(Some(participants)) | Roster::Plain(participants)) => {
                participants
            }
            _ => &[],
        }
    }

    /// The same, to be changed in place.
    pub(crate) fn participants_mut(&mut self) -> &mut [Participant] {
        match &mut self.players {
            Some(Roster::Optional(Some(participants)) | Roster::Plain(participants)) => {
                participants
            }
            _ => &mut [],
        }
    }
}

/// A map's picture.
#[layout(MemberBuild, little)]
pub struct Thumbnail {
    /// Its file.
    #[wire(tag = 0, repr(Str))]
    pub file: Option<Text>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A player in the [`Details`]. Before build 24764, `control` to `observe` hold garbage.
#[layout(MemberBuild, little)]
pub struct Participant {
    /// The name, after any clan and its markup.
    #[wire(tag = 0, repr(Str))]
    pub name: Option<Text>,
    /// The account.
    #[wire(tag = 1)]
    pub toon: Option<Account>,
    /// The race, in the recorder's language.
    #[wire(tag = 2, repr(Str))]
    pub race: Option<Text>,
    /// The colour.
    #[wire(tag = 3)]
    pub color: Option<Color>,
    /// 2 for a human, 3 for a computer.
    #[wire(tag = 4, repr(Integer))]
    pub control: Option<i64>,
    /// The team, from 0.
    #[wire(tag = 5, repr(Integer))]
    pub team_id: Option<i64>,
    /// The handicap, in percent.
    #[wire(tag = 6, repr(Integer))]
    pub handicap: Option<i64>,
    /// 0 for one who plays.
    #[wire(tag = 7, repr(Integer))]
    pub observe: Option<i64>,
    /// 1 for a win, 2 for a loss, 0 if undecided.
    #[wire(tag = 8, repr(Integer))]
    pub result: Option<i64>,
    /// The slot, as the lobby's screen numbers it.
    #[wire(tag = 9, since = B24764, repr(Optional<Integer>))]
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    pub working_set_slot_id: Option<Option<i64>>,
    /// The hero, in a game that has them.
    #[wire(tag = 10, since = B34784, repr(Str))]
    pub hero: Option<Text>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

impl Participant {
    /// The `result` of a game that has not ended, or whose end the recorder did not see.
    pub(crate) const UNDECIDED: i64 = 0;
    pub(crate) const WIN: i64 = 1;
    pub(crate) const LOSS: i64 = 2;
}

/// A Battle.net account.
#[layout(MemberBuild, little)]
pub struct Account {
    /// Its region.
    #[wire(tag = 0, repr(Integer))]
    pub region: Option<i64>,
    /// The game.
    #[wire(tag = 1)]
    pub program_id: Option<Code>,
    /// Its realm.
    #[wire(tag = 2, repr(Integer))]
    pub realm: Option<i64>,
    /// Its number.
    #[wire(tag = 4, repr(Integer))]
    pub id: Option<i64>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A code of four letters.
#[layout(MemberBuild, little)]
#[serde(transparent)]
pub struct Code {
    #[wire(constant = FOUR_BYTES)]
    kind: u8,
    /// The letters.
    pub letters: ByteArray<4>,
}

/// A player's colour.
#[layout(MemberBuild, little)]
pub struct Color {
    /// Opacity.
    #[wire(tag = 0, repr(Integer))]
    pub a: Option<i64>,
    /// Red.
    #[wire(tag = 1, repr(Integer))]
    pub r: Option<i64>,
    /// Green.
    #[wire(tag = 2, repr(Integer))]
    pub g: Option<i64>,
    /// Blue.
    #[wire(tag = 3, repr(Integer))]
    pub b: Option<i64>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

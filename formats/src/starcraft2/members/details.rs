//! The member `replay.details`.

use actionwire_schema::{Unrecognized, choice, layout};

use super::MemberBuild;
use super::encoding::{Fields, Natural, Values};
use super::values::{Array, Code, Flag, Optional, Whole, Words};

/// The map, the participants and their results.
#[layout(MemberBuild, little)]
#[example(B15405, "05 02 02 02 04 4869", Self::default().with_title(Some(Words { text: "Hi".into() })))]
pub struct Details {
    /// Those who played, without observers.
    #[wire(tag = 0)]
    pub players: Option<Roster>,
    /// The map's name, in the recorder's language.
    #[wire(tag = 1)]
    pub title: Option<Words>,
    /// A campaign's difficulty.
    #[wire(tag = 2)]
    pub difficulty: Option<Words>,
    /// The map's picture.
    #[wire(tag = 3)]
    pub thumbnail: Option<Thumbnail>,
    /// Whether Blizzard made the map.
    #[wire(tag = 4)]
    pub is_blizzard_map: Option<Flag>,
    /// The game's end, in 100 ns from 1601.
    #[wire(tag = 5)]
    pub time_utc: Option<Whole>,
    /// The time zone in that unit or, if it is above a day, the local time.
    #[wire(tag = 6)]
    pub time_local_offset: Option<Whole>,
    /// The map's description.
    #[wire(tag = 7)]
    pub description: Option<Words>,
    /// The path of a picture.
    #[wire(tag = 8)]
    pub image_file_path: Option<Words>,
    /// The map's file, if it is local.
    #[wire(tag = 9)]
    pub map_file_name: Option<Words>,
    /// The map and mods, as the game's cache names them.
    #[wire(tag = 10)]
    pub cache_handles: Option<Optional<Array<Words>>>,
    /// Whether it is a small save.
    #[wire(tag = 11)]
    pub mini_save: Option<Flag>,
    /// From 0, slower, to 4, faster.
    #[wire(tag = 12)]
    pub game_speed: Option<Whole>,
    /// The computers' default strength.
    #[wire(tag = 13)]
    pub default_difficulty: Option<Whole>,
    /// The mods' files.
    #[wire(tag = 14, since = B21995)]
    pub mod_paths: Option<Optional<Array<Words>>>,
    /// Which campaign it belongs to.
    #[wire(tag = 15, since = B23925)]
    pub campaign_index: Option<Whole>,
    /// Whether a restart counts as a change of map.
    #[wire(tag = 16, since = B26490)]
    pub restart_as_transition_map: Option<Optional<Flag>>,
    /// Whether the game cannot be recovered.
    #[wire(tag = 17, since = B48258)]
    pub disable_recover_game: Option<Flag>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// The participants. The game stores them as an optional list, and some other programs as a plain one.
#[choice(MemberBuild, little, id = u8)]
pub enum Roster {
    /// The game's form.
    #[id(4)]
    #[wire(repr(Maybe))]
    Optional(Option<Array<Participant>>),
    /// The plain form.
    #[id(0)]
    #[wire(repr(List<Natural>))]
    Plain(Vec<Participant>),
}

impl Details {
    /// Those who played, without observers.
    pub fn participants(&self) -> &[Participant] {
        match &self.players {
            Some(Roster::Optional(Some(Array { items })) | Roster::Plain(items)) => items,
            _ => &[],
        }
    }

    /// The same, to be changed in place.
    pub(crate) fn participants_mut(&mut self) -> &mut [Participant] {
        match &mut self.players {
            Some(Roster::Optional(Some(Array { items })) | Roster::Plain(items)) => items,
            _ => &mut [],
        }
    }
}

/// A map's picture.
#[layout(MemberBuild, little)]
pub struct Thumbnail {
    /// Its file.
    #[wire(tag = 0)]
    pub file: Option<Words>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A player in the [`Details`]. Before build 24764, `control` to `observe` hold garbage.
#[layout(MemberBuild, little)]
pub struct Participant {
    /// The name, after any clan and its markup.
    #[wire(tag = 0)]
    pub name: Option<Words>,
    /// The account.
    #[wire(tag = 1)]
    pub toon: Option<Account>,
    /// The race, in the recorder's language.
    #[wire(tag = 2)]
    pub race: Option<Words>,
    /// The colour.
    #[wire(tag = 3)]
    pub color: Option<Color>,
    /// 2 for a human, 3 for a computer.
    #[wire(tag = 4)]
    pub control: Option<Whole>,
    /// The team, from 0.
    #[wire(tag = 5)]
    pub team_id: Option<Whole>,
    /// The handicap, in percent.
    #[wire(tag = 6)]
    pub handicap: Option<Whole>,
    /// 0 for one who plays.
    #[wire(tag = 7)]
    pub observe: Option<Whole>,
    /// 1 for a win, 2 for a loss, 0 if undecided.
    #[wire(tag = 8)]
    pub result: Option<Whole>,
    /// The slot, as the lobby's screen numbers it.
    #[wire(tag = 9, since = B24764)]
    pub working_set_slot_id: Option<Optional<Whole>>,
    /// The hero, in a game that has them.
    #[wire(tag = 10, since = B34784)]
    pub hero: Option<Words>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A Battle.net account.
#[layout(MemberBuild, little)]
pub struct Account {
    /// Its region.
    #[wire(tag = 0)]
    pub region: Option<Whole>,
    /// The game.
    #[wire(tag = 1)]
    pub program_id: Option<Code>,
    /// Its realm.
    #[wire(tag = 2)]
    pub realm: Option<Whole>,
    /// Its number.
    #[wire(tag = 4)]
    pub id: Option<Whole>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

/// A player's colour.
#[layout(MemberBuild, little)]
pub struct Color {
    /// Opacity.
    #[wire(tag = 0)]
    pub a: Option<Whole>,
    /// Red.
    #[wire(tag = 1)]
    pub r: Option<Whole>,
    /// Green.
    #[wire(tag = 2)]
    pub g: Option<Whole>,
    /// Blue.
    #[wire(tag = 3)]
    pub b: Option<Whole>,
    /// The fields of other tags.
    #[wire(tags(Fields, Natural, Values))]
    pub unknown: Vec<Unrecognized>,
}

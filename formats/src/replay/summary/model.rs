use std::time::Duration;

use actionwire_schema::{Error, Text};
use serde::Serialize;

use super::names::Name;
use crate::replay::{Game, Info, PlayerId, Time};

pub(super) const PERIOD: Duration = Duration::from_mins(1);

/// A match of any game. What the file does not tell is `None`.
///
/// It serialises as `actionwire summary --json` prints it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Match {
    /// The game.
    pub game: Game,
    /// The release that wrote the file, in the game's own terms.
    pub release: String,
    /// The map's name.
    pub map: Option<Text>,
    /// How long it lasted.
    pub length: Duration,
    /// Everyone in the lobby, in its order.
    pub players: Vec<Player>,
    /// Whether the results follow from who gave up, and are not stated.
    pub is_result_inferred: bool,
    /// What people typed.
    pub chat: Vec<ChatLine>,
    /// What could not be found, or is doubtful.
    pub warnings: Vec<Error>,
    /// The damage at which reading stopped. All else is from before it.
    pub error: Option<Error>,
}

/// Someone in a [`Match`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// The number that this player's actions carry. Two who share a civilisation have the same.
    pub id: Option<PlayerId>,
    /// The name, without a clan's markup.
    pub name: Option<Text>,
    /// Whether it is a person who plays, a computer or an observer.
    pub role: Option<Role>,
    /// The race or civilisation, in English.
    pub race: Option<&'static str>,
    /// The team.
    pub team: Option<Team>,
    /// The result.
    pub result: Option<Outcome>,
    /// Actions per minute, until the player left.
    pub apm: Option<f64>,
    /// The actions in each [`Match::period`].
    pub activity: Vec<u32>,
    /// The build order.
    pub build: Vec<Step>,
    /// In Age of Empires II, the ages that were ordered.
    pub ages: Vec<Age>,
}

/// A team's number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Team(pub u8);

/// What someone does in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// A person who plays.
    Player,
    /// A computer that plays.
    Computer,
    /// A spectator or referee.
    Observer,
}

/// How a match ended for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Won.
    Win,
    /// Lost.
    Loss,
}

/// One entry of a build order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// When, on the game's clock.
    pub duration: Duration,
    /// What that is the time of.
    pub moment: Moment,
    /// What is built.
    pub name: Name,
}

/// What the time of a [`Step`] marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Moment {
    /// A click, which may have failed or been cancelled.
    Ordered,
    /// Work began.
    Started,
    /// Work ended.
    Finished,
}

/// A player's advance to an age.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Age {
    /// Its English name.
    pub name: &'static str,
    /// When it was last ordered.
    pub ordered: Duration,
    /// When the game announced it.
    pub reached: Option<Duration>,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChatLine {
    /// When, as the actions count.
    pub time: Time,
    /// The same on the game's clock.
    pub duration: Duration,
    /// The sender's number.
    pub player: Option<PlayerId>,
    /// The sender's place in [`Match::players`].
    pub sender_index: Option<usize>,
    /// The text.
    pub text: Text,
}

impl Match {
    pub(crate) fn new(Info { game, release, length, map, warnings, .. }: Info) -> Self {
        let (players, chat) = (Vec::new(), Vec::new());
        Self {
            game,
            release,
            map,
            length,
            players,
            is_result_inferred: false,
            chat,
            warnings,
            error: None,
        }
    }

    /// The time that each count in [`Player::activity`] covers.
    pub fn period(&self) -> Duration {
        PERIOD
    }

    /// The name of a line's sender.
    pub fn sender_of(&self, line: &ChatLine) -> Option<&Text> {
        self.players.get(line.sender_index?)?.name.as_ref()
    }

    pub(crate) fn player_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.id == Some(id))
    }

    pub(crate) fn say(&mut self, time: Time, duration: Duration, player: PlayerId, text: Text) {
        let sender = self.players.iter().position(|own| own.id == Some(player));
        self.chat.push(ChatLine {
            time,
            duration,
            player: Some(player),
            sender_index: sender,
            text,
        });
    }

    /// Lets a team win, and every other lose.
    pub(crate) fn crown(&mut self, winner: Team, is_inferred: bool) {
        self.is_result_inferred = is_inferred;
        for player in &mut self.players {
            player.result =
                player.team.map(|team| if team == winner { Outcome::Win } else { Outcome::Loss });
        }
    }

    /// The one team that the players for whose place `is_in` holds are all of.
    pub(crate) fn last_team(&self, is_in: impl Fn(usize) -> bool) -> Option<Team> {
        let players = self.players.iter().enumerate().filter(|(place, _)| is_in(*place));
        let mut teams = players.filter_map(|(_, player)| player.team);
        teams.next().filter(|first| teams.all(|team| team == *first))
    }
}

impl Step {
    pub(crate) fn ordered(duration: Duration, name: Name) -> Self {
        Self { duration, moment: Moment::Ordered, name }
    }
}

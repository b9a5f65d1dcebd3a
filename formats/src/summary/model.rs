use std::time::Duration;

use actionwire_schema::{Error, Text, Warning, WarningKind};
use serde::Serialize;

use super::identity::{MatchId, Timestamp};
use super::names::Name;
use super::progress::{Hero, Sample, Supply};
use crate::game::Game;
use crate::replay::bounds::{LONGEST_LINE, LONGEST_NAME, MOST_PLAYERS, clipped, too_many};
use crate::replay::{Info, Participant, ProblemList};
use crate::timed::{PlayerId, Time};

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
    /// Its number alone, such as `1.26`, `5.0.15` or `63`. In JSON this is `release`, and the field
    /// above is `version`.
    pub release_number: Option<String>,
    /// What tells this match from all others.
    pub id: Option<MatchId>,
    /// The time that the file states, which is the start in one game and the end in another.
    pub played_at: Option<Timestamp>,
    /// The map's name.
    pub map: Option<Text>,
    /// Its bytes in the file, where they are in a code page.
    pub stored_map: Option<Text>,
    /// The time at which a restored or resumed game was taken up; otherwise zero.
    pub started: Duration,
    /// What the game's clock shows at the end.
    pub length: Duration,
    /// Everyone in the lobby, in its order.
    pub players: Vec<Player>,
    /// Whether the results follow from who gave up, and are not stated.
    pub is_result_inferred: bool,
    /// What people typed.
    pub chat: Vec<ChatLine>,
    /// The damage, unknown actions and impossible values that may have changed any of this.
    pub problems: ProblemList,
    /// What is doubtful and has changed nothing, such as a version that is newer than any known.
    pub warnings: Vec<Warning>,
    /// The damage in the stream of actions, which is among the `problems` too.
    pub error: Option<Error>,
    /// Whether JSON has the observers under `spectators`, and not among the `players`.
    pub(crate) lists_observers_apart: bool,
}

/// Someone in a [`Match`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// The number that this player's actions carry. Two who share a civilisation have the same.
    pub id: Option<PlayerId>,
    /// The name, without a clan's markup.
    pub name: Option<Text>,
    /// Its bytes in the file, where they are in a code page.
    pub stored_name: Option<Text>,
    /// What names the account in its game, such as `2-S2-1-1234567` or `Ann#1234`.
    pub account: Option<String>,
    /// The clan's tag.
    pub clan: Option<Text>,
    /// The rating on the game's ladder.
    pub rating: Option<u32>,
    /// The colour. An observer has none.
    pub colour: Option<Colour>,
    /// Whether this player shares the units of an earlier one.
    pub is_partner: bool,
    /// Whether it is a person who plays, a computer or an observer.
    pub role: Option<Role>,
    /// The race or civilisation, in English.
    pub race: Option<&'static str>,
    /// Whether the race was drawn by lot.
    pub is_random: Option<bool>,
    /// The team.
    pub team: Option<Team>,
    /// The result.
    pub result: Option<Outcome>,
    /// When the player left or resigned, on the game's clock.
    pub left: Option<Duration>,
    /// Actions per minute, until the player left.
    pub apm: Option<f64>,
    /// The actions in each [`Match::period`].
    pub activity: Vec<u32>,
    /// The build order.
    pub build: Vec<Step>,
    /// The ages that were ordered, in a game that has ages.
    pub ages: Vec<Age>,
    /// A person's heroes in a game that has them, in the order of their first skills.
    pub heroes: Option<Vec<Hero>>,
    /// The economy over time, where the file has samples of it.
    pub economy: Option<Vec<Sample>>,
}

/// A player's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Colour {
    /// Its English name, in lower case. A shade of a map's own has none.
    pub name: Option<&'static str>,
    /// The game's shade of it, as `0xRRGGBB`.
    pub rgb: u32,
}

impl Colour {
    pub(crate) const fn new(name: &'static str, rgb: u32) -> Self {
        Self { name: Some(name), rgb }
    }
}

/// A team's number, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Team(pub u8);

impl Team {
    /// How a match ends for this team, if `winner` wins it.
    pub(crate) fn outcome(self, winner: Self) -> Outcome {
        if self == winner { Outcome::Win } else { Outcome::Loss }
    }
}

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
    /// The supply in use, as it was last sampled.
    pub supply: Option<Supply>,
    /// How many units were ordered, where the order says.
    pub amount: Option<u32>,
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
    /// When it was reached, where the file tells.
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
    /// Whom it was for.
    pub audience: Option<Audience>,
    /// The text.
    pub text: Text,
    /// Its bytes in the file, where they are in a code page.
    pub stored_text: Option<Text>,
}

/// Whom a line of chat was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Audience {
    /// Everyone.
    All,
    /// The sender's team.
    Allies,
    /// Those who watch.
    Observers,
    /// People whom the sender chose.
    Private,
}

impl Match {
    /// A match that has only what opening its file has found: `warnings`.
    pub(crate) fn new(game: Game, release: String, warnings: &[Warning]) -> Self {
        let mut problems = ProblemList::default();
        problems.add_damage(warnings);
        let others = warnings.iter().filter(|warning| warning.kind() != WarningKind::Damage);
        Self {
            game,
            release,
            release_number: None,
            id: None,
            played_at: None,
            map: None,
            stored_map: None,
            started: Duration::ZERO,
            length: Duration::ZERO,
            players: Vec::new(),
            is_result_inferred: false,
            chat: Vec::new(),
            problems,
            warnings: others.cloned().collect(),
            error: None,
            lists_observers_apart: false,
        }
    }

    /// Whether nothing is known that may have changed any value.
    pub fn is_complete(&self) -> bool {
        self.problems.is_empty()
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

    /// Sets the players, as many and with names as long as a game allows.
    pub(crate) fn seat(&mut self, players: impl IntoIterator<Item = Player>) {
        for mut player in players {
            if self.players.len() == MOST_PLAYERS {
                return self.problems.add(too_many("players", MOST_PLAYERS));
            }
            for name in player.name.iter_mut().chain(&mut player.stored_name) {
                *name = clipped(name, LONGEST_NAME, &mut self.problems);
            }
            self.players.push(player);
        }
    }

    pub(crate) fn set_map(&mut self, map: Option<&Text>) {
        self.map = map.map(|map| clipped(map, LONGEST_LINE, &mut self.problems));
    }

    pub(crate) fn set_damage(&mut self, damage: Option<Error>) {
        self.problems.add_all(&damage);
        self.error = damage;
    }

    /// Leaves out the steps, samples and chat that lie after the end, which no game writes.
    pub(crate) fn drop_impossible_times(&mut self) {
        let length = self.length;
        let before = self.timed_entries();
        self.chat.retain(|line| line.duration <= length);
        for player in &mut self.players {
            player.build.retain(|step| step.duration <= length);
            if let Some(economy) = &mut player.economy {
                economy.retain(|sample| sample.duration <= length);
            }
        }
        if self.timed_entries() < before {
            self.problems.add(Error::invalid("steps or chat lie after the end, and are left out"));
        }
    }

    fn timed_entries(&self) -> usize {
        let entries =
            |player: &Player| player.build.len() + player.economy.as_ref().map_or(0, Vec::len);
        self.chat.len() + self.players.iter().map(entries).sum::<usize>()
    }

    /// The part of it that is known without the builds, the chat and the result.
    pub(crate) fn into_info(self) -> Info {
        let Self { game, release, length, map, players, problems, .. } = self;
        let participant =
            |player: Player| Participant { id: player.id, name: player.name.unwrap_or_default() };
        let players = players.into_iter().map(participant).collect();
        Info { game, release, length, map, players, problems }
    }
}

/// The one team that all these players are of. Those without a team do not count.
pub(crate) fn only_team<'a>(players: impl IntoIterator<Item = &'a Player>) -> Option<Team> {
    let mut teams = players.into_iter().filter_map(|player| player.team);
    let first = teams.next()?;
    teams.all(|team| team == first).then_some(first)
}

impl Player {
    /// What to call a player whose name is not known.
    pub fn stand_in_name(&self) -> &'static str {
        if self.role == Some(Role::Computer) { "Computer" } else { "Unnamed" }
    }
}

impl Step {
    /// The English name or, where there is none, the code.
    pub fn label(&self) -> &str {
        self.name.english.as_deref().unwrap_or(&self.name.code)
    }

    pub(crate) fn ordered(duration: Duration, name: Name) -> Self {
        Self { duration, moment: Moment::Ordered, name, supply: None, amount: None }
    }
}

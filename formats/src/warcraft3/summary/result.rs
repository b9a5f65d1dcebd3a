//! The winner, from the records of who left.

use std::time::Duration;

use crate::summary::{Match, Player, Role, Team, only_team};
use crate::warcraft3::Leave;
use crate::{PlayerId, Time};

/// The reason with which the recording machine closes a connection. The record's result is then that
/// of whoever saved the replay, and the last such record names them.
const CLOSED_HERE: u32 = 0x0C;
const DISCONNECTED: u32 = 1;
const WON: u32 = 9;

pub(super) struct Departure {
    pub(super) time: Time,
    /// The same on the game's clock.
    pub(super) duration: Duration,
    pub(super) leave: Leave,
}

impl Departure {
    fn is_remote(&self) -> bool {
        self.leave.reason != CLOSED_HERE
    }
}

/// The records of those who did leave. When the saver does, their machine writes one for everyone
/// who is still there, and the saver's own last.
pub(super) fn real_departures(departures: &[Departure]) -> impl Iterator<Item = &Departure> {
    let remote = departures.iter().filter(|departure| departure.is_remote());
    remote.chain(saver_of(departures))
}

fn saver_of(departures: &[Departure]) -> Option<&Departure> {
    departures.last().filter(|last| !last.is_remote())
}

struct Verdict {
    winner: Team,
    is_inferred: bool,
}

/// All that decides a game.
pub(super) struct Referee {
    /// The players' numbers, roles and teams.
    sides: Vec<Player>,
    /// Whether the last team to stay can be taken for the winner.
    may_infer: bool,
    departures: Vec<Departure>,
}

impl Referee {
    pub(super) fn new(players: &[Player], is_melee: bool, departures: Vec<Departure>) -> Self {
        let side = |&Player { id, role, team, .. }| Player { id, role, team, ..Player::default() };
        let mut sides: Vec<_> = players.iter().map(side).collect();
        // Without slots the teams are unknown, but two players can only be opponents.
        if let [first, second] = &mut sides[..]
            && [&first, &second].iter().all(|side| side.role == Some(Role::Player))
            && (first.team, second.team) == (None, None)
        {
            (first.team, second.team) = (Some(Team(1)), Some(Team(2)));
        }
        let has_computer = sides.iter().any(|side| side.role == Some(Role::Computer));
        let may_infer = is_melee && !has_computer && only_team(&sides).is_none();
        Self { sides, may_infer, departures }
    }

    pub(super) fn decide(&self, game: &mut Match) {
        let Some(Verdict { winner, is_inferred }) = self.verdict(&self.departures) else { return };
        game.is_result_inferred = is_inferred;
        for (player, side) in game.players.iter_mut().zip(&self.sides) {
            player.result = side.team.map(|team| team.outcome(winner));
        }
    }

    /// The greatest number of first departures that tell no winner.
    pub(super) fn undecided_departures(&self) -> usize {
        let is_undecided = |count: &usize| self.verdict(&self.departures[..*count]).is_none();
        (0..=self.departures.len()).rfind(is_undecided).unwrap_or(0)
    }

    fn team_of(&self, player: PlayerId) -> Option<Team> {
        self.sides.iter().find(|side| side.id == Some(player))?.team
    }

    fn verdict(&self, departures: &[Departure]) -> Option<Verdict> {
        let saver = saver_of(departures);
        let mut wins = departures.iter().filter(|departure| departure.leave.result == WON);
        let mut remote_wins = wins.clone().filter(|win| win.is_remote());
        let mut stated = remote_wins.find_map(|win| self.team_of(win.leave.player));
        if stated.is_none() && wins.any(|win| !win.is_remote()) {
            stated = saver.and_then(|saver| self.team_of(saver.leave.player));
        }
        match stated {
            Some(winner) => Some(Verdict { winner, is_inferred: false }),
            None if self.may_infer => {
                Some(Verdict { winner: self.last_team(departures, saver)?, is_inferred: true })
            }
            None => None,
        }
    }

    /// The one team that remains as the players leave.
    fn last_team(&self, departures: &[Departure], saver: Option<&Departure>) -> Option<Team> {
        let remote = || departures.iter().filter(|departure| departure.is_remote());
        // A saver who lost the connection, or left together with another, has not given up.
        let quitting_saver = saver.filter(|saver| {
            saver.leave.result != DISCONNECTED && remote().all(|other| other.time != saver.time)
        });
        let mut remaining: Vec<_> = self.sides.iter().collect();
        remote().chain(quitting_saver).find_map(|departure| {
            remaining.retain(|side| side.id != Some(departure.leave.player));
            only_team(remaining.iter().copied())
        })
    }
}

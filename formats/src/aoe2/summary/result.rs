//! Who won. Only UserPatch states it; otherwise it follows from who has resigned.

use super::lobby::Lobby;
use crate::aoe2::container::seats::{Seat, SlotId};
use crate::aoe2::{Action, GameCommandKind, PostGame, Resign};
use crate::summary::{Match, Outcome, Role, Team, only_team};
use crate::{PlayerId, Result};

/// Who is still in the game.
pub(crate) struct Standing<'a> {
    lobby: &'a Lobby,
    /// For each seat.
    is_in: Vec<bool>,
    has_diplomacy: bool,
    decision: Option<Decision>,
}

/// The moment at which only one team was left.
#[derive(Clone, Copy)]
struct Decision {
    winner: Team,
    is_sure: bool,
}

pub(super) fn is_resigned_by(resign: &Resign, seat: &Seat) -> bool {
    match resign.slot {
        // The late Definitive Edition names only the player.
        0 => seat.number == Some(resign.player),
        slot => seat.slot == Some(SlotId(slot)),
    }
}

impl<'a> Standing<'a> {
    pub(crate) fn new(lobby: &'a Lobby) -> Self {
        Self { lobby, is_in: vec![true; lobby.seats.len()], has_diplomacy: false, decision: None }
    }

    pub(crate) fn see(&mut self, action: &Action) {
        match action {
            Action::GameCommand(command) if command.kind == GameCommandKind::DIPLOMACY => {
                self.has_diplomacy = true;
            }
            Action::Resign(resign) => self.resign(resign),
            _ => {}
        }
    }

    fn resign(&mut self, resign: &Resign) {
        for (seat, is_in) in self.lobby.seats.iter().zip(&mut self.is_in) {
            *is_in &= !is_resigned_by(resign, seat);
        }
        let players = &self.lobby.players;
        if self.decision.is_some() || only_team(players).is_some() {
            return;
        }
        let remaining = players.iter().zip(&self.is_in).filter(|(_, is_in)| **is_in);
        self.decision = only_team(remaining.map(|(player, _)| player)).map(|winner| {
            let may_have_changed_sides = self.has_diplomacy && self.civilisations() > 2;
            let is_sure =
                resign.dropped == 0 && !may_have_changed_sides && !self.is_orphaned(winner);
            Decision { winner, is_sure }
        });
    }

    fn civilisations(&self) -> usize {
        let playing = self.lobby.players.iter().filter(|player| player.team.is_some());
        playing.map(|player| player.id).collect::<std::collections::BTreeSet<_>>().len()
    }

    /// The game may count a civilisation as gone once the first of those who share it has left.
    fn is_orphaned(&self, team: Team) -> bool {
        let players = &self.lobby.players;
        players.iter().zip(&self.is_in).any(|(player, is_in)| {
            let first = players.iter().position(|first| first.id == player.id);
            *is_in && player.team == Some(team) && first.is_some_and(|first| !self.is_in[first])
        })
    }

    /// Whether all who play under this number have resigned.
    pub(super) fn has_left(&self, number: PlayerId) -> bool {
        let mut seats = self.lobby.seats.iter().zip(&self.is_in);
        seats.all(|(seat, is_in)| seat.number != Some(number) || !is_in || seat.slot.is_none())
    }

    /// Whether the resignations so far may tell who won. Without teams and slots, any may.
    pub(crate) fn may_tell_the_result(&self) -> bool {
        let has_teams = self.lobby.players.iter().any(|player| player.team.is_some());
        let has_slots = self.lobby.seats.iter().all(|seat| seat.slot.is_some());
        self.decision.is_some() || !has_teams || !has_slots
    }

    pub(super) fn finish(self, game: &mut Match, post_game: Option<&PostGame>) -> Result<()> {
        if let Some(post_game) = post_game
            && post_game.is_finished()?
        {
            let results = post_game.decode_results()?.by_slot;
            for (player, seat) in game.players.iter_mut().zip(&self.lobby.seats) {
                if seat.role == Some(Role::Observer) {
                    continue;
                }
                let Some(result) = seat.slot.and_then(|slot| slot.of(&results)) else { continue };
                player.result = Some(if result.won == 1 { Outcome::Win } else { Outcome::Loss });
            }
        } else if let Some(Decision { winner, is_sure: true }) = self.decision {
            game.is_result_inferred = true;
            for player in &mut game.players {
                player.result = player.team.map(|team| team.outcome(winner));
            }
        }
        Ok(())
    }
}

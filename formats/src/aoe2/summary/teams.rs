//! Who plays with whom.

use crate::PlayerId;
use crate::aoe2::container::seats::Seat;
use crate::aoe2::container::snapshot::{LobbyTeam, Snapshot};
use crate::summary::{Role, Team};

/// Each seat's team, numbered in the order of their first slots.
pub(super) fn of(seats: &[Seat], snapshot: &Snapshot) -> Vec<Option<Team>> {
    let players: Vec<_> = seats.iter().filter(|seat| playing_number(seat).is_some()).collect();
    let side = |seat: &Seat| -> Option<Vec<PlayerId>> {
        let mut side = Vec::new();
        for other in &players {
            if are_allies(seat, other, snapshot)? {
                side.extend(other.number);
            }
        }
        Some(side)
    };
    let mut sides: Vec<Vec<PlayerId>> = Vec::new();
    for player in &players {
        let Some(side) = side(player) else { return vec![None; seats.len()] };
        if sides.contains(&side) {
            continue;
        }
        // If an ally's ally is an enemy, there are no teams.
        if sides.iter().flatten().any(|number| side.contains(number)) {
            return vec![None; seats.len()];
        }
        sides.push(side);
    }
    let team = |seat: &Seat| {
        let number = playing_number(seat)?;
        (1..).zip(&sides).find(|(_, side)| side.contains(&number)).map(|(team, _)| Team(team))
    };
    seats.iter().map(team).collect()
}

pub(super) fn playing_number(seat: &Seat) -> Option<PlayerId> {
    if seat.role == Some(Role::Observer) { None } else { seat.number }
}

/// `None` if the header does not tell.
fn are_allies(one: &Seat, other: &Seat, snapshot: &Snapshot) -> Option<bool> {
    if one.number == other.number {
        return Some(true);
    }
    // In the Definitive Edition a treaty may make allies of all, until it ends.
    if snapshot.save.is_definitive() && snapshot.options.as_ref()?.value.treaty_minutes > 0 {
        return Some(one.team? == other.team? && one.team? != LobbyTeam::NONE);
    }
    let trusts =
        |one: &Seat, other: &Seat| snapshot.record(one.number?)?.head.trusts(other.number?);
    Some(trusts(one, other)? && trusts(other, one)?)
}

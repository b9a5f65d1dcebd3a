//! The players, their teams and the map.

use std::ops::Range;

use super::landmarks::{self, Record, Save, Slot};
use crate::aoe2::{SaveVersion, names};
use crate::replay::summary::{Player, Role, Team};
use crate::{Error, PlayerId, Result, Text};

#[derive(Clone, Debug, Default)]
pub(super) struct Lobby {
    pub(super) map: Option<&'static str>,
    /// Each player with the slot, from 1, by which chat and resigning name them.
    pub(super) seats: Vec<(u8, Player)>,
    pub(super) warning: Option<Error>,
}

pub(super) fn role(slot: &Slot) -> Option<Role> {
    match slot.kind {
        2 => Some(Role::Player),
        4 => Some(Role::Computer),
        6 => Some(Role::Observer),
        _ => None,
    }
}

impl Lobby {
    pub(super) fn of(header: Result<Vec<u8>>, save: Save, version: SaveVersion) -> Self {
        let lobby = header.and_then(|header| {
            Self::find(&header, save, version)
                .ok_or_else(|| Error::invalid("the header has no player records"))
        });
        lobby.unwrap_or_else(|cause| {
            let message = format!("the players and the map are not known: {}", cause.message());
            Self { warning: Some(Error::new(cause.kind(), message)), ..Self::default() }
        })
    }

    fn find(header: &[u8], save: Save, version: SaveVersion) -> Option<Self> {
        let records = landmarks::records(header, save)?;
        let block = save.has_lobby_block().then(|| landmarks::block(header, save)).flatten();
        let (map, slots) = match (block, save.is_definitive()) {
            (block, true) => block.map_or((None, None), |block| (block.map, block.slots)),
            (block, false) => {
                let (map, slots) = landmarks::settings(header, save).unzip();
                (
                    block.map_or(map.flatten(), |block| block.map),
                    slots.map(|mut slots| slots.split_off(1)),
                )
            }
        };
        let text = |range: &Range<usize>| {
            Text::from(header[range.clone()].split(|byte| *byte == 0).next().unwrap_or_default())
        };
        let player = |number: u8, slot: Option<&Slot>| {
            let (record, role) =
                (records.get(usize::from(number)).filter(|_| number > 0), slot.and_then(role));
            // There the slot has an account's number or nothing.
            let has_name = !save.is_definitive() || (save.0 > 1297 && role != Some(Role::Computer));
            let name = slot
                .filter(|_| has_name)
                .map(|slot| &slot.name)
                .or(record.map(|record| &record.name));
            let civilisation =
                slot.and_then(|slot| slot.civilisation).or_else(|| record?.civilisation);
            let race = civilisation
                .filter(|_| role != Some(Role::Observer))
                .and_then(|id| names::civilisation(id, version));
            Player {
                id: record.map(|_| PlayerId(number)),
                name: name.map(text),
                role,
                race,
                ..Player::default()
            }
        };
        let mut seats: Vec<_> = match &slots {
            Some(slots) => {
                let taken = (1..).zip(slots).filter(|(_, slot)| role(slot).is_some());
                taken
                    .map(|(place, slot)| {
                        (place, player(slot.number.try_into().unwrap_or(0), Some(slot)))
                    })
                    .collect()
            }
            None => {
                (1..).take(records.len() - 1).map(|number| (number, player(number, None))).collect()
            }
        };
        form_teams(&mut seats, &records);
        let warning = slots
            .is_none()
            .then(|| Error::invalid("the header's slots were not found, so roles are not known"));
        Some(Self { map: map.and_then(|id| names::map(id, version)), seats, warning })
    }
}

/// Those who hold each other as allies are a team, unless an ally's ally is an enemy.
fn form_teams(seats: &mut [(u8, Player)], records: &[Record]) {
    let number = |player: &Player| {
        player.id.filter(|_| player.role != Some(Role::Observer)).map(|id| usize::from(id.0))
    };
    let numbers: Vec<_> = seats.iter().filter_map(|(_, player)| number(player)).collect();
    let trusts = |a: usize, b: usize| records[a].allies.get(b) == Some(&true);
    let side = |a: usize| {
        numbers
            .iter()
            .copied()
            .filter(|b| a == *b || trusts(a, *b) && trusts(*b, a))
            .collect::<Vec<_>>()
    };
    if numbers.iter().any(|a| side(*a).into_iter().any(|b| side(b) != side(*a))) {
        return;
    }
    let mut sides = Vec::new();
    for (_, player) in seats {
        let Some(own) = number(player).map(side) else { continue };
        sides.extend((!sides.contains(&own)).then(|| own.clone()));
        player.team = (1..).zip(&sides).find(|(_, side)| **side == own).map(|(team, _)| Team(team));
    }
}

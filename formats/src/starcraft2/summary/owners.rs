//! Says whose each event of the tracker is, by the number that the game events carry.
//!
//! The tracker numbers the sides in its own way, so the same number can be the opponent's. A side
//! leads to a slot of the lobby, and the slot to its person. An event that names only a unit is that
//! of the unit's owner.

use std::collections::HashMap;

use super::side_id::{Placing, SideId};
use super::unit_tag::UnitTag;
use crate::PlayerId;
use crate::replay::bounds::MOST_STEPS;
use crate::starcraft2::Build;
use crate::starcraft2::container::seats;
use crate::starcraft2::members::{Lobby, Tracked};

#[derive(Default)]
pub(crate) struct Owners {
    /// The people who play, each with the index of their slot.
    people: Vec<(usize, PlayerId)>,
    placing: Placing,
    living: HashMap<UnitTag, SideId>,
}

impl Owners {
    pub(crate) fn new(lobby: &Lobby, build: Build) -> Self {
        let playing = seats::of(lobby, 0, build).into_iter().filter(seats::Seat::plays);
        let people = playing.filter_map(|seat| Some((seat.index, seat.sender?))).collect();
        Self { people, ..Self::default() }
    }

    /// It has to be shown every event in order. A computer's and the map's own have no player.
    pub(crate) fn player_of(&mut self, event: &Tracked) -> Option<PlayerId> {
        let side = self.side_of(event)?;
        let person = self.people.iter().find(|(slot, _)| self.placing.side_of(*slot) == Some(side));
        person.map(|(_, player)| *player)
    }

    fn side_of(&mut self, event: &Tracked) -> Option<SideId> {
        match event {
            Tracked::PlayerSetup(setup) => {
                self.placing.see(setup);
                SideId::of(setup.player_id)
            }
            Tracked::PlayerStats(stats) => SideId::of(stats.player_id),
            Tracked::Upgrade(upgrade) => SideId::of(upgrade.player_id),
            Tracked::UnitBorn(born) => {
                let tag = UnitTag::new(born.unit_tag_index, born.unit_tag_recycle);
                self.give(tag, born.control_player_id)
            }
            Tracked::UnitInit(started) => {
                let tag = UnitTag::new(started.unit_tag_index, started.unit_tag_recycle);
                self.give(tag, started.control_player_id)
            }
            Tracked::UnitOwnerChange(change) => {
                let tag = UnitTag::new(change.unit_tag_index, change.unit_tag_recycle);
                self.give(tag, change.control_player_id)
            }
            Tracked::UnitDone(done) => {
                self.living.get(&UnitTag::new(done.unit_tag_index, done.unit_tag_recycle)).copied()
            }
            Tracked::UnitTypeChange(change) => {
                let tag = UnitTag::new(change.unit_tag_index, change.unit_tag_recycle);
                self.living.get(&tag).copied()
            }
            Tracked::UnitDied(died) => {
                self.living.remove(&UnitTag::new(died.unit_tag_index, died.unit_tag_recycle))
            }
            Tracked::UnitPositions(_) | Tracked::Unknown(_) => None,
        }
    }

    /// Notes who has a unit from now on.
    fn give(&mut self, tag: UnitTag, owner: Option<i64>) -> Option<SideId> {
        self.living.remove(&tag);
        let owner = SideId::of(owner)?;
        if self.living.len() < MOST_STEPS {
            self.living.insert(tag, owner);
        }
        Some(owner)
    }
}

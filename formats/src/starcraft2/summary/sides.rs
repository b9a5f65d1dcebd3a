//! Gives each entrant the race and the steps of their side, and finds those who have none.
//!
//! A side is a player as the game itself sees one: the owner of units. Mostly each playing slot has
//! one. But in Archon mode two people share a side, and on a tournament's map the casters sit in
//! playing slots and never get a unit.

use super::builds::{Builds, Hall, SideId, SideStep};
use super::players::Entrant;
use super::races;
use crate::replay::ProblemList;
use crate::starcraft2::container::metadata::Metadata;
use crate::summary::{Player, Role, Step, Team};
use crate::{Clock, Time};

/// The number of people who play on a tournament's map.
const DUELLISTS: usize = 2;

/// What the tracker and the metadata say of the sides.
pub(super) struct Evidence<'a> {
    pub(super) builds: Builds,
    pub(super) metadata: Option<Metadata>,
    pub(super) clock: &'a Clock,
    pub(super) may_have_casters: bool,
}

impl Evidence<'_> {
    pub(super) fn apply(self, entrants: &mut [Entrant], problems: &mut ProblemList) {
        let tournament_start = self.tournament_start(entrants);
        if let Some(start) = tournament_start {
            self.unseat_casters(entrants, start);
        } else {
            for entrant in entrants.iter_mut().filter(|entrant| entrant.plays()) {
                entrant.player.race = self.race(entrant);
            }
        }

        let sides: Vec<_> = entrants.iter().map(|entrant| self.side_led_by(entrant)).collect();
        for SideStep { side, time, moment, name } in self.builds.finish(problems) {
            // What a tournament's map hands out up to its start, nobody has built.
            if tournament_start.is_some_and(|start| time <= start) {
                continue;
            }
            if let Some(place) = sides.iter().position(|led| *led == Some(side)) {
                let step = Step { duration: self.clock.at(time), moment, name };
                entrants[place].player.build.push(step);
            }
        }
        copy_leaders_to_partners(entrants);
    }

    fn side(&self, entrant: &Entrant) -> Option<SideId> {
        self.builds.side_of(entrant.slot_index)
    }

    /// The side whose steps are this entrant's. A shared side's are its leader's alone.
    fn side_led_by(&self, entrant: &Entrant) -> Option<SideId> {
        if entrant.plays() && entrant.leader.is_none() { self.side(entrant) } else { None }
    }

    fn hall(&self, entrant: &Entrant) -> Option<Hall> {
        self.builds.hall_of(self.side(entrant)?)
    }

    /// The race of the entrant's first main building, if that was born at this time.
    fn race_of_hall_born_at(&self, time: Time, entrant: &Entrant) -> Option<&'static str> {
        let hall = self.hall(entrant)?;
        if hall.born == time { Some(hall.race) } else { None }
    }

    /// The sources are tried from the surest on.
    fn race(&self, entrant: &Entrant) -> Option<&'static str> {
        let orders = &entrant.player.build;
        self.assigned_race(entrant)
            .or_else(|| self.race_of_hall_born_at(Time(0), entrant))
            .or(entrant.chosen_race)
            .or_else(|| orders.iter().find_map(|step| races::of_product(&step.name.code)))
            .or(entrant.worded_race)
    }

    /// The race that the metadata says the game gave to the entrant's side.
    fn assigned_race(&self, entrant: &Entrant) -> Option<&'static str> {
        let SideId(side) = self.side(entrant)?;
        let standings = &self.metadata.as_ref()?.players;
        let standing = standings.iter().find(|standing| standing.player_id == side)?;
        races::abbreviated(standing.assigned_race.as_deref()?)
    }

    /// A tournament's map has a lobby of its own: everyone starts on one team, and later it gives
    /// two of them a main building. This is the time of that, if the game looks so.
    fn tournament_start(&self, entrants: &[Entrant]) -> Option<Time> {
        if !self.may_have_casters {
            return None;
        }
        let playing: Vec<_> = entrants.iter().filter(|entrant| entrant.plays()).collect();
        let team = playing.first()?.player.team?;
        if playing.iter().any(|entrant| entrant.player.team != Some(team)) {
            return None;
        }
        let halls: Vec<_> = playing.iter().filter_map(|entrant| self.hall(entrant)).collect();
        let start = halls.iter().map(|hall| hall.born).min()?;
        let starters = halls.iter().filter(|hall| hall.born == start).count();
        if start > Time(0) && starters == DUELLISTS { Some(start) } else { None }
    }

    /// Those who get a main building at the `start` get a team each, and the others become observers.
    fn unseat_casters(&self, entrants: &mut [Entrant], start: Time) {
        let mut teams = (1..).map(Team);
        for entrant in entrants.iter_mut().filter(|entrant| entrant.plays()) {
            let race = self.race_of_hall_born_at(start, entrant);
            let player = &mut entrant.player;
            if race.is_some() {
                player.race = race;
                player.team = teams.next();
            } else {
                player.role = Some(Role::Observer);
                player.team = None;
                player.result = None;
            }
        }
    }
}

/// Two people who share a side in Archon mode have one race, one team and one result.
fn copy_leaders_to_partners(entrants: &mut [Entrant]) {
    for place in 0..entrants.len() {
        let Some(leader) = entrants[place].leader else { continue };
        let Player { race, team, result, .. } = entrants[leader].player;
        let partner = &mut entrants[place].player;
        partner.race = race;
        partner.team = team;
        partner.result = result;
    }
}

//! Gives each entrant the race, the figures and the steps of their side, and finds those who have none.
//!
//! A side is a player as the game itself sees one: the owner of units. Mostly each playing slot has
//! one. But in Archon mode two people share a side, and on a tournament's map the casters sit in
//! playing slots and never get a unit.

use serde_json::Number;

use super::builds::{Builds, Hall, SideStep};
use super::players::{Entrant, real_rating};
use super::races;
use super::side_id::SideId;
use crate::Time;
use crate::replay::ProblemList;
use crate::starcraft2::container::metadata::{Metadata, Standing};
use crate::summary::{Player, Role, Team};

/// The number of people who play on a tournament's map.
const DUELLISTS: usize = 2;

/// What the tracker and the metadata say of the sides.
pub(super) struct Evidence<'a> {
    pub(super) builds: Builds<'a>,
    pub(super) metadata: Option<Metadata>,
    pub(super) may_have_casters: bool,
}

impl Evidence<'_> {
    pub(super) fn apply(mut self, entrants: &mut [Entrant], problems: &mut ProblemList) {
        let tournament_start = self.tournament_start(entrants);
        if let Some(start) = tournament_start {
            self.unseat_casters(entrants, start);
        } else {
            for entrant in entrants.iter_mut().filter(|entrant| entrant.plays()) {
                entrant.player.race = self.race(entrant);
            }
        }

        for entrant in entrants.iter_mut().filter(|entrant| entrant.plays()) {
            self.add_figures(entrant);
        }

        let sides: Vec<_> = entrants.iter().map(|entrant| self.side_led_by(entrant)).collect();
        for SideStep { side, time, step } in self.builds.finish(problems) {
            // What a tournament's map hands out up to its start, nobody has built.
            if tournament_start.is_some_and(|start| time <= start) {
                continue;
            }
            if let Some(place) = sides.iter().position(|led| *led == Some(side)) {
                entrants[place].player.build.push(step);
            }
        }
        copy_leaders_to_partners(entrants);
    }

    fn side(&self, entrant: &Entrant) -> Option<SideId> {
        self.builds.placing.side_of(entrant.slot_index)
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

    /// What the metadata says of the entrant's side.
    fn standing(&self, entrant: &Entrant) -> Option<&Standing> {
        let SideId(side) = self.side(entrant)?;
        self.metadata.as_ref()?.players.iter().find(|standing| standing.player_id == side)
    }

    fn assigned_race(&self, entrant: &Entrant) -> Option<&'static str> {
        races::abbreviated(self.standing(entrant)?.assigned_race.as_deref()?)
    }

    /// The game's own APM, the rating and the economy.
    fn add_figures(&mut self, entrant: &mut Entrant) {
        if let Some(Standing { apm, rating, .. }) = self.standing(entrant) {
            entrant.player.apm = apm.as_ref().and_then(Number::as_f64).filter(|apm| *apm > 0.0);
            if let Some(rating) = rating.as_ref().and_then(Number::as_i64).and_then(real_rating)
                && !entrant.is_replaced
            {
                entrant.player.rating = Some(rating);
            }
        }
        if let Some(side) = self.side_led_by(entrant) {
            entrant.player.economy = self.builds.take_economy(side);
        }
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
                player.colour = None;
                player.is_random = None;
            }
        }
    }
}

/// Two people who share a side in Archon mode have one race, team, colour and result.
fn copy_leaders_to_partners(entrants: &mut [Entrant]) {
    for place in 0..entrants.len() {
        let Some(leader) = entrants[place].leader else { continue };
        let Player { race, is_random, team, colour, result, .. } = entrants[leader].player;
        let partner = &mut entrants[place].player;
        partner.race = race;
        partner.is_partner = true;
        partner.is_random = is_random;
        partner.colour = colour;
        partner.team = team;
        partner.result = result;
    }
}

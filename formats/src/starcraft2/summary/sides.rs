//! Gives each entrant the race and the steps of their side, and finds those who have none.

use super::builds::{Builds, Made, SideId, race_of};
use super::players::{Entrant, RACES};
use crate::replay::ProblemList;
use crate::starcraft2::container::metadata::Metadata;
use crate::summary::{Player, Role, Step, Team};
use crate::{Clock, Time};

/// What the tracker and the metadata say of the sides.
pub(super) struct Evidence<'a> {
    pub(super) builds: Builds,
    pub(super) metadata: Option<Metadata>,
    pub(super) clock: &'a Clock,
    pub(super) may_have_casters: bool,
}

fn plays(entrant: &Entrant) -> bool {
    entrant.player.role != Some(Role::Observer)
}

impl Evidence<'_> {
    pub(super) fn apply(self, entrants: &mut [Entrant], problems: &mut ProblemList) {
        let late_start = self.late_start(entrants);
        if let Some(start) = late_start {
            self.unseat_casters(entrants, start);
        } else {
            for entrant in entrants.iter_mut().filter(|entrant| plays(entrant)) {
                entrant.player.race = self.race(entrant);
            }
        }
        let has_own_side = |entrant: &Entrant| plays(entrant) && entrant.leader.is_none();
        let sides: Vec<_> = entrants
            .iter()
            .map(|entrant| self.side(entrant).filter(|_| has_own_side(entrant)))
            .collect();
        for Made { side, time, moment, name } in self.builds.finish(problems) {
            if let Some(place) = sides.iter().position(|own| *own == Some(side))
                && late_start.is_none_or(|start| time > start)
            {
                entrants[place].player.build.push(Step {
                    duration: self.clock.at(time),
                    moment,
                    name,
                });
            }
        }
        for place in 0..entrants.len() {
            if let Some(leader) = entrants[place].leader {
                let Player { race, team, result, .. } = entrants[leader].player;
                let partner = &mut entrants[place].player;
                (partner.race, partner.team, partner.result) = (race, team, result);
            }
        }
    }

    fn side(&self, entrant: &Entrant) -> Option<SideId> {
        self.builds.side_of(entrant.slot_index)
    }

    fn hall(&self, entrant: &Entrant) -> Option<(Time, &'static str)> {
        self.builds.hall_of(self.side(entrant)?)
    }

    /// The sources are tried from the surest on.
    fn race(&self, entrant: &Entrant) -> Option<&'static str> {
        let born = self.hall(entrant).filter(|(time, _)| *time == Time(0)).map(|(_, race)| race);
        let ordered = entrant.player.build.iter().find_map(|step| race_of(&step.name.code));
        self.assigned_race(entrant)
            .or(born)
            .or(entrant.chosen_race)
            .or(ordered)
            .or(entrant.worded_race)
    }

    fn assigned_race(&self, entrant: &Entrant) -> Option<&'static str> {
        let SideId(side) = self.side(entrant)?;
        let standing =
            self.metadata.as_ref()?.players.iter().find(|entry| entry.player_id == side)?;
        RACES.into_iter().find(|race| standing.assigned_race.as_deref() == race.get(..4))
    }

    /// A tournament's map has a lobby of its own: everyone starts on one team, and later it gives
    /// two of them a main building. This is the time of that.
    fn late_start(&self, entrants: &[Entrant]) -> Option<Time> {
        let playing = || entrants.iter().filter(|entrant| plays(entrant));
        let team = playing().next()?.player.team?;
        let births = || playing().filter_map(|entrant| self.hall(entrant)).map(|(time, _)| time);
        let start = births().min()?;
        let is_tournament = self.may_have_casters
            && playing().all(|entrant| entrant.player.team == Some(team))
            && start > Time(0)
            && births().filter(|time| *time == start).count() == 2;
        is_tournament.then_some(start)
    }

    fn unseat_casters(&self, entrants: &mut [Entrant], start: Time) {
        let mut teams = (1..).map(Team);
        for entrant in entrants.iter_mut().filter(|entrant| plays(entrant)) {
            let hall = self.hall(entrant).filter(|(time, _)| *time == start);
            let player = &mut entrant.player;
            match hall {
                Some((_, race)) => (player.race, player.team) = (Some(race), teams.next()),
                None => {
                    (player.role, player.team, player.result) = (Some(Role::Observer), None, None);
                }
            }
        }
    }
}

//! Build orders from the tracker.
//!
//! The tracker tells when a building or a warp-in is started, when any other unit is born, when a
//! unit changes its type and when research ends. Each of those is a step of its owner's, unless it is
//! there from the start, comes of itself, or is a hallucination. A change of type does not name the
//! owner, so the living units are followed too.

use std::collections::{BTreeMap, HashMap};

use super::economy::{Economy, MOST_SAMPLES};
use super::hallucinations::{Spot, Trainers};
use super::races;
use super::side_id::{Placing, SideId};
use super::unit_tag::UnitTag;
use crate::replay::ProblemList;
use crate::replay::bounds::{Capped, LONGEST_NAME, MOST_STEPS, clipped, too_many};
use crate::starcraft2::members::{
    MemberBuild, PlayerStats, Tracked, UnitBorn, UnitDied, UnitInit, UnitOwnerChange,
    UnitTypeChange, Upgrade,
};
use crate::starcraft2::summary::catalogue;
use crate::summary::{Kind, Moment, Name, Sample, Step};
use crate::{Clock, Text, Time, Timed};

/// The first build whose tracker names the ability that made a unit.
const NAMES_ABILITIES: MemberBuild = MemberBuild::B54724;
/// The first build whose tracker gives a place in cells. Before it, one step was four cells.
const COUNTS_IN_CELLS: MemberBuild = MemberBuild::B27950;
const CELLS_IN_AN_EARLY_STEP: i64 = 4;

/// A side's first main building.
#[derive(Clone, Copy)]
pub(super) struct Hall {
    pub(super) born: Time,
    pub(super) race: &'static str,
}

#[derive(Default)]
struct Side {
    economy: Economy,
    hall: Option<Hall>,
    trainers: Trainers,
}

struct Unit {
    owner: SideId,
    code: String,
}

/// A step, and whose it is.
pub(super) struct SideStep {
    pub(super) side: SideId,
    pub(super) time: Time,
    pub(super) step: Step,
}

/// What the tracker's events so far tell of each side.
pub(super) struct Builds<'a> {
    clock: &'a Clock,
    base_build: u32,
    build: MemberBuild,
    /// Whether units appear only at their buildings. A mission creates them anywhere.
    is_melee: bool,
    pub(super) placing: Placing,
    sides: BTreeMap<SideId, Side>,
    living: HashMap<UnitTag, Unit>,
    steps: Capped<SideStep>,
    problems: ProblemList,
}

impl<'a> Builds<'a> {
    pub(super) fn new(
        clock: &'a Clock,
        base_build: u32,
        build: MemberBuild,
        is_melee: bool,
    ) -> Self {
        Self {
            clock,
            base_build,
            build,
            is_melee,
            placing: Placing::default(),
            sides: BTreeMap::new(),
            living: HashMap::new(),
            steps: Capped::steps(),
            problems: ProblemList::default(),
        }
    }

    pub(super) fn see(&mut self, event: &Timed<Tracked>) {
        self.problems.see(&event.action);
        match &event.action {
            Tracked::PlayerSetup(setup) => self.placing.see(setup),
            Tracked::PlayerStats(stats) => self.see_stats(event.time, stats),
            Tracked::UnitBorn(born) => self.see_birth(event.time, born),
            Tracked::UnitInit(started) => self.see_start(event.time, started),
            Tracked::UnitDied(died) => self.see_death(died),
            Tracked::UnitOwnerChange(change) => self.see_new_owner(change),
            Tracked::UnitTypeChange(change) => self.see_new_type(event.time, change),
            Tracked::Upgrade(upgrade) => self.see_upgrade(event.time, upgrade),
            _ => {}
        }
    }

    fn see_stats(&mut self, time: Time, stats: &PlayerStats) {
        let Some((side, scores)) = SideId::of(stats.player_id).zip(stats.stats.as_ref()) else {
            return;
        };
        let now = self.clock.at(time);
        if !self.side_mut(side).economy.add(now, scores) {
            self.problems.add(too_many("samples of an economy", MOST_SAMPLES));
        }
    }

    fn see_birth(&mut self, time: Time, born: &UnitBorn) {
        let Some(owner) = SideId::of(born.control_player_id) else { return };
        let code = self.code(born.unit_type_name.as_ref());
        let spot = self.spot(born.x, born.y);
        if let Some(race) = races::of_hall(&code) {
            self.side_mut(owner).hall.get_or_insert(Hall { born: time, race });
        }
        let is_hallucination = if self.build >= NAMES_ABILITIES {
            is_cast_as_hallucination(born)
        } else {
            self.seems_hallucinated(owner, &code, spot)
        };
        if !is_hallucination {
            self.add_step(owner, time, &code, Kind::Unit, Moment::Finished);
        }
        self.add_unit(UnitTag::new(born.unit_tag_index, born.unit_tag_recycle), owner, code, spot);
    }

    fn seems_hallucinated(&self, owner: SideId, code: &str, spot: Spot) -> bool {
        let Some(side) = self.sides.get(&owner) else { return false };
        let is_protoss = side.hall.is_some_and(|hall| hall.race == races::PROTOSS);
        self.is_melee && is_protoss && side.trainers.is_hallucination(code, spot)
    }

    fn see_start(&mut self, time: Time, started: &UnitInit) {
        let Some(owner) = SideId::of(started.control_player_id) else { return };
        let code = self.code(started.unit_type_name.as_ref());
        // Warp-ins and Archons are started as buildings are, so only the catalogue tells them apart.
        let kind =
            if catalogue::is_unit(&code, self.base_build) { Kind::Unit } else { Kind::Building };
        self.add_step(owner, time, &code, kind, Moment::Started);
        let tag = UnitTag::new(started.unit_tag_index, started.unit_tag_recycle);
        self.add_unit(tag, owner, code, self.spot(started.x, started.y));
    }

    fn see_death(&mut self, died: &UnitDied) {
        let tag = UnitTag::new(died.unit_tag_index, died.unit_tag_recycle);
        if let Some(unit) = self.living.remove(&tag) {
            self.side_mut(unit.owner).trainers.lose(tag);
        }
    }

    fn see_new_owner(&mut self, change: &UnitOwnerChange) {
        let tag = UnitTag::new(change.unit_tag_index, change.unit_tag_recycle);
        if let Some(unit) = self.living.get_mut(&tag)
            && let Some(owner) = SideId::of(change.control_player_id)
        {
            unit.owner = owner;
        }
    }

    fn see_new_type(&mut self, time: Time, change: &UnitTypeChange) {
        let tag = UnitTag::new(change.unit_tag_index, change.unit_tag_recycle);
        let code = self.code(change.unit_type_name.as_ref());
        let Some(unit) = self.living.get_mut(&tag) else { return };
        let owner = unit.owner;
        let old_code = std::mem::replace(&mut unit.code, code.clone());
        // Burrowing, lifting off and the like change the type too, and make nothing.
        if catalogue::is_morph(&old_code, &code) {
            self.add_step(owner, time, &code, Kind::Morph, Moment::Finished);
        }
    }

    fn see_upgrade(&mut self, time: Time, upgrade: &Upgrade) {
        let code = self.code(upgrade.upgrade_type_name.as_ref());
        if let Some(owner) = SideId::of(upgrade.player_id) {
            self.add_step(owner, time, &code, Kind::Upgrade, Moment::Finished);
        }
    }

    fn side_mut(&mut self, id: SideId) -> &mut Side {
        self.sides.entry(id).or_default()
    }

    fn add_unit(&mut self, tag: UnitTag, owner: SideId, code: String, spot: Spot) {
        self.side_mut(owner).trainers.see(tag, &code, spot);
        if self.living.len() < MOST_STEPS {
            self.living.insert(tag, Unit { owner, code });
        } else {
            self.problems.add(too_many("living units", MOST_STEPS));
        }
    }

    fn add_step(&mut self, side: SideId, time: Time, code: &str, kind: Kind, moment: Moment) {
        let is_there_from_the_start = time == Time(0);
        if is_there_from_the_start || catalogue::is_by_product(code) {
            return;
        }
        let name = Name { kind: Some(kind), ..catalogue::name(code, self.base_build) };
        let supply = self.side_mut(side).economy.supply();
        let step = Step { duration: self.clock.at(time), moment, name, supply, amount: None };
        self.steps.push(SideStep { side, time, step });
    }

    /// The code of a type as the catalogue spells it. It is empty if the event has none.
    fn code(&mut self, type_name: Option<&Text>) -> String {
        let Some(type_name) = type_name else { return String::new() };
        if let Some(code) = type_name.to_str()
            && code.len() <= LONGEST_NAME
        {
            return code.to_owned();
        }
        clipped(type_name, LONGEST_NAME, &mut self.problems).to_string_lossy().into_owned()
    }

    fn spot(&self, x: Option<i64>, y: Option<i64>) -> Spot {
        let scale = if self.build >= COUNTS_IN_CELLS { 1 } else { CELLS_IN_AN_EARLY_STEP };
        Spot { x: x.unwrap_or(0).saturating_mul(scale), y: y.unwrap_or(0).saturating_mul(scale) }
    }

    /// Takes a side's samples, if it has any.
    pub(super) fn take_economy(&mut self, side: SideId) -> Option<Vec<Sample>> {
        let samples = std::mem::take(&mut self.sides.get_mut(&side)?.economy.samples);
        if samples.is_empty() { None } else { Some(samples) }
    }

    pub(super) fn hall_of(&self, side: SideId) -> Option<Hall> {
        self.sides.get(&side)?.hall
    }

    pub(super) fn finish(self, problems: &mut ProblemList) -> Vec<SideStep> {
        problems.add_all(&*self.problems);
        self.steps.finish(problems)
    }
}

fn is_cast_as_hallucination(born: &UnitBorn) -> bool {
    let Some(Some(ability)) = &born.creator_ability_name else { return false };
    ability.as_bytes().starts_with(b"Hallucination")
}

//! Build orders from the tracker.

use std::collections::{BTreeMap, HashMap};

use super::hallucinations::Trainers;
use super::unit_tag::UnitTag;
use crate::replay::ProblemList;
use crate::replay::bounds::{Capped, LONGEST_NAME, MOST_STEPS, clipped, too_many};
use crate::starcraft2::catalogue;
use crate::starcraft2::members::{MemberBuild, Tracked, UnitBorn, UnitInit, Whole, Words};
use crate::summary::{Kind, Moment, Name};
use crate::{Time, Timed};

/// A player as the tracker and the metadata number them, which is not as events do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SideId(pub(super) i64);

/// The ids from the neutral player's to the hostile one's.
const SIDES: std::ops::RangeInclusive<i64> = 0..=16;

#[derive(Default)]
struct Side {
    slot: Option<i64>,
    /// When its first main building was born, and of which race.
    hall: Option<(Time, &'static str)>,
    trainers: Trainers,
}

struct Unit {
    owner: SideId,
    code: String,
}

/// A step, and whose it is.
pub(super) struct Made {
    pub(super) side: SideId,
    pub(super) time: Time,
    pub(super) moment: Moment,
    pub(super) name: Name,
}

pub(super) struct Builds {
    base_build: u32,
    build: MemberBuild,
    /// Whether units appear only at their buildings. A mission creates them anywhere.
    is_melee: bool,
    sides: BTreeMap<SideId, Side>,
    living: HashMap<UnitTag, Unit>,
    made: Capped<Made>,
    problems: ProblemList,
}

/// The race whose main building this is.
fn race_of_hall(code: &str) -> Option<&'static str> {
    match code {
        "CommandCenter" => Some("Terran"),
        "Hatchery" => Some("Zerg"),
        "Nexus" => Some("Protoss"),
        _ => None,
    }
}

/// The race that alone can make it, for the things that come early.
pub(super) fn race_of(code: &str) -> Option<&'static str> {
    match code {
        "SCV" | "SupplyDepot" | "Refinery" | "Barracks" | "Marine" => Some("Terran"),
        "Drone" | "Overlord" | "Extractor" | "SpawningPool" | "Zergling" => Some("Zerg"),
        "Probe" | "Pylon" | "Assimilator" | "Gateway" | "Forge" | "Zealot" => Some("Protoss"),
        _ => race_of_hall(code),
    }
}

impl SideId {
    fn of(number: Option<Whole>) -> Option<Self> {
        number.map(|number| number.value).filter(|number| SIDES.contains(number)).map(Self)
    }
}

impl Builds {
    pub(super) fn new(base_build: u32, build: MemberBuild, is_melee: bool) -> Self {
        Self {
            base_build,
            build,
            is_melee,
            sides: BTreeMap::new(),
            living: HashMap::new(),
            made: Capped::steps(),
            problems: ProblemList::default(),
        }
    }

    pub(super) fn see(&mut self, Timed { time, action, .. }: Timed<Tracked>) {
        self.problems.see(&action);
        match action {
            Tracked::PlayerSetup(setup) => {
                if let Some(id) = SideId::of(setup.player_id) {
                    let slot = setup.slot_id.and_then(|slot| slot.value);
                    self.sides.entry(id).or_default().slot = slot.map(|slot| slot.value);
                }
            }
            Tracked::UnitBorn(born) => self.see_birth(time, &born),
            Tracked::UnitInit(started) => self.see_start(time, &started),
            Tracked::UnitDied(died) => {
                let tag = UnitTag::new(died.unit_tag_index, died.unit_tag_recycle);
                if let Some(unit) = self.living.remove(&tag) {
                    self.sides.entry(unit.owner).or_default().trainers.lose(tag);
                }
            }
            Tracked::UnitOwnerChange(change) => {
                let tag = UnitTag::new(change.unit_tag_index, change.unit_tag_recycle);
                if let Some(unit) = self.living.get_mut(&tag)
                    && let Some(owner) = SideId::of(change.control_player_id)
                {
                    unit.owner = owner;
                }
            }
            Tracked::UnitTypeChange(change) => {
                let tag = UnitTag::new(change.unit_tag_index, change.unit_tag_recycle);
                let code = self.code(change.unit_type_name.as_ref());
                let Some(unit) = self.living.get_mut(&tag) else { return };
                let (owner, before) = (unit.owner, std::mem::replace(&mut unit.code, code.clone()));
                if catalogue::is_morph(&before, &code) {
                    self.add_step(owner, time, &code, Kind::Morph, Moment::Finished);
                }
            }
            Tracked::Upgrade(upgrade) => {
                let code = self.code(upgrade.upgrade_type_name.as_ref());
                if let Some(owner) = SideId::of(upgrade.player_id) {
                    self.add_step(owner, time, &code, Kind::Upgrade, Moment::Finished);
                }
            }
            _ => {}
        }
    }

    fn see_birth(&mut self, time: Time, born: &UnitBorn) {
        let Some(owner) = SideId::of(born.control_player_id) else { return };
        let (code, at) = (self.code(born.unit_type_name.as_ref()), self.place(born.x, born.y));
        let side = self.sides.entry(owner).or_default();
        if let Some(race) = race_of_hall(&code) {
            side.hall.get_or_insert((time, race));
        }
        let is_hallucination = if self.build >= MemberBuild::B54724 {
            let ability = born.creator_ability_name.as_ref().and_then(|name| name.value.as_ref());
            ability.is_some_and(|ability| ability.text.as_bytes().starts_with(b"Hallucination"))
        } else {
            let is_protoss = side.hall.is_some_and(|(_, race)| race == "Protoss");
            self.is_melee && is_protoss && side.trainers.is_hallucination(&code, at)
        };
        if !is_hallucination {
            self.add_step(owner, time, &code, Kind::Unit, Moment::Finished);
        }
        self.add_unit(UnitTag::new(born.unit_tag_index, born.unit_tag_recycle), owner, code, at);
    }

    fn see_start(&mut self, time: Time, started: &UnitInit) {
        let Some(owner) = SideId::of(started.control_player_id) else { return };
        let code = self.code(started.unit_type_name.as_ref());
        // Warp-ins and Archons are started as buildings are.
        let kind =
            if catalogue::is_unit(&code, self.base_build) { Kind::Unit } else { Kind::Building };
        self.add_step(owner, time, &code, kind, Moment::Started);
        let tag = UnitTag::new(started.unit_tag_index, started.unit_tag_recycle);
        self.add_unit(tag, owner, code, self.place(started.x, started.y));
    }

    fn add_unit(&mut self, tag: UnitTag, owner: SideId, code: String, at: [i64; 2]) {
        self.sides.entry(owner).or_default().trainers.see(tag, &code, at);
        if self.living.len() < MOST_STEPS {
            self.living.insert(tag, Unit { owner, code });
        } else {
            self.problems.add(too_many("living units", MOST_STEPS));
        }
    }

    fn add_step(&mut self, side: SideId, time: Time, code: &str, kind: Kind, moment: Moment) {
        if time > Time(0) && !catalogue::is_by_product(code) {
            let name = Name { kind: Some(kind), ..catalogue::name(code, self.base_build) };
            self.made.push(Made { side, time, moment, name });
        }
    }

    fn code(&mut self, words: Option<&Words>) -> String {
        let text = words.map(|words| clipped(&words.text, LONGEST_NAME, &mut self.problems));
        text.unwrap_or_default().to_string_lossy().into_owned()
    }

    fn place(&self, x: Option<Whole>, y: Option<Whole>) -> [i64; 2] {
        let scale = if self.build < MemberBuild::B27950 { 4 } else { 1 };
        [x, y].map(|axis| axis.map_or(0, |axis| axis.value.saturating_mul(scale)))
    }

    /// The id of whoever has this slot. Only an early tracker, or none, does not say.
    pub(super) fn side_of(&self, slot_index: usize) -> Option<SideId> {
        let slot = i64::try_from(slot_index).ok()?;
        if self.sides.values().all(|side| side.slot.is_none()) {
            return Some(SideId(slot + 1));
        }
        self.sides.iter().find(|(_, side)| side.slot == Some(slot)).map(|(id, _)| *id)
    }

    /// When a side's first main building was born, and of which race.
    pub(super) fn hall_of(&self, side: SideId) -> Option<(Time, &'static str)> {
        self.sides.get(&side)?.hall
    }

    pub(super) fn finish(self, problems: &mut ProblemList) -> Vec<Made> {
        problems.add_all(&*self.problems);
        self.made.finish(problems)
    }
}

//! Build orders from the tracker.

use std::collections::{BTreeMap, HashMap};

use crate::replay::summary::{Kind, Moment, Name, Step};
use crate::starcraft2::members::{Tracked, Whole, Words};
use crate::starcraft2::{Build, Starcraft2};
use crate::{Format, Time, Timed};

/// Units that are started as buildings are.
const WARPED: &[&str] =
    &["Zealot", "Stalker", "Sentry", "Adept", "HighTemplar", "DarkTemplar", "Archon"];
/// What the names of things start with that nobody counts in a build order.
const BY_PRODUCTS: &[&str] = &[
    "AdeptPhaseShift",
    "AutoTurret",
    "Beacon",
    "Broodling",
    "Changeling",
    "CreepTumor",
    "DisruptorPhased",
    "ForceField",
    "InfestedTerran",
    "InfestorTerran",
    "Interceptor",
    "InvisibleTargetDummy",
    "KD8Charge",
    "Larva",
    "Locust",
    "MULE",
    "OracleStasisTrap",
    "ParasiticBomb",
    "PointDefenseDrone",
    "Spray",
];
/// The changes of type that are paid for. Others are burrowing, lifting off and the like.
const MORPHS: &[&str] = &[
    "Baneling",
    "BroodLord",
    "GreaterSpire",
    "Hive",
    "Lair",
    "LurkerMP",
    "OrbitalCommand",
    "Overseer",
    "PlanetaryFortress",
    "Ravager",
];

/// A player, as the tracker numbers them.
#[derive(Default)]
pub(super) struct Side {
    pub(super) slot: Option<i64>,
    /// The race of the first main building.
    pub(super) race: Option<&'static str>,
    pub(super) steps: Vec<Step>,
}

#[derive(Default)]
pub(super) struct Builds {
    pub(super) sides: BTreeMap<i64, Side>,
    /// Each unit's owner, and what it has last morphed into.
    units: HashMap<[Option<i64>; 2], (i64, Option<&'static str>)>,
}

/// The race that alone can make it, for the things that come early.
pub(super) fn race_of(name: &str) -> Option<&'static str> {
    Some(match name {
        "CommandCenter" | "SCV" | "SupplyDepot" | "Refinery" | "Barracks" | "Marine" => "Terran",
        "Hatchery" | "Drone" | "Overlord" | "Extractor" | "SpawningPool" | "Zergling" => "Zerg",
        "Nexus" | "Probe" | "Pylon" | "Assimilator" | "Gateway" | "Forge" | "Zealot" => "Protoss",
        _ => return None,
    })
}

fn text(words: Option<Words>) -> String {
    words.map(|words| words.text.to_string_lossy().into_owned()).unwrap_or_default()
}

impl Builds {
    /// Gives `None` for an event that adds no step.
    pub(super) fn see(
        &mut self,
        Timed { time, action, .. }: Timed<Tracked>,
        build: Build,
    ) -> Option<()> {
        let tag = |parts: [Option<Whole>; 2]| parts.map(|part| part.map(|part| part.value));
        let (player, name, kind, moment) = match action {
            Tracked::PlayerSetup(own) => {
                self.sides.entry(own.player_id?.value).or_default().slot =
                    Some(own.slot_id?.value?.value);
                return None;
            }
            Tracked::UnitBorn(own) => {
                let player = own.control_player_id?.value;
                self.units.insert(tag([own.unit_tag_index, own.unit_tag_recycle]), (player, None));
                (player, text(own.unit_type_name), Kind::Unit, Moment::Finished)
            }
            Tracked::UnitInit(own) => {
                let (player, name) = (own.control_player_id?.value, text(own.unit_type_name));
                self.units.insert(tag([own.unit_tag_index, own.unit_tag_recycle]), (player, None));
                let kind =
                    if WARPED.contains(&name.as_str()) { Kind::Unit } else { Kind::Building };
                (player, name, kind, Moment::Started)
            }
            Tracked::UnitOwnerChange(own) => {
                self.units.get_mut(&tag([own.unit_tag_index, own.unit_tag_recycle]))?.0 =
                    own.control_player_id?.value;
                return None;
            }
            Tracked::UnitTypeChange(own) => {
                let name = text(own.unit_type_name);
                let morph = *MORPHS.iter().find(|morph| **morph == name)?;
                let (player, last) =
                    self.units.get_mut(&tag([own.unit_tag_index, own.unit_tag_recycle]))?;
                (last.replace(morph) != Some(morph)).then_some((
                    *player,
                    name,
                    Kind::Morph,
                    Moment::Finished,
                ))?
            }
            Tracked::Upgrade(own) => {
                (own.player_id?.value, text(own.upgrade_type_name), Kind::Upgrade, Moment::Finished)
            }
            _ => return None,
        };
        let side = self.sides.entry(player).or_default();
        if time == Time(0) {
            let is_hall = matches!(name.as_str(), "CommandCenter" | "Hatchery" | "Nexus");
            side.race = side.race.or(race_of(&name).filter(|_| is_hall));
        } else if !BY_PRODUCTS.iter().any(|start| name.starts_with(start)) {
            let name = Name { code: name.clone(), kind: Some(kind), english: Some(name.into()) };
            side.steps.push(Step { duration: Starcraft2::duration(time, build), moment, name });
            return Some(());
        }
        None
    }
}

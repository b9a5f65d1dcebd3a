//! Tells a Sentry's hallucinations from real units, in the builds whose tracker does not say.
//!
//! A hallucination is born under the name of the unit that it imitates. But a real unit appears at
//! the building that trains it, and a hallucination wherever the Sentry stands. So once a player has
//! had a Sentry, a unit that appears far from any such building of theirs is taken for one.

use super::unit_tag::UnitTag;

/// How far from its building a unit appears, at the most, on either axis.
const REACH: u64 = 4;
/// No player has more buildings that train these units.
const MOST_BUILDINGS: usize = 256;

/// A place on the map, in cells.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) x: i64,
    pub(super) y: i64,
}

impl Spot {
    fn is_near(self, other: Self) -> bool {
        self.x.abs_diff(other.x) <= REACH && self.y.abs_diff(other.y) <= REACH
    }
}

/// A kind of building that trains what can be hallucinated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trainer {
    Nexus,
    Gateway,
    RoboticsFacility,
    Stargate,
}

impl Trainer {
    fn of_building(code: &str) -> Option<Self> {
        match code {
            "Nexus" => Some(Self::Nexus),
            "Gateway" | "WarpGate" => Some(Self::Gateway),
            "RoboticsFacility" => Some(Self::RoboticsFacility),
            "Stargate" => Some(Self::Stargate),
            _ => None,
        }
    }

    /// The building that trains a unit, if the unit can be hallucinated.
    fn of_unit(code: &str) -> Option<Self> {
        match code {
            "Probe" => Some(Self::Nexus),
            "Zealot" | "Stalker" | "HighTemplar" | "Adept" => Some(Self::Gateway),
            "Immortal" | "Colossus" | "WarpPrism" | "Disruptor" => Some(Self::RoboticsFacility),
            "Phoenix" | "VoidRay" | "Oracle" => Some(Self::Stargate),
            _ => None,
        }
    }
}

struct Building {
    tag: UnitTag,
    kind: Trainer,
    spot: Spot,
}

/// One player's living buildings that train what can be hallucinated.
#[derive(Default)]
pub(super) struct Trainers {
    buildings: Vec<Building>,
    has_had_sentry: bool,
}

impl Trainers {
    /// Notes a unit or building of this player's that is born or started.
    pub(super) fn see(&mut self, tag: UnitTag, code: &str, spot: Spot) {
        if code == "Sentry" {
            self.has_had_sentry = true;
        }
        if let Some(kind) = Trainer::of_building(code)
            && self.buildings.len() < MOST_BUILDINGS
        {
            self.buildings.push(Building { tag, kind, spot });
        }
    }

    pub(super) fn lose(&mut self, tag: UnitTag) {
        self.buildings.retain(|building| building.tag != tag);
    }

    /// Whether a unit that is born at this spot is a hallucination.
    pub(super) fn is_hallucination(&self, code: &str, spot: Spot) -> bool {
        if !self.has_had_sentry {
            return false;
        }
        // The tracker has a real Archon as started, like a building, and so never as born.
        if code == "Archon" {
            return true;
        }
        let Some(kind) = Trainer::of_unit(code) else { return false };
        !self.buildings.iter().any(|building| building.kind == kind && building.spot.is_near(spot))
    }
}

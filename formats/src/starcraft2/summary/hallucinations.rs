//! Tells a Sentry's hallucinations from real units, in the builds whose tracker does not say.
//!
//! They are born under the real unit's name. But a real unit appears at its building.

use super::unit_tag::UnitTag;

/// How far from its building a unit appears, at the most, on either axis.
const REACH: u64 = 4;
/// No player has more buildings that train these units.
const MOST_BUILDINGS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trainer {
    Nexus,
    Gateway,
    RoboticsFacility,
    Stargate,
}

/// One player's living buildings that train what can be hallucinated.
#[derive(Default)]
pub(super) struct Trainers {
    buildings: Vec<(UnitTag, Trainer, [i64; 2])>,
    has_had_sentry: bool,
}

impl Trainers {
    /// Notes a unit or building of this player's that is born or started.
    pub(super) fn see(&mut self, tag: UnitTag, code: &str, at: [i64; 2]) {
        let trainer = match code {
            "Nexus" => Trainer::Nexus,
            "Gateway" | "WarpGate" => Trainer::Gateway,
            "RoboticsFacility" => Trainer::RoboticsFacility,
            "Stargate" => Trainer::Stargate,
            _ => return self.has_had_sentry |= code == "Sentry",
        };
        if self.buildings.len() < MOST_BUILDINGS {
            self.buildings.push((tag, trainer, at));
        }
    }

    pub(super) fn lose(&mut self, tag: UnitTag) {
        self.buildings.retain(|(living, ..)| *living != tag);
    }

    /// Whether a unit that is born at this place is a hallucination.
    pub(super) fn is_hallucination(&self, code: &str, at: [i64; 2]) -> bool {
        let needed = match code {
            _ if !self.has_had_sentry => return false,
            "Probe" => Trainer::Nexus,
            "Zealot" | "Stalker" | "HighTemplar" | "Adept" => Trainer::Gateway,
            "Immortal" | "Colossus" | "WarpPrism" | "Disruptor" => Trainer::RoboticsFacility,
            "Phoenix" | "VoidRay" | "Oracle" => Trainer::Stargate,
            // A real one is started, as a building is.
            _ => return code == "Archon",
        };
        let is_near = |[x, y]: [i64; 2]| x.abs_diff(at[0]) <= REACH && y.abs_diff(at[1]) <= REACH;
        !self.buildings.iter().any(|(_, trainer, place)| *trainer == needed && is_near(*place))
    }
}

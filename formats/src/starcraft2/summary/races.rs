//! The three races, and what shows which of them a player has.

pub(super) const TERRAN: &str = "Terran";
pub(super) const ZERG: &str = "Zerg";
pub(super) const PROTOSS: &str = "Protoss";

/// In the order in which a slot numbers them.
const RACES: [&str; 3] = [TERRAN, ZERG, PROTOSS];

/// The race that a slot of the lobby asks for by this number.
pub(super) fn numbered(number: u8) -> Option<&'static str> {
    RACES.get(usize::from(number)).copied()
}

/// The race with this English name.
pub(super) fn named(name: &str) -> Option<&'static str> {
    RACES.into_iter().find(|race| *race == name)
}

/// The race that the metadata means by these letters, which are the start of its English name.
pub(super) fn abbreviated(letters: &str) -> Option<&'static str> {
    const LENGTH: usize = 4;
    RACES.into_iter().find(|race| race[..LENGTH] == *letters)
}

/// The race whose main building this is.
pub(super) fn of_hall(code: &str) -> Option<&'static str> {
    match code {
        "CommandCenter" => Some(TERRAN),
        "Hatchery" => Some(ZERG),
        "Nexus" => Some(PROTOSS),
        _ => None,
    }
}

/// The race that alone can make a unit or a building. Only those that come early are known.
pub(super) fn of_product(code: &str) -> Option<&'static str> {
    match code {
        "SCV" | "SupplyDepot" | "Refinery" | "Barracks" | "Marine" => Some(TERRAN),
        "Drone" | "Overlord" | "Extractor" | "SpawningPool" | "Zergling" => Some(ZERG),
        "Probe" | "Pylon" | "Assimilator" | "Gateway" | "Forge" | "Zealot" => Some(PROTOSS),
        _ => of_hall(code),
    }
}

//! Which data a game was played with, since the same id may mean something else in another.

use crate::aoe2::container::snapshot::Snapshot;

/// A classic game has this many resources, and UserPatch 1.5 keeps its mod's number in the next.
const CLASSIC_RESOURCES: usize = 198;
const MOST_RESOURCES_WITHOUT_A_MOD: usize = 240;
const RETURN_OF_ROME: u32 = 11;

/// The units, technologies, civilisations and maps of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DataSet {
    /// The edition's own, to which a mod may have added ids.
    Standard,
    /// HD's expansions, carried over to UserPatch.
    WololoKingdoms,
    /// A classic mod that states no number.
    UnnumberedMod,
    /// Another mod of UserPatch, whose ids are its own.
    OtherMod,
    /// The first Age of Empires, inside the Definitive Edition.
    ReturnOfRome,
    /// The header does not tell.
    Unknown,
}

impl DataSet {
    pub(crate) fn of(snapshot: &Snapshot) -> Self {
        if snapshot.save.is_definitive() {
            return match &snapshot.options {
                Some(options) if options.value.dlc.contains(&RETURN_OF_ROME) => Self::ReturnOfRome,
                Some(_) => Self::Standard,
                None => Self::Unknown,
            };
        }
        if !snapshot.save.is_classic() {
            return Self::Standard;
        }
        let gaia = snapshot.records.iter().flatten().next().and_then(|gaia| gaia.body.as_ref());
        let Some(gaia) = gaia else { return Self::Unknown };
        // The mod's number is the thousands, and its own version the rest.
        match gaia.resources.get(CLASSIC_RESOURCES) {
            Some(2000.0..) => Self::OtherMod,
            Some(1000.0..) => Self::WololoKingdoms,
            _ if gaia.resources.len() > MOST_RESOURCES_WITHOUT_A_MOD => Self::UnnumberedMod,
            _ => Self::Standard,
        }
    }

    /// Whether its units, technologies and civilisations have the ids of the table of names.
    pub(crate) fn has_usual_ids(self) -> bool {
        matches!(self, Self::Standard | Self::WololoKingdoms | Self::UnnumberedMod)
    }
}

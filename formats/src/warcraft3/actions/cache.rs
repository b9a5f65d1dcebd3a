//! The game cache, through which maps keep values and publish statistics.

use alloc::boxed::Box;
use alloc::vec::Vec;

use actionwire_schema::{ByteArray, Text, layout};

use crate::warcraft3::{ApmRule, ItemId, Patch};

/// Where a value lies in the game cache. On its own, it tells the other players that the place has
/// no value.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed(
    "Only the id for integers, 0x70, was measured, from 1.26. Tinker and w3gjs disagree on which type each of the others stands for."
)]
#[size(4 + file.len() + mission.len() + key.len())]
#[example(V1_07, "70 6100 6200 6300", example_key())]
pub struct CacheKey {
    /// The cache's file name.
    pub file: Text,
    /// The section.
    pub mission: Text,
    /// The key in the section.
    pub key: Text,
}

fn example_key() -> CacheKey {
    CacheKey { file: "a".into(), mission: "b".into(), key: "c".into() }
}

/// Shares an integer. Measured from 1.26.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[example(V1_14b, "6B 6100 6200 6300 FEFFFFFF", Self { key: example_key(), value: -2 })]
pub struct CacheInteger {
    /// Where it lies.
    pub key: CacheKey,
    /// The integer.
    pub value: i32,
}

/// Shares a real number.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it; the layout is Tinker's and w3gjs's.")]
#[example(V1_14b, "6C 6100 6200 6300 0000803F", Self { key: example_key(), value: 1.0 })]
pub struct CacheReal {
    /// Where it lies.
    pub key: CacheKey,
    /// The number.
    pub value: f32,
}

/// Shares a truth value.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it. This is Tinker's layout; w3gjs gives the value one byte.")]
#[example(V1_14b, "6D 6100 6200 6300 01000000", Self { key: example_key(), value: 1 })]
pub struct CacheBoolean {
    /// Where it lies.
    pub key: CacheKey,
    /// 0 for false.
    pub value: u32,
}

/// Shares a unit.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed(
    "No replay has it. This is w3gjs's layout; Tinker's agrees where `damages` has two entries."
)]
#[size(82 + key.file.len() + key.mission.len() + key.key.len()
    + 12 * unit.items.len() + 8 * unit.skills.len() + 4 * unit.damages.len() + 4)]
pub struct CacheUnit {
    /// Where it lies.
    pub key: CacheKey,
    /// The unit.
    pub unit: Box<StoredUnit>,
}

/// A unit in the game cache.
#[layout(Patch)]
pub struct StoredUnit {
    /// Its type.
    pub kind: ItemId,
    /// Its inventory.
    #[wire(repr(List<u32>))]
    pub items: Vec<StoredItem>,
    /// Experience, attributes and other values of a hero.
    pub hero: ByteArray<48>,
    /// Its skills.
    #[wire(repr(List<u32>))]
    pub skills: Vec<StoredSkill>,
    /// Bonuses to life, mana and sight.
    pub bonuses: [f32; 3],
    /// Bonuses to damage.
    #[wire(repr(List<u32>))]
    pub damages: Vec<u32>,
    /// Its bonus to armor.
    pub defense: f32,
    /// The control groups that it belongs to.
    pub groups: u16,
}

/// An item of a [`StoredUnit`].
#[layout(Patch)]
pub struct StoredItem {
    /// Its type.
    pub kind: ItemId,
    /// Its charges.
    pub charges: u32,
    /// Its flags.
    pub flags: u32,
}

/// A skill of a [`StoredUnit`].
#[layout(Patch)]
pub struct StoredSkill {
    /// The ability.
    pub ability: ItemId,
    /// Its level.
    pub level: u32,
}

//! The values that many actions share.

use core::fmt;

use actionwire_schema::{flags, layout, open_enum, transparent};
use serde::{Deserialize, Serialize};

use crate::warcraft3::Patch;

/// One unit, building, item, tree or trigger. The game gives each two numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub [u32; 2]);

transparent!(ObjectId([u32; 2]));

impl ObjectId {
    /// No object: the ground, for a target.
    pub const NONE: Self = Self([u32::MAX; 2]);
}

impl Default for ObjectId {
    fn default() -> Self {
        Self::NONE
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("none");
        }
        let [first, second] = self.0;
        write!(f, "{first}:{second}")
    }
}

/// A place on the map, in the World Editor's coordinates.
#[layout(Patch)]
#[derive(Copy)]
pub struct Point {
    /// East of the centre.
    pub x: f32,
    /// North of the centre.
    pub y: f32,
}

impl Point {
    /// The place with these coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

/// How an order was given. The game sets some of these by itself.
#[flags(Patch, u16)]
pub enum AbilityFlags {
    /// Shift was held, so the order waits for earlier ones.
    #[bit(0)]
    Queued,
    /// Probably: every unit of the subgroup obeys.
    #[bit(1)]
    WholeSubgroup,
    /// Probably: the order has an area effect.
    #[bit(2)]
    AreaEffect,
    /// Every selected unit obeys.
    #[bit(3)]
    Group,
    /// The group moves without a formation.
    #[bit(4)]
    NoFormation,
    /// The order summons.
    #[bit(5)]
    Summon,
    /// Control was held, so only the active subgroup obeys.
    #[bit(6)]
    Subgroup,
    /// The order switches autocast on or off.
    #[bit(V1_13.. => 8)]
    Autocast,
}

open_enum! {
    /// A lobby slot, counted from 0. Computer players have slots too.
    pub struct SlotId(u8) {}

    /// A control group. Key 1 is group 0, and key 0 is group 9.
    pub struct ControlGroup(u8) {}
}

impl ControlGroup {
    /// The digit on the group's key.
    pub fn key(self) -> Option<u8> {
        match self.0 {
            group @ 0..=8 => Some(group + 1),
            9 => Some(0),
            _ => None,
        }
    }
}

/// Whether an action counts towards APM. Each layout declares it with `#[meta]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ApmRule {
    /// It counts.
    Always,
    /// It counts unless the game made it, which the action before it in its block shows.
    UnlessAutomatic,
    /// It does not count.
    #[default]
    Never,
}

/// It is a pair of numbers.
impl actionwire_schema::visit::Visit for ObjectId {}

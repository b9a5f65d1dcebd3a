//! The values that many actions share.

use actionwire_schema::{layout, open_enum};

use crate::aoe2::SaveVersion;

open_enum! {
    /// One unit, building or other object on the map.
    pub struct ObjectId(i32) {}

    /// A type of unit or building, or a technology, as the game's data numbers them.
    pub struct TypeId(i32) {}

    /// A resource.
    pub struct Resource(i16) {
        /// Food.
        FOOD = 0,
        /// Wood.
        WOOD = 1,
        /// Stone.
        STONE = 2,
        /// Gold.
        GOLD = 3,
    }
}

impl ObjectId {
    /// No object.
    pub const NONE: Self = Self(-1);
}

/// A place on the map, in tiles.
#[layout(SaveVersion)]
#[derive(Copy)]
pub struct Point {
    /// Along the first axis.
    pub x: f32,
    /// Along the second axis.
    pub y: f32,
}

impl Point {
    /// The place with these coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

/// A tile of the map.
#[layout(SaveVersion)]
#[derive(Copy, Eq, Hash)]
pub struct Tile {
    /// Along the first axis.
    #[wire(repr(..V11_97 => u8, _ => u16))]
    pub x: u16,
    /// Along the second axis.
    #[wire(repr(..V11_97 => u8, _ => u16))]
    pub y: u16,
}

impl Tile {
    /// The tile with these coordinates.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }
}

//! An imaginary mod's own action, defined on Warcraft III's version axis.
//!
//! It has the toolkit through `actionwire-formats`.

use actionwire_formats::schema::{actions, layout};
use actionwire_formats::warcraft3::{Order, Patch, Point};

/// An order that is repeated along a route.
#[layout(Patch)]
#[size(..V1_07 => 7 + 8 * route.len(), ..V1_13 => 15 + 8 * route.len(), _ => 16 + 8 * route.len())]
pub struct Tour {
    /// The order, in the form that the patch gives it.
    pub order: Order,
    /// The places to visit.
    #[wire(repr(List<u8>))]
    pub route: Vec<Point>,
}

/// The actions that the mod adds.
#[actions(Patch, id = u8)]
pub enum ModAction {
    #[id(0xF0)]
    Tour(Tour),
}

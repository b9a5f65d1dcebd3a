//! Resources.

use actionwire_schema::{Padding, layout};

use crate::PlayerId;
use crate::aoe2::{ObjectId, Resource, SaveVersion, Tail};

/// Gives a player resources.
#[layout(SaveVersion)]
pub struct AddResource {
    /// The player.
    pub player: PlayerId,
    /// The resource.
    #[wire(repr(u8))]
    pub resource: Resource,
    /// Padding.
    pub pad1: Padding<1>,
    /// How much.
    pub amount: f32,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Sends one resource to another player.
#[layout(SaveVersion)]
#[unconfirmed("No sample of the Definitive Edition has it.")]
pub struct Tribute {
    /// The player.
    pub player: PlayerId,
    /// The receiver.
    pub to: PlayerId,
    /// The resource.
    #[wire(repr(u8))]
    pub resource: Resource,
    /// How much.
    pub amount: f32,
    /// The share that is lost.
    pub fee: f32,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Sends several resources to another player.
#[layout(SaveVersion)]
#[unconfirmed("No sample has it; the layout is aoe2rec's and mgz's.")]
pub struct MultiTribute {
    /// The player.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    /// How much wood, food, gold and stone.
    pub amounts: [f32; 4],
    /// The share of each that is lost.
    pub fees: [f32; 4],
    /// The game's numbers for those resources.
    pub unknown: [u16; 4],
    /// The receiver.
    pub to: PlayerId,
}

/// Sells a resource at the market.
#[layout(SaveVersion)]
pub struct Sell {
    /// The player.
    pub player: PlayerId,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// The resource.
    #[wire(repr(..V37 => u8, _ => i16))]
    pub resource: Resource,
    /// How many hundreds; 0 in Age of Kings.
    #[wire(repr(..V37 => i8, _ => i16))]
    pub amount: i16,
    /// The market.
    pub market: ObjectId,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

/// Buys a resource at the market.
#[layout(SaveVersion)]
pub struct Buy {
    /// The player.
    pub player: PlayerId,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    /// The resource.
    #[wire(repr(..V37 => u8, _ => i16))]
    pub resource: Resource,
    /// How many hundreds; 0 in Age of Kings.
    #[wire(repr(..V37 => i8, _ => i16))]
    pub amount: i16,
    /// The market.
    pub market: ObjectId,
    /// Stale memory.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}

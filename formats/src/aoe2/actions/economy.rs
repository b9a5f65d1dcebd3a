//! Resources.

use actionwire_schema::{Padding, layout};

use crate::PlayerId;
use crate::aoe2::{ObjectId, Resource, SaveVersion, Tail};

/// Gives a player resources.
#[layout(SaveVersion)]
pub struct AddResource {
    /// Who gives the command.
    pub player: PlayerId,
    /// Its place among a player's resources.
    #[wire(repr(u8))]
    pub resource: Resource,
    pub pad1: Padding<1>,
    /// In whole units of the resource.
    pub amount: f32,
    pub tail: _,
}

/// Sends one resource to another player.
#[layout(SaveVersion)]
#[unconfirmed("No sample of the Definitive Edition has it.")]
#[example(..V12_97, "6c 02 03 03 0000a040 0000803e", Self {
    player: PlayerId(2), to: PlayerId(3), resource: Resource(3), amount: 5.0, fee: 0.25, ..Self::default()
})]
pub struct Tribute {
    /// Who gives the command.
    pub player: PlayerId,
    /// Who gets it.
    pub to: PlayerId,
    /// Its place among a player's resources.
    #[wire(repr(u8))]
    pub resource: Resource,
    /// In whole units of the resource.
    pub amount: f32,
    /// The share that is lost.
    pub fee: f32,
    pub tail: _,
}

/// Sends several resources to another player.
#[layout(SaveVersion)]
#[unconfirmed("No sample has it; the layout is aoe2rec's and mgz's.")]
pub struct MultiTribute {
    /// Who gives the command.
    pub player: PlayerId,
    #[wire(length_of_rest)]
    size: u16,
    /// How much wood, food, gold and stone.
    pub amounts: [f32; 4],
    /// The share of each that is lost.
    pub fees: [f32; 4],
    /// The game's numbers for those resources.
    pub unknown: [u16; 4],
    /// Who gets it.
    pub to: PlayerId,
}

/// Sells a resource at the market.
#[layout(SaveVersion)]
#[example(..V12_97, "7a 02 03 05 45000000", Self {
    player: PlayerId(2), resource: Resource(3), amount: 5, market: ObjectId(69), ..Self::default()
})]
#[example(V37, "7a 02 0800 0300 0500 45000000", Self {
    player: PlayerId(2), resource: Resource(3), amount: 5, market: ObjectId(69), ..Self::default()
})]
pub struct Sell {
    /// Who gives the command.
    pub player: PlayerId,
    size: _,
    /// Its place among a player's resources.
    #[wire(repr(..V37 => u8, _ => i16))]
    pub resource: Resource,
    /// How many hundreds; 0 in Age of Kings.
    #[wire(repr(..V37 => i8, _ => i16))]
    pub amount: i16,
    /// Where the trade is made.
    pub market: ObjectId,
    pub tail: _,
}

/// Buys a resource at the market.
#[layout(SaveVersion)]
#[example(..V12_97, "7b 02 03 05 45000000", Self {
    player: PlayerId(2), resource: Resource(3), amount: 5, market: ObjectId(69), ..Self::default()
})]
#[example(V37, "7b 02 0800 0300 0500 45000000", Self {
    player: PlayerId(2), resource: Resource(3), amount: 5, market: ObjectId(69), ..Self::default()
})]
pub struct Buy {
    /// Who gives the command.
    pub player: PlayerId,
    size: _,
    /// Its place among a player's resources.
    #[wire(repr(..V37 => u8, _ => i16))]
    pub resource: Resource,
    /// How many hundreds; 0 in Age of Kings.
    #[wire(repr(..V37 => i8, _ => i16))]
    pub amount: i16,
    /// Where the trade is made.
    pub market: ObjectId,
    pub tail: _,
}

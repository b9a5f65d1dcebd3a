//! What computer players do.

use alloc::vec::Vec;

use actionwire_schema::{Integer, Padding, layout};

use super::{FIRST_FLAG, ids};
use crate::PlayerId;
use crate::aoe2::{FlagBytes, ObjectId, Point, SaveVersion, Tail, TypeId, UnusualSize};

/// Sends the computer's units to work on a target.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, target, at, count, flags, units]))]
#[unconfirmed("No sample from save 60.1 on has it; that layout is aoe2rec's.")]
#[example(V37, "02 02 1600 40000000 0000803f 00000040 01000000 0100 09000000", Self {
    player: Some(PlayerId(2)), target: ObjectId(64), at: Point::new(1.0, 2.0),
    flags: FlagBytes([1, 0, 0, 0, 0, 0, 0, 0]), units: ids([9]), ..Self::default()
})]
#[example(..V12_97, "02 000000 40000000 02 000000 0000803f 00000040 08000000 09000000", Self {
    target: ObjectId(64), at: Point::new(1.0, 2.0), units: ids([8, 9]), ..Self::default()
})]
#[example(V12_97, "02 000000 40000000 02 000000 0000803f 00000040 01000000 08000000 09000000", Self {
    target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V13_07, "02 000000 40000000 02 000000 0000803f 00000040 0100000000000000 08000000 09000000", Self {
    target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V13_17, "02 000000 40000000 02 000000 0000803f 00000040 01000000 08000000 09000000", Self {
    target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG, units: ids([8, 9]), ..Self::default()
})]
#[example(V60_1, "02 02 1c00 40000000 0000803f 00000040 02000000 01000000 08000000 09000000", Self {
    player: Some(PlayerId(2)), target: ObjectId(64), at: Point::new(1.0, 2.0), flags: FIRST_FLAG,
    units: ids([8, 9]), ..Self::default()
})]
pub struct AiWork {
    pub player: _,
    size: _,
    pub pad1: Padding<3>,
    pub target: _,
    #[wire(count_of = units, repr(..V37 => u8, _ => i32))]
    count: u8,
    pub pad2: Padding<3>,
    pub at: _,
    /// Flags of unknown meaning.
    #[wire(kept, since = V12_97, repr(V13_07..V13_17 => u64, V37 => u16, _ => u32))]
    pub flags: FlagBytes,
    pub units: _,
    pub tail: _,
}

/// An order to the computer's units.
#[layout(SaveVersion)]
#[wire(order(V37.. => [
    player, size, count, first, target, unknown2, order, pad3, at, height, range, priority, target_player,
    immediate, front, units,
]))]
#[unconfirmed(
    "The samples from save 66 on list no units, so their `size` with a list is not known."
)]
#[example(V37, "0a 02 2400 02000000 ffffffff 40000000 bc020000 0000803f 00000040 00004040 0000803f 64 ff 01 00 08000000 09000000",
    Self { first: ObjectId::NONE, units: Some(ids([8, 9])), ..attack() })]
#[example(
    V66,
    "0a 02 2800 01000000 07000000 40000000 00000000 bc020000 0000803f 00000040 00004040 0000803f 64 ff 01 00",
    attack()
)]
#[example(V63, "0a 02 2800 01000000 07000000 40000000 00000000 bc020000 0000803f 00000040 00004040 0000803f 64 ff 01 00",
    attack().with_size(UnusualSize(Some(40))))]
#[example(..V12_97, "0a 02 02 03 07000000 bc02 64 00 40000000 ff 000000 0000803f 00000040 00004040 00008040 01 00 0000 \
    08000000 09000000", Self {
    player: PlayerId(2), issuer: PlayerId(3), first: ObjectId(7), order: 700, priority: 100,
    target: ObjectId(64), target_player: -1, at: Point::new(1.0, 2.0), height: 3.0, range: 4.0, immediate: 1,
    front: 0, units: Some(ids([8, 9])), ..Self::default()
})]
pub struct AiOrder {
    /// The size that the action declares, unless it is the usual one: 36, or 40 from save 66. It
    /// leaves out the list.
    #[wire(since = V37, kept)]
    pub size: UnusualSize,
    #[wire(count_of = units, repr(..V37 => u8, _ => i32), unlisted = 1)]
    count: u8,
    /// Who gives the command.
    pub player: PlayerId,
    /// The player who gives the order.
    #[wire(default)]
    pub issuer: PlayerId,
    /// The unit, if there is only one.
    #[wire(default)]
    pub first: ObjectId,
    /// The game's own code for it, such as 700.
    #[wire(default)]
    pub order: u16,
    /// Against the orders that the units already have.
    #[wire(default)]
    pub priority: u8,
    pub pad1: Padding<1>,
    pub target: _,
    /// The target's owner, or -1.
    #[wire(default)]
    pub target_player: i8,
    pub pad2: Padding<3>,
    pub at: _,
    /// Of the ground at `at`.
    pub height: f32,
    /// How near the units go.
    pub range: f32,
    /// 1 if it is obeyed at once.
    pub immediate: u8,
    /// 1 if it goes to the front of the queue.
    pub front: u8,
    pub pad3: Padding<2>,
    /// Of unknown meaning.
    #[br(if(size.on_wire(version) > 36))]
    #[wire(since = V37, kept)]
    pub unknown2: i32,
    /// The units, unless there is only `first`.
    pub units: Option<Vec<ObjectId>>,
    pub tail: _,
}

fn attack() -> AiOrder {
    AiOrder {
        player: PlayerId(2),
        first: ObjectId(7),
        target: ObjectId(64),
        order: 700,
        at: Point::new(1.0, 2.0),
        height: 3.0,
        range: 1.0,
        priority: 100,
        target_player: -1,
        immediate: 1,
        ..AiOrder::default()
    }
}

/// Gives the computer's units a route.
#[layout(SaveVersion)]
pub struct AiPath {
    pub player: _,
    #[wire(count_of = units)]
    count: u8,
    #[wire(count_of(xs, ys))]
    points: u8,
    pub units: _,
    /// The first coordinate of each tile.
    pub xs: Vec<u8>,
    /// The second coordinate of each tile.
    pub ys: Vec<u8>,
    pub tail: _,
}

/// A command of UserPatch's computer players.
#[layout(SaveVersion)]
#[unconfirmed("Any number of arguments fits, so the samples say little.")]
#[example(V11_76, "35 03 02 00 05000000 06000000", Self {
    kind: 3, player: PlayerId(2), arguments: vec![5, 6], ..Self::default()
})]
pub struct AiCommand {
    /// Its number, as UserPatch gives them.
    pub kind: u8,
    /// Who gives the command.
    pub player: PlayerId,
    pub pad1: Padding<1>,
    /// As many words as the action holds.
    #[wire(repr(List<ToEnd>))]
    pub arguments: Vec<i32>,
}

/// Makes the computer train a unit.
#[layout(SaveVersion)]
#[wire(order(V37.. => [player, size, building, unique, kind]))]
#[example(V37, "64 02 0c00 40000000 ffffffff 53000000", Self {
    player: PlayerId(2), building: ObjectId(64), kind: TypeId(83), ..Self::default()
})]
#[example(..V12_97, "64 000000 42000000 02 00 5300 09000000", Self {
    building: ObjectId(66), player: PlayerId(2), kind: TypeId(83), unique: 9, ..Self::default()
})]
pub struct AiTrain {
    size: _,
    pub pad1: Padding<3>,
    /// The one that does it.
    pub building: ObjectId,
    /// Who gives the command.
    pub player: PlayerId,
    pub pad2: Padding<1>,
    /// What is trained.
    #[wire(repr(..V37 => i16, _ => i32))]
    pub kind: TypeId,
    pub unique: _,
    pub tail: _,
}

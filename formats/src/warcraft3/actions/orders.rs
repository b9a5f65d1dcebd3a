//! Orders to units and buildings.

use alloc::boxed::Box;

use actionwire_schema::{layout, open_enum};

use crate::warcraft3::{AbilityFlags, ApmRule, ItemId, ObjectId, Patch, Point, SlotId};

/// An order with no target, such as training a unit. Every other order starts with these fields.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(..V1_07 => 6, ..V1_13 => 14, _ => 15)]
#[example(V1_00, "10 40 08000D00", Order::new(AbilityFlags::SUBGROUP, ItemId::from_order(8)))]
#[example(V1_07, "10 01 6F65706F 01000000 02000000",
    Order::new(AbilityFlags::QUEUED, ItemId::from_code(*b"opeo")).with_source(ObjectId([1, 2])))]
#[example(V1_13, "10 0201 CE000D00 FFFFFFFF FFFFFFFF",
    Order::new(AbilityFlags::AUTOCAST | AbilityFlags::WHOLE_SUBGROUP, ItemId::from_order(0xCE)))]
pub struct Order {
    /// How it was given.
    #[wire(repr(..V1_13 => u8, _ => u16))]
    pub flags: AbilityFlags,
    /// What to do, train, build, learn or buy.
    pub item: ItemId,
    /// The object whose ability is used, mostly an inventory item; otherwise none.
    #[wire(since = V1_07, default = ObjectId::NONE)]
    pub source: ObjectId,
}

impl Order {
    /// An order with no source object.
    pub const fn new(flags: AbilityFlags, item: ItemId) -> Self {
        Self { flags, item, source: ObjectId::NONE }
    }
}

/// An order aimed at a place, such as building.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(..V1_07 => 14, ..V1_13 => 22, _ => 23)]
#[example(V1_00, "11 04 776F6D65 0000803F 00000040", Self {
    order: Order::new(AbilityFlags::AREA_EFFECT, ItemId::from_code(*b"emow")),
    at: Point::new(1.0, 2.0),
})]
#[example(V1_07, "11 01 03000D00 01000000 02000000 0000803F 00000040", Self {
    order: Order::new(AbilityFlags::QUEUED, ItemId::from_order(3)).with_source(ObjectId([1, 2])),
    at: Point::new(1.0, 2.0),
})]
#[example(V1_13, "11 0100 03000D00 01000000 02000000 0000803F 00000040", Self {
    order: Order::new(AbilityFlags::QUEUED, ItemId::from_order(3)).with_source(ObjectId([1, 2])),
    at: Point::new(1.0, 2.0),
})]
pub struct PointOrder {
    /// The order.
    pub order: Order,
    /// The place.
    pub at: Point,
}

/// An order aimed at an object or the ground, such as a right click.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(..V1_07 => 22, ..V1_13 => 30, _ => 31)]
#[example(V1_00, "12 18 03000D00 0000803F 00000040 05000000 06000000", Self {
    order: Order::new(AbilityFlags::GROUP | AbilityFlags::NO_FORMATION, ItemId::from_order(3)),
    at: Point::new(1.0, 2.0),
    target: ObjectId([5, 6]),
})]
#[example(V1_07, "12 01 03000D00 01000000 02000000 0000803F 00000040 05000000 06000000", Self {
    order: Order::new(AbilityFlags::QUEUED, ItemId::from_order(3)).with_source(ObjectId([1, 2])),
    at: Point::new(1.0, 2.0), target: ObjectId([5, 6]),
})]
#[example(V1_13, "12 0100 03000D00 01000000 02000000 0000803F 00000040 05000000 06000000", Self {
    order: Order::new(AbilityFlags::QUEUED, ItemId::from_order(3)).with_source(ObjectId([1, 2])),
    at: Point::new(1.0, 2.0), target: ObjectId([5, 6]),
})]
pub struct ObjectOrder {
    /// The order.
    pub order: Order,
    /// Where the player clicked.
    pub at: Point,
    /// The object there, or none for the ground.
    pub target: ObjectId,
}

/// Gives an item to a unit, or drops it.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(..V1_07 => 30, ..V1_13 => 38, _ => 39)]
#[example(V1_00, "13 40 21000D00 5B1058C3 97CE1B44 FFFFFFFF FFFFFFFF 112D0000 D3960000", Self {
    order: Order::new(AbilityFlags::SUBGROUP, ItemId::from_order(0x21)),
    at: Point::new(-216.063_89, 623.227_97),
    target: ObjectId::NONE,
    item: ObjectId([0x2D11, 0x96D3]),
})]
#[example(V1_07, "13 01 03000D00 01000000 02000000 0000803F 00000040 05000000 06000000 07000000 08000000", Self {
    order: Order::new(AbilityFlags::QUEUED, ItemId::from_order(3)).with_source(ObjectId([1, 2])),
    at: Point::new(1.0, 2.0), target: ObjectId([5, 6]), item: ObjectId([7, 8]),
})]
#[example(V1_13, "13 0100 03000D00 01000000 02000000 0000803F 00000040 05000000 06000000 07000000 08000000", Self {
    order: Order::new(AbilityFlags::QUEUED, ItemId::from_order(3)).with_source(ObjectId([1, 2])),
    at: Point::new(1.0, 2.0), target: ObjectId([5, 6]), item: ObjectId([7, 8]),
})]
pub struct GiveItem {
    /// The order.
    pub order: Order,
    /// Where the player clicked.
    pub at: Point,
    /// The unit that gets the item, or none for the ground.
    pub target: ObjectId,
    /// The item.
    pub item: ObjectId,
}

open_enum! {
    /// Bits that describe an object under the fog of war; their meanings are not known.
    pub struct FogBits(u32) {}
}

/// An object that the player remembers but cannot see.
#[layout(Patch)]
pub struct FoggedObject {
    /// Its type.
    pub kind: ItemId,
    /// Its flags.
    pub flags: FogBits,
    /// Its category.
    pub category: FogBits,
    /// Its owner: 15 for neutral buildings, 255 for trees.
    pub owner: SlotId,
    /// Where it stands.
    pub at: Point,
}

/// An order aimed at an object under the fog of war.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(..V1_07 => 35, ..V1_13 => 43, _ => 44)]
#[example(V1_00, "14 00 03000D00 000024C5 0000B844 72745443 40 00100100 000000FF 000024C5 0000B844",
    right_click(-2624.0, 1472.0, *b"CTtr", TREE))]
#[example(V1_00, "14 00 03000D00 0000D8C4 00005044 746C544C 40 00100100 000000FF 0000D8C4 00005044",
    right_click(-1728.0, 832.0, *b"LTlt", TREE))]
#[example(V1_00, "14 00 03000D00 000070C4 00007044 77745446 40 00100100 000000FF 000070C4 00007044",
    right_click(-960.0, 960.0, *b"FTtw", TREE))]
#[example(V1_00, "14 00 03000D00 0000A0C3 00009844 68735444 40 00100100 000000FF 0000A0C3 00009844",
    right_click(-320.0, 1216.0, *b"DTsh", TREE))]
#[example(V1_00, "14 00 03000D00 0000D845 000000C6 6C6F676E 08 00A05500 0000000F 0000D845 000000C6",
    right_click(6912.0, -8192.0, *b"ngol", GOLD_MINE))]
#[example(V1_00, "14 00 03000D00 0000C0C4 00001BC6 77745442 40 00100100 000000FF 0000C0C4 00001BC6",
    right_click(-1536.0, -9920.0, *b"BTtw", TREE))]
#[example(V1_00, "14 00 03000D00 00008845 0000BE45 746C544C 40 00100100 000000FF 00008845 0000BE45",
    right_click(4352.0, 6080.0, *b"LTlt", TREE))]
#[example(V1_00, "14 00 03000D00 00004AC5 0000C3C5 65746165 08 00905908 00000001 00004AC5 0000C3C5",
    right_click(-3232.0, -6240.0, *b"eate", building(8)))]
#[example(V1_00, "14 00 03000D00 000080C4 0000D845 6C6F6775 08 0090590A 00000001 000080C4 0000D845",
    right_click(-1024.0, 6912.0, *b"ugol", building(10)))]
#[example(V1_00, "14 18 0F000D00 BA387FC3 2C6F6FC5 746C544C 40 00100100 000000FF 0000A0C3 000074C5", Self {
    order: Order::new(AbilityFlags::GROUP | AbilityFlags::NO_FORMATION, ItemId::from_order(0x0F)),
    at: Point::new(-255.221_59, -3_830.948_2),
    ..right_click(-320.0, -3904.0, *b"LTlt", TREE)
})]
#[example(V1_00, "14 04 6C6F6775 0000F044 00002C45 6C6F676E 08 00A05500 0000000F 0000F044 00002C45", Self {
    order: Order::new(AbilityFlags::AREA_EFFECT, ItemId::from_code(*b"ugol")),
    ..right_click(1920.0, 2752.0, *b"ngol", GOLD_MINE)
})]
#[example(V1_07, "14 01 03000D00 01000000 02000000 0000803F 00000040 746C544C 09000000 0A000000 0F 00004040 00008040", Self {
    order: Order::new(AbilityFlags::QUEUED, ItemId::from_order(3)).with_source(ObjectId([1, 2])),
    at: Point::new(1.0, 2.0),
    target: FoggedObject { kind: ItemId::from_code(*b"LTlt"), flags: FogBits(9), category: FogBits(10), owner: SlotId(15), at: Point::new(3.0, 4.0) },
})]
#[example(V1_13, "14 0100 03000D00 01000000 02000000 0000803F 00000040 746C544C 09000000 0A000000 0F 00004040 00008040", Self {
    order: Order::new(AbilityFlags::QUEUED, ItemId::from_order(3)).with_source(ObjectId([1, 2])),
    at: Point::new(1.0, 2.0),
    target: FoggedObject { kind: ItemId::from_code(*b"LTlt"), flags: FogBits(9), category: FogBits(10), owner: SlotId(15), at: Point::new(3.0, 4.0) },
})]
pub struct FoggedOrder {
    /// The order.
    pub order: Order,
    /// Where the player clicked.
    pub at: Point,
    /// The object there.
    pub target: FoggedObject,
}

/// What the fogged objects of one sort have in common, in the examples.
#[derive(Clone, Copy)]
struct Sort {
    flags: u32,
    category: u32,
    owner: u8,
}

const TREE: Sort = Sort { flags: 0x0110_0040, category: 0, owner: 255 };
const GOLD_MINE: Sort = Sort { flags: 0x55A0_0008, category: 0, owner: 15 };

const fn building(category: u32) -> Sort {
    Sort { flags: 0x5990_0008, category, owner: 1 }
}

/// An example of a right click on the middle of a fogged object.
fn right_click(x: f32, y: f32, code: [u8; 4], sort: Sort) -> FoggedOrder {
    let at = Point::new(x, y);
    let target = FoggedObject {
        kind: ItemId::from_code(code),
        flags: FogBits(sort.flags),
        category: FogBits(sort.category),
        owner: SlotId(sort.owner),
        at,
    };
    FoggedOrder { order: Order::new(AbilityFlags::empty(), ItemId::from_order(3)), at, target }
}

/// An order aimed at an object under the fog of war, with a further object.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay has it, and its first patch is not known; the layout is w3gjs's.")]
#[size(..V1_07 => 43, ..V1_13 => 51, _ => 52)]
pub struct FoggedItemOrder {
    /// The order and its target.
    pub order: Box<FoggedOrder>,
    /// Probably the item that is given.
    pub item: ObjectId,
}

/// Cancels the revival of a hero.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(9)]
#[example(V1_13, "1C 01000000 02000000", Self { hero: ObjectId([1, 2]) })]
#[example(V1_14b, "1D 01000000 02000000", Self { hero: ObjectId([1, 2]) })]
pub struct CancelRevival {
    /// The hero.
    pub hero: ObjectId,
}

/// Takes a unit or research out of a building's queue.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(6)]
#[example(V1_13, "1D 02 70737765", Self { place: 2, item: ItemId::from_code(*b"ewsp") })]
#[example(V1_14b, "1E 02 70737765", Self { place: 2, item: ItemId::from_code(*b"ewsp") })]
pub struct Dequeue {
    /// Its place in the queue; 0 is the one in progress.
    pub place: u8,
    /// What is cancelled.
    pub item: ItemId,
}

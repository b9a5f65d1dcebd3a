//! Commands to units.

use alloc::boxed::Box;

use actionwire_schema::{choice, flags, layout};

use crate::PlayerId;
use crate::starcraft2::actions::values::whole;
use crate::starcraft2::{Build, Link, MapPoint, Point3, UnitTag};

/// How a command was given. The names are sc2reader's.
#[flags(Build, u32)]
pub enum CmdFlags {
    /// The alternate form of the command.
    #[bit(0)]
    Alternate,
    /// Shift was held, so the command waits for earlier ones.
    #[bit(1)]
    Queued,
    /// The command goes before those that wait.
    #[bit(2)]
    Preempt,
    /// A right click, whose ability the game chooses.
    #[bit(3)]
    SmartClick,
    /// A right click that sets a rally point.
    #[bit(4)]
    SmartRally,
    /// Only the active subgroup obeys.
    #[bit(5)]
    Subgroup,
    /// The command switches autocast.
    #[bit(6)]
    SetAutocast,
    /// Autocast is switched on, not off.
    #[bit(7)]
    AutocastOn,
    /// A person gave the command.
    #[bit(8)]
    User,
    /// The data is the tag of a passenger.
    #[bit(9)]
    Passenger,
    /// The data is the id of an entry in a queue.
    #[bit(10)]
    QueueOrderId,
    /// The computer gave the command.
    #[bit(11)]
    Ai,
    /// The computer ignores the command's end.
    #[bit(12)]
    AiIgnoreOnFinish,
    /// The command is an order.
    #[bit(13)]
    IsOrder,
    /// A script gave the command.
    #[bit(14)]
    Script,
    /// Homogeneous interruption.
    #[bit(15)]
    HomogeneousInterruption,
    /// The target was chosen on the minimap.
    #[bit(16)]
    Minimap,
    /// The command repeats the one before.
    #[bit(..B16561 | B18468.. => 17)]
    Repeat,
    /// The command is passed to another unit.
    #[bit(B21995.. => 18)]
    DispatchToOtherUnit,
    /// The unit targets itself.
    #[bit(B21995.. => 19)]
    TargetSelf,
}

/// An ability, and one of its commands.
#[layout(Build)]
pub struct Abil {
    /// The ability.
    pub abil_link: Link,
    /// The command, such as which unit to train.
    #[wire(repr(u5))]
    pub abil_cmd_index: u8,
    /// A further argument, which no replay has.
    #[wire(repr(Maybe))]
    pub abil_cmd_data: Option<u8>,
}

/// A unit as the player saw it when aiming at it.
#[layout(Build)]
pub struct TargetUnit {
    /// How it was visible.
    #[wire(repr(..B34784 => u8, _ => u16))]
    pub target_unit_flags: u16,
    /// 0 in every replay of 1.4.
    pub timer: u8,
    /// The unit.
    pub tag: UnitTag,
    /// Its type.
    pub snapshot_unit_link: Link,
    /// The player who controls it.
    #[wire(repr(Maybe<u4>))]
    pub snapshot_control_player_id: Option<PlayerId>,
    /// The player who pays its upkeep.
    #[wire(since = B19458, repr(Maybe<u4>))]
    pub snapshot_upkeep_player_id: Option<PlayerId>,
    /// Where it was.
    pub snapshot_point: MapPoint,
}

/// What a command is aimed at.
#[choice(Build, id = u2)]
pub enum CmdData {
    /// Nothing.
    #[id(0)]
    None,
    /// A place.
    #[id(1)]
    TargetPoint(MapPoint),
    /// A unit.
    #[id(2)]
    TargetUnit(TargetUnit),
    /// A passenger or an entry in a queue, as the flags say.
    #[id(3)]
    Data(u32),
}

/// A command's ability and target as 1.0 stores them: all parts, used or not.
#[layout(Build)]
pub struct LegacyCmd {
    /// The ability, or 65535 for none.
    pub abil_link: Link,
    /// The ability's command.
    pub abil_cmd_index: u8,
    /// A further argument.
    pub abil_cmd_data: u8,
    /// How the target was visible.
    pub target_unit_flags: u8,
    /// The target's timer.
    pub target_unit_timer: u8,
    /// A further unit.
    pub other_unit: UnitTag,
    /// The target.
    pub target_unit_tag: UnitTag,
    /// The target's type.
    pub target_unit_snapshot_unit_link: Link,
    /// The target's owner.
    #[wire(repr(Maybe<u4>))]
    pub target_unit_snapshot_player_id: Option<PlayerId>,
    /// The place.
    pub target_point: Point3,
}

/// A command to the selected units: the use of an ability, or a right click.
#[layout(Build)]
#[example(B15405, "1b00000202000102 0304050000000600 000007008879fff6 0070fff50070fff4 0000", Self {
    cmd_flags: CmdFlags::QUEUED | CmdFlags::USER,
    legacy: Some(LegacyCmd { abil_link: Link(1), abil_cmd_index: 2, abil_cmd_data: 3, target_unit_flags: 4, target_unit_timer: 5, other_unit: UnitTag(6), target_unit_tag: UnitTag(7), target_unit_snapshot_unit_link: Link(8), target_unit_snapshot_player_id: Some(PlayerId(9)), target_point: Point3 { x: whole(-10), y: whole(-11), z: whole(-12) } }.into()),
})]
#[example(B16561, "1b01020100458304 0401000003000323 2400088040fffd40 400000000c", Self {
    cmd_flags: CmdFlags::QUEUED | CmdFlags::USER,
    abil: Some(Abil { abil_link: Link(1), abil_cmd_index: 2, abil_cmd_data: Some(3) }),
    data: CmdData::TargetUnit(TargetUnit { target_unit_flags: 4, timer: 5, tag: UnitTag(6), snapshot_unit_link: Link(7), snapshot_control_player_id: Some(PlayerId(8)), snapshot_point: MapPoint { x: whole(9), y: whole(10), z: whole(-11) }, ..TargetUnit::default() }),
    other_unit: Some(UnitTag(12)),
})]
#[example(B18468, "1b00810200890306 0401000001020147 1200084000fffea0 800000000c", Self {
    cmd_flags: CmdFlags::QUEUED | CmdFlags::USER,
    abil: Some(Abil { abil_link: Link(1), abil_cmd_index: 2, abil_cmd_data: Some(3) }),
    data: CmdData::TargetUnit(TargetUnit { target_unit_flags: 4, timer: 5, tag: UnitTag(6), snapshot_unit_link: Link(7), snapshot_control_player_id: Some(PlayerId(8)), snapshot_point: MapPoint { x: whole(9), y: whole(10), z: whole(-11) }, ..TargetUnit::default() }),
    other_unit: Some(UnitTag(12)),
})]
#[example(B19458, "1b00810200890306 04010000010201c7 09a0000b0070fff4 00100000000d", Self {
    cmd_flags: CmdFlags::QUEUED | CmdFlags::USER,
    abil: Some(Abil { abil_link: Link(1), abil_cmd_index: 2, abil_cmd_data: Some(3) }),
    data: CmdData::TargetUnit(TargetUnit { target_unit_flags: 4, timer: 5, tag: UnitTag(6), snapshot_unit_link: Link(7), snapshot_control_player_id: Some(PlayerId(8)), snapshot_upkeep_player_id: Some(PlayerId(9)), snapshot_point: MapPoint { x: whole(10), y: whole(11), z: whole(-12) } }),
    other_unit: Some(UnitTag(13)),
})]
#[example(B21995, "1b00200a0011020b 0405000000060097 26280008c040fffd 00400000000d", Self {
    cmd_flags: CmdFlags::QUEUED | CmdFlags::USER,
    abil: Some(Abil { abil_link: Link(1), abil_cmd_index: 2, abil_cmd_data: Some(3) }),
    data: CmdData::TargetUnit(TargetUnit { target_unit_flags: 4, timer: 5, tag: UnitTag(6), snapshot_unit_link: Link(7), snapshot_control_player_id: Some(PlayerId(8)), snapshot_upkeep_player_id: Some(PlayerId(9)), snapshot_point: MapPoint { x: whole(10), y: whole(11), z: whole(-12) } }),
    other_unit: Some(UnitTag(13)),
})]
#[example(B34784, "1b00044200011243 0004050000000600 87980b000058007e ffa0000000000602 0000030600000107", Self {
    cmd_flags: CmdFlags::QUEUED | CmdFlags::USER,
    abil: Some(Abil { abil_link: Link(1), abil_cmd_index: 2, abil_cmd_data: Some(3) }),
    data: CmdData::TargetUnit(TargetUnit { target_unit_flags: 4, timer: 5, tag: UnitTag(6), snapshot_unit_link: Link(7), snapshot_control_player_id: Some(PlayerId(8)), snapshot_upkeep_player_id: Some(PlayerId(9)), snapshot_point: MapPoint { x: whole(10), y: whole(11), z: whole(-12) } }),
    sequence: 13, other_unit: Some(UnitTag(14)), unit_group: Some(15),
})]
#[example(B38215, "1b00010201004583 0002040100000300 03e3094000160078 ffe800000000010c 0000001e0000000f", Self {
    cmd_flags: CmdFlags::QUEUED | CmdFlags::USER,
    abil: Some(Abil { abil_link: Link(1), abil_cmd_index: 2, abil_cmd_data: Some(3) }),
    data: CmdData::TargetUnit(TargetUnit { target_unit_flags: 4, timer: 5, tag: UnitTag(6), snapshot_unit_link: Link(7), snapshot_control_player_id: Some(PlayerId(8)), snapshot_upkeep_player_id: Some(PlayerId(9)), snapshot_point: MapPoint { x: whole(10), y: whole(11), z: whole(-12) } }),
    sequence: 13, other_unit: Some(UnitTag(14)), unit_group: Some(15),
})]
#[example(B64469, "1b00008102008903 0201040100000102 01c709a0000b0070 fff400000000001c 0000002e0000000f", Self {
    cmd_flags: CmdFlags::QUEUED | CmdFlags::USER,
    abil: Some(Abil { abil_link: Link(1), abil_cmd_index: 2, abil_cmd_data: Some(3) }),
    data: CmdData::TargetUnit(TargetUnit { target_unit_flags: 4, timer: 5, tag: UnitTag(6), snapshot_unit_link: Link(7), snapshot_control_player_id: Some(PlayerId(8)), snapshot_upkeep_player_id: Some(PlayerId(9)), snapshot_point: MapPoint { x: whole(10), y: whole(11), z: whole(-12) } }),
    sequence: 13, other_unit: Some(UnitTag(14)), unit_group: Some(15),
})]
#[example(B80669, "1b00004006001103 0500040500000006 008f1350000a8060 fffa00000000002c 0000004e0000000f", Self {
    cmd_flags: CmdFlags::QUEUED | CmdFlags::USER,
    abil: Some(Abil { abil_link: Link(1), abil_cmd_index: 2, abil_cmd_data: Some(3) }),
    data: CmdData::TargetUnit(TargetUnit { target_unit_flags: 4, timer: 5, tag: UnitTag(6), snapshot_unit_link: Link(7), snapshot_control_player_id: Some(PlayerId(8)), snapshot_upkeep_player_id: Some(PlayerId(9)), snapshot_point: MapPoint { x: whole(10), y: whole(11), z: whole(-12) } }),
    sequence: 13, other_unit: Some(UnitTag(14)), unit_group: Some(15),
})]
pub struct Cmd {
    /// How it was given.
    #[wire(repr(..B16561 => u32, ..B18468 => u17, ..B21995 => u18, ..B34784 => u20, ..B38215 => u23, ..B64469 => u25, ..B80669 => u26, _ => u27))]
    pub cmd_flags: CmdFlags,
    /// All the rest, in 1.0.
    #[wire(until = B16561)]
    pub legacy: Option<Box<LegacyCmd>>,
    /// The ability, or none for a right click.
    #[wire(since = B16561, repr(Maybe))]
    pub abil: Option<Abil>,
    /// The target.
    #[wire(since = B16561, default)]
    pub data: CmdData,
    /// Its number among the player's commands, from 1.
    #[wire(since = B34784, default = 1, repr(Offset<u32, 1>))]
    pub sequence: u64,
    /// A further unit.
    #[wire(since = B16561, repr(Maybe))]
    pub other_unit: Option<UnitTag>,
    /// A group of units that obeys instead of the selection.
    #[wire(since = B34784, repr(Maybe))]
    pub unit_group: Option<u32>,
}

/// Restarts the numbering of commands.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct CommandManagerReset {
    /// The next number.
    pub sequence: u32,
}

/// Repeats or holds the last command.
#[layout(Build)]
#[example(B34784, "670300000001", Self { state: 1, sequence: Some(2) })]
pub struct CommandManagerState {
    /// What happens to the command.
    #[wire(repr(u2))]
    pub state: u8,
    /// The repeat's own number.
    #[wire(repr(Maybe<Offset<u32, 1>>))]
    pub sequence: Option<u64>,
}

/// Aims the last command at another place.
#[layout(Build)]
#[example(B34784, "680200004000ffff a000", Self { target: MapPoint { x: whole(1), y: whole(2), z: whole(-3) } })]
pub struct CmdUpdateTargetPoint {
    /// The place.
    pub target: MapPoint,
}

/// Aims the last command at another unit.
#[layout(Build)]
#[example(B34784, "6900010200000003 0084750680004000 7effb80000", Self {
    target: TargetUnit { target_unit_flags: 1, timer: 2, tag: UnitTag(3), snapshot_unit_link: Link(4), snapshot_control_player_id: Some(PlayerId(5)), snapshot_upkeep_player_id: Some(PlayerId(6)), snapshot_point: MapPoint { x: whole(7), y: whole(8), z: whole(-9) } },
})]
pub struct CmdUpdateTargetUnit {
    /// The unit.
    pub target: TargetUnit,
}

/// A command could not be given.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerCommandError {
    /// Why not.
    #[wire(repr(s32))]
    pub error: i32,
    /// Its ability.
    #[wire(repr(Maybe))]
    pub abil: Option<Abil>,
}

/// The player starts or stops choosing a target.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerTargetModeUpdate {
    /// The ability.
    pub abil_link: Link,
    /// Its command.
    #[wire(repr(u5))]
    pub abil_cmd_index: u8,
    /// The new state.
    #[wire(repr(s8))]
    pub state: i8,
}

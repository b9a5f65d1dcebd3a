//! Dealings between players.

use alloc::vec::Vec;

use actionwire_schema::{Text, layout};

use crate::PlayerId;
use crate::starcraft2::actions::values::whole;
use crate::starcraft2::{Build, Link, MapPoint, Point2, Point3, UnitTag};

/// Sends resources to a player.
#[layout(Build)]
#[example(B15405, "1f49ffffff3e", Self { recipient_id: PlayerId(1), resources: vec![-2] })]
pub struct ResourceTrade {
    /// The receiver.
    #[wire(repr(u4))]
    pub recipient_id: PlayerId,
    /// Minerals, vespene, terrazine and the custom resource.
    #[wire(repr(List<u3, s32>))]
    pub resources: Vec<i32>,
}

/// Asks allies for resources.
#[layout(Build)]
#[example(B15405, "467dffffff03", Self { resources: vec![-1] })]
pub struct ResourceRequest {
    /// Minerals, vespene, terrazine and the custom resource.
    #[wire(repr(List<u3, s32>))]
    pub resources: Vec<i32>,
}

/// Grants a request for resources.
#[layout(Build)]
#[example(B15405, "47ffffff7f", Self { fulfill_request_id: -1 })]
pub struct ResourceRequestFulfill {
    /// The request.
    #[wire(repr(s32))]
    pub fulfill_request_id: i32,
}

/// Withdraws a request for resources.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct ResourceRequestCancel {
    /// The request.
    #[wire(repr(s32))]
    pub cancel_request_id: i32,
}

/// Changes alliances.
#[layout(Build)]
#[size(9)]
#[example(B15405, "2600000001000000 02", Self { alliance: 1, control: 2 })]
pub struct Alliance {
    /// One bit per allied player.
    pub alliance: u32,
    /// One bit per player who may control the sender's units.
    pub control: u32,
}

/// Directs a computer ally with a beacon.
#[layout(Build)]
#[example(B15405, "217f7e7d00000004 008576fff90070ff f80070fff70000", Self {
    beacon: -1, ally: -2, autocast: -3, target_unit_tag: UnitTag(4), target_unit_snapshot_unit_link: Link(5),
    target_unit_snapshot_player_id: Some(PlayerId(6)),
    target_point: Point3 { x: whole(-7), y: whole(-8), z: whole(-9) },
})]
#[example(B19458, "217f7e7d00000004 0085767fffc0007e ffb8007effb00000", Self {
    beacon: -1, ally: -2, autocast: -3, target_unit_tag: UnitTag(4), target_unit_snapshot_unit_link: Link(5),
    target_unit_snapshot_upkeep_player_id: Some(6), target_unit_snapshot_control_player_id: Some(7),
    target_point: Point3 { x: whole(-8), y: whole(-9), z: whole(-10) },
})]
#[example(B21995, "217f7e7d7c000000 0500067978fffee0 00fffec000fffea0 00", Self {
    beacon: -1, ally: -2, flags: -3, build: -4, target_unit_tag: UnitTag(5),
    target_unit_snapshot_unit_link: Link(6), target_unit_snapshot_upkeep_player_id: Some(-7),
    target_unit_snapshot_control_player_id: Some(-8),
    target_point: Point3 { x: whole(-9), y: whole(-10), z: whole(-11) },
})]
pub struct AICommunicate {
    /// The kind of beacon.
    #[wire(repr(s8))]
    pub beacon: i8,
    /// The ally.
    #[wire(repr(s8))]
    pub ally: i8,
    /// Whether the ally acts by itself.
    #[wire(until = B21995, default, repr(s8))]
    pub autocast: i8,
    /// The beacon's flags.
    #[wire(since = B21995, default, repr(s8))]
    pub flags: i8,
    /// The build order to follow.
    #[wire(since = B21995, default, repr(s8))]
    pub build: i8,
    /// The target.
    pub target_unit_tag: UnitTag,
    /// The target's type.
    pub target_unit_snapshot_unit_link: Link,
    /// The target's owner.
    #[wire(until = B19458, repr(Maybe<u4>))]
    pub target_unit_snapshot_player_id: Option<PlayerId>,
    /// The player who pays the target's upkeep.
    #[wire(since = B19458, repr(..B21995 => Maybe<u4>, _ => s8))]
    pub target_unit_snapshot_upkeep_player_id: Option<i8>,
    /// The player who controls the target.
    #[wire(since = B19458, repr(..B21995 => Maybe<u4>, _ => s8))]
    pub target_unit_snapshot_control_player_id: Option<i8>,
    /// The place.
    pub target_point: Point3,
}

/// A ping on the map.
#[layout(Build)]
#[example(B21995, "24ffffe000ffffc0 0000000003", Self {
    point: Point2 { x: whole(-1), y: whole(-2) }, unit: UnitTag(3), pinged_minimap: false,
})]
#[example(B34784, "24ffffe000ffffc0 00000000037fffff fb", Self {
    point: Point2 { x: whole(-1), y: whole(-2) }, unit: UnitTag(3), pinged_minimap: false, option: -5,
})]
#[example(B38749, "24ffffe000ffffc0 0000000003008475 06800040007effb8 007cfffffd01", Self {
    point: Point2 { x: whole(-1), y: whole(-2) }, unit: UnitTag(3), unit_link: Link(4),
    unit_control_player_id: Some(PlayerId(5)), unit_upkeep_player_id: Some(PlayerId(6)),
    unit_position: MapPoint { x: whole(7), y: whole(8), z: whole(-9) }, pinged_minimap: false, option: -11,
})]
#[example(B38996, "24ffffe000ffffc0 0000000003008475 06800040007effb8 007cfffffe04", Self {
    point: Point2 { x: whole(-1), y: whole(-2) }, unit: UnitTag(3), unit_link: Link(4),
    unit_control_player_id: Some(PlayerId(5)), unit_upkeep_player_id: Some(PlayerId(6)),
    unit_position: MapPoint { x: whole(7), y: whole(8), z: whole(-9) }, unit_is_under_construction: false,
    pinged_minimap: true, option: -12,
})]
pub struct TriggerPing {
    /// The place.
    pub point: Point2,
    /// The unit there.
    pub unit: UnitTag,
    /// Its type.
    #[wire(since = B38749, default)]
    pub unit_link: Link,
    /// The player who controls it.
    #[wire(since = B38749, repr(Maybe<u4>))]
    pub unit_control_player_id: Option<PlayerId>,
    /// The player who pays its upkeep.
    #[wire(since = B38749, repr(Maybe<u4>))]
    pub unit_upkeep_player_id: Option<PlayerId>,
    /// Where it is.
    #[wire(since = B38749, default)]
    pub unit_position: MapPoint,
    /// It is being built.
    #[wire(since = B38996, default)]
    pub unit_is_under_construction: bool,
    /// The ping was made on the minimap.
    pub pinged_minimap: bool,
    /// The kind of ping.
    #[wire(since = B34784, default, repr(s32))]
    pub option: i32,
}

/// A chat message that a trigger listens for.
#[layout(Build)]
#[example(B15405, "20000161", Self { chat_message: "a".into() })]
pub struct TriggerChatMessage {
    /// The message.
    #[wire(repr(Blob<u10>))]
    pub chat_message: Text,
}

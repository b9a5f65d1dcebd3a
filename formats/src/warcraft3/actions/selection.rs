//! Selections and control groups.

use alloc::vec::Vec;

use actionwire_schema::{layout, open_enum};

use crate::warcraft3::{ApmRule, ControlGroup, ItemId, ObjectId, Patch};

open_enum! {
    /// What a change does to the selection.
    pub struct SelectMode(u8) {
        /// The objects join it.
        ADD = 1,
        /// The objects leave it.
        REMOVE = 2,
    }

    /// A subgroup of the selection, from 0 to 11.
    pub struct SubgroupIndex(u8) {
        /// Not a subgroup: the game sorts the selection anew.
        UPDATE = 0xFF,
    }
}

/// Selects or deselects units. Clicking another unit deselects the old ones first.
#[layout(Patch)]
#[meta(ApmRule::UnlessAutomatic)]
#[size(4 + 8 * units.len())]
#[example(V1_00, "16 02 0100 03000000 04000000", Self { mode: SelectMode::REMOVE, units: vec![ObjectId([3, 4])] })]
pub struct ChangeSelection {
    /// Which of the two.
    pub mode: SelectMode,
    /// The units or buildings.
    #[wire(repr(List<u16>))]
    pub units: Vec<ObjectId>,
}

/// Sets a control group. Adding to one lists the whole new group.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(4 + 8 * units.len())]
#[example(V1_00, "17 09 0100 03000000 04000000", Self { group: ControlGroup(9), units: vec![ObjectId([3, 4])] })]
pub struct AssignGroup {
    /// The group.
    pub group: ControlGroup,
    /// Its members.
    #[wire(repr(List<u16>))]
    pub units: Vec<ObjectId>,
}

/// Selects a control group.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(3)]
#[example(V1_00, "18 01 03", Self { group: ControlGroup(1), unknown: 3 })]
pub struct SelectGroup {
    /// The group.
    pub group: ControlGroup,
    /// 3 in every replay.
    #[wire(default = 3)]
    pub unknown: u8,
}

/// Makes a subgroup the active one, by its place. The game makes most of these itself.
#[layout(Patch)]
#[meta(ApmRule::UnlessAutomatic)]
#[size(2)]
#[example(V1_00, "19 FF", Self { index: SubgroupIndex::UPDATE })]
#[example(V1_13, "19 00", Self { index: SubgroupIndex(0) })]
pub struct SelectSubgroupByIndex {
    /// The subgroup.
    pub index: SubgroupIndex,
}

/// Makes a subgroup the active one, by its first unit. The game makes nearly all of these itself.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(13)]
#[example(V1_14b, "19 6F636175 01000000 02000000", Self { kind: ItemId::from_code(*b"uaco"), first: ObjectId([1, 2]) })]
pub struct SelectSubgroup {
    /// The unit's type.
    pub kind: ItemId,
    /// The unit.
    pub first: ObjectId,
}

/// Announces a [`SelectSubgroup`].
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(1)]
#[example(V1_14b, "1A", Self {})]
pub struct PreSubselection;

/// Tells the map's triggers that a unit was selected or deselected.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("No replay from before 1.14b has it.")]
#[size(10)]
#[example(V1_13, "1A 01 03000000 04000000", Self { mode: SelectMode::ADD, unit: ObjectId([3, 4]) })]
#[example(V1_14b, "1B 01 03000000 04000000", Self { mode: SelectMode::ADD, unit: ObjectId([3, 4]) })]
pub struct SelectionEvent {
    /// Which of the two.
    pub mode: SelectMode,
    /// The unit.
    pub unit: ObjectId,
}

/// Selects an item that lies on the ground.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(10)]
#[example(V1_13, "1B 04 01000000 02000000", Self { unknown: 4, item: ObjectId([1, 2]) })]
#[example(V1_14b, "1C 04 01000000 02000000", Self { unknown: 4, item: ObjectId([1, 2]) })]
pub struct SelectGroundItem {
    /// 4 in every replay.
    #[wire(default = 4)]
    pub unknown: u8,
    /// The item.
    pub item: ObjectId,
}

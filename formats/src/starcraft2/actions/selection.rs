//! Selections and control groups.

use alloc::vec::Vec;

use actionwire_schema::{layout, open_enum};

use crate::starcraft2::actions::mask::BareMask;
use crate::starcraft2::{Build, Link, Mask, UnitMask, UnitTag};

open_enum! {
    /// A control group from 0 to 9, or the selection itself.
    pub struct ControlGroup(u8) {
        /// The units that are selected now.
        SELECTION = 10,
    }

    /// What is done with a control group.
    pub struct GroupUpdate(u8) {
        /// It becomes the selection's units.
        SET = 0,
        /// The selection joins it.
        APPEND = 1,
        /// It is selected.
        RECALL = 2,
        /// It is emptied.
        CLEAR = 3,
        /// As `SET`, and the units leave their other groups.
        SET_AND_STEAL = 4,
        /// As `APPEND`, and the units leave their other groups.
        APPEND_AND_STEAL = 5,
    }
}

/// Units of one type that join a group.
#[layout(Build)]
pub struct Subgroup {
    /// Their type.
    pub unit_link: Link,
    /// The subgroup's rank.
    #[wire(since = B23925, default)]
    pub subgroup_priority: u8,
    /// The type's rank within it.
    pub intra_subgroup_priority: u8,
    /// How many there are.
    #[wire(repr(..B21995 => u8, _ => u9))]
    pub count: u16,
}

/// Units leave and join the selection or a control group.
#[layout(Build)]
#[example(B15405, "1c01021301000304 050100000006", Self {
    control_group_id: ControlGroup(1), subgroup_index: 2,
    remove_mask: Mask::Mask(UnitMask { length: 3, units: vec![1] }),
    add_subgroups: vec![Subgroup { unit_link: Link(3), intra_subgroup_priority: 4, count: 5, ..Subgroup::default() }],
    add_unit_tags: vec![UnitTag(6)],
})]
#[example(B16561, "1c01120103010003 04050100000006", Self {
    control_group_id: ControlGroup(1), subgroup_index: 2, remove_mask: Mask::OneIndices(vec![3]),
    add_subgroups: vec![Subgroup { unit_link: Link(3), intra_subgroup_priority: 4, count: 5, ..Subgroup::default() }],
    add_unit_tags: vec![UnitTag(6)],
})]
#[example(B21995, "1c01220103000101 0502010100000006", Self {
    control_group_id: ControlGroup(1), subgroup_index: 2, remove_mask: Mask::OneIndices(vec![3]),
    add_subgroups: vec![Subgroup { unit_link: Link(3), intra_subgroup_priority: 4, count: 5, ..Subgroup::default() }],
    add_unit_tags: vec![UnitTag(6)],
})]
#[example(B23925, "1c01220103000101 0504030201000000 07", Self {
    control_group_id: ControlGroup(1), subgroup_index: 2, remove_mask: Mask::OneIndices(vec![3]),
    add_subgroups: vec![Subgroup { unit_link: Link(3), subgroup_priority: 4, intra_subgroup_priority: 5, count: 6 }],
    add_unit_tags: vec![UnitTag(7)],
})]
pub struct SelectionDelta {
    /// The group that changes.
    #[wire(repr(u4))]
    pub control_group_id: ControlGroup,
    /// The active subgroup.
    #[wire(repr(..B21995 => u8, _ => u9))]
    pub subgroup_index: u16,
    /// The units that leave.
    #[wire(repr(..B16561 => BareMask, _ => _))]
    pub remove_mask: Mask,
    /// The types of the units that join.
    #[wire(repr(..B21995 => List<u8>, _ => List<u9>))]
    pub add_subgroups: Vec<Subgroup>,
    /// The units that join.
    #[wire(repr(..B21995 => List<u8>, _ => List<u9>))]
    pub add_unit_tags: Vec<UnitTag>,
}

/// Sets, extends, selects or clears a control group.
#[layout(Build)]
#[example(B15405, "1d314300", Self {
    control_group_index: ControlGroup(1), control_group_update: GroupUpdate(2),
    mask: Mask::Mask(UnitMask { length: 3, units: vec![1] }),
})]
#[example(B16561, "1d510103", Self {
    control_group_index: ControlGroup(1), control_group_update: GroupUpdate(2), mask: Mask::OneIndices(vec![3]),
})]
#[example(B21995, "1d51010101", Self {
    control_group_index: ControlGroup(1), control_group_update: GroupUpdate(2), mask: Mask::OneIndices(vec![3]),
})]
#[example(B36442, "1d91000103", Self {
    control_group_index: ControlGroup(1), control_group_update: GroupUpdate(2), mask: Mask::OneIndices(vec![3]),
})]
pub struct ControlGroupUpdate {
    /// The group.
    #[wire(repr(u4))]
    pub control_group_index: ControlGroup,
    /// What is done with it.
    #[wire(repr(..B36442 => u2, _ => u3))]
    pub control_group_update: GroupUpdate,
    /// The units that are left out.
    pub mask: Mask,
}

/// Checks that all players agree on a group.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct SelectionSyncCheck {
    /// The group.
    #[wire(repr(u4))]
    pub control_group_id: ControlGroup,
    /// The number of its units.
    #[wire(repr(..B21995 => u8, _ => u9))]
    pub count: u16,
    /// The number of its subgroups.
    #[wire(repr(..B21995 => u8, _ => u9))]
    pub subgroup_count: u16,
    /// The active subgroup.
    #[wire(repr(..B21995 => u8, _ => u9))]
    pub active_subgroup_index: u16,
    /// The checksum of its units.
    pub unit_tags_checksum: u32,
    /// The checksum of its subgroups' places.
    pub subgroup_indices_checksum: u32,
    /// The checksum of its subgroups.
    pub subgroups_checksum: u32,
}

/// A click on a unit, in a map that listens for it.
#[layout(Build)]
#[example(B15405, "2700000001", Self { unit_tag: UnitTag(1) })]
pub struct UnitClick {
    /// The unit.
    pub unit_tag: UnitTag,
}

/// The pointer enters or leaves a unit.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct UnitHighlight {
    /// The unit.
    pub unit_tag: UnitTag,
    /// Which of the two.
    pub flags: u8,
}

//! Menus, dialogs, keys and the mouse.

use actionwire_schema::{Text, layout, open_enum};

use crate::warcraft3::{ApmRule, ItemId, ObjectId, Patch, Point};

/// The Escape key.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(1)]
#[example(V1_00, "61", Self {})]
pub struct Escape;

/// Opens a hero's menu of skills.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(1)]
#[example(V1_00, "65", Self {})]
#[example(V1_07, "66", Self {})]
pub struct OpenSkillMenu;

/// Opens a worker's menu of buildings.
#[layout(Patch)]
#[meta(ApmRule::Always)]
#[size(1)]
#[example(V1_00, "66", Self {})]
#[example(V1_07, "67", Self {})]
pub struct OpenBuildMenu;

/// A click on a dialog's button, such as "Continue game", as told to the button. It follows a
/// [`DialogClick`].
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(17)]
#[example(V1_00, "68 03000000 04000000 01000000 02000000", Self { button: ObjectId([3, 4]), dialog: ObjectId([1, 2]) })]
#[example(V1_07, "69 03000000 04000000 01000000 02000000", Self { button: ObjectId([3, 4]), dialog: ObjectId([1, 2]) })]
pub struct DialogButtonClick {
    /// The button.
    pub button: ObjectId,
    /// Its dialog.
    pub dialog: ObjectId,
}

/// A click on a dialog's button, as told to the dialog.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(17)]
#[example(V1_00, "69 01000000 02000000 03000000 04000000", Self { dialog: ObjectId([1, 2]), button: ObjectId([3, 4]) })]
#[example(V1_07, "6A 01000000 02000000 03000000 04000000", Self { dialog: ObjectId([1, 2]), button: ObjectId([3, 4]) })]
pub struct DialogClick {
    /// The dialog.
    pub dialog: ObjectId,
    /// The button.
    pub button: ObjectId,
}

open_enum! {
    /// What happened to an arrow key.
    pub struct ArrowEvent(u8) {
        /// Left went down.
        PRESS_LEFT = 0,
        /// Left came up.
        RELEASE_LEFT = 1,
        /// Right went down.
        PRESS_RIGHT = 2,
        /// Right came up.
        RELEASE_RIGHT = 3,
        /// Down went down.
        PRESS_DOWN = 4,
        /// Down came up.
        RELEASE_DOWN = 5,
        /// Up went down.
        PRESS_UP = 6,
        /// Up came up.
        RELEASE_UP = 7,
    }

    /// The kind of an event that a map listens for, as its script numbers them.
    pub struct EventCode(u32) {}

    /// A key or a mouse button, as the game numbers them.
    pub struct KeyCode(u32) {}
}

/// An arrow key, in a map that listens for them.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed(
    "Only presses were measured. Before 1.07 the id may be one lower, like those from 0x66 on."
)]
#[size(2)]
#[example(V1_07, "75 06", Self { event: ArrowEvent::PRESS_UP })]
pub struct ArrowKey {
    /// The key and its direction.
    pub event: ArrowEvent,
}

/// The mouse, in a map that listens for it. Measured from 1.36.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(11)]
#[example(V1_14b, "76 2C 0000803F 00000040 01", Self { event: EventCode(0x2C), at: Point::new(1.0, 2.0), button: KeyCode(1) })]
pub struct MouseEvent {
    /// 44, 45 or 46.
    #[wire(repr(u8))]
    pub event: EventCode,
    /// The place under the pointer.
    pub at: Point,
    /// The button.
    #[wire(repr(u8))]
    pub button: KeyCode,
}

/// Something happened to a part of a map's own interface. Measured from 1.36.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[size(18 + text.len())]
#[example(V1_14b, "79 01000000 02000000 03000000 0000803F 6100", frame_example())]
#[example(V2_0_2, "78 01000000 02000000 03000000 0000803F 6100", frame_example())]
pub struct FrameEvent {
    /// The part.
    pub frame: ObjectId,
    /// What happened.
    pub event: EventCode,
    /// The value of a slider or the like.
    pub value: f32,
    /// The text of an input box.
    pub text: Text,
}

fn frame_example() -> FrameEvent {
    FrameEvent { frame: ObjectId([1, 2]), event: EventCode(3), value: 1.0, text: "a".into() }
}

/// A key, in a map that listens for it. Measured from 1.31.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("The field names are inferred from the values.")]
#[size(21)]
#[example(V1_14b, "7A 01000000 02000000 38030800 51000000 04000000", key_example())]
#[example(V2_0_2, "79 01000000 02000000 38030800 51000000 04000000", key_example())]
pub struct KeyEvent {
    /// The listener.
    pub object: ObjectId,
    /// Whether the key went down or came up.
    pub event: EventCode,
    /// The key.
    pub key: KeyCode,
    /// The modifier keys that were held.
    pub modifiers: u32,
}

fn key_example() -> KeyEvent {
    KeyEvent {
        object: ObjectId([1, 2]),
        event: EventCode(0x8_0338),
        key: KeyCode(0x51),
        modifiers: 4,
    }
}

/// A click on a button of the command card. Measured from 1.32.
#[layout(Patch)]
#[meta(ApmRule::Never)]
#[unconfirmed("The field names are inferred from the values.")]
#[size(17)]
#[example(V1_14b, "7B 01000000 02000000 66734F41 9E000D00", button_example())]
#[example(V2_0_2, "7A 01000000 02000000 66734F41 9E000D00", button_example())]
pub struct CommandButton {
    /// The unit whose card it is.
    pub unit: ObjectId,
    /// The ability.
    pub ability: ItemId,
    /// Its order.
    pub order: ItemId,
}

fn button_example() -> CommandButton {
    CommandButton {
        unit: ObjectId([1, 2]),
        ability: ItemId::from_code(*b"AOsf"),
        order: ItemId::from_order(0x9E),
    }
}

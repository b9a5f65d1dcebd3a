//! The camera, the mouse, keys and dialogs.

use actionwire_schema::{Fixed, Text, choice, layout};

use crate::starcraft2::{Build, CameraPoint, Link, MapPoint, Rotation, UiPoint};

/// The camera moves.
#[layout(Build)]
pub struct CameraUpdate {
    /// Where it looks.
    #[wire(repr(..B23925 => _, _ => Maybe))]
    pub target: Option<CameraPoint>,
    /// Its distance from there, usually 34.
    #[wire(repr(Maybe<u16>))]
    pub distance: Option<Fixed<8>>,
    /// Its angle to the ground, usually 318.
    #[wire(repr(Maybe))]
    pub pitch: Option<Rotation>,
    /// Its direction, usually 1024.
    #[wire(repr(Maybe))]
    pub yaw: Option<Rotation>,
    /// What moved it.
    #[wire(since = B27950, repr(Maybe<s8>))]
    pub reason: Option<i8>,
    /// It follows a unit.
    #[wire(since = B34784, default)]
    pub follow: bool,
}

/// Stores a camera position under a hotkey.
#[layout(Build)]
pub struct CameraSave {
    /// The hotkey.
    #[wire(repr(u3))]
    pub which: u8,
    /// The position.
    pub target: CameraPoint,
}

/// The camera moves, in a map that listens for it.
#[layout(Build)]
pub struct TriggerCameraMove {
    /// What moved it.
    #[wire(repr(s8))]
    pub reason: i8,
}

/// The pointer's place as 1.0 and 1.1 store it.
#[layout(Build)]
pub struct LegacyPointer {
    /// From the left of the screen.
    pub pos_x_ui: u32,
    /// From the top of the screen.
    pub pos_y_ui: u32,
    /// East on the map.
    #[wire(repr(s32))]
    pub pos_x_world: Fixed<12>,
    /// North on the map.
    #[wire(repr(s32))]
    pub pos_y_world: Fixed<12>,
    /// The height there.
    #[wire(repr(s32))]
    pub pos_z_world: Fixed<12>,
}

/// A mouse button, in a map that listens for it.
#[layout(Build)]
pub struct TriggerMouseClicked {
    /// The button.
    pub button: u32,
    /// It went down, not up.
    pub down: bool,
    /// Both places, before 1.2.
    #[wire(until = B17266)]
    pub legacy: Option<LegacyPointer>,
    /// The place on the screen.
    #[wire(since = B17266, default)]
    pub pos_ui: UiPoint,
    /// The place on the map.
    #[wire(since = B17266, default)]
    pub pos_world: MapPoint,
    /// The modifier keys.
    #[wire(since = B26490, default, repr(s8))]
    pub flags: i8,
}

/// The mouse moves, in a map that listens for it.
#[layout(Build)]
pub struct TriggerMouseMoved {
    /// The place on the screen.
    pub pos_ui: UiPoint,
    /// The place on the map.
    pub pos_world: MapPoint,
    /// The modifier keys.
    #[wire(since = B26490, default, repr(s8))]
    pub flags: i8,
}

/// The mouse wheel turns.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerMouseWheel {
    /// How far.
    #[wire(repr(s16))]
    pub wheel_spin: i16,
    /// The modifier keys.
    #[wire(repr(s8))]
    pub flags: i8,
}

/// A key, in a map that listens for it.
#[layout(Build)]
pub struct TriggerKeyPressed {
    /// The key.
    #[wire(repr(s8))]
    pub key: i8,
    /// Its direction and the modifier keys.
    #[wire(repr(s8))]
    pub flags: i8,
}

/// A hotkey, in a map that listens for it.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerHotkeyPressed {
    /// The hotkey.
    pub hotkey: u32,
    /// It went down, not up.
    pub down: bool,
}

/// A button of the command card.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerButtonPressed {
    /// The button.
    pub button: Link,
}

/// The new state of a control in a dialog.
#[choice(Build, id = u3)]
pub enum DialogData {
    /// The control has no state.
    #[id(0)]
    None,
    /// Whether a check box is ticked.
    #[id(1)]
    Checked(bool),
    /// A slider's value.
    #[id(2)]
    ValueChanged(u32),
    /// The chosen entry of a list.
    #[id(3)]
    #[wire(repr(s32))]
    SelectionChanged(i32),
    /// The text of an input box.
    #[id(4)]
    #[wire(repr(Blob<u11>))]
    TextChanged(Text),
    /// The mouse button that clicked.
    #[id(B23925.. => 5)]
    MouseButton(u32),
}

/// The player uses a control in a map's dialog.
#[layout(Build)]
pub struct TriggerDialogControl {
    /// The control.
    #[wire(repr(s32))]
    pub control_id: i32,
    /// What happened to it.
    #[wire(repr(s32))]
    pub event_type: i32,
    /// Its new state.
    pub event_data: DialogData,
}

/// A map's message box is closed.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerCustomDialogDismissed {
    /// The button that closed it.
    #[wire(repr(s32))]
    pub result: i32,
}

/// An item of the game menu is chosen.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerGameMenuItemSelected {
    /// The item.
    #[wire(repr(s32))]
    pub game_menu_item_index: i32,
}

/// A hero's talent is chosen.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct HeroTalentTreeSelected {
    /// The talent.
    pub index: u32,
}

/// The panel of talents opens or closes.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct HeroTalentTreeSelectionPanelToggled {
    /// It is now open.
    pub shown: bool,
}

/// The profiler has written its log.
#[layout(Build)]
#[unconfirmed("No sample has it; the layout is that of Blizzard's tables.")]
pub struct TriggerProfilerLoggingFinished;

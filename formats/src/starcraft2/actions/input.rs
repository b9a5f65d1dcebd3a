//! The camera, the mouse, keys and dialogs.

use actionwire_schema::{Fixed, Text, choice, layout};

use crate::starcraft2::actions::values::whole;
use crate::starcraft2::{Build, CameraPoint, Link, MapPoint, Rotation, UiPoint};

/// The camera moves.
#[layout(Build)]
#[example(B15405, "3102000480030001 02020101", Self {
    target: Some(CameraPoint { x: whole(1), y: whole(2) }), distance: Some(whole(3)), pitch: Some(Rotation(4)),
    yaw: Some(Rotation(5)),
})]
#[example(B23925, "b101000200038002 01040005", Self {
    target: Some(CameraPoint { x: whole(1), y: whole(2) }), distance: Some(whole(3)), pitch: Some(Rotation(4)),
    yaw: Some(Rotation(5)),
})]
#[example(B27950, "b101000200038002 0104007d0a", Self {
    target: Some(CameraPoint { x: whole(1), y: whole(2) }), distance: Some(whole(3)), pitch: Some(Rotation(4)),
    yaw: Some(Rotation(5)), reason: Some(-6),
})]
#[example(B34784, "b101000200038002 0104007d1a", Self {
    target: Some(CameraPoint { x: whole(1), y: whole(2) }), distance: Some(whole(3)), pitch: Some(Rotation(4)),
    yaw: Some(Rotation(5)), reason: Some(-6), follow: true,
})]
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
#[example(B24944, "0e018000c000", Self { which: 1, target: CameraPoint { x: whole(2), y: whole(3) } })]
pub struct CameraSave {
    /// The hotkey.
    #[wire(repr(u3))]
    pub which: u8,
    /// The position.
    pub target: CameraPoint,
}

/// The camera moves, in a map that listens for it.
#[layout(Build)]
#[example(B15405, "5c7f", Self { reason: -1 })]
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
#[example(B15405, "3a00000001000000 03000000047fffb0 007fffa0007fff90 00", Self {
    button: 1, down: false,
    legacy: Some(LegacyPointer { pos_x_ui: 3, pos_y_ui: 4, pos_x_world: whole(-5), pos_y_world: whole(-6), pos_z_world: whole(-7) }),
})]
#[example(B17266, "3a00000001000304 1400048040fffe40 00", Self {
    button: 1, down: false, pos_ui: UiPoint { x: 3, y: 4 },
    pos_world: MapPoint { x: whole(5), y: whole(6), z: whole(-7) },
})]
#[example(B26490, "3a00000001000304 1400048040fffe40 4038", Self {
    button: 1, down: false, pos_ui: UiPoint { x: 3, y: 4 },
    pos_world: MapPoint { x: whole(5), y: whole(6), z: whole(-7) }, flags: -8,
})]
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
#[example(B17266, "3b00010218000400 60fffd8000", Self {
    pos_ui: UiPoint { x: 1, y: 2 }, pos_world: MapPoint { x: whole(3), y: whole(4), z: whole(-5) },
})]
#[example(B26490, "3b00010218000400 60fffd80601a", Self {
    pos_ui: UiPoint { x: 1, y: 2 }, pos_world: MapPoint { x: whole(3), y: whole(4), z: whole(-5) }, flags: -6,
})]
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
#[example(B15405, "427f7e", Self { key: -1, flags: -2 })]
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
#[example(..B24247, "37ffffff7fffffff 7e0200000003", Self {
    control_id: -1, event_type: -2, event_data: DialogData::ValueChanged(3),
})]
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

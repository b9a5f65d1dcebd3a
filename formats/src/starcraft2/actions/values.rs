//! The values that many events share.

use actionwire_schema::{Fixed, layout, open_enum};

use crate::starcraft2::Build;

open_enum! {
    /// One unit: its place in the game's table, and how often that place has been used.
    pub struct UnitTag(u32) {}

    /// An entry of one of the game's catalogues, such as a unit type or an ability.
    pub struct Link(u16) {}

    /// An angle, in 2048ths of a turn from -90 degrees.
    pub struct Rotation(u16) {}
}

impl UnitTag {
    const RECYCLE_BITS: u32 = 18;
    const INDEX_BITS: u32 = u32::BITS - Self::RECYCLE_BITS;

    /// The tag with these parts, if they fit 14 and 18 bits.
    pub fn from_parts(index: u32, recycle: u32) -> Option<Self> {
        if index >= 1 << Self::INDEX_BITS || recycle >= 1 << Self::RECYCLE_BITS {
            return None;
        }
        Some(Self(index << Self::RECYCLE_BITS | recycle))
    }

    /// The place in the table.
    pub const fn index(self) -> u32 {
        self.0 >> Self::RECYCLE_BITS
    }

    /// How often the place has been used.
    pub const fn recycle(self) -> u32 {
        self.0 & ((1 << Self::RECYCLE_BITS) - 1)
    }
}

impl Rotation {
    /// The steps in a whole turn.
    const TURN: u16 = 2048;
    /// The angle of step 0.
    const START_DEGREES: f64 = -90.0;

    /// The exact angle in degrees, above -180 and up to 180. For a pitch, the editor shows 90 more.
    pub fn degrees(self) -> f64 {
        let degrees =
            f64::from(self.0 % Self::TURN) * 360.0 / f64::from(Self::TURN) + Self::START_DEGREES;
        if degrees > 180.0 { degrees - 360.0 } else { degrees }
    }

    /// The nearest rotation, unless `degrees` is not finite.
    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "within one turn")]
    pub fn from_degrees(degrees: f64) -> Option<Self> {
        if !degrees.is_finite() {
            return None;
        }
        let from_start = ((degrees - Self::START_DEGREES) % 360.0 + 360.0) % 360.0;
        let steps = from_start * f64::from(Self::TURN) / 360.0;
        Some(Self((steps + 0.5) as u16 % Self::TURN))
    }
}

/// A place on the map and its height.
#[layout(Build)]
#[derive(Copy)]
pub struct MapPoint {
    /// East, from 0 to below 256.
    #[wire(repr(u20))]
    pub x: Fixed<12>,
    /// North, from 0 to below 256.
    #[wire(repr(u20))]
    pub y: Fixed<12>,
    /// The height.
    #[wire(repr(s32))]
    pub z: Fixed<12>,
}

/// A place in the plane.
#[layout(Build)]
#[derive(Copy)]
pub struct Point2 {
    /// East.
    #[wire(repr(s32))]
    pub x: Fixed<12>,
    /// North.
    #[wire(repr(s32))]
    pub y: Fixed<12>,
}

/// A place in space.
#[layout(Build)]
#[derive(Copy)]
pub struct Point3 {
    /// East.
    #[wire(repr(s32))]
    pub x: Fixed<12>,
    /// North.
    #[wire(repr(s32))]
    pub y: Fixed<12>,
    /// The height.
    #[wire(repr(s32))]
    pub z: Fixed<12>,
}

/// The place at which a camera looks.
#[layout(Build)]
#[derive(Copy)]
pub struct CameraPoint {
    /// East.
    #[wire(repr(u16))]
    pub x: Fixed<8>,
    /// North.
    #[wire(repr(u16))]
    pub y: Fixed<8>,
}

/// A place on the screen.
#[layout(Build)]
#[derive(Copy)]
pub struct UiPoint {
    /// From the left.
    #[wire(repr(u11))]
    pub x: u16,
    /// From the top.
    #[wire(repr(u11))]
    pub y: u16,
}

/// A whole number in fixed point, for the examples.
pub(crate) fn whole<const FRACTION: u32>(number: i8) -> Fixed<FRACTION> {
    Fixed::exact(number.into()).unwrap_or_default()
}

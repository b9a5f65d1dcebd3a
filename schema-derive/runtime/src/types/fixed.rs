use core::fmt;

use crate::model::Meaning;
use crate::repr::Int;
use crate::{Integer, Result, Version};

/// A fixed-point number with `FRACTION` bits after the point, at most 31. It converts to `f64`
/// exactly, and is a plain number in JSON.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed<const FRACTION: u32>(i32);

impl<const FRACTION: u32> Fixed<FRACTION> {
    const ONE: u32 = 1 << FRACTION;

    /// The number that is `steps` times the smallest step.
    pub const fn from_bits(steps: i32) -> Self {
        Self(steps)
    }

    /// The number in units of the smallest step.
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// The exact value.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE)
    }

    /// The nearest number, unless `value` is out of range.
    pub fn nearest(value: f64) -> Option<Self> {
        if value.is_nan() {
            return None;
        }
        // `round` needs `std`. Halves go away from zero here too.
        #[allow(clippy::cast_possible_truncation, reason = "it is meant to cut, and saturates")]
        let halves = (value * f64::from(Self::ONE) * 2.0) as i64;
        i32::try_from(halves / 2 + halves % 2).ok().map(Self)
    }

    /// The number that equals `value`, if there is one.
    #[allow(clippy::float_cmp, reason = "exactness is the point")]
    pub fn exact(value: f64) -> Option<Self> {
        Self::nearest(value).filter(|fixed| fixed.to_f64() == value)
    }
}

impl<const FRACTION: u32> From<Fixed<FRACTION>> for f64 {
    fn from(fixed: Fixed<FRACTION>) -> Self {
        fixed.to_f64()
    }
}

impl<const FRACTION: u32> fmt::Debug for Fixed<FRACTION> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_f64(), f)
    }
}

impl<const FRACTION: u32> fmt::Display for Fixed<FRACTION> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f64(), f)
    }
}

impl<V: Version, const FRACTION: u32> Integer<V> for Fixed<FRACTION> {
    const MIN: i128 = <i32 as Integer<V>>::MIN;
    const MAX: i128 = <i32 as Integer<V>>::MAX;

    fn from_wire(number: i128, version: V) -> Self {
        Self(i32::from_wire(number, version))
    }

    fn to_wire(&self, version: V) -> Result<i128> {
        self.0.to_wire(version)
    }

    fn meaning(_: V) -> Meaning {
        Meaning::Fixed { fraction_bits: FRACTION }
    }
}

crate::__wire_as!([V: Version, const FRACTION: u32] Fixed<FRACTION>, V, Int<32, true>);

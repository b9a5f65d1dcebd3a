//! Equality for values that may hold floats, for which `==` will not do: it takes -0 for 0, and
//! finds no NaN equal to itself.

use std::fmt::Debug;

/// Equality of every bit, for the types that the macros know to be or hold floats.
pub trait SameBits {
    fn same_bits(&self, other: &Self) -> bool;
}

impl SameBits for f32 {
    #[inline]
    fn same_bits(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl SameBits for f64 {
    #[inline]
    fn same_bits(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl<T: SameBits> SameBits for [T] {
    fn same_bits(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self.iter().zip(other).all(|(left, right)| left.same_bits(right))
    }
}

impl<T: SameBits, const N: usize> SameBits for [T; N] {
    fn same_bits(&self, other: &Self) -> bool {
        self.as_slice().same_bits(other)
    }
}

impl<T: SameBits> SameBits for Vec<T> {
    fn same_bits(&self, other: &Self) -> bool {
        self.as_slice().same_bits(other)
    }
}

impl<T: SameBits> SameBits for Option<T> {
    fn same_bits(&self, other: &Self) -> bool {
        self.as_slice().same_bits(other.as_slice())
    }
}

impl<T: SameBits> SameBits for Box<T> {
    fn same_bits(&self, other: &Self) -> bool {
        T::same_bits(self, other)
    }
}

/// Whether two values of any type print the same. That tells the two zeros apart, but not one NaN
/// from another: where it matters, compare their bytes too.
pub fn looks_same<T: Debug>(left: &T, right: &T) -> bool {
    format!("{left:?}") == format!("{right:?}")
}

/// A value that `==` has found equal to another, though a float somewhere inside might be -0 for 0.
///
/// A type that is `Eq` holds no float. It has an inherent method, which wins over that of
/// [`MayHoldFloats`] and costs nothing.
pub struct Equal<'a, T>(pub &'a T);

impl<T: Eq> Equal<'_, T> {
    #[inline]
    pub fn has_zeros_of(&self, _: &T) -> bool {
        true
    }
}

pub trait MayHoldFloats<T> {
    fn has_zeros_of(&self, other: &T) -> bool;
}

impl<T: Debug> MayHoldFloats<T> for Equal<'_, T> {
    fn has_zeros_of(&self, other: &T) -> bool {
        looks_same(self.0, other)
    }
}

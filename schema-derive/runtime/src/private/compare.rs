//! Equality for values that may hold floats, for which `==` will not do: it takes -0 for 0, and
//! finds no NaN equal to itself.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt::{self, Debug, Write};

/// Equality of every bit, for the types that the macros know to be or hold floats.
pub trait SameBits {
    fn same_bits(&self, other: &Self) -> bool;
}

impl SameBits for f32 {
    fn same_bits(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl SameBits for f64 {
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
    // Every default is compared in this way before it is left out, so short texts take no allocation.
    match (ShortText::of(left), ShortText::of(right)) {
        (Some(left), Some(right)) => left == right,
        _ => format!("{left:?}") == format!("{right:?}"),
    }
}

#[derive(PartialEq)]
struct ShortText {
    bytes: [u8; 512],
    length: usize,
}

impl ShortText {
    fn of(value: &dyn Debug) -> Option<Self> {
        let mut text = Self { bytes: [0; 512], length: 0 };
        write!(text, "{value:?}").ok().map(|()| text)
    }
}

impl Write for ShortText {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let end = self.length + piece.len();
        self.bytes.get_mut(self.length..end).ok_or(fmt::Error)?.copy_from_slice(piece.as_bytes());
        self.length = end;
        Ok(())
    }
}

/// A value that `==` has found equal to another, though a float somewhere inside might be -0 for 0.
///
/// A type that is `Eq` holds no float. It has an inherent method, which wins over that of
/// [`MayHoldFloats`] and costs nothing.
pub struct Equal<'a, T>(pub &'a T);

impl<T: Eq> Equal<'_, T> {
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

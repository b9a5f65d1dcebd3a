//! Guards arithmetic whose types the macro cannot see.
//!
//! `Operands(..).guard(..)` finds the method of [`GuardIntegers`] if both are integers. Otherwise it
//! takes a reference, and so finds that of [`GuardOthers`].

use super::expressions::overflow;
use crate::Result;

#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    /// A remainder fails exactly where the division does.
    Divide,
    Shift,
}

pub struct Operands<'a, Left, Right>(pub &'a Left, pub &'a Right);

/// An integer, or a reference to one.
pub trait Operand {
    const BITS: u32;
    const LEAST: i128;
    const GREATEST: i128;

    fn widened(&self) -> i128;
}

macro_rules! operands {
    ($($integer:ty),*) => {$(
        #[allow(clippy::cast_lossless, reason = "`usize` and `isize` have no `From`")]
        impl Operand for $integer {
            const BITS: u32 = <$integer>::BITS;
            const LEAST: i128 = <$integer>::MIN as i128;
            const GREATEST: i128 = <$integer>::MAX as i128;

            fn widened(&self) -> i128 {
                *self as i128
            }
        }
    )*};
}

operands!(u8, u16, u32, u64, usize, i8, i16, i32, i64, i128, isize);

impl<T: Operand> Operand for &T {
    const BITS: u32 = T::BITS;
    const LEAST: i128 = T::LEAST;
    const GREATEST: i128 = T::GREATEST;

    fn widened(&self) -> i128 {
        T::widened(self)
    }
}

pub trait GuardIntegers {
    /// Fails where Rust's operator would panic or wrap.
    fn guard(self, operation: Operation) -> Result<()>;
}

impl<Left: Operand, Right: Operand> GuardIntegers for Operands<'_, Left, Right> {
    fn guard(self, operation: Operation) -> Result<()> {
        let (left, right) = (self.0.widened(), self.1.widened());
        let outcome = match operation {
            Operation::Add => left.checked_add(right),
            Operation::Subtract => left.checked_sub(right),
            Operation::Multiply => left.checked_mul(right),
            Operation::Divide => left.checked_div(right),
            // Only the distance can be at fault, for Rust drops the bits that are shifted out.
            Operation::Shift if (0..Left::BITS.into()).contains(&right) => return Ok(()),
            Operation::Shift => None,
        };
        match outcome {
            Some(number) if (Left::LEAST..=Left::GREATEST).contains(&number) => Ok(()),
            _ => Err(overflow()),
        }
    }
}

pub trait GuardOthers: Sized {
    fn guard(self, _: Operation) -> Result<()> {
        Ok(())
    }
}

impl<Left, Right> GuardOthers for &Operands<'_, Left, Right> {}

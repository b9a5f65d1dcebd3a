//! Finds a field's type in an era: its variant if it has one, and otherwise the type itself.
//!
//! A plain bound would make a type that lacks [`At`] an error wherever any variant is named.

use std::marker::PhantomData;

use crate::{At, Result};

/// `Probe::<T>::HAS_ERAS` is the inherent constant where that applies, and otherwise the trait's.
pub struct Probe<T>(PhantomData<T>);

impl<T: At<0>> Probe<T> {
    pub const HAS_ERAS: bool = true;
}

pub trait WithoutEras {
    const HAS_ERAS: bool = false;
}

impl<T> WithoutEras for Probe<T> {}

pub trait InEra<const HAS_ERAS: bool, const ERA: usize>: Sized {
    type Layout;

    fn narrow(self) -> Result<Self::Layout>;

    fn widen(era: Self::Layout) -> Self;
}

impl<T, const ERA: usize> InEra<false, ERA> for T {
    type Layout = Self;

    fn narrow(self) -> Result<Self> {
        Ok(self)
    }

    fn widen(era: Self) -> Self {
        era
    }
}

impl<T: At<ERA>, const ERA: usize> InEra<true, ERA> for T {
    type Layout = T::Layout;

    fn narrow(self) -> Result<T::Layout> {
        At::narrow(self)
    }

    fn widen(era: T::Layout) -> Self {
        At::widen(era)
    }
}

//! The trait that leads from a layout to its era variants.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::Result;

/// A layout's variant in one era, where `ERA` is the version's place on its axis.
///
/// An action table names these variants in its era modules. Elsewhere, write
/// `<Order as At<{ Patch::V1_00 as usize }>>::Layout`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no era variants",
    note = "they come with `#[layout]`, on an axis that says `#[versions(eras)]`"
)]
pub trait At<const ERA: usize>: Sized {
    /// The type with just the fields and widths of that era.
    type Layout;

    /// Converts to the era variant, refusing what it has no place for.
    fn narrow(self) -> Result<Self::Layout>;

    /// Converts from the era variant, giving absent fields their defaults.
    fn widen(era: Self::Layout) -> Self;
}

impl<T: At<ERA>, const ERA: usize> At<ERA> for Vec<T> {
    type Layout = Vec<T::Layout>;

    fn narrow(self) -> Result<Self::Layout> {
        self.into_iter().map(T::narrow).collect()
    }

    fn widen(era: Self::Layout) -> Self {
        era.into_iter().map(T::widen).collect()
    }
}

impl<T: At<ERA>, const ERA: usize> At<ERA> for Option<T> {
    type Layout = Option<T::Layout>;

    fn narrow(self) -> Result<Self::Layout> {
        self.map(T::narrow).transpose()
    }

    fn widen(era: Self::Layout) -> Self {
        era.map(T::widen)
    }
}

impl<T: At<ERA>, const ERA: usize> At<ERA> for Box<T> {
    type Layout = Box<T::Layout>;

    fn narrow(self) -> Result<Self::Layout> {
        T::narrow(*self).map(Box::new)
    }

    fn widen(era: Self::Layout) -> Self {
        Box::new(T::widen(*era))
    }
}

impl<T: At<ERA>, const N: usize, const ERA: usize> At<ERA> for [T; N] {
    type Layout = [T::Layout; N];

    fn narrow(self) -> Result<Self::Layout> {
        let items = Vec::from(self).narrow()?;
        items.try_into().map_err(|_| crate::Error::invalid("an array changed its length"))
    }

    fn widen(era: Self::Layout) -> Self {
        era.map(T::widen)
    }
}

//! Picks the form of an `Option` field whose `repr` the macros cannot see through.

use core::marker::PhantomData;

use crate::repr::{Always, HasNull};

/// `NullProbe::<Form>::HAS_NULL` is the inherent constant where that applies, and otherwise the trait's.
pub struct NullProbe<Form>(PhantomData<Form>);

impl<Form: HasNull> NullProbe<Form> {
    pub const HAS_NULL: bool = true;
}

/// Supplies the answer for the forms that have no null.
pub trait WithoutNull {
    const HAS_NULL: bool = false;
}

impl<Form> WithoutNull for NullProbe<Form> {}

/// A form that has a null stores an `Option` by itself. Any other is wrapped in [`Always`].
pub trait ForOption<const HAS_NULL: bool> {
    type Form;
}

impl<Form> ForOption<true> for Form {
    type Form = Form;
}

impl<Form> ForOption<false> for Form {
    type Form = Always<Form>;
}

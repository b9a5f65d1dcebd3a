//! Pieces of code that more than one macro emits.

mod assertion;
mod derives;
pub(crate) mod docs;
mod footprint;
mod names;
mod packing;
mod serde;
mod subject;
mod tests_macro;
mod traits;

pub(crate) use self::tests_macro::table_tests_macro;
pub(crate) use assertion::{Assertion, stored_as};
pub(crate) use derives::{DERIVED, Derives};
pub(crate) use footprint::{Depth, footprint_constants};
pub(crate) use names::{companion_macro, eras_module, snake_case, variant_name};
pub(crate) use packing::{read_packed, read_packed_blaming, write_packed};
pub(crate) use serde::serde_adapter;
pub(crate) use subject::{ImplGenerics, Subject};
pub(crate) use traits::{
    WireImpl, binrw_through_wire, endian_kind, same_in_every_era, stubs, without_version,
};

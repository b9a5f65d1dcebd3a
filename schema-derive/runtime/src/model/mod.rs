//! The definitions as data: what the reference, `actionwire schema` and the tests are made from.

mod changes;
mod notation;
mod numbers;
mod reference;
mod rows;
mod schema;
mod shape;
mod sizes;

pub use changes::{Change, Difference};
pub use numbers::{Packing, Width};
#[cfg(feature = "testkit")]
pub(crate) use reference::ORDER;
pub use rows::Row;
pub use schema::{ActionSchema, Form, LayoutForm, LayoutSchema, Schema, VersionSchema};
pub use shape::{
    Arm, Derivation, Encoding, Extent, Field, Meaning, Named, Role, Shape, Unlisted, VersionedForm,
};

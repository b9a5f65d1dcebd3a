//! The definitions as data: what the reference, `actionwire schema` and the tests are made from.
//!
//! A [`Shape`] is the wire form of one value in one version, as a tree. A [`Schema`] holds the shapes
//! of a format in every version. Tables for people and the comparison of versions both work on
//! [`Row`]s, which are a shape's fields in a flat list.

mod changes;
mod choices;
#[doc(hidden)]
pub mod code;
mod location;
mod notation;
mod numbers;
mod placement;
mod plain;
mod reference;
mod rows;
mod schema;
mod sections;
mod shape;
mod sizes;

pub use self::location::{Location, OffsetBase};
pub use changes::{Change, Difference};
pub use numbers::{Packing, Width};
pub use placement::Placement;
pub use rows::Row;
pub use schema::{ActionSchema, Form, LayoutForm, LayoutSchema, Schema, VersionSchema};
pub use shape::{
    Alternative, Argument, Arm, Derivation, Encoding, Extent, Field, Meaning, Named, Role, Shape,
    Unlisted, VersionedForm,
};

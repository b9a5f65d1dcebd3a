//! The definitions as data: what the reference, `actionwire schema` and the tests are made from.

mod changes;
mod reference;
mod rows;
mod schema;
mod shape;

pub use changes::Change;
pub use rows::Row;
pub use schema::{ActionSchema, Form, Schema, VersionSchema};
pub use shape::{Arm, Extent, Field, Meaning, Named, Role, Shape, Unlisted, Width};

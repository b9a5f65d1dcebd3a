//! The field types that come with the toolkit.

mod bytes;
mod fixed;
mod newtype;
mod open_enum;
mod primitive;
mod text;

pub use bytes::{ByteArray, Bytes, Padding, Undecoded, Unrecognized};
pub use fixed::Fixed;
pub use text::Text;

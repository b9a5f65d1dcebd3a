//! The field types that come with the toolkit.

mod bytes;
mod fixed;
mod newtype;
mod non_zero;
mod null_string;
mod open_enum;
mod primitive;
mod text;
mod tuple;
mod wide_integer;

pub use bytes::{ByteArray, Bytes, Padding, Undecoded, Unrecognized};
pub use fixed::Fixed;
pub use text::Text;
pub(crate) use tuple::for_each_tuple;

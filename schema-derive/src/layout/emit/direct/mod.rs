//! The reader and writer of a layout that has no binrw directive: one field after the other.

mod read;
mod runs;
mod write;

pub(super) use self::read::read;
pub(super) use self::runs::run_assertions;
pub(super) use self::write::{borrowed_writer, write};

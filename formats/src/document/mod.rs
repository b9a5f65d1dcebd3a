//! Unpacked replays: the lines that every game's document has, and how to read and write them.

mod blob;
mod head;
mod read_back;
mod reader;
mod writer;

pub(crate) use blob::Blob;
pub use head::FORMAT_VERSION;
pub(crate) use head::FirstLine;
pub(crate) use read_back::pack;
pub(crate) use reader::{DocumentLine, DocumentReader};
pub(crate) use writer::DocumentWriter;

/// The key of the line that shows a document to be whole.
const END: &str = "end";

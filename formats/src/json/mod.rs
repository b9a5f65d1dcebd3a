//! Actions and whole replays as JSON Lines. `docs/json.md` in the repository has the format.

mod document;
mod line;
mod packed;
mod reader;
mod unique;
mod value;

pub use document::FORMAT_VERSION;
#[cfg(any(feature = "warcraft3", feature = "aoe2"))]
pub(crate) use document::write_end;
pub(crate) use document::{Blob, DocumentReader, Entry, write_head};
#[cfg(any(feature = "warcraft3", feature = "aoe2"))]
pub(crate) use line::LineOut;
pub use line::{Line, fields, write_line, write_value};
pub use packed::{Packed, pack};
pub use reader::{Reader, decode_text};

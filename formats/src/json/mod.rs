//! Actions and whole replays as JSON Lines. `docs/json.md` in the repository has the format.

mod document;
mod line;
mod reader;
mod unique;
mod value;

pub(crate) use document::{Blob, Entry, Head};
pub use document::{FORMAT_VERSION, pack};
#[cfg(any(feature = "warcraft3", feature = "aoe2"))]
pub(crate) use line::LineOut;
pub use line::{Line, fields, write_line, write_value};
pub use reader::{Reader, decode_text};

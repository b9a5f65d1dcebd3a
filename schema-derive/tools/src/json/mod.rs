//! Actions and other values as JSON Lines. `docs/json.md` in the repository has the format.

mod checked;
mod object;
mod reader;
mod value;
mod writer;

pub use object::Object;
pub use reader::Reader;
pub use value::parse;
pub use writer::{fields, write_line, write_value};

//! Actions and other values as JSON Lines. The manual's page on JSON has the format.

mod checked;
mod object;
mod reader;
mod value;
mod writer;

pub use object::Object;
pub use reader::Reader;
pub use value::parse;
pub use writer::{fields, line_with, write_line, write_value};

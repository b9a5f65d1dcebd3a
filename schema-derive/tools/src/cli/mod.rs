//! A command for any format.
//!
//! [`run`] is a whole program. A larger one takes the subcommands into its own clap enum, and runs
//! them on a [`Console`]. It needs clap 4 for that.

mod completions;
mod console;
mod decode;
mod encode;
mod failure;
mod infer;
mod options;
mod program;
mod schema;

pub use completions::Completions;
pub use console::Console;
pub use decode::Decode;
pub use encode::Encode;
pub use failure::{Failure, Outcome};
pub use infer::Infer;
pub use options::{Options, entries, parse_arguments, parse_size};
pub use program::{Tool, run};
pub use schema::Schema;

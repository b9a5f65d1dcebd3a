//! The only code that knows an older format of stored data.
//!
//! It rewrites JSON before anything is typed. So the rest of the crate knows only today's format, and
//! a value that was read from an old line is right in memory.

#[cfg(feature = "aoe2")]
pub(crate) mod aoe2;
pub(crate) mod document;
#[cfg(feature = "warcraft3")]
pub(crate) mod warcraft3;

use serde_json::{Map, Value};

/// A line of a document, or an action line that stands alone.
type JsonLine = Map<String, Value>;

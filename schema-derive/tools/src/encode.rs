use actionwire_schema::{Actions, Result};

use crate::codec::Codec;
use crate::line::Line;

/// Turns lines into bytes, one after the other.
pub struct Encoder<C: Codec> {
    version: C::Version,
    previous: C::Stamp,
}

/// One action's bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encoded {
    /// The bytes.
    pub bytes: Vec<u8>,
    /// Whether a reader will take them for another action, whose `sub_id` they start with.
    pub is_misread: bool,
}

impl<C: Codec> Encoder<C> {
    /// An encoder that has seen no action yet.
    pub fn new(version: C::Version) -> Self {
        Self { version, previous: C::Stamp::default() }
    }

    /// Encodes the next action. An error names its line.
    pub fn encode(&mut self, line: Line<C::Action, C::Stamp>) -> Result<Encoded> {
        let (number, name, is_raw) =
            (line.number, line.action.name(), line.action.undecoded().is_some());
        let mut bytes = Vec::new();
        let stamp = C::encode_line(line, self.previous, &mut bytes, self.version)
            .map_err(|error| if number == 0 { error } else { error.on_line(number) })?;
        let previous = std::mem::replace(&mut self.previous, stamp);
        let read = C::decode_line(&mut &bytes[..], previous, self.version);
        let is_misread = !is_raw && !read.is_ok_and(|read| read.action.name() == name);
        Ok(Encoded { bytes, is_misread })
    }
}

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

    /// Encodes the next action. An error names its line, if it was read from text.
    pub fn encode(&mut self, line: &Line<C::Action, C::Stamp>) -> Result<Encoded> {
        let mut bytes = Vec::new();
        let stamp = match C::encode_line(line.as_ref(), self.previous, &mut bytes, self.version) {
            Ok(stamp) => stamp,
            Err(error) if line.number == 0 => return Err(error),
            Err(error) => return Err(error.on_line(line.number)),
        };
        let read_back = C::decode_line(&mut &bytes[..], self.previous, self.version);
        self.previous = stamp;
        let is_same = read_back.is_ok_and(|read| read.action.name() == line.action.name());
        let is_raw = line.action.undecoded().is_some();
        Ok(Encoded { bytes, is_misread: !is_same && !is_raw })
    }
}

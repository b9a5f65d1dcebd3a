//! Writing transforms, and the fields that speak of them or of targets.

use super::layouts::{Record, checksum};
use super::tape::Tape;
use super::{Oracle, Outcome, Writer};
use crate::model::{Fact, FieldId, Form, SUM_MODULUS, Side};

/// The stored bytes of a transform: a mark, and then the plain ones with each run of zeros as a zero
/// and its length. Another program does not join the zeros.
pub(super) fn stored(plain: &[u8], writer: Writer) -> Vec<u8> {
    let longest_run = if writer == Writer::Toolkit { u8::MAX } else { 1 };
    let mut stored = vec![b'Z'];
    for same in plain.chunk_by(|left, right| left == right) {
        if same[0] != 0 {
            stored.extend(same);
            continue;
        }
        for run in same.chunks(longest_run.into()) {
            stored.extend([0, u8::try_from(run.len()).expect("a run is short")]);
        }
    }
    stored
}

impl Oracle<'_> {
    /// The number that says `fact` of the field `target`.
    pub(super) fn fact(
        &self,
        record: Record,
        fact: Fact,
        target: FieldId,
        tape: &Tape,
    ) -> Outcome<i128> {
        let Some((form, value)) = self.target(record, target) else {
            let Fact::Offset(rule) = fact else { return Ok(0) };
            return Ok(rule.null.expect("only a null offset lacks its target"));
        };
        let bytes = |side| match (side, form) {
            (Side::Plain, Form::Transformed(content)) => {
                let mut plain = record.blank.clone();
                self.in_order_at(record, target, &mut plain, |plain| {
                    self.form(content, value, plain)
                })?;
                Ok(plain.into_bytes())
            }
            _ => Ok(self.bytes_elsewhere(value)),
        };
        Ok(match fact {
            Fact::Offset(rule) => self.offset(record, rule, value, tape)?,
            Fact::Length(side) => bytes(side)?.len() as i128,
            Fact::Checksum(side) => checksum(&bytes(side)?) % SUM_MODULUS,
        })
    }
}

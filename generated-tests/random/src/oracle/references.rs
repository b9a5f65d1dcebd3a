//! Writing values that may refer to earlier ones.

use super::tape::Tape;
use super::{Oracle, Outcome, Writer};
use crate::model::{BYTE, Endian, Form, Packing, Reference};
use crate::value::Value;

impl Oracle<'_> {
    pub(super) fn in_full(
        &self,
        reference: Reference,
        inner: &Form,
        value: &Value,
        tape: &mut Tape,
    ) -> Outcome {
        let bytes = self.apart(inner, value, tape)?;
        tape.put_bytes(&bytes);
        let is_misread = bytes.first().is_none_or(|first| first & reference.mark == reference.mark);
        self.refuse_if_settled(is_misread, "a value would be read as a reference")
    }

    /// New values are all written in full. Another program refers to the latest equal item, which may
    /// be a reference itself.
    pub(super) fn shared_items(
        &self,
        reference: Reference,
        inner: &Form,
        list: &Value,
        tape: &mut Tape,
    ) -> Outcome {
        let may_refer =
            self.writer == Writer::Stranger && self.file.is_some_and(|file| !file.has_targets());
        let mark = i128::from(reference.mark) << (reference.bits - BYTE);
        let mut earlier = Vec::new();
        for value in list.as_items() {
            let start = tape.offset() as i128;
            match earlier.iter().rfind(|(other, _)| *other == value) {
                Some((_, position)) if may_refer => {
                    tape.packed(Packing::Bytes(Endian::Big), |tape| {
                        tape.put(mark | position, reference.bits);
                    });
                }
                _ => self.in_full(reference, inner, value, tape)?,
            }
            if start & mark == 0 && start >> reference.bits == 0 {
                earlier.push((value, start));
            }
        }
        Ok(())
    }
}

//! Writing a section of tagged values.

use super::layouts::Record;
use super::numbers::{length, number};
use super::tape::Tape;
use super::{Oracle, Outcome, refuse_if};
use crate::model::{Form, Role};
use crate::value::Value;

struct Entry {
    tag: i128,
    bytes: Vec<u8>,
}

impl Oracle<'_> {
    pub(super) fn tags(
        &self,
        record: Record,
        section: &Form,
        unknown: &Value,
        tape: &mut Tape,
    ) -> Outcome {
        let Form::Tags { count, tag, length: size } = section else { panic!("it is no section") };
        let mut entries = unknown_entries(unknown, size.is_none())?;
        let known = self.known_entries(record, &entries, tape)?;
        if entries.is_sorted_by_key(|entry| entry.tag) {
            entries.extend(known);
            entries.sort_by_key(|entry| entry.tag);
        } else {
            // Only delimited values may have another order, which then has to place each known one.
            refuse_if(size.is_some() || !known.is_empty(), "tags do not rise")?;
        }
        length(count, entries.len(), tape)?;
        for entry in entries {
            number(tag, entry.tag, tape)?;
            if let Some(size) = size {
                number(size, entry.bytes.len() as i128, tape)?;
            }
            tape.put_bytes(&entry.bytes);
        }
        Ok(())
    }

    fn known_entries(&self, record: Record, unknown: &[Entry], tape: &Tape) -> Outcome<Vec<Entry>> {
        let mut entries = Vec::new();
        // Their targets lie in the order of the tags, and the generator gives a later field a lower one.
        for (field, value) in record.fields().rev() {
            let (Role::Tagged(tag), Some(form)) = (&field.role, &field.forms[self.version]) else {
                continue;
            };
            let tag = i128::from(*tag);
            refuse_if(
                unknown.iter().any(|entry| entry.tag == tag),
                "an unknown tag is a known one",
            )?;
            if let Some(content) = value.content() {
                let mut frame = tape.for_frame();
                self.in_order_of(field, &mut frame, |frame| self.form(form, content, frame))?;
                entries.push(Entry { tag, bytes: frame.into_bytes() });
            }
        }
        Ok(entries)
    }
}

fn unknown_entries(unknown: &Value, is_delimited: bool) -> Outcome<Vec<Entry>> {
    let mut entries: Vec<Entry> = Vec::new();
    for value in unknown.as_items() {
        let Value::Unrecognized(tag, bytes) = value else { panic!("it is no unknown tag") };
        refuse_if(entries.iter().any(|entry| entry.tag == *tag), "a tag is repeated")?;
        let end = bytes.iter().position(|byte| *byte == 0).map(|zero| zero + 1);
        refuse_if(is_delimited && end != Some(bytes.len()), "bytes are not one delimited value")?;
        entries.push(Entry { tag: *tag, bytes: bytes.clone() });
    }
    Ok(entries)
}

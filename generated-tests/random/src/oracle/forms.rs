//! Writing a value in its form.

use super::facts::stored;
use super::numbers::{length, number};
use super::tape::Tape;
use super::{Oracle, Outcome, Refusal, refuse_if};
use crate::model::{Form, Number};
use crate::value::Value;

impl Oracle<'_> {
    pub(super) fn form(&self, form: &Form, value: &Value, tape: &mut Tape) -> Outcome {
        match form {
            Form::Primitive(width) => tape.put(value.as_number(), width.bits()),
            Form::Bool => tape.put_flag(value.as_number() == 1),
            Form::Float => tape.put(value.as_number(), u32::BITS),
            Form::Number(form) => number(form, value.as_number(), tape)?,
            Form::Item(item) => self.item(*item, value, tape)?,
            Form::ByteArray(_) | Form::Zeros => tape.put_bytes(&value.to_bytes()),
            Form::Terminated => {
                refuse_if(value.to_bytes().contains(&0), "a text has a zero")?;
                tape.put_bytes(&value.to_bytes());
                tape.put_bytes(&[0]);
            }
            Form::Blob(size) => {
                length(size, value.as_items().len(), tape)?;
                tape.put_bytes(&value.to_bytes());
            }
            Form::Padded { length, fill } => {
                tape.put_bytes(&filled(value, *length, *fill)?.to_bytes());
            }
            Form::Utf8(inner) => self.form(inner, &units(form, value), tape)?,
            Form::Utf16(inner) => self.utf16(inner, &units(form, value), tape)?,
            Form::Array(item, _) => self.items(item, value, tape)?,
            Form::List(count, item) => {
                length(count, value.as_items().len(), tape)?;
                self.items(item, value, tape)?;
            }
            Form::EndedBy { mark, end, item } => self.ended_by(mark, *end, item, value, tape)?,
            Form::UntilLast(item) => {
                let items = value.as_items();
                let last = items.iter().position(|value| self.ends_list(item, value));
                refuse_if(last.is_none_or(|last| last + 1 < items.len()), "a list ends wrongly")?;
                self.items(item, value, tape)?;
            }
            Form::Maybe(inner) => {
                tape.put_flag(value.content().is_some());
                if let Some(content) = value.content() {
                    self.form(inner, content, tape)?;
                }
            }
            Form::Nullable(inner, null) => self.nullable(inner, *null, value, tape)?,
            Form::Always(inner) => {
                self.form(inner, value.content().ok_or(Refusal("the form has no null"))?, tape)?;
            }
            Form::Aligned(inner) => {
                tape.align();
                self.form(inner, value, tape)?;
            }
            Form::Framed(size, inner) => {
                let bytes = self.apart(inner, value, tape)?;
                length(size, bytes.len(), tape)?;
                tape.put_bytes(&bytes);
            }
            Form::Transformed(content) => {
                let plain = self.apart(content, value, &tape.starting_at(0))?;
                tape.put_bytes(&stored(&plain, self.writer));
            }
            Form::Switch { .. } => self.form(form.in_version(self.version), value, tape)?,
            Form::WithVersion(form, item) => {
                let Value::Versioned(version, value) = value else {
                    panic!("the value has no version")
                };
                number(form, version.number(), tape)?;
                Self { version: *version, ..*self }.item(*item, value, tape)?;
            }
            Form::OrOffset(reference, inner) => self.in_full(*reference, inner, value, tape)?,
            Form::Tags { .. } => panic!("a section is written by its layout"),
        }
        Ok(())
    }

    /// The bytes of a value in a frame that would lie on `tape`.
    pub(super) fn apart(&self, form: &Form, value: &Value, tape: &Tape) -> Outcome<Vec<u8>> {
        let mut frame = tape.for_frame();
        self.form(form, value, &mut frame)?;
        Ok(frame.into_bytes())
    }

    fn items(&self, item: &Form, list: &Value, tape: &mut Tape) -> Outcome {
        if let Form::OrOffset(reference, inner) = item {
            return self.shared_items(*reference, inner, list, tape);
        }
        list.as_items().iter().try_for_each(|value| self.form(item, value, tape))
    }

    /// Inside `Utf16`, `Padded` counts units and not bytes.
    fn utf16(&self, inner: &Form, units: &Value, tape: &mut Tape) -> Outcome {
        let Form::Padded { length, fill } = inner else { return self.form(inner, units, tape) };
        for unit in filled(units, *length, *fill)?.as_items() {
            tape.put(unit.as_number(), u16::BITS);
        }
        Ok(())
    }

    fn ended_by(
        &self,
        mark: &Number,
        end: i128,
        item: &Form,
        list: &Value,
        tape: &mut Tape,
    ) -> Outcome {
        let mark = self.apart(&Form::Number(mark.clone()), &Value::Number(end), tape)?;
        let mut row = tape.for_frame();
        let mut starts = Vec::new();
        for value in list.as_items() {
            starts.push(row.offset() - tape.offset());
            self.form(item, value, &mut row)?;
        }
        row.put_bytes(&mark);
        let bytes = row.into_bytes();
        tape.put_bytes(&bytes);
        let clashes = starts.into_iter().any(|start| bytes[start..].starts_with(&mark));
        self.refuse_if_settled(clashes, "an item starts like the end mark")
    }

    fn nullable(&self, inner: &Form, null: i128, value: &Value, tape: &mut Tape) -> Outcome {
        let Some(content) = value.content() else {
            return number(inner.head().expect("the form starts with a number"), null, tape);
        };
        self.refuse_if_settled(
            self.head(inner, content, tape)? == null,
            "a value starts like null",
        )?;
        self.form(inner, content, tape)
    }

    /// The number with which a value starts.
    fn head(&self, form: &Form, value: &Value, tape: &Tape) -> Outcome<i128> {
        Ok(match form {
            Form::Number(_) => value.as_number(),
            Form::Framed(_, inner) => self.apart(inner, value, tape)?.len() as i128,
            Form::Utf8(_) | Form::Utf16(_) => units(form, value).as_items().len() as i128,
            _ => value.as_items().len() as i128,
        })
    }
}

/// A string as the list that `Utf8` or `Utf16` stores.
fn units(form: &Form, value: &Value) -> Value {
    let Value::String(text) = value else { panic!("the value is no string") };
    match form {
        Form::Utf16(_) => Value::numbers(text.encode_utf16()),
        _ => Value::numbers(text.bytes()),
    }
}

fn filled(list: &Value, length: usize, fill: u8) -> Outcome<Value> {
    let fill = Value::Number(fill.into());
    let mut items = list.as_items().to_vec();
    refuse_if(items.len() > length, "a text is longer than its room")?;
    refuse_if(items.last() == Some(&fill), "a text ends like its padding")?;
    items.resize(length, fill);
    Ok(Value::List(items))
}

//! Writing files.
//!
//! An offset comes before its target has a position. So the file is written with guesses for the
//! positions, and put together to give better ones, until they hold.

use std::cell::{Cell, RefCell};
use std::ptr;

use super::layouts::Record;
use super::tape::Tape;
use super::{Oracle, Outcome, Writer, refuse_if};
use crate::model::{Base, FieldId, Form, Layout, OffsetRule};
use crate::value::Value;

/// No size depends on a position, so the second round has them right.
const ROUNDS: usize = 2;
/// What another program leaves between the targets.
const STRAY_BYTE: u8 = 0xEE;

/// What is known of a file while it is written.
#[derive(Default)]
pub(super) struct File {
    /// A layout's own targets come first, each followed by those inside it. Then come those of the
    /// layouts that it holds in line.
    targets: RefCell<Vec<Target>>,
    /// Whether the positions are more than guesses.
    is_settled: Cell<bool>,
}

struct Target {
    /// Equal values are written apart, so only its address tells which one it is.
    value: *const Value,
    multiple: usize,
    position: usize,
    bytes: Vec<u8>,
}

impl File {
    /// The index of a target, which is added if it is new.
    fn index_of(&self, value: &Value, rule: OffsetRule) -> usize {
        let mut targets = self.targets.borrow_mut();
        targets.iter().position(|target| ptr::eq(target.value, value)).unwrap_or_else(|| {
            targets.push(Target { value, multiple: rule.multiple, position: 0, bytes: Vec::new() });
            targets.len() - 1
        })
    }

    /// Puts the targets after the fields that lie in line, and notes their positions.
    fn arrange(&self, mut bytes: Vec<u8>, writer: Writer) -> Vec<u8> {
        let mut targets = self.targets.borrow_mut();
        let mut targets: Vec<_> = targets.iter_mut().collect();
        let (gap, fill): (&[u8], _) = match writer {
            Writer::Toolkit => (&[], 0),
            Writer::Stranger => {
                targets.reverse();
                (&[STRAY_BYTE], STRAY_BYTE)
            }
        };
        bytes.extend(gap);
        for target in targets {
            target.position = bytes.len().next_multiple_of(target.multiple);
            bytes.resize(target.position, fill);
            bytes.extend(&target.bytes);
            bytes.extend(gap);
        }
        bytes
    }
}

impl Oracle<'_> {
    pub(super) fn file(&self, layout: &Layout, values: &[Value], tape: &mut Tape) -> Outcome {
        let file = File::default();
        let mut bytes = Vec::new();
        for _ in 0..ROUNDS {
            let mut head = tape.starting_at(0);
            Oracle { file: Some(&file), origin: 0, ..*self }.layout(layout, values, &mut head)?;
            bytes = file.arrange(head.into_bytes(), self.writer);
            file.is_settled.set(true);
        }
        tape.put_bytes(&bytes);
        Ok(())
    }

    /// Refuses for a reason that an offset has a say in, once that is known.
    pub(super) fn refuse_if_settled(&self, is_wrong: bool, reason: &'static str) -> Outcome {
        refuse_if(is_wrong && self.file.is_none_or(|file| file.is_settled.get()), reason)
    }

    /// Writes those fields of a layout that lie elsewhere.
    pub(super) fn targets(&self, record: Record, tape: &Tape) -> Outcome {
        for id in record.layout.order(self.version) {
            let Some(rule) = record.layout.offset_rule(*id) else { continue };
            let Some((form, value)) = self.target(record, *id) else { continue };
            let file = self.file.expect("an offset lies in a file");
            let index = file.index_of(value, rule);
            let mut block = tape.starting_at(file.targets.borrow()[index].position);
            self.in_order_at(record, *id, &mut block, |block| self.form(form, value, block))?;
            file.targets.borrow_mut()[index].bytes = block.into_bytes();
        }
        Ok(())
    }

    /// The form and the value of a field that others speak of, unless it is absent.
    pub(super) fn target<'a>(
        &self,
        record: Record<'a>,
        id: FieldId,
    ) -> Option<(&'a Form, &'a Value)> {
        let value = &record.scope.values[id];
        let value = if record.layout.may_be_null(id) { value.content()? } else { value };
        Some((record.layout.fields[id].forms[self.version].as_ref()?, value))
    }

    /// The bytes of a field that lies elsewhere.
    pub(super) fn bytes_elsewhere(&self, record: Record, id: FieldId, value: &Value) -> Vec<u8> {
        let rule = record.layout.offset_rule(id).expect("it has an offset");
        let file = self.file.expect("an offset lies in a file");
        let index = file.index_of(value, rule);
        file.targets.borrow()[index].bytes.clone()
    }

    /// The number of an offset that is about to be written on `tape`.
    pub(super) fn offset(
        &self,
        record: Record,
        rule: OffsetRule,
        value: &Value,
        tape: &Tape,
    ) -> Outcome<i128> {
        let file = self.file.expect("an offset lies in a file");
        if !file.is_settled.get() {
            return Ok(0);
        }
        let index = file.index_of(value, rule);
        let base = match rule.base {
            Base::File(start) => start,
            Base::Layout => record.start,
            Base::Origin => self.origin,
            Base::Here => tape.offset(),
        };
        let number =
            (file.targets.borrow()[index].position as i128 - base as i128) / rule.unit as i128;
        refuse_if(rule.null == Some(number), "an offset would be null")?;
        Ok(number)
    }
}

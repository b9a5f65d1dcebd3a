//! Writing files.
//!
//! An offset comes before its target has a position. So the file is written with guesses for the
//! positions, and put together to give better ones, until they hold.

use std::cell::{Cell, RefCell};
use std::ptr;

use super::arrangement::{Target, arrange};
use super::layouts::Record;
use super::tape::Tape;
use super::{Oracle, Outcome, Refusal, refuse_if};
use crate::model::{Base, FieldId, Form, Layout, OffsetRule, Role};
use crate::value::Value;

/// An offset that grows moves the targets, and so may make others grow. That ends soon, or never.
const MOST_ROUNDS: usize = 12;

/// What is known of a file while it is written.
#[derive(Default)]
pub(super) struct File {
    /// A layout's own targets come first, each followed by those inside it. Then come those of the
    /// layouts that it holds in line.
    targets: RefCell<Vec<Target>>,
    /// Whether the targets have positions, if only guessed ones.
    is_arranged: Cell<bool>,
    /// Whether the positions are more than guesses.
    is_settled: Cell<bool>,
}

impl File {
    pub fn has_targets(&self) -> bool {
        !self.targets.borrow().is_empty()
    }

    fn index_of(&self, value: &Value) -> Option<usize> {
        self.targets.borrow().iter().position(|target| ptr::eq(target.value, value))
    }

    fn positions(&self) -> Vec<usize> {
        self.targets.borrow().iter().map(|target| target.position).collect()
    }
}

impl Oracle<'_> {
    pub(super) fn file(&self, layout: &Layout, values: &[Value], tape: &mut Tape) -> Outcome {
        let file = File::default();
        for _ in 0..MOST_ROUNDS {
            let guesses = file.positions();
            let mut head = tape.starting_at(0);
            let inside = Oracle { file: Some(&file), origin: 0, target: None, ..*self };
            inside.layout(layout, values, &mut head)?;
            let bytes = arrange(head.into_bytes(), &mut file.targets.borrow_mut(), self.writer);
            if file.is_settled.get() {
                tape.put_bytes(&bytes);
                return Ok(());
            }
            file.is_arranged.set(true);
            file.is_settled.set(file.positions() == guesses);
        }
        Err(Refusal("the offsets and their sizes never agree"))
    }

    /// Refuses for a reason that an offset has a say in, once that is known.
    pub(super) fn refuse_if_settled(&self, is_wrong: bool, reason: &'static str) -> Outcome {
        refuse_if(is_wrong && self.file.is_none_or(|file| file.is_settled.get()), reason)
    }

    /// Writes those fields of a layout that lie elsewhere.
    pub(super) fn targets(&self, record: Record, tape: &Tape) -> Outcome {
        for id in record.layout.order(self.version) {
            let field = &record.layout.fields[*id];
            let Role::Elsewhere(placement) = field.role else { continue };
            let Some((form, value)) = self.target(record, *id) else { continue };
            let file = self.file.expect("a target lies in a file");
            let index = file.index_of(value).unwrap_or_else(|| {
                let multiple = record.layout.offset_rule(*id).map_or(1, |rule| rule.multiple);
                let (parent, bytes) = (self.target, Vec::new());
                let mut targets = file.targets.borrow_mut();
                targets.push(Target {
                    value,
                    field,
                    placement,
                    parent,
                    multiple,
                    position: 0,
                    bytes,
                });
                targets.len() - 1
            });
            let inside = Self { target: Some(index), ..*self };
            let mut block = tape.starting_at(file.targets.borrow()[index].position);
            self.in_order_at(record, *id, &mut block, |block| inside.form(form, value, block))?;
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
    pub(super) fn bytes_elsewhere(&self, value: &Value) -> Vec<u8> {
        let file = self.file.expect("a target lies in a file");
        let index = file.index_of(value).expect("targets are written first");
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
        if !file.is_arranged.get() {
            return Ok(0);
        }
        let index = file.index_of(value).expect("targets are written first");
        let base = match rule.base {
            Base::File(start) => start,
            Base::Layout => record.start,
            Base::Origin => self.origin,
            Base::Here => tape.offset(),
        };
        let number =
            (file.targets.borrow()[index].position as i128 - base as i128) / rule.unit as i128;
        self.refuse_if_settled(rule.null == Some(number), "an offset would be null")?;
        Ok(number)
    }
}

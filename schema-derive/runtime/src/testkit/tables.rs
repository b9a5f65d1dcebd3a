//! The actions of a table as subjects, also by way of a layout around it.

use alloc::vec::Vec;
use core::any::TypeId;
use std::sync::{Mutex, PoisonError};

use super::checks::{Verdict, same_value};
use super::subjects::{AnyExample, Subject};
use crate::hex::Hex;
use crate::model::{Arm, Packing, Shape, Width};
use crate::probe::{AnyLayout, Probe, Setting, reached_by};
use crate::{Sampler, binrw::Endian};

/// A table, or a layout around one, in one setting.
pub(super) struct Table {
    /// What is read and written.
    message: Probe,
    /// The table by itself, in the byte order that it has there.
    bare: Probe,
    message_shape: Shape,
    pub(super) id_width: Width,
    packed: bool,
    pub(super) arms: Vec<Arm>,
    counted: Counted,
}

/// What the `#[size]` and `#[example]` of the actions take in.
#[derive(Clone, Copy, PartialEq)]
enum Counted {
    /// The id and the action.
    Table,
    /// The layout around the table.
    Message,
}

impl Table {
    /// It is `None` for any other type.
    pub(super) fn of(layout: &'static dyn AnyLayout, setting: Setting) -> Option<Self> {
        let mut table = Self::uncounted(layout, setting)?;
        if table.is_wrapped() {
            table.counted = Self::counted_by_all(layout, setting.endian);
        }
        Some(table)
    }

    /// The table does not know that a layout stands around it, so its actions may have been written
    /// for either. All of them, in all versions, are held to the one that more agree with.
    fn counted_by_all(layout: &'static dyn AnyLayout, endian: Endian) -> Counted {
        // Each version's test asks, and the answer takes a value of each action in each version.
        static KNOWN: Mutex<Vec<(TypeId, Endian, Counted)>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., counted)) =
            known.iter().find(|(id, order, _)| *id == layout.id() && *order == endian)
        {
            return *counted;
        }
        let (mut for_message, mut for_table) = (0, 0);
        for version in 0..layout.labels().len() {
            if let Some(table) = Self::uncounted(layout, Setting { version, endian }) {
                for_message += table.votes(table.message);
                for_table += table.votes(table.bare);
            }
        }
        let counted = if for_table > for_message { Counted::Table } else { Counted::Message };
        known.push((layout.id(), endian, counted));
        counted
    }

    fn uncounted(layout: &'static dyn AnyLayout, setting: Setting) -> Option<Self> {
        let table = layout.table()?;
        let message = Probe { layout, setting, action: None };
        let mut bare = Probe { layout: table, ..message };
        if table.id() != layout.id() {
            let reached = reached_by(&[], || drop(layout.shape(setting.version)));
            // A version may lack the field that has the table.
            let place = reached.iter().find(|item| item.id == table.id())?;
            bare.setting.version = place.version;
            if place.packing == Packing::Big {
                bare.setting.endian = Endian::Big;
            }
        }
        let Shape::Choice { id: id_width, packed, arms, .. } = table.shape(bare.setting.version)
        else {
            return None;
        };
        let message_shape = layout.shape(setting.version);
        let counted = Counted::Table;
        Some(Self { message, bare, message_shape, id_width, packed, arms, counted })
    }

    pub(super) fn is_wrapped(&self) -> bool {
        self.message.layout.id() != self.bare.layout.id()
    }

    /// How many of the actions' examples and sizes are right, if they are those of `whole`.
    fn votes(&self, whole: Probe) -> usize {
        let mut votes = 0;
        for example in self.bare.layout.examples() {
            if let Ok(read) = self.in_version_of(&example, whole).decode(example.bytes)
                && read.action().is_some_and(|action| action.value.equals(&*example.value))
            {
                votes += 1;
            }
        }
        for arm in &self.arms {
            let probe = Probe { action: Some(arm.name), ..whole };
            if let Some(value) = probe.sample(&mut Sampler::new(0))
                && let (Some(action), Ok(bytes)) = (value.action(), probe.encode(&*value))
                && action.value.declared_size(self.bare.setting.version) == Some(bytes.len())
            {
                votes += 1;
            }
        }
        votes
    }

    /// The probe for an example's version. A table without an axis has the same examples in all.
    fn in_version_of(&self, example: &AnyExample, probe: Probe) -> Probe {
        if example.version == self.bare.setting.version {
            return probe;
        }
        Probe { setting: Setting { version: example.version, ..probe.setting }, ..probe }
    }

    /// The subjects that together check one action. The first reads and writes whole messages.
    pub(super) fn subjects<'a>(&self, arm: &Arm) -> Verdict<Vec<Subject<'a>>> {
        let action = Some(arm.name);
        let bare = Subject {
            probe: Probe { action, ..self.bare },
            examples: self.examples(arm, self.bare),
            bits: arm.bits(self.id_width, self.packed),
            open_ended: arm.shape.as_ref().is_some_and(Shape::is_open_ended),
            has_fields: true,
            action_sizes_count_all: false,
            check_typed: None,
        };
        if !self.is_wrapped() {
            return Ok(vec![bare]);
        }
        let mut message = Subject::new(Probe { action, ..self.message }, &self.message_shape);
        if self.counted == Counted::Table {
            return Ok(vec![message, bare]);
        }
        message.action_sizes_count_all = true;
        for example in self.examples(arm, self.message) {
            let case = format!("{message}, example {:#}", Hex(example.bytes));
            let whole =
                self.as_message(&example).map_err(|failure| format!("{case}: {failure}"))?;
            message.examples.push(whole);
        }
        Ok(vec![message])
    }

    /// An action's examples, whose bytes are those of `whole`.
    fn examples(&self, arm: &Arm, whole: Probe) -> Vec<AnyExample> {
        let name_of = |example: &AnyExample| example.value.action().map(|action| action.name);
        let all = self.bare.layout.examples();
        // Where several actions share a layout, each gets its examples, and the id says whose one is.
        let is_anothers = |example: &AnyExample| {
            let Ok(read) = self.in_version_of(example, whole).decode(example.bytes) else {
                return false;
            };
            let owner = read.action().map(|action| action.name);
            let is_twin =
                |other: &AnyExample| other.bytes == example.bytes && name_of(other) == owner;
            owner != Some(arm.name) && all.iter().any(is_twin)
        };
        let mut examples = self.bare.layout.examples();
        examples.retain(|example| name_of(example) == Some(arm.name) && !is_anothers(example));
        examples
    }

    /// An action's example as one of the layout around the table, whose other fields the bytes give.
    fn as_message(&self, example: &AnyExample) -> Verdict<AnyExample> {
        let probe = self.in_version_of(example, self.message);
        let value =
            probe.decode(example.bytes).map_err(|error| format!("it does not decode: {error}"))?;
        if let Some(action) = value.action() {
            same_value("decoding", action.value, &*example.value)?;
        }
        Ok(AnyExample { version: probe.setting.version, bytes: example.bytes, value })
    }
}

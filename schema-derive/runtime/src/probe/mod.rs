//! Tries a declared type without knowing it. The generated tests and the lock's witnesses build on this.
//!
//! A [`Probe`] invents values of one layout or action, writes them and reads them back. While it
//! reads, the real reader leaves a [`Trace`] of the branches that it takes and the values that it
//! finds. A [`Coverage`] adds those branches up, and so knows which no value has taken yet.

mod any;
mod coverage;
mod noise;
pub(crate) mod reach;
pub(crate) mod trace;

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;

use binrw::Endian;

pub use self::any::{ActionValue, AnyLayout, AnyValue, Origins, any_layout};
pub use self::coverage::{Branch, Coverage, Side};
pub use self::reach::{Reached, reached_by};
pub use self::trace::{Detail, FieldValue, Trace};
use crate::error::trailing;
use crate::layout::bare_type_name;
use crate::{Position, Result, Sampler, Unrecognized};

/// A version, by its index on the axis, and the byte order that a holder gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub version: usize,
    pub endian: Endian,
}

impl Setting {
    /// That of a value which nothing holds.
    pub fn outermost(version: usize) -> Self {
        Self { version, endian: Endian::Little }
    }
}

/// A layout, a choice or one action of a table, in one setting.
#[derive(Clone, Copy)]
pub struct Probe {
    pub layout: &'static dyn AnyLayout,
    pub setting: Setting,
    /// The action's name, if `layout` is a table or stands for one.
    pub action: Option<&'static str>,
}

impl Probe {
    /// Invents a value, if the type can.
    pub fn sample(&self, sampler: &mut Sampler) -> Option<Box<dyn AnyValue>> {
        if let (Some(table), Some(action)) = (self.layout.table(), self.action) {
            sampler.wish_variant(table.id(), action);
        }
        let value = self.layout.sample(sampler, self.setting.version)?;
        // An author's own generator knows nothing of the wish.
        if self.covers(&*value) { Some(value) } else { None }
    }

    /// Whether a value is of the action that is meant.
    pub fn covers(&self, value: &dyn AnyValue) -> bool {
        self.action.is_none() || value.action().map(|action| action.name) == self.action
    }

    pub fn encode(&self, value: &dyn AnyValue) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        value.encode_into(&mut bytes, self.setting)?;
        Ok(bytes)
    }

    /// Decodes a value that fills `bytes` exactly.
    pub fn decode(&self, bytes: &[u8]) -> Result<Box<dyn AnyValue>> {
        let mut rest = bytes;
        let value = self.layout.decode_next(&mut rest, self.setting)?;
        if rest.is_empty() {
            return Ok(value);
        }
        Err(trailing(rest.len() as u64, Position::from_bytes(bytes.len() - rest.len())))
    }

    /// What the reader does with `bytes`, up to their end or its failure.
    pub fn trace(&self, bytes: &[u8], detail: Detail) -> Trace {
        let mut trace = trace::of(detail, || self.layout.watch(bytes, self.setting));
        // Each action has a probe of its own, so the others are no branches of this one.
        if let Some(table) = self.layout.table() {
            trace.forks.retain(|fork| fork.taken.owner != table.id());
            trace.values.retain(|value| Some(value.text.as_str()) != self.action);
        }
        trace
    }

    /// The detail that has values too.
    pub fn values(&self) -> Detail {
        let reached = reached_by(&[], || drop(self.layout.shape(self.setting.version)));
        // Tagged fields are read inside the list that keeps the unknown tags.
        let names = reached.iter().map(|item| item.name).chain([bare_type_name::<Unrecognized>()]);
        Detail::Values { declared: Rc::new(names.collect()) }
    }
}

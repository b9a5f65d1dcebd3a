//! Finds the smallest change to a table that makes new bytes readable.
//!
//! The search knows one version's layouts and nothing else: no other version, and no game. There are
//! three searches, for three kinds of format: actions that follow each other in blocks, actions that
//! carry their length, and streams of bit-packed events. A table in a layout is of the second kind if
//! that layout has a length, and else of the first.
//!
//! ```
//! use actionwire_schema::{actions, layout, versions};
//! use actionwire_tools::infer::Samples;
//!
//! #[versions(serde)]
//! pub enum Firmware { V1 }
//!
//! #[layout(Firmware)]
//! pub struct Dim { pub level: u8 }
//!
//! #[actions(Firmware, id = u8)]
//! pub enum Command {
//!     #[id(0x10)]
//!     Dim(Dim),
//! }
//!
//! let samples: Samples = [&[0x10, 200, 5][..], &[0x10, 7, 5, 0x10, 9, 5]].into_iter().collect();
//! let found = samples.infer::<Command>(Firmware::V1);
//! assert_eq!((found.failing_before, found.failing_after), (2, 0));
//! assert_eq!((found.changes[0].action, found.changes[0].size), (Some("Dim"), Some(3)));
//! ```

mod bits;
mod blocks;
mod frames;
mod hints;
mod messages;
mod paste;
mod place;
mod reading;
mod report;
mod search;
mod skim;
mod stream;
mod table;
mod wrapper;

use std::collections::BTreeSet;

use actionwire_schema::{Layout, Version};

use self::frames::Frame;
pub use self::report::{Change, Event, Hint, Inference, Kind, Nearest, Stop};
use self::table::Table;
use self::wrapper::Wrapper;
use crate::codec::Codec;

/// The distinct runs of bytes to learn from. Each should hold whole actions and nothing else: a
/// command block, a stream of events or, where actions do not delimit themselves, one action.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Samples(BTreeSet<Vec<u8>>);

impl Samples {
    /// Adds a run, unless it is empty or already there.
    pub fn add(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() && !self.0.contains(bytes) {
            self.0.insert(bytes.to_vec());
        }
    }

    /// Whether there is nothing to learn from.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Proposes changes to the table of `version`.
    pub fn infer<C: Codec>(&self, version: C::Version) -> Inference {
        let samples: Vec<_> = self.0.iter().map(Vec::as_slice).collect();
        let found = match Table::of::<C>(version) {
            Some(table) => search::<C>(&table, &samples),
            None => search_in_wrapper::<C>(&samples, version)
                .unwrap_or_else(|| stream::infer::<C>(&samples, version)),
        };
        Inference { patch: version.label(), blocks: samples.len(), ..found }
    }
}

fn search<C: Codec>(table: &Table, samples: &[&[u8]]) -> Inference {
    if C::SELF_DELIMITING { blocks::infer(table, samples) } else { messages::infer(table, samples) }
}

/// Looks for changes to the actions of a table that has a layout around it. `None` if there is no
/// such layout, or if samples fail and no action is to blame.
fn search_in_wrapper<C: Codec>(samples: &[&[u8]], version: C::Version) -> Option<Inference> {
    let wrapper = Wrapper::of(&C::line_shape(version), &C::Action::__table_path())?;
    let found = match Frame::of(&wrapper) {
        Some(frame) => {
            frame.infer::<C::Action>(&Table::out_of_frames::<C>(version)?, samples, version)
        }
        None => search::<C>(&Table::in_wrapper::<C>(&wrapper, version)?, samples),
    };
    let decodes = |bytes: &&[u8]| crate::decode::<C>(bytes, version).all(|line| line.is_ok());
    if found.changes.is_empty() && !samples.iter().all(decodes) { None } else { Some(found) }
}

impl<B: AsRef<[u8]>> FromIterator<B> for Samples {
    fn from_iter<I: IntoIterator<Item = B>>(runs: I) -> Self {
        let mut samples = Self::default();
        for run in runs {
            samples.add(run.as_ref());
        }
        samples
    }
}

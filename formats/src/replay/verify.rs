//! Decodes every action of a replay, encodes it again, and compares the bytes.

use std::collections::BTreeMap;

use actionwire_schema::{ActionId, Actions, Error, Warning};
use actionwire_tools::{Codec, Line};

use crate::game::Game;
use crate::timed::Timed;

/// What verifying one file found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The game.
    pub game: Game,
    /// The release that wrote the file.
    pub release: String,
    /// The number of actions that decoded.
    pub actions: u64,
    /// What did not decode or encode again, by fault and id.
    pub findings: Vec<Finding>,
    /// What is wrong with the file and did not stop reading.
    pub warnings: Vec<Warning>,
    /// The damage at which reading stopped, if any.
    pub error: Option<Error>,
}

/// What can be wrong with an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fault {
    /// It has a declared length, and no layout fits.
    Unknown,
    /// It starts bytes that could not be split into actions.
    Undecoded,
    /// It decodes, and does not encode to the same bytes.
    Mismatch,
}

/// The actions of one id that have one fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The fault.
    pub fault: Fault,
    /// The wire id, if it could be read.
    pub id: Option<ActionId>,
    /// How many actions have it.
    pub count: u64,
    /// How many bytes they take.
    pub bytes: u64,
    /// What happened to the first.
    pub first: Option<Error>,
}

/// How many actions have a fault, and how many bytes they take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    /// The number of actions.
    pub count: u64,
    /// The number of their bytes.
    pub bytes: u64,
}

impl Report {
    /// Adds up the findings with this fault.
    pub fn total(&self, fault: Fault) -> Total {
        let findings = || self.findings.iter().filter(|finding| finding.fault == fault);
        Total {
            count: findings().map(|finding| finding.count).sum(),
            bytes: findings().map(|finding| finding.bytes).sum(),
        }
    }
}

/// Checks a replay's actions as they go by.
pub(super) struct Verifier<'a, C: Codec> {
    stream: &'a [u8],
    version: C::Version,
    previous: C::Stamp,
    written: Vec<u8>,
    actions: u64,
    findings: BTreeMap<(Fault, Option<ActionId>), Finding>,
}

impl<'a, C: Codec> Verifier<'a, C> {
    pub(super) fn new(stream: &'a [u8], version: C::Version) -> Self {
        Self {
            stream,
            version,
            previous: C::Stamp::default(),
            written: Vec::new(),
            actions: 0,
            findings: BTreeMap::new(),
        }
    }

    pub(super) fn check(&mut self, timed: &Timed<C::Action>, stamp: C::Stamp) {
        let previous = std::mem::replace(&mut self.previous, stamp);
        let id = || C::id_of(&timed.action, self.version);
        if let Some(raw) = timed.action.undecoded() {
            // One whole action has an id of its own. Of bytes that were not split, only the error
            // tells with which id they start.
            let (fault, id) = match id() {
                Some(id) => (Fault::Unknown, Some(id)),
                None => (Fault::Undecoded, raw.cause.as_ref().and_then(Error::id)),
            };
            return self.add(fault, id, timed.length, raw.cause.clone());
        }

        self.actions += 1;
        self.written.clear();
        let original = self.stream.get(timed.offset..timed.offset + timed.length);
        let line = Line::new(stamp, &timed.action);
        let error = match C::encode_line(line, previous, &mut self.written, self.version) {
            Ok(_) if original == Some(&self.written) => return,
            Ok(_) => Error::invalid("it encodes to other bytes").in_action(timed.action.name()),
            Err(error) => error,
        };
        let cause = error.in_stream("stream", timed.offset);
        self.add(Fault::Mismatch, id(), timed.length, Some(cause));
    }

    fn add(&mut self, fault: Fault, id: Option<ActionId>, length: usize, cause: Option<Error>) {
        let first = Finding { fault, id, count: 0, bytes: 0, first: cause };
        let finding = self.findings.entry((fault, id)).or_insert(first);
        finding.count += 1;
        finding.bytes += length as u64;
    }

    pub(super) fn finish(
        self,
        game: Game,
        release: String,
        warnings: &[Warning],
        error: Option<Error>,
    ) -> Report {
        let findings = self.findings.into_values().collect();
        Report {
            game,
            release,
            actions: self.actions,
            findings,
            warnings: warnings.to_vec(),
            error,
        }
    }
}

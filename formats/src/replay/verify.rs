//! Decodes every action of a replay, encodes it again, and compares the bytes.

use std::collections::BTreeMap;

use actionwire_schema::{ActionId, Actions, Error};

use super::traits::is_unknown;
use super::{Format, Game, ReadReplay, Time, Timed};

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
    pub warnings: Vec<Error>,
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

impl Report {
    /// Verifies an open replay.
    pub fn of<R: ReadReplay>(replay: &R) -> Self {
        let (mut actions, mut previous, mut buffer) = (0, Time(0), Vec::new());
        let mut findings = BTreeMap::new();
        let error = replay.actions().try_for_each(|timed| {
            let timed = timed?;
            let original =
                replay.stream().get(timed.offset..timed.offset + timed.length).unwrap_or_default();
            actions += u64::from(timed.action.undecoded().is_none());
            if let Some((fault, first)) =
                fault::<R::Format>(&timed, previous, original, &mut buffer, replay.version())
            {
                let id = timed
                    .action
                    .id(replay.version())
                    .or_else(|| R::Format::peek_id(original, replay.version()));
                let finding = findings.entry((fault, id)).or_insert(Finding {
                    fault,
                    id,
                    count: 0,
                    bytes: 0,
                    first,
                });
                finding.count += 1;
                finding.bytes += original.len() as u64;
            }
            previous = timed.time;
            Ok(())
        });
        Self {
            game: R::Format::GAME,
            release: replay.release(),
            actions,
            findings: findings.into_values().collect(),
            warnings: replay.warnings().to_vec(),
            error: error.err(),
        }
    }

    /// The number of actions with this fault, and of their bytes.
    pub fn total(&self, fault: Fault) -> (u64, u64) {
        let findings = self.findings.iter().filter(|finding| finding.fault == fault);
        findings
            .fold((0, 0), |(count, bytes), finding| (count + finding.count, bytes + finding.bytes))
    }
}

fn fault<F: Format>(
    timed: &Timed<F::Action>,
    previous: Time,
    original: &[u8],
    buffer: &mut Vec<u8>,
    version: F::Version,
) -> Option<(Fault, Option<Error>)> {
    if let Some(undecoded) = timed.action.undecoded() {
        let fault = if is_unknown(&timed.action) { Fault::Unknown } else { Fault::Undecoded };
        return Some((fault, undecoded.cause.clone()));
    }
    buffer.clear();
    let error = match F::encode_into(timed, previous, buffer, version) {
        Ok(()) if buffer == original => return None,
        Ok(()) => Error::invalid("it encodes to other bytes").in_action(timed.action.name()),
        Err(error) => error,
    };
    Some((Fault::Mismatch, Some(error.in_stream("stream", timed.offset))))
}

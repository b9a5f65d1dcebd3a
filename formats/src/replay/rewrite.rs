//! What the games' rewriters share: the user's callback, and the result.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;
use std::vec::Drain;

use actionwire_schema::{Actions, Error, Result, Warning};

use super::files::{self, Existing};
use crate::timed::{Time, Timed};

/// A replay file that was made in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use = "nothing is written until it is saved"]
pub struct Rewritten {
    /// The content of the file.
    pub file: Vec<u8>,
    /// What is doubtful about it, such as a signature that no longer holds.
    pub warnings: Vec<Warning>,
}

impl Rewritten {
    /// Writes the file. A failure never damages one that exists.
    pub fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<()> {
        files::write(path, &self.file, existing)
    }
}

pub(crate) type Edit<'a, A> = &'a mut dyn FnMut(Timed<A>, &mut Vec<Timed<A>>) -> Result<()>;

/// Calls the user's edit, and holds back the actions that it puts later.
pub(crate) struct Editor<'a, A> {
    edit: Edit<'a, A>,
    output: Vec<Timed<A>>,
    held: BTreeMap<Time, VecDeque<Timed<A>>>,
}

impl<'a, A: Actions> Editor<'a, A> {
    pub(crate) fn new(edit: Edit<'a, A>) -> Self {
        Self { edit, output: Vec::new(), held: BTreeMap::new() }
    }

    /// The actions that take the place of `timed`.
    pub(crate) fn replace(&mut self, timed: Timed<A>) -> Result<Drain<'_, Timed<A>>> {
        let now = timed.time;
        (self.edit)(timed, &mut self.output)?;
        for moved in self.output.extract_if(.., |timed| timed.time != now) {
            if moved.time < now {
                let message =
                    format!("rewriting is at {now}, and cannot go back to {}", moved.time);
                let error =
                    Error::unrepresentable(message).in_field("time").with_advice("`edit` can");
                return Err(error.in_action(moved.action.name()));
            }
            self.held.entry(moved.time).or_default().push_back(moved);
        }
        Ok(self.output.drain(..))
    }

    /// The earliest action that is held back, if its time `is_due`.
    pub(crate) fn next_held(&mut self, is_due: impl FnOnce(Time) -> bool) -> Option<Timed<A>> {
        let mut earliest = self.held.first_entry()?;
        if !is_due(*earliest.key()) {
            return None;
        }
        let timed = earliest.get_mut().pop_front();
        if earliest.get().is_empty() {
            earliest.remove();
        }
        timed
    }

    /// Refuses an action that is still held back when the game ends.
    pub(crate) fn finish(mut self, end: Time) -> Result<()> {
        match self.next_held(|_| true) {
            Some(late) => Err(after_the_end(&late, end)),
            None => Ok(()),
        }
    }
}

pub(crate) fn after_the_end(late: &Timed<impl Actions>, end: Time) -> Error {
    let message = format!("the game ends at {end}, before {}", late.time);
    Error::unrepresentable(message).in_field("time").in_action(late.action.name())
}

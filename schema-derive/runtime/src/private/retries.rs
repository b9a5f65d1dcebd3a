//! The limit on how often the same bytes are read again, because a variant did not fit.
//!
//! If an enum holds itself in two variants that have to be tried, each level of a crafted input
//! doubles the work. Only trials that lie deep inside others are counted, so no list is too long.

use core::ops::Deref;

use crate::context::Context;
use crate::{Error, ErrorKind, Result};

/// So many trials may lie inside each other without being counted.
const FREE_LEVELS: usize = 3;
const FREE_BYTES: usize = 1 << 20;
const RETRIES_OF_A_BYTE: usize = 256;

/// What has happened since the outermost trial began.
#[derive(Clone, Copy)]
pub(crate) struct Retries {
    open_trials: usize,
    start: usize,
    furthest: usize,
    bytes_given_back: usize,
}

impl Retries {
    pub(crate) const NONE: Self =
        Self { open_trials: 0, start: 0, furthest: 0, bytes_given_back: 0 };
}

/// A trial that is open until this is dropped.
pub(super) struct OpenTrial<C: Deref<Target = Context>> {
    context: C,
    start: usize,
}

impl<C: Deref<Target = Context>> OpenTrial<C> {
    pub(super) fn at(start: usize, context: C) -> Self {
        let trial = Self { context, start };
        let retries = trial.retries();
        trial.set(match retries.open_trials {
            0 => Retries { open_trials: 1, start, furthest: start, bytes_given_back: 0 },
            open => Retries { open_trials: open + 1, ..retries },
        });
        trial
    }

    fn retries(&self) -> Retries {
        self.context.counts(|counts| counts.retries.get())
    }

    fn set(&self, retries: Retries) {
        self.context.counts(|counts| counts.retries.set(retries));
    }

    /// Counts a trial that has failed after reading up to `end`.
    pub(super) fn fail(self, end: usize) -> Result<()> {
        let mut retries = self.retries();
        retries.furthest = retries.furthest.max(end);
        if retries.open_trials > FREE_LEVELS {
            let bytes = end.saturating_sub(self.start).max(1);
            retries.bytes_given_back = retries.bytes_given_back.saturating_add(bytes);
        }
        self.set(retries);

        let reach = retries.furthest.saturating_sub(retries.start);
        if retries.bytes_given_back.saturating_sub(FREE_BYTES) / RETRIES_OF_A_BYTE > reach {
            let message = "variants inside each other are tried too often; give each a `magic` or a `pre_assert`";
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(())
    }
}

impl<C: Deref<Target = Context>> Drop for OpenTrial<C> {
    fn drop(&mut self) {
        let retries = self.retries();
        self.set(Retries { open_trials: retries.open_trials.saturating_sub(1), ..retries });
    }
}

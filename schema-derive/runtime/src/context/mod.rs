//! What the readers and writers of one value share, however deeply they lie inside each other.
//!
//! Every [`Source`](crate::Source) and [`Sink`](crate::Sink) carries a [`Context`], and hands it to
//! those that it makes. That chain breaks in three places: at a plain binrw type, which passes on
//! nothing but a stream, and at `Wire::shape` and `with_depth_limit`, which have no argument for it.
//! So with `std` the state itself lies with the thread, and a context takes no room. Without `std`, the
//! outermost call holds the state, and what lies beyond a break starts afresh.

#[allow(clippy::unused_self, clippy::unnecessary_wraps, reason = "the two have one interface")]
#[cfg_attr(feature = "std", path = "of_thread.rs")]
#[cfg_attr(not(feature = "std"), path = "of_call.rs")]
mod home;

use core::cell::{Cell, RefCell};

pub use self::home::{Context, Lent};
pub(crate) use self::home::{Crossing, replace_limit};
use crate::__private::{Describing, Retries};
use crate::io::Purpose;
use crate::{file, notes, probe, trail};

/// A limit that the caller can set.
#[derive(Clone, Copy)]
pub(crate) enum Bound {
    Levels,
    PlainBytes,
}

/// Each [`Bound`] as it is by default.
const DEFAULT_LIMITS: [usize; 2] = [128, 256 << 20];

/// The part of the state that needs no destructor, and so is quick to reach.
pub(crate) struct Counts {
    pub(crate) open_levels: Cell<usize>,
    /// The plain bytes that have been decoded since the outermost level was entered.
    pub(crate) spent_bytes: Cell<usize>,
    pub(crate) retries: Cell<Retries>,
    /// Whether a trial is running. One inside it would double the work at each level of nesting.
    pub(crate) is_on_trial: Cell<bool>,
    /// That of the innermost `Erased` stream.
    pub(crate) purpose: Cell<Purpose>,
}

impl Counts {
    const fn new() -> Self {
        Self {
            open_levels: Cell::new(0),
            spent_bytes: Cell::new(0),
            retries: Cell::new(Retries::NONE),
            is_on_trial: Cell::new(false),
            purpose: Cell::new(Purpose::Value),
        }
    }
}

/// The part of the state that only files and watched readers need.
#[derive(Default)]
pub(crate) struct Records {
    pub(crate) files: RefCell<file::OpenFiles>,
    pub(crate) notes: RefCell<notes::Notes>,
    pub(crate) tracing: RefCell<Option<probe::trace::Tracing>>,
    pub(crate) trail: RefCell<trail::Progress>,
    pub(crate) describing: RefCell<Describing>,
}

/// Calls a function when it is dropped, so also if a reader or a writer panics.
pub(crate) struct Finally<F: FnMut()>(pub(crate) F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl Context {
    /// Runs `work` while one of the counts has another `value`.
    pub(crate) fn setting<V: Copy, T>(
        &self,
        count: fn(&Counts) -> &Cell<V>,
        value: V,
        work: impl FnOnce() -> T,
    ) -> T {
        let earlier = self.counts(|counts| count(counts).replace(value));
        let _restore = Finally(|| self.counts(|counts| count(counts).set(earlier)));
        work()
    }
}

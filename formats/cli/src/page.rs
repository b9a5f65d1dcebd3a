//! Where the work on one replay prints, so that its lines stay together.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use actionwire_formats::json::FileKeys;
use actionwire_formats::{Error, KeptActions, Text};
use actionwire_tools::Kept;
use actionwire_tools::cli::{Failure, Outcome};

const CHUNK: usize = 1 << 16;
/// More warnings than these are only counted, so they need not be remembered.
const MOST_REMEMBERED: usize = 64;

/// What the work on a file has for the console.
pub(crate) enum Event {
    /// What follows is about this file.
    Start {
        name: Text,
        is_replay: bool,
    },
    Data(Vec<u8>),
    Warning(String),
    Kept(Kept),
    UnshownWarnings(u64),
    Era(&'static str),
    Failure {
        failure: Failure,
        is_one_of_many: bool,
    },
}

pub(crate) struct Page<'a> {
    /// The replay's path.
    pub(crate) name: Text,
    /// Whether other replays may be printed beside it.
    pub(crate) is_one_of_many: bool,
    data: Vec<u8>,
    warned_of: Vec<Error>,
    is_closed: &'a AtomicBool,
    deliver: &'a mut dyn FnMut(Event),
}

impl<'a> Page<'a> {
    pub(crate) fn new(
        name: Text,
        is_one_of_many: bool,
        is_closed: &'a AtomicBool,
        deliver: &'a mut dyn FnMut(Event),
    ) -> Self {
        deliver(Event::Start { name: name.clone(), is_replay: true });
        Self { name, is_one_of_many, data: Vec::new(), warned_of: Vec::new(), is_closed, deliver }
    }

    pub(crate) fn file_keys(&self) -> FileKeys {
        FileKeys::new(&self.name)
    }

    pub(crate) fn send(&mut self, event: Event) {
        self.flush().ok();
        (self.deliver)(event);
    }

    pub(crate) fn warn(&mut self, message: impl std::fmt::Display) {
        self.send(Event::Warning(message.to_string()));
    }

    /// Leaves out those that were given already.
    pub(crate) fn warn_of_all<'e>(&mut self, warnings: impl IntoIterator<Item = &'e Error>) {
        for warning in warnings {
            if !self.warned_of.contains(warning) {
                self.remember(warning);
                self.warn(warning);
            }
        }
    }

    pub(crate) fn warn_of_kept(&mut self, kept: Kept) {
        if let Some(cause) = &kept.cause {
            self.remember(cause);
        }
        self.send(Event::Kept(kept));
    }

    pub(crate) fn warn_of_all_kept(&mut self, kept: KeptActions) {
        kept.first.into_iter().for_each(|kept| self.warn_of_kept(kept));
        self.send(Event::UnshownWarnings(kept.more));
    }

    fn remember(&mut self, warning: &Error) {
        if self.warned_of.len() < MOST_REMEMBERED {
            self.warned_of.push(warning.clone());
        }
    }

    /// Warns of the problems of a result, and fails with the one that is `damage` in its stream.
    pub(crate) fn report(&mut self, problems: &[Error], damage: Option<Error>) -> Outcome {
        self.warn_of_all(problems.iter().filter(|problem| Some(*problem) != damage.as_ref()));
        damage.map_or(Ok(()), |damage| Err(damage.into()))
    }

    /// Whether nobody reads the output any more.
    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    pub(crate) fn finish(mut self, outcome: Outcome) {
        self.flush().ok();
        if let Err(failure) = outcome {
            self.send(Event::Failure { failure, is_one_of_many: self.is_one_of_many });
        }
    }
}

impl Write for Page<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.data.extend_from_slice(bytes);
        if self.data.len() >= CHUNK {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.data.is_empty() {
            (self.deliver)(Event::Data(std::mem::take(&mut self.data)));
        }
        Ok(())
    }
}

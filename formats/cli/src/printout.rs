//! Where the work on one replay prints. It may run on any thread, so all is sent to the console.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use actionwire_formats::json::FileKeys;
use actionwire_formats::{Error, RawActions, Text, Warning};
use actionwire_tools::cli::{Failure, Outcome};

/// Data is sent in pieces of about this many bytes.
const PIECE_SIZE: usize = 1 << 16;

/// What the work on a file has for the console.
pub(crate) enum Message {
    /// What follows is about this file.
    Start {
        name: Text,
        is_replay: bool,
    },
    Data(Vec<u8>),
    Warning(Warning),
    UnshownWarnings(u64),
    /// The label of the era that `--patch` stands for in this file's game.
    Era(&'static str),
    Failure {
        failure: Failure,
        is_one_of_many: bool,
    },
}

pub(crate) struct Printout<'a> {
    /// The replay's path.
    pub(crate) name: Text,
    /// Whether other replays may be printed beside it.
    pub(crate) is_one_of_many: bool,
    unsent: Vec<u8>,
    is_closed: &'a AtomicBool,
    deliver: &'a mut dyn FnMut(Message),
}

impl<'a> Printout<'a> {
    pub(crate) fn new(
        name: Text,
        is_one_of_many: bool,
        is_closed: &'a AtomicBool,
        deliver: &'a mut dyn FnMut(Message),
    ) -> Self {
        deliver(Message::Start { name: name.clone(), is_replay: true });
        Self { name, is_one_of_many, unsent: Vec::new(), is_closed, deliver }
    }

    pub(crate) fn file_keys(&self) -> FileKeys {
        FileKeys::new(&self.name)
    }

    /// Sends a message after the data so far.
    pub(crate) fn send(&mut self, message: Message) {
        self.send_data();
        (self.deliver)(message);
    }

    fn send_data(&mut self) {
        if !self.unsent.is_empty() {
            (self.deliver)(Message::Data(std::mem::take(&mut self.unsent)));
        }
    }

    pub(crate) fn warn_of_all(&mut self, warnings: impl IntoIterator<Item = Warning>) {
        for warning in warnings {
            self.send(Message::Warning(warning));
        }
    }

    pub(crate) fn warn_of_raw(&mut self, raw: RawActions) {
        self.warn_of_all(raw.first);
        self.send(Message::UnshownWarnings(raw.more));
    }

    /// Warns of the problems of a result, and fails with the one that is `damage` in its stream.
    pub(crate) fn report(&mut self, problems: &[Error], damage: Option<Error>) -> Outcome {
        self.warn_of_all(warnings_beside(problems, damage.as_ref()));
        match damage {
            Some(damage) => Err(damage.into()),
            None => Ok(()),
        }
    }

    /// Whether nobody reads the output any more.
    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    pub(crate) fn finish(mut self, outcome: Outcome) {
        self.send_data();
        if let Err(failure) = outcome {
            self.send(Message::Failure { failure, is_one_of_many: self.is_one_of_many });
        }
    }
}

/// A warning for each problem but the `damage`, which is reported as a failure.
pub(crate) fn warnings_beside(problems: &[Error], damage: Option<&Error>) -> Vec<Warning> {
    let others = problems.iter().filter(|problem| Some(*problem) != damage);
    others.cloned().map(Warning::damage).collect()
}

impl Write for Printout<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.extend_from_slice(bytes);
        if self.unsent.len() >= PIECE_SIZE {
            self.send_data();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send_data();
        Ok(())
    }
}

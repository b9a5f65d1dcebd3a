//! The commands that print something for each of many replays.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use actionwire_formats::files::Content;
use actionwire_formats::{AnyReplay, Error, Limits};
use actionwire_tools::cli::{Console, Failure, Outcome};
use indicatif::ProgressBar;

use crate::input::{OVERRIDE_HELP, Opening};
use crate::pool::{self, Progress};
use crate::printout::{Message, Printout};
use crate::search::{Candidate, candidates, no_replay, subject};

/// What a command does with one replay.
type Work<'a> = &'a (dyn Fn(&AnyReplay, &mut Printout) -> Outcome + Sync);

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Batch {
    /// The replays, folders and archives to search for more, or - for standard input
    #[arg(required = true)]
    pub(crate) paths: Vec<PathBuf>,
    #[arg(long, help = OVERRIDE_HELP)]
    pub(crate) patch: Option<String>,
    /// The most threads [default: one per core]
    #[arg(long, short)]
    pub(crate) jobs: Option<NonZeroUsize>,
}

impl Batch {
    /// The one file that was named, if that is all.
    pub(crate) fn only(&self) -> Option<&Path> {
        match &self.paths[..] {
            [path] if !path.is_dir() => Some(path),
            _ => None,
        }
    }

    pub(crate) fn run(&self, console: &mut Console, work: Work) -> Outcome {
        // Each path is searched apart, so a file that is named twice is printed twice.
        let files: Vec<_> = self.paths.chunks(1).flat_map(candidates).collect();
        // On a terminal the output itself shows the progress.
        let progress = if self.only().is_none() && !io::stdout().is_terminal() {
            ProgressBar::new(files.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let limits = console.limits();
        let is_closed = &AtomicBool::new(false);
        let mut has_found = false;
        let mut outcome = Ok(());
        let mut show = |message| match message {
            Message::Start { name, is_replay } => {
                has_found |= is_replay;
                console.set_subject(subject(&name));
            }
            Message::Data(data) => {
                let has_failed = console.write_all(&data).is_err();
                is_closed.store(has_failed || console.is_closed(), Ordering::Relaxed);
            }
            Message::Warning(warning) => progress.suspend(|| console.warn(warning)),
            Message::UnshownWarnings(count) => console.count_warnings(count),
            Message::Era(label) => {
                console.call_era(label, self.patch.as_deref().unwrap_or_default());
            }
            Message::Failure { failure, is_one_of_many: false } => outcome = Err(failure),
            Message::Failure { failure: Failure::Input(error), .. } => {
                progress.suspend(|| console.fail(error));
            }
            // A player or patch that one file lacks may suit the next, so it is no wrong usage.
            Message::Failure { failure: Failure::Usage(mistake), .. } => {
                progress.suspend(|| console.fail(Error::invalid(mistake)));
            }
        };
        pool::in_order(
            &files,
            self.jobs,
            &|file, deliver| self.work_on(file, limits, is_closed, deliver, work),
            &mut |step| match step {
                Progress::Report(message) => show(message),
                Progress::FileDone => progress.inc(1),
            },
        );
        progress.finish_and_clear();
        if !has_found {
            console.set_subject(None);
            return Err(no_replay().into());
        }
        outcome
    }

    /// Does the work on each replay that a file is or holds.
    fn work_on(
        &self,
        file: &Candidate,
        limits: Limits,
        is_closed: &AtomicBool,
        deliver: &mut dyn FnMut(Message),
        work: Work,
    ) {
        let contents = file.contents(limits);
        let mut contents =
            contents.filter(|(_, content)| !matches!(content, Content::Other)).peekable();
        let mut is_one_of_many = self.only().is_none();
        while let Some((name, content)) = contents.next() {
            is_one_of_many = is_one_of_many || contents.peek().is_some();
            let bytes = match content {
                Content::Replay(bytes) => Ok(bytes),
                Content::Unreadable(error) => Err(error.into()),
                Content::PassedOver(why) => {
                    deliver(Message::Start { name, is_replay: false });
                    deliver(Message::Warning(why));
                    continue;
                }
                Content::Other => continue,
            };
            let mut printout = Printout::new(name, is_one_of_many, is_closed, deliver);
            let outcome = bytes.and_then(|bytes| {
                let opening = Opening::new(bytes, self.patch.as_deref())?;
                if let Some(era) = opening.era() {
                    printout.warn_of_all(era.warning.clone());
                    printout.send(Message::Era(era.version));
                }
                work(&opening.open(limits)?, &mut printout)
            });
            printout.finish(outcome);
        }
    }
}

//! Works through many replays on all cores, and prints as if it had taken them one by one.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;

use actionwire_formats::files::Content;
use actionwire_formats::{AnyReplay, Error, Game, Limits, Options};
use actionwire_tools::cli::{Console, Failure, Outcome};
use indicatif::ProgressBar;

use crate::page::{Event, Page};
use crate::search::{Candidate, candidates, no_replay, subject};

/// How much of a file's output may wait for its turn.
const CHUNKS_AHEAD: usize = 256;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Batch {
    /// The replays, folders and archives to search for more, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, help = crate::input::OVERRIDE_HELP)]
    pub(crate) patch: Option<String>,
    /// The most threads [default: one per core]
    #[arg(long, short)]
    jobs: Option<NonZeroUsize>,
}

impl Batch {
    /// The one file that was named, if that is all.
    pub(crate) fn only(&self) -> Option<&Path> {
        self.paths
            .first()
            .map(PathBuf::as_path)
            .filter(|path| self.paths.len() == 1 && !path.is_dir())
    }

    pub(crate) fn run(
        &self,
        limits: Limits,
        console: &mut Console,
        work: impl Fn(&AnyReplay, &mut Page) -> Outcome + Sync,
    ) -> Outcome {
        let all: Vec<_> = self.paths.chunks(1).flat_map(candidates).collect();
        let is_closed = &AtomicBool::new(false);
        let handle = |candidate: &Candidate, deliver: &mut dyn FnMut(Event)| {
            self.handle(candidate, limits, is_closed, deliver, &work);
        };
        let (mut outcome, mut has_found) = (Ok(()), false);
        let progress = if self.only().is_none() && !io::stdout().is_terminal() {
            ProgressBar::new(all.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let mut show = |event| match event {
            Event::Start { name, is_replay } => {
                has_found |= is_replay;
                console.set_subject(subject(&name));
            }
            Event::Data(data) => {
                let has_failed = console.write_all(&data).is_err();
                is_closed.store(has_failed || console.is_closed(), Ordering::Relaxed);
            }
            Event::Warning(message) => progress.suspend(|| console.warn(message)),
            Event::Kept(kept) => progress.suspend(|| console.warn_of_kept(kept)),
            Event::UnshownWarnings(count) => console.count_warnings(count),
            Event::Era(label) => console.call_era(label, self.patch.as_deref().unwrap_or_default()),
            Event::Failure { failure, is_one_of_many: false } => outcome = Err(failure),
            Event::Failure { failure: Failure::Input(error), .. } => {
                progress.suspend(|| console.fail(&error));
            }
            // A player or patch that one file lacks may suit the next.
            Event::Failure { failure: Failure::Usage(message), .. } => {
                progress.suspend(|| console.fail(&Error::invalid(message)));
            }
        };
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = self.jobs.map_or(cores, |jobs| jobs.min(cores)).get().min(all.len());
        if threads > 1 {
            in_order(&all, threads, &handle, &mut show, &progress);
        } else {
            progress.wrap_iter(all.iter()).for_each(|candidate| handle(candidate, &mut show));
        }
        progress.finish_and_clear();
        if !has_found {
            console.set_subject(None);
            return Err(no_replay().into());
        }
        outcome
    }

    /// Does the work on each replay that a file is or holds.
    fn handle(
        &self,
        candidate: &Candidate,
        limits: Limits,
        is_closed: &AtomicBool,
        deliver: &mut dyn FnMut(Event),
        work: &dyn Fn(&AnyReplay, &mut Page) -> Outcome,
    ) {
        let contents = candidate.contents(limits);
        let mut contents =
            contents.filter(|(_, content)| !matches!(content, Content::Other)).peekable();
        let mut is_one_of_many = self.only().is_none();
        while let Some((name, content)) = contents.next() {
            is_one_of_many = is_one_of_many || contents.peek().is_some();
            let file = match content {
                Content::Replay(file) => Ok(file),
                Content::Unreadable(error) => Err(error.into()),
                Content::PassedOver(why) => {
                    deliver(Event::Start { name, is_replay: false });
                    deliver(Event::Warning(why.to_string()));
                    continue;
                }
                Content::Other => continue,
            };
            let mut page = Page::new(name, is_one_of_many, is_closed, deliver);
            let replay = file.and_then(|file| self.open(file, limits, &mut page));
            let outcome = replay.and_then(|replay| work(&replay, &mut page));
            page.finish(outcome);
        }
    }

    fn open(&self, file: Vec<u8>, limits: Limits, page: &mut Page) -> Outcome<AnyReplay> {
        let patch = self.patch.as_deref();
        if let Some(patch) = patch {
            let era = Game::detect(&file)?.resolve(patch).map_err(Failure::usage)?;
            page.warn_of_all(&era.warning);
            page.send(Event::Era(era.version));
        }
        let options = Options::default().with_version(patch).with_limits(limits);
        Ok(AnyReplay::from_bytes_with(file, options)?)
    }
}

type Handler<'a> = dyn Fn(&Candidate, &mut dyn FnMut(Event)) + Sync + 'a;

/// Each file has a channel, and the channels queue in the files' order. Both are bounded, so no
/// thread gets far ahead of the output.
fn in_order(
    all: &[Candidate],
    threads: usize,
    handle: &Handler,
    show: &mut dyn FnMut(Event),
    progress: &ProgressBar,
) {
    let (enqueue, queue) = sync_channel(4 * threads);
    let pending = Mutex::new(all.iter().map(move |candidate| {
        let (sender, receiver) = sync_channel(CHUNKS_AHEAD);
        enqueue.send(receiver).ok();
        (candidate, sender)
    }));
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                let next = || pending.lock().ok()?.next();
                while let Some((candidate, sender)) = next() {
                    handle(candidate, &mut |event| drop(sender.send(event)));
                }
            });
        }
        for events in progress.wrap_iter(queue.iter().take(all.len())) {
            for event in events {
                show(event);
            }
        }
    });
}

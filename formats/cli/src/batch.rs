//! Works through many replays on all cores, and prints as if it had taken them one by one.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::sync_channel;

use actionwire_formats::{AnyReplay, Error, ErrorKind, Game, KeptActions, Limits, Options, files};
use actionwire_tools::Kept;
use actionwire_tools::cli::{Console, Failure, Outcome};
use indicatif::ProgressBar;

use crate::search::{Candidate, candidates};

const CHUNK: usize = 1 << 16;
/// How much of a file's output may wait for its turn.
const CHUNKS_AHEAD: usize = 256;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Batch {
    /// The replays, folders to search for more, or - for standard input
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[arg(long, help = crate::input::OVERRIDE_HELP)]
    pub(crate) patch: Option<String>,
    /// The most threads [default: one per core]
    #[arg(long, short)]
    jobs: Option<NonZeroUsize>,
}

/// What the work on a file has for the console.
enum Event {
    Start,
    Data(Vec<u8>),
    Warning(String),
    Kept(Kept),
    UnshownWarnings(u64),
    Era(&'static str),
    Failure(Failure),
}

/// Where the work on one file prints.
pub(crate) struct Page<'a> {
    pub(crate) path: &'a Path,
    /// Whether other files may be printed beside it.
    pub(crate) is_one_of_many: bool,
    data: Vec<u8>,
    is_closed: &'a AtomicBool,
    deliver: &'a mut dyn FnMut(Event),
}

impl Page<'_> {
    fn send(&mut self, event: Event) {
        self.flush().ok();
        (self.deliver)(event);
    }

    pub(crate) fn warn(&mut self, message: impl std::fmt::Display) {
        self.send(Event::Warning(message.to_string()));
    }

    pub(crate) fn warn_of_all<'e>(&mut self, warnings: impl IntoIterator<Item = &'e Error>) {
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    pub(crate) fn warn_of_kept(&mut self, kept: Kept) {
        self.send(Event::Kept(kept));
    }

    /// Reports what a pass through the actions has found.
    pub(crate) fn report(&mut self, kept: KeptActions, damage: Option<Error>) -> Outcome {
        kept.first.into_iter().for_each(|kept| self.warn_of_kept(kept));
        self.send(Event::UnshownWarnings(kept.more));
        damage.map_or(Ok(()), |damage| Err(damage.into()))
    }

    /// Whether nobody reads the output any more.
    pub(crate) fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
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
        let found = |path: &PathBuf| {
            if path.is_dir() {
                candidates(std::slice::from_ref(path))
            } else {
                vec![Candidate::named(path.clone())]
            }
        };
        let (all, is_one_of_many): (Vec<_>, _) =
            (self.paths.iter().flat_map(found).collect(), self.only().is_none());
        let is_closed = &AtomicBool::new(false);
        let handle = |candidate: &Candidate, deliver: &mut dyn FnMut(Event)| {
            let mut page = Page {
                path: &candidate.path,
                is_one_of_many,
                data: Vec::new(),
                is_closed,
                deliver,
            };
            let outcome = self
                .open(candidate, limits, &mut page)
                .and_then(|replay| replay.map_or(Ok(()), |replay| work(&replay, &mut page)));
            page.flush().ok();
            outcome.err().into_iter().for_each(|failure| page.send(Event::Failure(failure)));
        };
        let (mut outcome, mut has_found) = (Ok(()), false);
        let progress = if is_one_of_many && !io::stdout().is_terminal() {
            ProgressBar::new(all.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let mut show = |path: &Path, event| match event {
            Event::Start => {
                has_found = true;
                console.turn_to(Some(path).filter(|path| *path != Path::new("-")));
            }
            Event::Data(data) => {
                let has_failed = console.write_all(&data).is_err();
                is_closed.store(has_failed || console.is_closed(), Ordering::Relaxed);
            }
            Event::Warning(message) => progress.suspend(|| console.warn(message)),
            Event::Kept(kept) => progress.suspend(|| console.warn_of_kept(kept)),
            Event::UnshownWarnings(count) => console.count_warnings(count),
            Event::Era(label) => console.call_era(label, self.patch.as_deref().unwrap_or_default()),
            Event::Failure(failure) if !is_one_of_many => outcome = Err(failure),
            Event::Failure(Failure::Input(error)) => progress.suspend(|| console.fail(&error)),
            // A player or patch that one file lacks may suit the next.
            Event::Failure(Failure::Usage(message)) => {
                progress.suspend(|| console.fail(&Error::invalid(message)));
            }
        };
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = self.jobs.map_or(cores, |jobs| jobs.min(cores)).get().min(all.len());
        if threads > 1 {
            in_order(&all, threads, &handle, &mut show, &progress);
        } else {
            progress
                .wrap_iter(all.iter())
                .for_each(|own| handle(own, &mut |event| show(&own.path, event)));
        }
        progress.finish_and_clear();
        if has_found {
            outcome
        } else {
            Err(Error::new(ErrorKind::Unsupported, "no replay was found").into())
        }
    }

    fn open(
        &self,
        candidate: &Candidate,
        limits: Limits,
        page: &mut Page,
    ) -> Outcome<Option<AnyReplay>> {
        let is_piped = candidate.path == Path::new("-");
        let file = if is_piped {
            Some(files::read_all(io::stdin(), &limits))
        } else {
            candidate.read(limits)
        };
        let Some(file) = file else { return Ok(None) };
        page.send(Event::Start);
        let (file, patch) = (file?, self.patch.as_deref());
        if let Some(patch) = patch {
            let era = Game::detect(&file)?.resolve(patch).map_err(Failure::usage)?;
            page.warn_of_all(&era.warning);
            page.send(Event::Era(era.version));
        }
        Ok(Some(AnyReplay::from_bytes_with(
            file,
            Options::default().with_version(patch).with_limits(limits),
        )?))
    }
}

type Handler<'a> = dyn Fn(&Candidate, &mut dyn FnMut(Event)) + Sync + 'a;

/// Each file has a channel, and the channels queue in the files' order. Both are bounded, so no
/// thread gets far ahead of the output.
fn in_order(
    all: &[Candidate],
    threads: usize,
    handle: &Handler,
    show: &mut dyn FnMut(&Path, Event),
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
        for (candidate, events) in progress.wrap_iter(all.iter()).zip(&queue) {
            for event in events {
                show(&candidate.path, event);
            }
        }
    });
}

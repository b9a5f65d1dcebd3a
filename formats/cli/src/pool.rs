//! Works on many files at once, and reports as if it had taken them one by one.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::mpsc::sync_channel;

/// How many reports about one file may wait for its turn.
const REPORTS_AHEAD: usize = 256;
/// How many files each thread may be ahead of the one that is being reported.
const FILES_AHEAD: usize = 4;

/// What comes back from the work, in the order of the files.
pub(crate) enum Progress<R> {
    Report(R),
    FileDone,
}

/// What is done with a file. It is given a function that takes its reports.
type Work<'a, F, R> = &'a (dyn Fn(&F, &mut dyn FnMut(R)) + Sync);

/// Runs `work` on each file, on at most `jobs` threads. It may make any number of reports.
pub(crate) fn in_order<F: Sync, R: Send>(
    files: &[F],
    jobs: Option<NonZeroUsize>,
    work: Work<F, R>,
    receive: &mut dyn FnMut(Progress<R>),
) {
    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    let threads = jobs.unwrap_or(cores).min(cores).get().min(files.len());
    if threads <= 1 {
        for file in files {
            work(file, &mut |report| receive(Progress::Report(report)));
            receive(Progress::FileDone);
        }
        return;
    }

    // Each file has a channel, and the channels queue in the files' order. Both are bounded, so no
    // thread gets far ahead of the output. Sending fails only once nobody receives any more.
    let (enqueue, queue) = sync_channel(FILES_AHEAD * threads);
    let pending = Mutex::new(files.iter().map(move |file| {
        let (sender, receiver) = sync_channel(REPORTS_AHEAD);
        enqueue.send(receiver).ok();
        (file, sender)
    }));
    let next_file = || pending.lock().ok()?.next();
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some((file, sender)) = next_file() {
                    work(file, &mut |report| drop(sender.send(report)));
                }
            });
        }
        for reports in queue.iter().take(files.len()) {
            for report in reports {
                receive(Progress::Report(report));
            }
            receive(Progress::FileDone);
        }
    });
}

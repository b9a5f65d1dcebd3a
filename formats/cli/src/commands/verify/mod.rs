mod summary;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use actionwire_formats::verify::Report;
use actionwire_formats::{Error, ErrorKind, Game, Limits, json};
use actionwire_tools::cli::{Console, Failure, Outcome};
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::summary::{Sum, file_json, write_file};
use crate::search::{Candidate, candidates};

/// Decode every action of files and folders, encode it again, and compare the bytes
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  actionwire verify ~/replays

Unknown and undecoded bytes are warnings. A mismatch or a damaged file is a failure.")]
pub(crate) struct Verify {
    /// The replays, and folders to search for more
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Print a line of JSON per file, and one for the sum
    #[arg(long)]
    json: bool,
    #[arg(long, help = crate::input::OVERRIDE_HELP)]
    patch: Option<String>,
    /// The most threads [default: one per core]
    #[arg(long, short)]
    jobs: Option<NonZeroUsize>,
}

impl Verify {
    pub(crate) fn run(self, limits: Limits, console: &mut Console) -> Outcome {
        let patch = self.patch.as_deref();
        if let Some(patch) =
            patch.filter(|patch| !Game::ALL.iter().any(|game| game.resolve(patch).is_ok()))
        {
            return Err(Failure::usage(format!(
                "no game has a patch, base build or save version `{patch}`"
            )));
        }
        let candidates = candidates(&self.paths);
        let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let threads = self.jobs.map_or(cores, |jobs| jobs.min(cores)).get().min(candidates.len());
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads.max(1))
            .use_current_thread()
            .build();
        let progress = ProgressBar::new(candidates.len() as u64);
        let verify = |candidate: &Candidate| {
            let report =
                candidate.read(limits).map(|file| Report::of_file_with(file?, patch, limits));
            progress.inc(1);
            report
        };
        let outcomes: Vec<_> = pool
            .map_err(std::io::Error::other)?
            .install(|| candidates.par_iter().with_max_len(1).map(verify).collect());
        progress.finish_and_clear();

        let mut sum = Sum::new(outcomes.iter().filter(|outcome| outcome.is_none()).count());
        let verified: Vec<_> = candidates
            .iter()
            .zip(outcomes)
            .filter_map(|(candidate, outcome)| Some((candidate, outcome?)))
            .collect();
        // The verdict stands even if the output is cut short.
        for (_, outcome) in &verified {
            sum.add(outcome);
        }
        if sum.failed > 0 {
            console.note_failure();
        } else if sum.warned > 0 {
            console.note_warning();
        }
        for (Candidate { path, .. }, outcome) in &verified {
            if self.json {
                json::write_value(console, &file_json(path, outcome))?;
            } else {
                write_file(path, outcome, console)?;
            }
        }
        if self.json {
            json::write_value(console, &sum.to_json())?;
        } else {
            sum.write(console)?;
        }
        if verified.is_empty() {
            Err(Error::new(ErrorKind::Unsupported, "no replay was found").into())
        } else {
            Ok(())
        }
    }
}

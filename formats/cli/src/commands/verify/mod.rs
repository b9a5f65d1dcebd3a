mod summary;

use std::path::PathBuf;

use actionwire_formats::verify::Report;
use actionwire_formats::{Error, ErrorKind, Game, Limits, files, json};
use indicatif::ProgressBar;
use rayon::prelude::*;
use walkdir::WalkDir;

use self::summary::{Sum, file_json, write_file};
use crate::console::{Console, Outcome};

/// A file with one of these that is no replay is bad, not just another file in the folder.
const EXTENSIONS: &[&str] =
    &["w3g", "nwg", "sc2replay", "mgl", "mgx", "mgx2", "mgz", "msx", "msx2", "aoe2record"];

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
    /// The number of threads [default: one per core]
    #[arg(long, short)]
    jobs: Option<std::num::NonZeroUsize>,
}

/// A file to verify, or why a folder could not be searched.
struct Candidate {
    path: PathBuf,
    must_be_replay: bool,
    error: Option<Error>,
}

impl Candidate {
    /// `None` for a file that only happens to lie among the replays.
    fn verify(&self, limits: Limits) -> Option<Result<Report, Error>> {
        let file = self.error.clone().map_or_else(|| files::read(&self.path, &limits), Err);
        let is_other = match &file {
            Ok(file) => !self.must_be_replay && Game::detect(file).is_err(),
            Err(error) => !self.must_be_replay && error.kind() == ErrorKind::Limit,
        };
        (!is_other).then(|| Report::of_file(file?, limits))
    }
}

fn candidates(paths: &[PathBuf]) -> Vec<Candidate> {
    let entries =
        paths.iter().flat_map(|path| WalkDir::new(path).follow_links(true).sort_by_file_name());
    let candidates = entries.filter_map(|entry| match entry {
        Ok(entry)
            if entry.file_type().is_file()
                || (entry.depth() == 0 && !entry.file_type().is_dir()) =>
        {
            let extension = entry.path().extension().unwrap_or_default();
            let must_be_replay = entry.depth() == 0
                || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
            Some(Candidate { path: entry.into_path(), must_be_replay, error: None })
        }
        Ok(_) => None,
        // A link back up the tree leads only to files that are found anyway.
        Err(error) => Some(Candidate {
            path: error.path()?.to_owned(),
            must_be_replay: true,
            error: Some(error.into_io_error()?.into()),
        }),
    });
    candidates.collect()
}

impl Verify {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        let (candidates, limits) = (candidates(&self.paths), console.limits);
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, Into::into)).build();
        let progress = ProgressBar::new(candidates.len() as u64);
        let verify = |candidate: &Candidate| (candidate.verify(limits), progress.inc(1)).0;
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

mod summary;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use actionwire_formats::files::Content;
use actionwire_formats::verify::Report;
use actionwire_formats::{Error, Game, Limits, json};
use actionwire_tools::cli::{Console, Failure, Outcome};
use indicatif::ProgressBar;
use rayon::prelude::*;

use self::summary::{Sum, file_json, write_file};
use crate::search::{Candidate, candidates, no_replay};

/// Decode every action of files and folders, encode it again, and compare the bytes
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  actionwire verify ~/replays

Unknown and undecoded bytes are warnings. A mismatch or a damaged file is a failure.")]
pub(crate) struct Verify {
    /// The replays, folders and archives to search for more, or - for standard input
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

/// What has become of a file, or of a member of an archive.
enum Verdict {
    Read(Box<Result<Report, Error>>),
    /// It is no replay. There is a reason if that is worth a warning.
    Skipped(Option<Error>),
}

impl Verdict {
    fn on(content: Content, patch: Option<&str>, limits: Limits) -> Self {
        match content {
            Content::Replay(file) => {
                Self::Read(Box::new(Report::of_file_with(file, patch, limits)))
            }
            Content::Unreadable(error) => Self::Read(Box::new(Err(error))),
            Content::PassedOver(why) => Self::Skipped(Some(why)),
            Content::Other => Self::Skipped(None),
        }
    }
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
        let verify = |candidate: &Candidate| -> Vec<_> {
            let contents = candidate.contents(limits);
            let verdicts =
                contents.map(|(name, content)| (name, Verdict::on(content, patch, limits)));
            let verdicts = verdicts.collect();
            progress.inc(1);
            verdicts
        };
        let verdicts: Vec<_> = pool
            .map_err(std::io::Error::other)?
            .install(|| candidates.par_iter().with_max_len(1).flat_map_iter(verify).collect());
        progress.finish_and_clear();

        let (mut verified, mut skipped) = (Vec::new(), 0);
        for (name, verdict) in verdicts {
            match verdict {
                Verdict::Read(outcome) => verified.push((name, *outcome)),
                Verdict::Skipped(why) => {
                    skipped += 1;
                    console.set_subject(Some(name));
                    if let Some(why) = why {
                        console.warn(why);
                    }
                }
            }
        }
        console.set_subject(None);
        let mut sum = Sum::new(skipped);
        // The verdict stands even if the output is cut short.
        for (_, outcome) in &verified {
            sum.add(outcome);
        }
        if sum.failed > 0 {
            console.note_failure();
        } else if sum.warned > 0 {
            console.note_warning();
        }
        for (name, outcome) in &verified {
            if self.json {
                json::write_value(console, &file_json(name, outcome))?;
            } else {
                write_file(name, outcome, console)?;
            }
        }
        if self.json {
            json::write_value(console, &sum.to_json())?;
        } else {
            sum.write(console)?;
        }
        if verified.is_empty() { Err(no_replay().into()) } else { Ok(()) }
    }
}

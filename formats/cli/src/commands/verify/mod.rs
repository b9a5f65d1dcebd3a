mod sum;
mod verdict;

use actionwire_formats::files::Content;
use actionwire_formats::verify::Report;
use actionwire_formats::{AnyReplay, Game, Limits, Options, Result, Text, Warning};
use actionwire_tools::cli::{Console, Failure, Outcome};
use indicatif::ProgressBar;

use self::sum::Sum;
use self::verdict::{Status, Verdict};
use crate::batch::Batch;
use crate::pool::{self, Progress};
use crate::search::{Candidate, candidates, no_replay};

/// Decode every action of files and folders, encode it again, and compare the bytes
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  actionwire verify ~/replays

Unknown and undecoded bytes are warnings. A mismatch or a damaged file is a failure.")]
pub(crate) struct Verify {
    #[command(flatten)]
    batch: Batch,
    /// Print a line of JSON per file, and one for the sum
    #[arg(long)]
    json: bool,
}

/// What has become of a file, or of a member of an archive.
enum Checked {
    Replay(Box<Verdict>),
    /// It is no replay. There is a warning if it may hold some.
    Skipped {
        name: Text,
        warning: Option<Warning>,
    },
}

impl Verify {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        if let Some(patch) = &self.batch.patch
            && Game::ALL.iter().all(|game| game.resolve(patch).is_err())
        {
            let mistake = format!("no game has a patch, base build or save version `{patch}`");
            return Err(Failure::usage(mistake));
        }
        let mut sum = Sum::default();
        let mut verdicts = Vec::new();
        for checked in self.check_all(console.limits()) {
            match checked {
                Checked::Replay(verdict) => {
                    // The exit status is set first, so that it stands if the output is cut short.
                    match verdict.status() {
                        Status::Ok => {}
                        Status::Warning => console.note_warning(),
                        Status::Failed => console.note_failure(),
                    }
                    sum.add(&verdict);
                    verdicts.push(verdict);
                }
                Checked::Skipped { name, warning } => {
                    sum.skip();
                    console.set_subject(Some(name));
                    console.warn_of_all(warning);
                }
            }
        }
        console.set_subject(None);
        for verdict in &verdicts {
            if self.json { verdict.write_json(console)? } else { verdict.write_text(console)? }
        }
        if self.json {
            sum.write_json(console)?;
        } else {
            sum.write_text(console)?;
        }
        if verdicts.is_empty() { Err(no_replay().into()) } else { Ok(()) }
    }

    fn check_all(&self, limits: Limits) -> Vec<Checked> {
        let files = candidates(&self.batch.paths);
        let progress = ProgressBar::new(files.len() as u64);
        let check_file = |file: &Candidate, deliver: &mut dyn FnMut(Checked)| {
            for (name, content) in file.contents(limits) {
                deliver(self.check(name, content, limits));
            }
        };
        let mut all = Vec::new();
        pool::in_order(&files, self.batch.jobs, &check_file, &mut |step| match step {
            Progress::Report(checked) => all.push(checked),
            Progress::FileDone => progress.inc(1),
        });
        progress.finish_and_clear();
        all
    }

    fn check(&self, name: Text, content: Content, limits: Limits) -> Checked {
        let report = match content {
            Content::Replay(file) => self.report(file, limits),
            Content::Unreadable(error) => Err(error),
            Content::PassedOver(why) => return Checked::Skipped { name, warning: Some(why) },
            Content::Other => return Checked::Skipped { name, warning: None },
        };
        Checked::Replay(Box::new(Verdict { name, report }))
    }

    fn report(&self, file: Vec<u8>, limits: Limits) -> Result<Report> {
        let patch = self.batch.patch.as_deref();
        let options = Options::default().with_version(patch).with_limits(limits);
        let mut report = AnyReplay::from_bytes_with(file, options)?.verify();
        if let Some(patch) = patch {
            report.warnings.extend(report.game.resolve(patch)?.warning);
        }
        Ok(report)
    }
}

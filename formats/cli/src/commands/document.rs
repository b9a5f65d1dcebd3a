use std::path::PathBuf;

use actionwire_formats::files::{self, Existing};
use actionwire_formats::json::{self, Reader};
use actionwire_formats::{EditReplay, Format, ReadReplay};

use crate::console::{Console, Failure, Outcome};
use crate::input::{self, ReplayTask, report_problems, with_replay};

/// Turn a whole replay into JSON Lines that can be edited and packed again
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  actionwire unpack game.w3g | grep -v '\"Ping\"' | actionwire pack - -o quiet.w3g"
)]
pub(crate) struct Unpack {
    /// The replay, or - for standard input
    file: PathBuf,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[arg(long, help = super::OVERRIDE_HELP)]
    patch: Option<String>,
}

/// Turn an unpacked document into a replay
#[derive(clap::Args)]
#[command(after_help = "Example:\n  actionwire pack game.jsonl -o edited.w3g")]
pub(crate) struct Pack {
    /// The document, or - for standard input
    document: PathBuf,
    /// The replay to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the output file if it exists
    #[arg(long)]
    force: bool,
}

fn save(path: &std::path::Path, bytes: &[u8], force: bool, console: &mut Console) -> Outcome {
    if path.as_os_str() == "-" {
        return Ok(std::io::Write::write_all(console, bytes)?);
    }
    let written = files::write(path, bytes, if force { Existing::Replace } else { Existing::Keep });
    written.inspect_err(|_| console.turn_to(Some(path))).map_err(Failure::Input)
}

impl Unpack {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        with_replay(&self.file, self.patch.as_deref(), console, &self)
    }
}

impl ReplayTask for &Unpack {
    fn run<F: Format>(self, replay: &F::Replay, console: &mut Console) -> Outcome {
        if let Some(path) = &self.output {
            let mut document = Vec::new();
            replay.edit().unpack(&mut document)?;
            save(path, &document, self.force, console)?;
        } else {
            replay.edit().unpack(&mut *console)?;
        }
        report_problems(replay, console)
    }
}

impl Pack {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        let replay =
            json::pack(Reader::new(input::read(&self.document, console)?, console.limits)?)?;
        save(&self.output, &replay, self.force, console)
    }
}

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use actionwire_formats::json::{Packed, Reader};
use actionwire_formats::{Format, ReadReplay};

use crate::console::{Console, Failure, Outcome};
use crate::input::{self, ReplayTask, report_problems, with_replay};
use crate::output::Output;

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

impl Unpack {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        let output = Output::open(self.output.as_deref(), &self.file, self.force)?;
        with_replay(&self.file, self.patch.as_deref(), console, UnpackTo(output))
    }
}

struct UnpackTo<'a>(Output<'a>);

impl ReplayTask for UnpackTo<'_> {
    fn run<F: Format>(self, replay: &F::Replay, console: &mut Console) -> Outcome {
        let unpack = |output: &mut dyn Write| {
            // A line is written in many small pieces, each of which would be a dynamic call.
            let mut output = BufWriter::new(output);
            replay.unpack(&mut output).and_then(|()| Ok(output.flush()?))
        };
        if !self.0.is_file() {
            return self.0.write(console, unpack).and_then(|()| report_problems(replay, console));
        }
        if let Err(Failure::Input(damage)) = report_problems(replay, console) {
            console.fail(&damage);
        }
        self.0.write(console, unpack)
    }
}

impl Pack {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        let output = Output::open(Some(&self.output), &self.document, self.force)?.for_binary()?;
        let packed =
            Packed::new(Reader::new(input::read(&self.document, console)?, console.limits)?)?;
        packed.warnings.iter().for_each(|warning| console.warn(warning));
        output.write(console, |output| Ok(output.write_all(&packed.file)?))
    }
}

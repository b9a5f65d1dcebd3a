use std::path::PathBuf;

use actionwire_formats::{Rewritten, Unpacked};
use actionwire_tools::cli::{Console, Outcome};

use crate::input;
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
    #[arg(long, help = crate::input::OVERRIDE_HELP)]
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
        let mut output = Output::open(self.output.as_deref(), &self.file, self.force)?;
        let replay = input::open(&self.file, self.patch.as_deref(), console)?;
        let Unpacked { raw, error, .. } = output.write(console, |output| replay.unpack(output))?;
        console.warn_of_all(raw.first);
        console.count_warnings(raw.more);
        if let Some(damage) = error {
            console.fail(damage);
        }
        output.commit(console)
    }
}

impl Pack {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        let mut output =
            Output::open(Some(&self.output), &self.document, self.force)?.for_binary()?;
        let packed = Rewritten::from_document(console.open(&self.document)?, console.limits())?;
        console.warn_of_all(packed.warnings);
        output.write(console, |output| Ok(output.write_all(&packed.file)?))?;
        output.commit(console)
    }
}

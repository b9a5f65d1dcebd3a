use std::io::Write;

use actionwire_formats::{Limits, Text};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::{Decode, Dump, Encode, Info, Pack, Schema, Stats, Unpack, Verify};
use crate::console::{Console, Outcome};

/// Reads, edits and writes the replays of Warcraft III, StarCraft II and Age of Empires II.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  actionwire dump game.w3g
  actionwire unpack game.SC2Replay > game.jsonl
  actionwire pack game.jsonl -o edited.SC2Replay

Exit status: 0 when done, 1 for bad or damaged input, 2 for wrong usage."
)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Exit with 1 if there was a warning
    #[arg(long, global = true)]
    pub(crate) strict: bool,
    #[command(flatten)]
    pub(crate) limits: LimitArgs,
}

impl Args {
    /// Parses the arguments, or exits with help or a usage error.
    pub(crate) fn from_command_line() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            // clap quotes arguments as they are, so the message is made from escaped ones.
            let escaped = std::env::args_os()
                .map(|argument| Text::from(argument.as_encoded_bytes()).to_string());
            let unquoted = || clap::Error::new(error.kind()).with_cmd(&Self::command());
            Self::try_parse_from(escaped).err().unwrap_or_else(unquoted).exit()
        })
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Dump(Dump),
    Info(Info),
    Stats(Stats),
    Decode(Decode),
    Encode(Encode),
    Unpack(Unpack),
    Pack(Pack),
    Verify(Verify),
    Schema(Schema),
    /// Print a script that completes commands and flags in a shell
    #[command(
        after_help = "Example:\n  actionwire completions bash > ~/.local/share/bash-completion/completions/actionwire"
    )]
    Completions {
        /// The shell
        shell: Shell,
    },
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
#[allow(clippy::struct_field_names, reason = "they name the flags")]
pub(crate) struct LimitArgs {
    /// The largest file or text input [default: 256MiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_file_size: Option<usize>,
    /// The largest stream after decompression [default: 256MiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_decompressed_size: Option<usize>,
    /// The longest line of JSON or hex [default: 64MiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    max_line_length: Option<usize>,
    /// The deepest nesting, up to 127 [default: 64]
    #[arg(long, global = true, value_name = "LEVELS", value_parser = clap::value_parser!(u8).range(1..=127))]
    max_nesting: Option<u8>,
}

impl From<LimitArgs> for Limits {
    fn from(args: LimitArgs) -> Self {
        let mut limits = Self::default();
        limits.file_size = args.max_file_size.unwrap_or(limits.file_size);
        limits.decompressed_size = args.max_decompressed_size.unwrap_or(limits.decompressed_size);
        limits.line_length = args.max_line_length.unwrap_or(limits.line_length);
        limits.nesting = args.max_nesting.map_or(limits.nesting, usize::from);
        limits
    }
}

fn size(text: &str) -> Result<usize, &'static str> {
    let lower = text.trim().to_ascii_lowercase();
    let (digits, unit) =
        lower.split_at(lower.find(|c: char| !c.is_ascii_digit()).unwrap_or(lower.len()));
    let factor = match unit.trim() {
        "" | "b" => Some(1),
        "k" | "kib" => Some(1 << 10),
        "m" | "mib" => Some(1 << 20),
        "g" | "gib" => Some(1 << 30),
        "kb" => Some(1_000),
        "mb" => Some(1_000_000),
        "gb" => Some(1_000_000_000),
        _ => None,
    };
    let size = digits
        .parse()
        .ok()
        .zip(factor)
        .and_then(|(count, factor)| usize::checked_mul(count, factor));
    size.ok_or("expected a whole number of bytes, KiB, MiB or GiB, such as 512MiB")
}

pub(crate) fn write_completions(shell: Shell, console: &mut Console) -> Outcome {
    // The generator panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "actionwire", &mut script);
    Ok(console.write_all(&script)?)
}

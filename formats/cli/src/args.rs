use actionwire_formats::Limits;
use actionwire_tools::cli::{Completions, Decode, Encode, Infer, Options, Schema, parse_size};
use clap::{Arg, Parser, Subcommand};

use crate::commands::{Anonymize, Cut, Dump, ForGame, Info, Pack, Stats, Summary, Unpack, Verify};

/// Reads, edits and writes the replays of Warcraft III, StarCraft II and Age of Empires II.
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  actionwire summary game.w3g
  actionwire dump game.w3g
  actionwire unpack game.SC2Replay -o game.jsonl
  actionwire pack game.jsonl -o edited.SC2Replay

Exit status: 0 when done, 1 for bad or damaged input, 2 for wrong usage."
)]
pub(crate) struct Args {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) options: Options,
    /// The largest stream after decompression [default: 256MiB]
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", value_parser = parse_size)]
    max_decompressed_size: Option<usize>,
}

impl Args {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = self.options.limits();
        limits.decompressed_size = self.max_decompressed_size.unwrap_or(limits.decompressed_size);
        limits
    }
}

#[derive(Subcommand)]
pub(crate) enum Command {
    Summary(Summary),
    Dump(Dump),
    Info(Info),
    Stats(Stats),
    /// Turn action bytes into JSON Lines
    #[command(
        mut_arg("patch", with_examples),
        after_help = "\
Examples:
  actionwire decode --game warcraft3 --patch 1.06 '10 40 6F 65 70 6F'
  actionwire decode --game aoe2 --patch 11.76 --explain '10 01 ff 31 17'

In Age of Empires II, each line of hex is one action."
    )]
    Decode(ForGame<Decode>),
    /// Turn JSON Lines into action bytes, one line of hex per action
    #[command(
        mut_arg("patch", with_examples),
        after_help = "\
Example, which converts between patches:
  actionwire decode --game warcraft3 --patch 1.06 10406F65706F |
    actionwire encode --game warcraft3 --patch 1.26"
    )]
    Encode(ForGame<Encode>),
    Cut(Cut),
    Anonymize(Anonymize),
    #[cfg(feature = "warcraft3")]
    Convert(crate::commands::Convert),
    Unpack(Unpack),
    Pack(Pack),
    Verify(Verify),
    /// Show the layouts of a game's actions, or what differs between two patches
    #[command(
        mut_arg("patch", with_examples),
        after_help = "\
Examples:
  actionwire schema --game warcraft3 --patch 1.26 --action GiveItem
  actionwire schema --game starcraft2 --patch 1.4.3 --diff 5.0
  actionwire schema --game aoe2 --patch 11.76 --format kaitai > aoe2.ksy
  actionwire schema --game warcraft3 --check formats/locks/warcraft3.lock"
    )]
    Schema(ForGame<Schema>),
    /// Propose the smallest change to the layouts that makes the replays of a new patch readable
    #[command(
        mut_arg("files", |files| files.required(true).help("The replays, or folders or archives of them, all of one game and patch")),
        after_help = "Example:\n  actionwire infer --patch 1.32 new/*.w3g"
    )]
    Infer(Infer),
    #[command(
        after_help = "Example:\n  actionwire completions bash > ~/.local/share/bash-completion/completions/actionwire"
    )]
    Completions(Completions),
}

fn with_examples(patch: Arg) -> Arg {
    patch.help("A patch (1.26), a base build or release (19679, 1.4.3), or a save version (11.76)")
}

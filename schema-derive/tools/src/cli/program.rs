use std::process::ExitCode;

use actionwire_schema::Version;
use clap::CommandFactory;

use super::completions::Completions;
use super::console::Console;
use super::decode::Decode;
use super::encode::Encode;
use super::failure::Outcome;
use super::infer::Infer;
use super::options::{Options, parse_arguments};
use super::schema::Schema;
use crate::codec::Codec;

/// The subcommands that work on a format.
#[derive(Clone, Debug, clap::Subcommand)]
#[command(about = None, long_about = None)]
#[non_exhaustive]
pub enum Tool {
    /// Turn action bytes into JSON Lines
    Decode(Decode),
    /// Turn JSON Lines into action bytes, one line of hex per action
    Encode(Encode),
    /// Show the layouts of the actions, or what differs between two versions
    Schema(Schema),
    /// Propose the smallest change to the table that makes new bytes readable
    Infer(Infer),
}

impl Tool {
    /// Runs it on the format `C`. An exported definition is called after `format_name`.
    pub fn run<C: Codec>(self, format_name: &str, console: &mut Console) -> Outcome {
        match self {
            Self::Decode(decode) => decode.run::<C>(console),
            Self::Encode(encode) => encode.run::<C>(console),
            Self::Schema(schema) => schema.run::<C>(format_name, console),
            Self::Infer(infer) => infer.run::<C>(console),
        }
    }
}

#[derive(clap::Parser)]
#[command(after_help = "Exit status: 0 when done, 1 for bad or damaged input, 2 for wrong usage.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Tool(Tool),
    Completions(Completions),
}

/// The whole of a program called `name`, with every [`Tool`] for the format `C`, help and
/// completions. `C` is an action table, or [`Parsed`](crate::Parsed) of one.
pub fn run<C: Codec>(name: &'static str) -> ExitCode {
    let labels: Vec<_> = C::Version::ALL.iter().map(|version| version.label()).collect();
    let command = command(name, &labels);
    let Arguments { command: chosen, options } = parse_arguments(&command);
    let mut console = Console::new(options.strict, options.limits());
    let outcome = match chosen {
        Command::Tool(tool) => tool.run::<C>(name, &mut console),
        Command::Completions(completions) => completions.run(command, &mut console),
    };
    console.finish(outcome)
}

fn command(name: &'static str, versions: &[&'static str]) -> clap::Command {
    let help = format!("The version; layouts change at {}", versions.join(", "));
    // A format with one version needs no `--patch`, and one without an axis does not show it.
    let patch = |patch: clap::Arg| match versions {
        [only] if !patch.is_required_set() => patch.hide(only.is_empty()),
        [only] => patch.required(false).default_value(only).hide(only.is_empty()),
        _ => patch.help(&help),
    };
    let command = Arguments::command().name(name).about("Decodes, encodes and describes actions");
    command.mut_subcommands(|tool| {
        tool.mut_args(
            |argument| if argument.get_id() == "patch" { patch(argument) } else { argument },
        )
    })
}

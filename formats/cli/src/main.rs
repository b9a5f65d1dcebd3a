//! The `actionwire` command. Whatever it does, a call into `actionwire-formats` or
//! `actionwire-tools` does.

mod args;
mod batch;
mod commands;
mod human;
mod input;
mod output;
mod page;
mod search;

use std::process::ExitCode;

use actionwire_tools::cli::{Console, Tool, parse_arguments};
use clap::CommandFactory;

use crate::args::{Args, Command};

fn main() -> ExitCode {
    let args: Args = parse_arguments(&Args::command());
    let limits = args.limits();
    let mut console = Console::new(args.options.strict, args.options.limits());
    let outcome = match args.command {
        Command::Dump(dump) => dump.run(limits, &mut console),
        Command::Info(info) => info.run(limits, &mut console),
        Command::Stats(stats) => stats.run(limits, &mut console),
        Command::Summary(summary) => summary.run(limits, &mut console),
        Command::Decode(decode) => decode.run(Tool::Decode, &mut console),
        Command::Encode(encode) => encode.run(Tool::Encode, &mut console),
        Command::Cut(cut) => cut.run(limits, &mut console),
        Command::Anonymize(anonymize) => anonymize.run(limits, &mut console),
        #[cfg(feature = "warcraft3")]
        Command::Convert(convert) => convert.run(limits, &mut console),
        Command::Unpack(unpack) => unpack.run(limits, &mut console),
        Command::Pack(pack) => pack.run(limits, &mut console),
        Command::Verify(verify) => verify.run(limits, &mut console),
        Command::Schema(schema) => schema.run(Tool::Schema, &mut console),
        Command::Infer(arguments) => commands::infer(&arguments, limits, &mut console),
        Command::Completions(completions) => completions.run(Args::command(), &mut console),
    };
    console.finish(outcome)
}

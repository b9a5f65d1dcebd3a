//! The `actionwire` command. Whatever it does, a call into `actionwire-formats` or
//! `actionwire-tools` does.

mod args;
mod batch;
mod commands;
mod human;
mod input;
mod output;
mod pool;
mod printout;
mod search;

use std::process::ExitCode;

use actionwire_tools::cli::{Console, Tool, parse_arguments};
use clap::CommandFactory;

use crate::args::{Args, Command};

fn main() -> ExitCode {
    let args: Args = parse_arguments(&Args::command());
    let mut console = Console::new(args.options.strict, args.limits());
    let outcome = match args.command {
        Command::Dump(dump) => dump.run(&mut console),
        Command::Info(info) => info.run(&mut console),
        Command::Stats(stats) => stats.run(&mut console),
        Command::Summary(summary) => summary.run(&mut console),
        Command::Decode(decode) => decode.run(Tool::Decode, &mut console),
        Command::Encode(encode) => encode.run(Tool::Encode, &mut console),
        Command::Cut(cut) => cut.run(&mut console),
        Command::Anonymize(anonymize) => anonymize.run(&mut console),
        #[cfg(feature = "warcraft3")]
        Command::Convert(convert) => convert.run(&mut console),
        Command::Unpack(unpack) => unpack.run(&mut console),
        Command::Pack(pack) => pack.run(&mut console),
        Command::Verify(verify) => verify.run(&mut console),
        Command::Schema(schema) => schema.run(Tool::Schema, &mut console),
        Command::Infer(arguments) => commands::infer(&arguments, &mut console),
        Command::Completions(completions) => completions.run(Args::command(), &mut console),
    };
    console.finish(outcome)
}

//! The `actionwire` command. Whatever it does, a call into `actionwire-formats` does.

mod args;
mod commands;
mod console;
mod human;
mod input;
mod output;

use std::process::ExitCode;

use crate::args::{Args, Command};
use crate::console::Console;

fn main() -> ExitCode {
    let Args { command, strict, limits } = Args::from_command_line();
    let mut console = Console::new(strict, limits.into());
    let outcome = match command {
        Command::Dump(dump) => dump.run(&mut console),
        Command::Info(info) => info.run(&mut console),
        Command::Decode(decode) => decode.run(&mut console),
        Command::Encode(encode) => encode.run(&mut console),
        Command::Verify(verify) => verify.run(&mut console),
        Command::Unpack(unpack) => unpack.run(&mut console),
        Command::Pack(pack) => pack.run(&mut console),
        Command::Stats(stats) => stats.run(&mut console),
        Command::Schema(schema) => schema.run(&mut console),
        Command::Completions { shell } => args::write_completions(shell, &mut console),
    };
    console.finish(outcome)
}

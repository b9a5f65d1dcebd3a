//! Decodes, encodes and describes the mod's actions, at any patch number that `Patch` parses.

use actionwire_tools::{Parsed, cli};

fn main() -> std::process::ExitCode {
    cli::run::<Parsed<warcraft3_mod::ModAction>>("warcraft3-mod")
}

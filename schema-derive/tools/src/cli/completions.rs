use std::io::Write;

use clap_complete::Shell;

use super::console::Console;
use super::failure::Outcome;

/// Print a script that completes commands and flags in a shell
#[derive(Clone, Debug, clap::Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    /// Writes the script for `command`.
    pub fn run(self, mut command: clap::Command, console: &mut Console) -> Outcome {
        // The generator panics when a write fails, so it writes to memory.
        let mut script = Vec::new();
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        Ok(console.write_all(&script)?)
    }
}

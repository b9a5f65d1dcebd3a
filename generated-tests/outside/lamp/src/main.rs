//! Decodes, encodes and describes a lamp's commands.

fn main() -> std::process::ExitCode {
    actionwire_tools::cli::run::<lamp::Command>("lamp")
}

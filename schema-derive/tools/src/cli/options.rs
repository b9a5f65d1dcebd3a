//! What all subcommands take.

use actionwire_schema::Text;
use clap::{ArgMatches, Command};

use crate::limits::Limits;

/// `--strict`, and the flags that change the [`Limits`].
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Exit with 1 if there was a warning
    #[arg(long, global = true)]
    pub strict: bool,
    /// The largest file or text input [default: 256MiB]
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", value_parser = parse_size)]
    max_file_size: Option<usize>,
    /// The longest line of JSON or hex [default: 64MiB]
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", value_parser = parse_size)]
    max_line_length: Option<usize>,
    /// The deepest nesting, up to 127 [default: 64]
    #[arg(long, global = true, help_heading = "Limits", value_name = "LEVELS", value_parser = clap::value_parser!(u8).range(1..=127))]
    max_nesting: Option<u8>,
}

impl Options {
    /// The limits that were asked for.
    pub fn limits(&self) -> Limits {
        let defaults = Limits::default();
        Limits {
            file_size: self.max_file_size.unwrap_or(defaults.file_size),
            line_length: self.max_line_length.unwrap_or(defaults.line_length),
            nesting: self.max_nesting.map_or(defaults.nesting, usize::from),
            ..defaults
        }
    }
}

/// Parses the program's arguments, or exits with help or a usage error that is safe to show.
///
/// On Windows, whose shells leave that to the program, it expands patterns such as `*.w3g`.
pub fn parse_arguments<T: clap::FromArgMatches>(command: &Command) -> T {
    let convert = |matches: ArgMatches| T::from_arg_matches(&matches);
    command.clone().try_get_matches_from(wild::args_os()).and_then(convert).unwrap_or_else(
        |error| {
            // clap quotes arguments as they are, so the message is made from escaped ones.
            let escaped =
                wild::args_os().map(|argument| Text::from(argument.as_encoded_bytes()).to_string());
            let unquoted = || clap::Error::new(error.kind()).with_cmd(command);
            command.clone().try_get_matches_from(escaped).err().unwrap_or_else(unquoted).exit()
        },
    )
}

/// The entries of a list such as `1, 2,`.
pub fn entries(list: &[String]) -> impl Iterator<Item = &str> {
    list.iter().map(|entry| entry.trim()).filter(|entry| !entry.is_empty())
}

/// Parses a size such as `512MiB`.
pub fn parse_size(text: &str) -> Result<usize, &'static str> {
    let size = parse_size::parse_size(text.trim()).ok().and_then(|size| size.try_into().ok());
    size.ok_or("expected a number of bytes, KiB, MiB or GiB, such as 512MiB")
}

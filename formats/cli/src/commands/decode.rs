use std::io::Write;
use std::path::Path;

use actionwire_formats::schema::hex::{self, Hex};
use actionwire_formats::schema::{Actions, Layout};
use actionwire_formats::{Error, ErrorKind, Format, Game, Text, Time, json};

use super::GameCommand;
use crate::console::{Console, Failure, Outcome};
use crate::input;

/// Turn action bytes into JSON Lines
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  actionwire decode --game warcraft3 --patch 1.06 '10 40 6F 65 70 6F'
  actionwire decode --game aoe2 --patch 11.76 --explain '10 01 ff 31 17'

In Age of Empires II, each line of hex is one action.")]
pub(crate) struct Decode {
    #[arg(long, help = super::GAME_HELP)]
    game: Game,
    #[arg(long, help = super::PATCH_HELP)]
    patch: String,
    /// Show each field beside its bytes, up to the point of failure
    #[arg(long)]
    explain: bool,
    /// The bytes in hex; without them, standard input is read
    hex: Vec<String>,
}

impl Decode {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        let game = self.game;
        self.run_in(game, console)
    }
}

impl GameCommand for Decode {
    fn run_as<F: Format>(self, console: &mut Console) -> Outcome {
        let version = input::version::<F>(&self.patch, console)?;
        let mut text = self.hex.join(" ");
        if self.hex.is_empty() || text == "-" {
            text = json::decode_text(input::read(Path::new("-"), console)?)?;
        }
        let decode = |bytes: &[u8], console: &mut Console| {
            if self.explain {
                explain::<F>(bytes, version, console)
            } else {
                print::<F>(bytes, version, console)
            }
        };
        let mut bytes = Vec::new();
        for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
            match console.limits.check_line_length(line.len()).and_then(|()| parse_line(line)) {
                Ok(parsed) => bytes.extend(parsed),
                Err(mistake) => {
                    // An action that the bad line would have completed is no fault of its own.
                    if let Err(Failure::Input(error)) = decode(&bytes, console)
                        && error.kind() != ErrorKind::Truncated
                    {
                        console.fail(&error);
                    }
                    return Err(mistake.on_line(number).into());
                }
            }
            if !F::SELF_DELIMITING {
                decode(&std::mem::take(&mut bytes), console)?;
            }
        }
        decode(&bytes, console)
    }
}

/// Parses a line of hex, refusing one from a hex dump, whose offset would pass for bytes.
fn parse_line(line: &str) -> Result<Vec<u8>, Error> {
    let mut words = line.split_whitespace().peekable();
    let first = words.next().unwrap_or_default();
    let is_number = |digits: &str| {
        let digits = digits.strip_prefix("0x").unwrap_or(digits);
        digits.len() >= 4 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    };
    let is_zero = first.len() >= 6 && first.bytes().all(|digit| digit == b'0');
    let has_offset = words.peek().is_some()
        && (first.strip_suffix(':').is_some_and(is_number)
            || (is_zero
                && words
                    .take_while(|word| !word.starts_with(['|', '>']))
                    .all(|word| word.len() == 2)));
    if has_offset {
        let message = format!(
            "`{first}` looks like the offset of a hex dump; give only the bytes, as `xxd -p` prints them"
        );
        return Err(Error::new(ErrorKind::Syntax, message));
    }
    hex::parse(line)
}

fn in_input(error: Error, all: &[u8], rest: &[u8]) -> Error {
    error.in_stream("input", all.len() - rest.len())
}

fn print<F: Format>(bytes: &[u8], version: F::Version, console: &mut Console) -> Outcome {
    let (mut rest, mut time) = (bytes, Time(0));
    while !rest.is_empty() {
        let timed = F::decode_next(&mut rest, time, version)
            .map_err(|error| in_input(error, bytes, rest))?;
        console.warn_of_undecoded(&timed.action);
        json::write_line::<F>(console, &timed, F::TIMED, version)?;
        time = timed.time;
    }
    Ok(())
}

fn explain<F: Format>(bytes: &[u8], version: F::Version, console: &mut Console) -> Outcome {
    const MOST_SHOWN: usize = 64;
    let mut rest = bytes;
    while !rest.is_empty() {
        let explanation = F::explain(rest, version);
        let name = explanation
            .outcome
            .as_ref()
            .map_or_else(|error| error.action().unwrap_or("?"), Actions::name);
        writeln!(console, "{name}, at byte {}", bytes.len() - rest.len())?;
        explanation
            .to_string()
            .lines()
            .try_for_each(|line| writeln!(console, "{}", Text::from(line)))?;
        let unread = &rest[explanation.length..];
        let failure = match explanation.outcome {
            Ok(_) if !F::SELF_DELIMITING => F::Action::decode(rest, version).err(),
            outcome => outcome.err(),
        };
        if let Some(error) = failure {
            if !unread.is_empty() {
                let (shown, more) = unread.split_at(unread.len().min(MOST_SHOWN));
                let more = if more.is_empty() { "" } else { " …" };
                writeln!(console, "{:>8}  {:#}{more}  (not read)", explanation.length, Hex(shown))?;
            }
            return Err(in_input(error, bytes, rest).into());
        }
        rest = unread;
    }
    Ok(())
}

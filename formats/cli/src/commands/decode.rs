use std::io::Write;
use std::path::Path;

use actionwire_formats::schema::hex::{self, Hex};
use actionwire_formats::schema::{Actions, Layout};
use actionwire_formats::{Error, Format, Game, Text, Time, json};

use super::GameCommand;
use crate::console::{Console, Outcome};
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
        for (line, number) in text.lines().zip(1..) {
            let parsed =
                console.limits.check_line_length(line.len()).and_then(|()| hex::parse(line));
            bytes.extend(parsed.map_err(|error| error.on_line(number))?);
            if !F::SELF_DELIMITING {
                decode(&std::mem::take(&mut bytes), console)?;
            }
        }
        decode(&bytes, console)
    }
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

use std::io::Write;
use std::path::PathBuf;

use actionwire_formats::json::Reader;
use actionwire_formats::schema::hex::Hex;
use actionwire_formats::schema::{Actions, Wire};
use actionwire_formats::{Format, Game, Time};

use super::GameCommand;
use crate::console::{Console, Outcome};
use crate::input;

/// Turn JSON Lines into action bytes, one line of hex per action
#[derive(clap::Args)]
#[command(after_help = "\
Example, which converts between patches:
  actionwire decode --game warcraft3 --patch 1.06 10406F65706F |
    actionwire encode --game warcraft3 --patch 1.26")]
pub(crate) struct Encode {
    #[arg(long, help = super::GAME_HELP)]
    game: Game,
    #[arg(long, help = super::PATCH_HELP)]
    patch: String,
    /// Drop padding, stale tails and unnamed flag bits, for a patch that has no place for them
    #[arg(long)]
    drop_kept: bool,
    /// The action lines, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl Encode {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        let game = self.game;
        self.run_in(game, console)
    }
}

impl GameCommand for Encode {
    fn run_as<F: Format>(self, console: &mut Console) -> Outcome {
        let version = input::version::<F>(&self.patch, console)?;
        console.kept_bytes_advice = "; `--drop-kept` does that";
        let mut reader = Reader::new(input::read(&self.file, console)?, console.limits)?;
        let (mut time, mut bytes) = (Time(0), Vec::new());
        while let Some(line) = reader.next_line::<F::Action>()? {
            let number = line.number;
            let mut timed = line.into_timed(time);
            if self.drop_kept {
                timed.action.drop_kept();
            }
            console.warn_of_undecoded(&timed.action);
            bytes.clear();
            F::encode_into(&timed, time, &mut bytes, version)
                .map_err(|error| error.on_line(number))?;
            let read =
                F::decode_next(&mut &bytes[..], time, version).map(|read| read.action.name());
            if timed.action.undecoded().is_none() && read != Ok(timed.action.name()) {
                let name = timed.action.name();
                console.warn(format_args!(
                    "line {number}: these bytes do not read back as a {name} in {}",
                    self.patch
                ));
            }
            writeln!(console, "{}", Hex(&bytes))?;
            time = timed.time;
        }
        Ok(())
    }
}

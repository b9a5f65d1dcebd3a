//! The toolkit's subcommands, which work on a table and not on a replay.

use actionwire_formats::{Error, ErrorKind, Game, Warning};
use actionwire_tools::cli::{Console, Failure, Infer, Outcome, Tool};
use actionwire_tools::infer::Samples;

use crate::input::Input;
use crate::search::{candidates, no_replay};

/// Evaluates `$body` with the codec of `$game` as `$codec`.
macro_rules! with_codec {
    ($game:expr, $codec:ident => $body:expr) => {
        match $game {
            #[cfg(feature = "warcraft3")]
            Game::Warcraft3 => {
                type $codec = actionwire_formats::warcraft3::Warcraft3;
                $body
            }
            #[cfg(feature = "starcraft2")]
            Game::Starcraft2 => {
                type $codec = actionwire_formats::starcraft2::Starcraft2;
                $body
            }
            #[cfg(feature = "aoe2")]
            Game::Aoe2 => {
                type $codec = actionwire_formats::aoe2::Aoe2;
                $body
            }
            other => Err(Failure::usage(format!("this command was built without {other}"))),
        }
    };
}

/// One of the toolkit's subcommands, and the game that it is to work on.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct ForGame<T: clap::Args> {
    /// The game: warcraft3, starcraft2 or aoe2
    #[arg(long)]
    game: Game,
    #[command(flatten)]
    arguments: T,
}

impl<T: clap::Args> ForGame<T> {
    pub(crate) fn run(self, tool: fn(T) -> Tool, console: &mut Console) -> Outcome {
        let tool = tool(self.arguments);
        with_codec!(self.game, C => tool.run::<C>(self.game.name(), console))
    }
}

/// The toolkit's `infer`, on replays in place of hex.
pub(crate) fn infer(arguments: &Infer, console: &mut Console) -> Outcome {
    let limits = console.limits();
    let files = candidates(&arguments.files);
    let mut samples = Samples::default();
    let mut game = None;
    for (name, content) in files.iter().flat_map(|file| file.contents(limits)) {
        let Some(input) = Input::of(name, content, console)? else { continue };
        let replay = input.open(None, console)?;
        let first = *game.get_or_insert(replay.game());
        if first != replay.game() {
            let message =
                format!("this is a replay of {}, and the first is of {first}", replay.game());
            return Err(Error::new(ErrorKind::Unsupported, message).into());
        }
        if let Err(damage) = replay.add_samples(&mut samples) {
            console.warn(Warning::damage(damage.with_advice("what lies before that is used")));
        }
    }
    console.set_subject(None);
    with_codec!(game.ok_or_else(no_replay)?, C => arguments.report::<C>(&samples, console))
}

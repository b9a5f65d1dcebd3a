use actionwire_formats::{Format, Game, GameCodec, Task};
use actionwire_tools::cli::{Console, Outcome, Tool};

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
        self.game.run(Run(tool(self.arguments), console))
    }
}

struct Run<'a>(Tool, &'a mut Console);

impl Task for Run<'_> {
    type Output = Outcome;

    fn run<F: Format>(self) -> Outcome {
        self.0.run::<GameCodec<F>>(self.1)
    }
}

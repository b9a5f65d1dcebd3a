//! `cut` and `convert`, and what `anonymize` shares with them.

use std::path::PathBuf;
use std::time::Duration;

use actionwire_formats::{AnyReplay, Error, Limits, Rewritten};
use actionwire_tools::cli::{Console, Failure, Outcome};

use crate::human::{clock, parse_clock};
use crate::input;
use crate::output::Output;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(super) struct Files {
    /// The replay, or - for standard input
    pub(super) file: PathBuf,
    /// The replay to write
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// Replace the output if it exists
    #[arg(long)]
    pub(super) force: bool,
    #[arg(long, help = input::OVERRIDE_HELP)]
    pub(super) patch: Option<String>,
}

impl Files {
    fn edit(
        &self,
        limits: Limits,
        console: &mut Console,
        edit: impl FnOnce(&AnyReplay, &mut Console) -> Outcome<Rewritten>,
    ) -> Outcome {
        let mut output = Output::open(Some(&self.output), &self.file, self.force)?.for_binary()?;
        let replay = input::open(&self.file, self.patch.as_deref(), limits, console)?;
        let edited = edit(&replay, console)?;
        edited.warnings.iter().for_each(|warning| console.warn(warning));
        output.write(console, |output| Ok(output.write_all(&edited.file)?))?;
        output.commit(console)
    }
}

/// Adds the way out to an error that comes from damage.
pub(super) fn with_rescue(error: Error, replay: &AnyReplay) -> Failure {
    match replay.sound_until() {
        Some(time) => {
            let message = format!("{error}; `cut --salvage` saves the game up to {}", clock(time));
            Error::new(error.kind(), message).into()
        }
        None => error.into(),
    }
}

/// Write the game up to a time, as a replay without a result
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  actionwire cut game.w3g --to 5:00 -o opening.w3g
  actionwire cut crashed.SC2Replay --salvage -o saved.SC2Replay")]
pub(crate) struct Cut {
    #[command(flatten)]
    files: Files,
    /// The end, in seconds or as m:ss
    #[arg(long, value_parser = parse_clock, value_name = "TIME", required_unless_present = "salvage")]
    to: Option<Duration>,
    /// End before any damage, instead of failing
    #[arg(long)]
    salvage: bool,
}

impl Cut {
    pub(crate) fn run(self, limits: Limits, console: &mut Console) -> Outcome {
        self.files.edit(limits, console, |replay, console| {
            let wanted = self.to.unwrap_or(Duration::MAX);
            let sound = self
                .salvage
                .then(|| replay.sound_until())
                .flatten()
                .filter(|sound| *sound < wanted);
            if let Some(time) = sound {
                console.warn(format_args!("the replay is damaged, and is cut at {}", clock(time)));
            }
            replay.cut(sound.unwrap_or(wanted)).map_err(|error| {
                if self.salvage { error.into() } else { with_rescue(error, replay) }
            })
        })
    }
}

/// Write a Warcraft III replay in another patch's layouts, for parsers; the game will not play it
#[cfg(feature = "warcraft3")]
#[derive(clap::Args)]
#[command(after_help = "Example:\n  actionwire convert new.w3g --to-patch 1.32 -o old.w3g")]
pub(crate) struct Convert {
    #[command(flatten)]
    files: Files,
    /// The patch to write, such as 1.26 or 2.0.2
    #[arg(long, value_name = "PATCH")]
    to_patch: String,
    /// Leave out the actions that this patch cannot hold, instead of failing
    #[arg(long)]
    drop: bool,
}

#[cfg(feature = "warcraft3")]
impl Convert {
    pub(crate) fn run(self, limits: Limits, console: &mut Console) -> Outcome {
        use actionwire_formats::warcraft3::Unfit;
        use actionwire_formats::{ErrorKind, Game};

        Game::Warcraft3.resolve(&self.to_patch).map_err(Failure::usage)?;
        self.files.edit(limits, console, |any, _| {
            let AnyReplay::Warcraft3(replay) = any else {
                let message = format!(
                    "this is a replay of {}, and only those of Warcraft III can be converted",
                    any.game()
                );
                return Err(Error::new(ErrorKind::Unsupported, message).into());
            };
            replay
                .convert(&self.to_patch, if self.drop { Unfit::Drop } else { Unfit::Refuse })
                .map_err(|error| match error.kind() {
                    kind @ ErrorKind::Unrepresentable if !self.drop => {
                        Error::new(kind, format!("{error}; `--drop` leaves such actions out"))
                            .into()
                    }
                    _ => with_rescue(error, any),
                })
        })
    }
}

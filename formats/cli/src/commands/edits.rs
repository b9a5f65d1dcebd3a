//! `cut` and `convert`, and what `anonymize` shares with them.

use std::path::PathBuf;
use std::time::Duration;

use actionwire_formats::summary::clock_text;
use actionwire_formats::{AnyReplay, Error, Rewritten, Warning, WarningKind};
use actionwire_tools::cli::{Console, Failure, Outcome};

use crate::human::parse_clock;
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
        console: &mut Console,
        edit: impl FnOnce(&AnyReplay, &mut Console) -> Outcome<Rewritten>,
    ) -> Outcome {
        let mut output = Output::open(Some(&self.output), &self.file, self.force)?.for_binary()?;
        let replay = input::open(&self.file, self.patch.as_deref(), console)?;
        let edited = edit(&replay, console)?;
        console.warn_of_all(edited.warnings);
        output.write(console, |output| Ok(output.write_all(&edited.file)?))?;
        output.commit(console)
    }
}

/// Adds the way out to an error that comes from damage.
pub(super) fn with_rescue(error: Error, replay: &AnyReplay) -> Failure {
    match replay.sound_until() {
        Some(time) => {
            let advice = format!("`cut --salvage` saves the game up to {}", clock_text(time));
            error.with_advice(advice).into()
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
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        self.files.edit(console, |replay, console| {
            let mut end = self.to.unwrap_or(Duration::MAX);
            if !self.salvage {
                return replay.cut(end).map_err(|error| with_rescue(error, replay));
            }
            if let Some(sound) = replay.sound_until()
                && sound < end
            {
                end = sound;
                let message = format!("the replay is damaged, and is cut at {}", clock_text(end));
                console.warn(Warning::new(WarningKind::LeftOut, message));
            }
            Ok(replay.cut(end)?)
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
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        use actionwire_formats::warcraft3::Unfit;
        use actionwire_formats::{ErrorKind, Game};

        Game::Warcraft3.resolve(&self.to_patch).map_err(Failure::usage)?;
        self.files.edit(console, |any, _| {
            let AnyReplay::Warcraft3(replay) = any else {
                let message = format!(
                    "this is a replay of {}, and only those of Warcraft III can be converted",
                    any.game()
                );
                return Err(Error::new(ErrorKind::Unsupported, message).into());
            };
            let unfit = if self.drop { Unfit::Drop } else { Unfit::Refuse };
            replay.convert(&self.to_patch, unfit).map_err(|error| match error.kind() {
                ErrorKind::Unrepresentable | ErrorKind::KeptBytes if !self.drop => {
                    error.with_advice("`--drop` leaves such actions out").into()
                }
                _ => with_rescue(error, any),
            })
        })
    }
}

//! `cut`, `anonymize` and `convert`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use actionwire_formats::{AnyReplay, Error, ErrorKind, Limits, Rewritten, Text};
use actionwire_tools::cli::{Console, Failure, Outcome};

use crate::human::{clock, parse_clock, shown};
use crate::input;
use crate::output::Output;
use crate::search::candidates;

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
struct Files {
    /// The replay, or - for standard input
    file: PathBuf,
    /// The replay to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
    #[arg(long, help = input::OVERRIDE_HELP)]
    patch: Option<String>,
}

impl Files {
    fn edit(
        &self,
        limits: Limits,
        console: &mut Console,
        edit: impl FnOnce(&AnyReplay, &mut Console) -> Outcome<Rewritten>,
    ) -> Outcome {
        self.edit_one([&self.file, &self.output], limits, console, edit)
    }

    fn edit_one(
        &self,
        [source, target]: [&Path; 2],
        limits: Limits,
        console: &mut Console,
        edit: impl FnOnce(&AnyReplay, &mut Console) -> Outcome<Rewritten>,
    ) -> Outcome {
        let mut output = Output::open(Some(target), source, self.force)?.for_binary()?;
        let replay = input::open(source, self.patch.as_deref(), limits, console)?;
        let edited = edit(&replay, console)?;
        edited.warnings.iter().for_each(|warning| console.warn(warning));
        output.write(console, |output| Ok(output.write_all(&edited.file)?))?;
        output.commit(console)
    }
}

/// Adds the way out to an error that comes from damage.
fn with_rescue(error: Error, replay: &AnyReplay) -> Failure {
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

/// Write the same game without names, accounts, clans, chat or a platform's wrapper
#[derive(clap::Args)]
#[command(
    mut_arg("file", |file| file.help("The replay, a folder of them, or - for standard input")),
    mut_arg("output", |output| output.help("The replay to write or, for a folder, the folder")),
    after_help = "\
Examples:
  actionwire anonymize game.w3g -o public.w3g
  actionwire anonymize replays/ -o public/

The names of files often hold those of players, so a folder's replays are numbered instead."
)]
pub(crate) struct Anonymize {
    #[command(flatten)]
    files: Files,
}

impl Anonymize {
    pub(crate) fn run(self, limits: Limits, console: &mut Console) -> Outcome {
        let Files { file: folder, output, .. } = &self.files;
        if !folder.is_dir() {
            return self.one([folder, output], limits, console);
        }
        let found = candidates(std::slice::from_ref(folder));
        let replays: Vec<_> = found.iter().filter(|own| own.read(limits).is_some()).collect();
        if replays.is_empty() {
            return Err(Error::new(ErrorKind::Unsupported, "no replay was found")
                .in_file(folder)
                .into());
        }
        std::fs::create_dir_all(output).map_err(|error| Error::from(error).in_file(output))?;
        if output.canonicalize()?.starts_with(folder.canonicalize()?) {
            return Err(Failure::usage("the output lies in the input; name a folder outside it"));
        }
        for (replay, number) in replays.into_iter().zip(1..) {
            let target = output
                .join(format!("{number:05}"))
                .with_extension(replay.path.extension().unwrap_or_default());
            // One file's failure is not the next one's.
            console.apart(|console| self.one([&replay.path, &target], limits, console))?;
        }
        Ok(())
    }

    fn one(&self, paths: [&Path; 2], limits: Limits, console: &mut Console) -> Outcome {
        let mut removed = Vec::new();
        self.files.edit_one(paths, limits, console, |replay, _| {
            let clean = replay.anonymize().map_err(|error| with_rescue(error, replay))?;
            removed.extend(clean.removed.iter().map(|(what, count)| format!("{what} ({count})")));
            Ok(clean.replay)
        })?;
        let removed = if removed.is_empty() { "nothing".into() } else { removed.join(", ") };
        let line =
            Text::from(format!("{} → {}: removed {removed}", shown(paths[0]), shown(paths[1])));
        let is_piped = ["-", "/dev/stdout"].map(Path::new).contains(&paths[1]);
        Ok(if is_piped {
            writeln!(std::io::stderr(), "{line}")
        } else {
            writeln!(console, "{line}")
        }?)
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
        use actionwire_formats::Game;
        use actionwire_formats::warcraft3::Unfit;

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

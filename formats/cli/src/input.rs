//! Opening what the user named.

use std::io;
use std::path::Path;

use actionwire_formats::schema::Version;
use actionwire_formats::{Format, Game, Options, ReadReplay, Task, files};

use crate::console::{Console, Failure, Outcome};

/// Work on an open replay of any game.
pub(crate) trait ReplayTask {
    fn run<F: Format>(self, replay: &F::Replay, console: &mut Console) -> Outcome;
}

/// Reads a file or, for `-`, standard input.
pub(crate) fn read(path: &Path, console: &mut Console) -> Outcome<Vec<u8>> {
    let is_file = path != Path::new("-");
    console.turn_to(is_file.then_some(path));
    Ok(if is_file {
        files::read(path, &console.limits)
    } else {
        files::read_all(io::stdin().lock(), &console.limits)
    }?)
}

pub(crate) fn version<F: Format>(patch: &str, console: &mut Console) -> Outcome<F::Version> {
    let resolved = F::resolve(patch).map_err(Failure::usage)?;
    resolved.warning.iter().for_each(|warning| console.warn(warning));
    console.call_era(resolved.version.label(), patch);
    Ok(resolved.version)
}

/// Opens a replay, reports its warnings, and runs `task` on it.
pub(crate) fn with_replay(
    source: &Path,
    patch: Option<&str>,
    console: &mut Console,
    task: impl ReplayTask,
) -> Outcome {
    struct Open<'a, T> {
        file: Vec<u8>,
        patch: Option<&'a str>,
        console: &'a mut Console,
        task: T,
    }

    impl<T: ReplayTask> Task for Open<'_, T> {
        type Output = Outcome;

        fn run<F: Format>(self) -> Outcome {
            let Self { file, patch, console, task } = self;
            let version = patch.map(|patch| version::<F>(patch, console)).transpose()?;
            let replay = F::Replay::from_bytes_with(
                file,
                Options::default().with_version(version).with_limits(console.limits),
            )?;
            replay.warnings().iter().for_each(|warning| console.warn(warning));
            task.run::<F>(&replay, console)
        }
    }

    let file = read(source, console)?;
    Game::detect(&file)?.run(Open { file, patch, console, task })
}

/// Reads every action, to report what is wrong with them.
pub(crate) fn report_problems(replay: &impl ReadReplay, console: &mut Console) -> Outcome {
    replay
        .actions()
        .try_for_each(|timed| timed.map(|timed| console.warn_of_undecoded(&timed.action)))?;
    Ok(())
}

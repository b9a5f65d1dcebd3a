//! Opening what the user named.

use std::path::Path;

use actionwire_formats::{AnyReplay, Error, Game, KeptActions, Limits, Options, files};
use actionwire_tools::cli::{Console, Failure, Outcome};

pub(crate) const OVERRIDE_HELP: &str =
    "Read the actions as this patch, base build or save version, whatever the file says";

/// Opens a replay from a file or, for `-`, standard input, and reports its warnings.
pub(crate) fn open(
    source: &Path,
    patch: Option<&str>,
    limits: Limits,
    console: &mut Console,
) -> Outcome<AnyReplay> {
    let file = files::read_all(console.open(source)?, &limits)?;
    if let Some(patch) = patch {
        let era = Game::detect(&file)?.resolve(patch).map_err(Failure::usage)?;
        era.warning.iter().for_each(|warning| console.warn(warning));
        console.call_era(era.version, patch);
    }
    let options = Options::default().with_version(patch).with_limits(limits);
    let replay = AnyReplay::from_bytes_with(file, options)?;
    replay.warnings().iter().for_each(|warning| console.warn(warning));
    Ok(replay)
}

/// Reports what a pass through the actions has found.
pub(crate) fn report(kept: KeptActions, damage: Option<Error>, console: &mut Console) -> Outcome {
    kept.first.into_iter().for_each(|kept| console.warn_of_kept(kept));
    console.count_warnings(kept.more);
    damage.map_or(Ok(()), |damage| Err(damage.into()))
}

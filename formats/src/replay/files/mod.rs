//! Reading files within the limits, and writing them whole or not at all.

#[cfg(feature = "archives")]
mod archives;

use std::io::Read;
use std::path::Path;

use actionwire_schema::Result;
use actionwire_tools::Limits;
pub use actionwire_tools::{Draft, Existing};

#[cfg(feature = "archives")]
pub use self::archives::{Content, Contents, Expect, Found};
use crate::game::Game;

/// Whether a file's name ends as those of a game's replays do.
pub fn has_replay_extension(name: &[u8]) -> bool {
    Game::ALL.iter().any(|game| game.extension_of(name).is_some())
}

/// Reads a file, refusing one above the size limit before reading it.
pub fn read(path: impl AsRef<Path>, limits: &Limits) -> Result<Vec<u8>> {
    let file = limits.open(&path)?;
    let size = file.metadata().ok().and_then(|metadata| metadata.len().try_into().ok());
    let bytes = Vec::with_capacity(size.unwrap_or(0).min(limits.file_size));
    read_into(bytes, file, limits).map_err(|error| error.in_file(path))
}

/// Reads a stream to its end, stopping at the size limit.
pub fn read_all(input: impl Read, limits: &Limits) -> Result<Vec<u8>> {
    read_into(Vec::new(), input, limits)
}

fn read_into(mut bytes: Vec<u8>, input: impl Read, limits: &Limits) -> Result<Vec<u8>> {
    input.take((limits.file_size as u64).saturating_add(1)).read_to_end(&mut bytes)?;
    limits.check_file_size(bytes.len()).map(|()| bytes)
}

/// Writes a whole file or, after an error, nothing: see [`Draft`].
pub fn write(path: impl AsRef<Path>, bytes: &[u8], existing: Existing) -> Result<()> {
    Draft::write_whole(path, bytes, existing)
}

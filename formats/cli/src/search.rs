//! Finds the replays in folders, each once.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use actionwire_formats::{Error, ErrorKind, Game, Limits, files};
use walkdir::{DirEntry, WalkDir};

/// A file with one of these that is no replay is bad, not just another file in the folder.
const EXTENSIONS: &[&str] =
    &["w3g", "nwg", "sc2replay", "mgl", "mgx", "mgx2", "mgz", "msx", "msx2", "aoe2record"];

/// A file to read, or why a folder could not be searched.
pub(crate) struct Candidate {
    pub(crate) path: PathBuf,
    must_be_replay: bool,
    error: Option<Error>,
}

impl Candidate {
    /// A file that the user has named.
    pub(crate) fn named(path: PathBuf) -> Self {
        Self { path, must_be_replay: true, error: None }
    }

    /// `None` for a file that only happens to lie among the replays.
    pub(crate) fn read(&self, limits: Limits) -> Option<Result<Vec<u8>, Error>> {
        let file = self.error.clone().map_or_else(|| files::read(&self.path, &limits), Err);
        let is_other = match &file {
            Ok(file) => !self.must_be_replay && Game::detect(file).is_err(),
            Err(error) => !self.must_be_replay && error.kind() == ErrorKind::Limit,
        };
        // Messages name the file already.
        let file = file.map_err(|error| Error::new(error.kind(), error.message().to_owned()));
        (!is_other).then_some(file)
    }
}

fn must_be_replay(entry: &DirEntry) -> bool {
    let extension = entry.path().extension().unwrap_or_default();
    entry.depth() == 0 || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub(crate) fn candidates(paths: &[PathBuf]) -> Vec<Candidate> {
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    for path in paths {
        // Links that fork and join again would otherwise be followed along every route.
        let is_new = |entry: &DirEntry| {
            fs::canonicalize(entry.path()).map_or(true, |real| seen.insert(real))
        };
        let entries = WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_new);
        found.extend(entries.filter_map(|entry| match entry {
            Ok(entry)
                if entry.file_type().is_file()
                    || (entry.depth() == 0 && !entry.file_type().is_dir()) =>
            {
                Some(Candidate {
                    must_be_replay: must_be_replay(&entry),
                    path: entry.into_path(),
                    error: None,
                })
            }
            Ok(_) => None,
            // A link back up the tree leads only to files that are found anyway.
            Err(error) => Some(Candidate {
                path: error.path()?.to_owned(),
                must_be_replay: true,
                error: Some(error.into_io_error()?.into()),
            }),
        }));
    }
    found
}

//! Finds the files in folders, each once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use actionwire_formats::files::{Content, Contents, Expect, has_replay_extension};
use actionwire_formats::{Error, ErrorKind, Limits, Text, Warning, WarningKind};
use walkdir::{DirEntry, WalkDir};

use crate::human::shown;

/// The path that stands for standard input or output.
pub(crate) const PIPE: &str = "-";

/// A file that may be a replay or hold some.
pub(crate) struct Candidate {
    path: PathBuf,
    source: Source,
}

enum Source {
    File(Expect),
    StandardInput,
    /// A link in a folder that leads nowhere.
    DanglingLink,
    /// A folder that cannot be searched.
    Unreadable(Error),
}

/// A file or a member of an archive, by the name under which it is shown.
pub(crate) type Named = (Text, Content);

impl Candidate {
    /// A file that the user has named.
    pub(crate) fn named(path: &Path) -> Self {
        let source = if path == Path::new(PIPE) {
            Source::StandardInput
        } else {
            Source::File(Expect::Replay)
        };
        Self { path: path.to_owned(), source }
    }

    /// The file itself or, if it is an archive, its members. Each is read when its turn comes.
    pub(crate) fn contents(&self, limits: Limits) -> Box<dyn Iterator<Item = Named>> {
        let name = shown(&self.path);
        let only = |content| Box::new(std::iter::once((name.clone(), content)));
        let contents = match &self.source {
            Source::File(expect) => Contents::of_file(&self.path, *expect, limits),
            Source::StandardInput => Contents::of_stream(name, io::stdin(), limits),
            Source::DanglingLink if has_replay_extension(name.as_bytes()) => {
                let message = "this is passed over: it is a link to a file that does not exist";
                return only(Content::PassedOver(Warning::new(WarningKind::LeftOut, message)));
            }
            Source::DanglingLink => return only(Content::Other),
            Source::Unreadable(error) => return only(Content::Unreadable(error.clone())),
        };
        Box::new(contents.map(|found| (found.name, found.content)))
    }
}

/// The files that are named, and those in the folders that are.
pub(crate) fn candidates(paths: &[PathBuf]) -> Vec<Candidate> {
    let mut seen = HashSet::new();
    // A path that cannot be resolved counts as new, so that its error is reported.
    let mut is_new = |path: &Path| fs::canonicalize(path).map_or(true, |real| seen.insert(real));
    let mut found = Vec::new();
    for path in paths {
        if !path.is_dir() {
            if is_new(path) {
                found.push(Candidate::named(path));
            }
            continue;
        }
        // Links that fork and join again would otherwise be followed along every route.
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        found.extend(
            walk.into_iter().filter_entry(|entry| is_new(entry.path())).filter_map(in_folder),
        );
    }
    found
}

fn in_folder(entry: walkdir::Result<DirEntry>) -> Option<Candidate> {
    match entry {
        Ok(entry) if entry.file_type().is_file() => {
            Some(Candidate { path: entry.into_path(), source: Source::File(Expect::Anything) })
        }
        Ok(_) => None,
        Err(error) => {
            let path = error.path()?.to_owned();
            // A link back up the tree has no such error, and leads only to files that are found anyway.
            let error = error.into_io_error()?;
            let is_dangling = path.is_symlink() && error.kind() != io::ErrorKind::PermissionDenied;
            let source =
                if is_dangling { Source::DanglingLink } else { Source::Unreadable(error.into()) };
            Some(Candidate { path, source })
        }
    }
}

/// What messages about a file call it. Those about standard input name nothing.
pub(crate) fn subject(name: &Text) -> Option<Text> {
    (name.as_bytes() != PIPE.as_bytes()).then(|| name.clone())
}

pub(crate) fn no_replay() -> Error {
    Error::new(ErrorKind::Unsupported, "no replay was found")
}

//! The numbered files of an output folder.
//!
//! Nothing in the folder says which replay a number stands for, since that would undo the
//! anonymising. So a later run makes each file again, and knows it by its content.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use actionwire_formats::{Error, Limits, Result, files};

use crate::human::shown;

const DIGITS: usize = 5;

/// The number in a file's name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Number(usize);

pub(super) struct Numbering {
    folder: PathBuf,
    hasher: RandomState,
    /// The files that were there, and that no replay of this run has given so far.
    strangers: BTreeMap<PathBuf, Number>,
    by_digest: HashMap<u64, Vec<PathBuf>>,
    /// The files that were there, by the place of their replay in this run.
    known: HashMap<usize, PathBuf>,
    taken: BTreeSet<Number>,
    /// No number below this one is given any more.
    next: Number,
}

fn number_of(path: &Path) -> Option<Number> {
    let stem = path.file_stem()?.to_str()?;
    let is_number = stem.len() >= DIGITS && stem.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { stem.parse().ok().map(Number) } else { None }
}

impl Numbering {
    /// Reads the numbered files that are in the folder already.
    pub(super) fn of(folder: &Path, limits: Limits) -> Result<Self> {
        let mut numbering = Self {
            folder: folder.to_owned(),
            hasher: RandomState::new(),
            strangers: BTreeMap::new(),
            by_digest: HashMap::new(),
            known: HashMap::new(),
            taken: BTreeSet::new(),
            next: Number(1),
        };
        let in_folder = |error: io::Error| Error::from(error).in_file(folder);
        if !folder.exists() {
            return Ok(numbering);
        }
        for entry in folder.read_dir().map_err(in_folder)? {
            let path = entry.map_err(in_folder)?.path();
            let Some(number) = number_of(&path) else { continue };
            numbering.taken.insert(number);
            if path.is_file() && files::has_replay_extension(shown(&path).as_bytes()) {
                let digest = numbering.hasher.hash_one(&files::read(&path, &limits)?[..]);
                numbering.by_digest.entry(digest).or_default().push(path.clone());
                numbering.strangers.insert(path, number);
            }
        }
        Ok(numbering)
    }

    pub(super) fn has_files(&self) -> bool {
        !self.strangers.is_empty()
    }

    /// Looks for the file that the replay at `place` gives.
    pub(super) fn recognise(&mut self, place: usize, file: &[u8]) {
        if let Some(path) = self.by_digest.get_mut(&self.hasher.hash_one(file)).and_then(Vec::pop) {
            self.strangers.remove(&path);
            self.known.insert(place, path);
        }
    }

    pub(super) fn known(&self, place: usize) -> Option<&Path> {
        self.known.get(&place).map(PathBuf::as_path)
    }

    pub(super) fn strangers(&self) -> impl Iterator<Item = &Path> {
        self.strangers.keys().map(PathBuf::as_path)
    }

    /// A stranger may be one of these games, made with other flags, and would then be there twice.
    pub(super) fn check_strangers(&self, may_replace: bool) -> Result<()> {
        match self.strangers().next() {
            Some(stranger) if !may_replace => {
                let message =
                    "the file exists, and is none of these replays as they are anonymised now";
                let advice = "name another folder, or replace such files with `--force`";
                Err(Error::invalid(message).in_file(stranger).with_advice(advice))
            }
            _ => Ok(()),
        }
    }

    /// The path for the replay at `place`, and the stranger that it replaces.
    pub(super) fn take(&mut self, place: usize, extension: &str) -> (PathBuf, Option<PathBuf>) {
        let (replaced, Number(number)) = match self.strangers.pop_first() {
            Some((path, number)) => (Some(path), number),
            None => (None, self.free_number(place)),
        };
        (self.folder.join(format!("{number:0DIGITS$}.{extension}")), replaced)
    }

    fn free_number(&mut self, place: usize) -> Number {
        self.next = self.next.max(Number(place + 1));
        while !self.taken.insert(self.next) {
            self.next.0 += 1;
        }
        self.next
    }
}

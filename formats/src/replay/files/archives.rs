//! Finds the replays in a file, which may be a zip or gzip archive.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use actionwire_schema::{Error, ErrorKind, Result, Text, Warning, WarningKind};
use actionwire_tools::Limits;
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use super::{has_replay_extension, read_all};
use crate::game::{Game, lookalike};
use crate::replay::bounds::LONGEST_LINE;

/// Enough of a file's start to tell what it is.
const HEAD_SIZE: u64 = 4096;
const DEEPEST: usize = 3;
/// Beyond the limit for one file, an archive may unpack to so many times its own size.
const MOST_EXPANSION: u64 = 100;
const ZIP: &[u8] = b"PK\x03\x04";
const GZIP: &[u8] = b"\x1F\x8B";
/// The files in which macOS keeps the attributes of others, under nearly the same names.
const APPLE_DOUBLE: &[u8] = b"\x00\x05\x16\x07";

/// A file, or a member of an archive.
#[derive(Debug)]
#[non_exhaustive]
pub struct Found {
    /// The path. That of a member is the archive's, `/` and its name.
    pub name: Text,
    /// What it is.
    pub content: Content,
}

/// What a file has turned out to be.
#[derive(Debug)]
pub enum Content {
    /// The bytes of a replay, or of a file that was expected to be one.
    Replay(Vec<u8>),
    /// It should be a replay or an archive, and cannot be read.
    Unreadable(Error),
    /// It may hold replays and is not read, as an archive of another kind.
    PassedOver(Warning),
    /// Any other file. Only its start was read.
    Other,
}

/// Whether a file must be a replay, or an archive that holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// It must, as one that a user has named.
    Replay,
    /// It need not, unless its extension says so.
    Anything,
}

trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// A zip archive whose members are being gone through.
struct OpenZip {
    name: Vec<u8>,
    archive: ZipArchive<Box<dyn Seekable>>,
    next: usize,
    depth: usize,
}

/// What a file holds: itself or, if it is an archive, each of its members. They are read one by one.
pub struct Contents {
    name: Text,
    first: Option<Found>,
    /// The innermost is the last.
    open: Vec<OpenZip>,
    reader: Reader,
    /// The path of the one member that is asked for, if that is all.
    wanted: Option<Vec<u8>>,
    /// Whether it is an error if nothing more is found.
    lacks_replay: bool,
}

/// Reads files and members within the limits.
struct Reader {
    limits: Limits,
    /// The bytes that may still be read, in all.
    allowance: u64,
}

/// What looking at a file has led to.
enum Opened {
    Found(Found),
    Zip(OpenZip),
}

fn bytes_of(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

impl Contents {
    /// Opens a file. A path that leads on into an archive names one of its members.
    pub fn of_file(path: &Path, expect: Expect, limits: Limits) -> Self {
        let archive = path.ancestors().skip(1).find(|ancestor| ancestor.is_file());
        let file = archive.unwrap_or(path);
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        let mut reader = Reader::new(limits, size);
        let opened = reader.open_file(file, expect);
        let wanted = archive.map(|_| bytes_of(path).to_vec());
        Self { wanted, ..Self::new(bytes_of(path).into(), opened, reader, expect) }
    }

    /// Reads a stream, such as standard input, that must be a replay or an archive.
    pub fn of_stream(name: Text, input: impl Read, limits: Limits) -> Self {
        let bytes = read_all(input, &limits);
        let mut reader = Reader::new(limits, bytes.as_ref().map_or(0, Vec::len) as u64);
        let opened = bytes.and_then(|bytes| {
            reader.open(name.as_bytes().to_vec(), &mut &bytes[..], Expect::Replay, 0)
        });
        Self::new(name, opened, reader, Expect::Replay)
    }

    fn new(name: Text, opened: Result<Opened>, reader: Reader, expect: Expect) -> Self {
        let (first, open) = match opened {
            Ok(Opened::Found(found)) => (Some(found), Vec::new()),
            Ok(Opened::Zip(zip)) => (None, vec![zip]),
            Err(error) => (Some(unreadable(name.clone(), error)), Vec::new()),
        };
        Self { name, first, open, reader, wanted: None, lacks_replay: expect == Expect::Replay }
    }

    fn next_member(&mut self) -> Option<Found> {
        loop {
            let zip = self.open.last_mut()?;
            if zip.next == zip.archive.len() {
                self.open.pop();
                continue;
            }
            match self.reader.open_next(zip, self.wanted.as_deref()) {
                Some(Opened::Zip(inner)) => self.open.push(inner),
                Some(Opened::Found(found)) => {
                    if self.reader.allowance == 0 {
                        self.open.clear();
                    }
                    return Some(found);
                }
                None => {}
            }
        }
    }
}

impl Iterator for Contents {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        while let Some(found) = self.first.take().or_else(|| self.next_member()) {
            let is_unreadable = matches!(found.content, Content::Unreadable(_));
            if is_unreadable
                || self.wanted.as_ref().is_none_or(|name| name == found.name.as_bytes())
            {
                self.lacks_replay &= !is_unreadable && !matches!(found.content, Content::Replay(_));
                return Some(found);
            }
        }
        if !std::mem::take(&mut self.lacks_replay) {
            return None;
        }
        let why = if self.wanted.is_some() { "no such replay" } else { "no replay" };
        let error = Error::new(ErrorKind::Unsupported, format!("the archive holds {why}"));
        Some(unreadable(self.name.clone(), error))
    }
}

fn unreadable(name: Text, error: Error) -> Found {
    Found { name, content: Content::Unreadable(error) }
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the archive cannot be read: {error}"))
}

fn open_zip(name: Vec<u8>, input: Box<dyn Seekable>, depth: usize) -> Result<Opened> {
    let archive = ZipArchive::new(input).map_err(damaged)?;
    Ok(Opened::Zip(OpenZip { name, archive, next: 0, depth }))
}

fn head_of(input: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    input.take(HEAD_SIZE).read_to_end(&mut head)?;
    Ok(head)
}

/// The path of what a gzip archive holds, which is named as the archive is, less its extension.
fn inside_gzip(name: &[u8]) -> Vec<u8> {
    let file = name.rsplit(|byte| b"/\\".contains(byte)).next().unwrap_or_default();
    let stem = match file.split_last_chunk::<3>() {
        Some((stem, ending)) if ending.eq_ignore_ascii_case(b".gz") => stem,
        _ => file,
    };
    [name, b"/", stem].concat()
}

impl Reader {
    fn new(limits: Limits, size: u64) -> Self {
        let allowance = size.saturating_mul(MOST_EXPANSION).saturating_add(limits.file_size as u64);
        Self { limits, allowance }
    }

    fn open_file(&mut self, path: &Path, expect: Expect) -> Result<Opened> {
        let name = bytes_of(path).to_vec();
        let mut file = File::open(path)?;
        let head = head_of(&mut file)?;
        let metadata = file.metadata()?;
        let is_replay = Game::detect(&head).is_ok();
        if is_replay {
            self.limits.check_file_size(metadata.len().try_into().unwrap_or(usize::MAX))?;
        } else if head.starts_with(ZIP) && metadata.is_file() {
            // Its members are read where they lie, so the archive itself may have any size.
            return open_zip(name, Box::new(BufReader::new(file)), 1);
        }
        self.open(name, &mut head.chain(file), expect, 0)
    }

    /// The next member of `zip`, unless it is a folder or does not lead to the `wanted` path.
    fn open_next(&mut self, zip: &mut OpenZip, wanted: Option<&[u8]>) -> Option<Opened> {
        let index = zip.next;
        zip.next += 1;
        let name = match zip.archive.by_index_raw(index) {
            Ok(member) if member.is_dir() => return None,
            Ok(member) if member.name_raw().len() > LONGEST_LINE => {
                Err(damaged(format_args!("a name has more than {LONGEST_LINE} bytes")))
            }
            Ok(member) => Ok([&zip.name, &b"/"[..], member.name_raw()].concat()),
            Err(error) => Err(damaged(error)),
        };
        let name = match name {
            Ok(name) if wanted.is_some_and(|wanted| !wanted.starts_with(&name)) => return None,
            Ok(name) => name,
            Err(error) => return Some(Opened::Found(unreadable(zip.name.clone().into(), error))),
        };
        let opened = match zip.archive.by_index(index) {
            Ok(mut member) => self.open(name.clone(), &mut member, Expect::Anything, zip.depth),
            // It is encrypted, or packed by another method.
            Err(error) if has_replay_extension(&name) => Err(damaged(error)),
            Err(_) => return None,
        };
        Some(opened.unwrap_or_else(|error| Opened::Found(unreadable(name.into(), error))))
    }

    /// `depth` is the number of archives around it.
    fn open(
        &mut self,
        name: Vec<u8>,
        input: &mut dyn Read,
        expect: Expect,
        depth: usize,
    ) -> Result<Opened> {
        let head = head_of(input)?;
        let mut whole = (&head[..]).chain(input);
        let is_named_so = has_replay_extension(&name) && !head.starts_with(APPLE_DOUBLE);
        let expect = if is_named_so { Expect::Replay } else { expect };
        let content = if Game::detect(&head).is_ok() {
            Content::Replay(self.read(&mut whole)?)
        } else if head.starts_with(ZIP) || head.starts_with(GZIP) {
            if depth == DEEPEST {
                return Err(damaged(format_args!("it lies inside {DEEPEST} others")));
            }
            if head.starts_with(ZIP) {
                return open_zip(name, Box::new(Cursor::new(self.read(&mut whole)?)), depth + 1);
            }
            let mut inner = MultiGzDecoder::new(whole);
            return self.open(inside_gzip(&name), &mut inner, expect, depth + 1);
        } else if expect == Expect::Replay {
            // Its start is enough for the message that says what it is instead.
            Content::Replay(head.clone())
        } else if let Some(what) = lookalike::of_archive(&head) {
            let message = format!("this is passed over: it is {what}");
            Content::PassedOver(Warning::new(WarningKind::LeftOut, message))
        } else {
            Content::Other
        };
        Ok(Opened::Found(Found { name: name.into(), content }))
    }

    fn read(&mut self, input: &mut dyn Read) -> Result<Vec<u8>> {
        let mut counted = input.take(self.allowance);
        let bytes = read_all(&mut counted, &self.limits);
        self.allowance = counted.limit();
        if self.allowance == 0 && bytes.is_ok() {
            let message = format!(
                "the archive unpacks to more than {MOST_EXPANSION} times its size, and its rest is not read"
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        bytes
    }
}

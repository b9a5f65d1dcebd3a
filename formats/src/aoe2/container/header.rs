//! The compressed header of a recording, and where the body starts.
//!
//! A file starts with the offset of its body. From The Conquerors on, the offset of the first saved
//! chapter follows. Then comes the header as a raw deflate stream: a snapshot of the lobby and the
//! whole game, of some megabytes. Its first sixteen bytes tell the edition and the save version,
//! which is all that decoding the actions needs, so the rest is inflated only on demand. The body
//! opens with a short preamble, and its operations fill the rest of the file.

use actionwire_schema::{Layout, Numbered, Position};

use super::front::{FileStart, Framing, Preamble};
use super::snapshot::{Prefix, Save};
use crate::aoe2::{SaveVersion, version};
use crate::game::signature::aoe2_opening;
use crate::replay::VersionedHeader;
use crate::replay::bounds::part_too_large;
use crate::replay::inflate::{End, Inflater, has_wrong_checksum};
use crate::{Error, ErrorKind, Game, Limits, Resolved, Result};

/// Where the compressed header starts in Age of Kings, which announces no chapter.
const KINGS_HEADER_AT: usize = 4;

/// The size of the tag, without the zero that ends it.
const TAG_SIZE: usize = 7;

// The size of a checksum operation after its code.
const DEFINITIVE_CHECKSUM_SIZE: usize = 356;
const CHECKSUM_SIZE: usize = 24;

/// A header is held whole, and twice while it is anonymised. So it may take only one of this many
/// shares of the limit on a decompressed stream.
const SHARES_OF_THE_LIMIT: usize = 4;

/// The start of a recording's header, which tells its edition.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Header {
    /// The tag, such as `VER 9.4`.
    pub tag: String,
    /// The save version, to two decimals.
    pub save_version: f64,
    /// Where the compressed header starts: 4 in Age of Kings, and 8 after it.
    start: usize,
}

/// Where the parts of a file lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parts {
    pub(crate) body: usize,
    /// Where the operations start, after the body's preamble.
    pub(crate) operations: usize,
    pub(crate) has_chapters: bool,
    pub(crate) checksum_size: usize,
}

impl Parts {
    pub(crate) fn is_definitive(self) -> bool {
        self.checksum_size == DEFINITIVE_CHECKSUM_SIZE
    }

    pub(crate) fn framing(self) -> Framing {
        if self.has_chapters { Framing::Later } else { Framing::Kings }
    }

    /// The offset of the first saved chapter that a file announces, or 0.
    pub(crate) fn first_chapter(self, mut file: &[u8]) -> u32 {
        FileStart::decode_next(&mut file, self.framing()).map_or(0, |start| start.first_chapter)
    }
}

fn ends_inside(what: &str, file: &[u8]) -> Error {
    Error::new(ErrorKind::Truncated, format!("the file ends inside its {what}"))
        .in_stream("file", file.len())
}

impl VersionedHeader for Header {
    type Version = SaveVersion;

    fn eras(&self) -> Vec<SaveVersion> {
        let mut eras = Vec::new();
        if let Ok(resolved) = self.version() {
            eras.push(resolved.version);
        }
        if self.is_between_layouts() {
            eras.push(SaveVersion::V37);
        }
        eras
    }

    fn claim(&self) -> String {
        format!("save version {}", self.save_version)
    }

    fn number_for(&self, version: SaveVersion) -> Option<String> {
        let is_own = version != SaveVersion::UserPatch && self.eras().contains(&version);
        is_own.then(|| format!("{:.2}", self.save_version))
    }
}

/// The save version that a header starts with.
///
/// A float follows the tag. Late builds put -1 there, and an integer after it: at first the version
/// itself, and later the version in 65,536ths.
fn save_version_in(prefix: &Prefix) -> f64 {
    const FIXED_POINT_ONE: u32 = 0x1_0000;
    let exact = match prefix.fixed {
        None => f64::from(prefix.float),
        Some(whole @ ..FIXED_POINT_ONE) => f64::from(whole),
        Some(fixed) => f64::from(fixed) / f64::from(FIXED_POINT_ONE),
    };
    (exact * 100.0).round() / 100.0
}

impl Header {
    pub(crate) fn of(file: &[u8]) -> Result<Self> {
        let (start, opening) = aoe2_opening(file).ok_or_else(|| Game::Aoe2.mismatch(file))?;
        let tag = String::from_utf8_lossy(&opening[..TAG_SIZE]).into_owned();
        // The prefix is the same in all saves.
        let prefix = Prefix::decode_next(&mut &opening[..], Save::V11_50)?;
        Ok(Self { tag, save_version: save_version_in(&prefix), start })
    }

    /// The edition's name.
    pub fn edition(&self) -> &'static str {
        match self.version().map(|resolved| resolved.version) {
            Ok(SaveVersion::V11_50) | Err(_) => "Age of Kings",
            Ok(SaveVersion::V11_76) => "The Conquerors",
            Ok(SaveVersion::UserPatch) => "UserPatch",
            Ok(SaveVersion::V11_97 | SaveVersion::V12_49) => "HD",
            Ok(_) => "Definitive Edition",
        }
    }

    pub(crate) fn version(&self) -> Result<Resolved<SaveVersion>> {
        let mut resolved = version::of_number(self.save_version)?;
        // UserPatch kept the save version of The Conquerors. Only its tags differ: from `VER 9.8` on.
        if resolved.version == SaveVersion::V11_76 && self.tag.ends_with(|last| last >= '8') {
            resolved.version = SaveVersion::UserPatch;
        }
        Ok(resolved)
    }

    /// Whether no sample says if the actions have the early or the late layout.
    pub(crate) fn is_between_layouts(&self) -> bool {
        /// The save versions, in hundredths, between the last early sample and the first late one.
        const WITHOUT_SAMPLES: std::ops::Range<u32> = 2622..2632;
        WITHOUT_SAMPLES.contains(&version::hundredths(self.save_version))
    }

    fn framing(&self) -> Framing {
        if self.start > KINGS_HEADER_AT { Framing::Later } else { Framing::Kings }
    }

    pub(crate) fn parts(&self, file: &[u8], limits: &Limits) -> Result<Parts> {
        let body = self.body_start(file, limits)?;
        let mut rest = file.get(body..).unwrap_or_default();
        let cut_part = if rest.len() < size_of::<u32>() { "header" } else { "preamble" };
        let preamble = Preamble::decode_next(&mut rest, self.framing())
            .map_err(|_| ends_inside(cut_part, file))?;
        Ok(Parts {
            body,
            operations: file.len() - rest.len(),
            has_chapters: self.framing() == Framing::Later,
            checksum_size: if preamble.is_definitive() {
                DEFINITIVE_CHECKSUM_SIZE
            } else {
                CHECKSUM_SIZE
            },
        })
    }

    fn body_start(&self, file: &[u8], limits: &Limits) -> Result<usize> {
        match FileStart::decode_next(&mut &file[..], self.framing())?.body {
            // A few files have a zero here. Their body starts where the deflate stream ends.
            0 => {
                let packed_size = inflate_in_pieces(self.stream(file), limits, |_| {})
                    .map_err(|error| self.place_in_file(error))?;
                Ok(self.start + packed_size)
            }
            body if body as usize > self.start => Ok(body as usize),
            _ => Err(Error::invalid("the body starts inside the header").in_stream("file", 0)),
        }
    }

    pub(crate) fn save(&self) -> Save {
        version::number(self.save_version).and_then(Save::of_number).unwrap_or(Save::V11_50)
    }

    /// The bytes of a file from where its compressed header starts.
    pub(crate) fn stream<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        file.get(self.start..).unwrap_or_default()
    }

    /// The start of the header, which has the lobby's slots. Damage only makes it shorter.
    pub(crate) fn inflate_start(&self, front: &[u8]) -> Vec<u8> {
        /// The slots of a real lobby end well within this.
        const SIZE: usize = 1 << 13;
        let mut start = Vec::new();
        Inflater::raw().inflate(self.stream(front), SIZE, |piece| start.extend_from_slice(piece));
        start
    }

    /// The whole header, from a file's bytes up to its body.
    pub(crate) fn inflate_front(&self, front: &[u8], limits: &Limits) -> Result<Vec<u8>> {
        Self::inflate(self.stream(front), limits).map_err(|error| match error.kind() {
            ErrorKind::Truncated => {
                Error::invalid("the header runs into the body").in_stream("file", front.len())
            }
            _ => self.place_in_file(error),
        })
    }

    /// A header or a chapter. It must match the checksum that a few files have after it.
    pub(crate) fn inflate(stream: &[u8], limits: &Limits) -> Result<Vec<u8>> {
        let mut header = Vec::new();
        let length = inflate_in_pieces(stream, limits, |piece| header.extend_from_slice(piece))?;
        if has_wrong_checksum(stream, length, &header) {
            let message = "the header does not match its checksum";
            return Err(Error::new(ErrorKind::Checksum, message).at(Position::from_bytes(length)));
        }
        Ok(header)
    }

    /// Turns an error's offset in the compressed header into one in the file.
    fn place_in_file(&self, error: Error) -> Error {
        if error.offset().is_some() { error.in_stream("file", self.start) } else { error }
    }
}

/// Shows `see` the inflated bytes piece by piece, and gives the length of the compressed ones.
fn inflate_in_pieces(stream: &[u8], limits: &Limits, see: impl FnMut(&[u8])) -> Result<usize> {
    let most = limits.decompressed_size / SHARES_OF_THE_LIMIT;
    match Inflater::raw().inflate(stream, most, see) {
        End::Finished { length } => Ok(length),
        End::TooLong => Err(part_too_large("the header", SHARES_OF_THE_LIMIT, limits)),
        End::OutOfInput => {
            let error = Error::new(ErrorKind::Truncated, "the file ends inside its header");
            Err(error.at(Position::from_bytes(stream.len())))
        }
        End::Corrupt { at } => {
            Err(Error::invalid("the header does not decompress").at(Position::from_bytes(at)))
        }
    }
}

use actionwire_schema::{Numbered, Position};
use flate2::Decompress;
use zlib_rs::adler32::adler32;

use super::snapshot::Save;
use crate::aoe2::{SaveVersion, version};
use crate::game::signature::aoe2_opening;
use crate::replay::inflate::{End, inflate};
use crate::replay::{VersionedHeader, word};
use crate::{Error, ErrorKind, Game, Limits, Resolved, Result};

/// Where the offset of the first saved chapter lies, in the editions that have one.
pub(crate) const FIRST_CHAPTER_AT: usize = 4;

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

const DEFINITIVE_CHECKSUM_SIZE: usize = 356;

impl Parts {
    pub(crate) fn is_definitive(self) -> bool {
        self.checksum_size == DEFINITIVE_CHECKSUM_SIZE
    }
}

fn cut(what: &str, file: &[u8]) -> Error {
    Error::new(ErrorKind::Truncated, format!("the file ends inside its {what}"))
        .in_stream("file", file.len())
}

impl VersionedHeader for Header {
    type Version = SaveVersion;

    fn eras(&self) -> Vec<SaveVersion> {
        let own = self.version().ok().map(|own| own.version);
        own.into_iter().chain(self.is_between_layouts().then_some(SaveVersion::V37)).collect()
    }

    fn claim(&self) -> String {
        format!("save version {}", self.save_version)
    }

    fn number_for(&self, version: SaveVersion) -> Option<String> {
        let is_own = version != SaveVersion::UserPatch && self.eras().contains(&version);
        is_own.then(|| format!("{:.2}", self.save_version))
    }
}

impl Header {
    pub(crate) fn of(file: &[u8]) -> Result<Self> {
        let (start, opening) = aoe2_opening(file).ok_or_else(|| Game::Aoe2.mismatch(file))?;
        let save_version = match [8, 12].map(|at| word(&opening, at).unwrap_or(0)) {
            [float, _] if float != (-1_f32).to_bits() => f32::from_bits(float).into(),
            [_, whole @ ..0x1_0000] => whole.into(),
            [_, fixed] => f64::from(fixed) / 65536.0,
        };
        let tag = String::from_utf8_lossy(&opening[..7]).into_owned();
        Ok(Self { tag, save_version: (save_version * 100.0).round() / 100.0, start })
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
        if resolved.version == SaveVersion::V11_76 && self.tag.ends_with(|last| last >= '8') {
            resolved.version = SaveVersion::UserPatch;
        }
        Ok(resolved)
    }

    /// Whether no sample says if the actions have the early or the late layout.
    pub(crate) fn is_between_layouts(&self) -> bool {
        (2622..2632).contains(&version::hundredths(self.save_version))
    }

    pub(crate) fn parts(&self, file: &[u8], limits: &Limits) -> Result<Parts> {
        const DEFINITIVE_LOG: u32 = 5;
        let body = match word(file, 0) {
            // A few files do not say where their body starts.
            Some(0) => {
                self.start
                    + inflate_with(self.stream(file), limits, |_| {})
                        .map_err(|error| self.place(error))?
            }
            Some(body) if body as usize > self.start => body as usize,
            _ => {
                return Err(
                    Error::invalid("the body starts inside the header").in_stream("file", 0)
                );
            }
        };
        let has_chapters = self.start > FIRST_CHAPTER_AT;
        let (preamble, checksum_size) = match word(file, body).ok_or_else(|| cut("header", file))? {
            _ if !has_chapters => (36, 24),
            DEFINITIVE_LOG => (32, DEFINITIVE_CHECKSUM_SIZE),
            _ => (28, 24),
        };
        let parts = Parts { body, operations: body + preamble, has_chapters, checksum_size };
        if parts.operations > file.len() { Err(cut("preamble", file)) } else { Ok(parts) }
    }

    pub(crate) fn save(&self) -> Save {
        version::number(self.save_version).and_then(Save::of_number).unwrap_or(Save::V11_50)
    }

    /// The bytes of a file from where its compressed header starts.
    pub(crate) fn stream<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        file.get(self.start..).unwrap_or_default()
    }

    /// The whole header, from a file's bytes up to its body.
    pub(crate) fn inflate_front(&self, front: &[u8], limits: &Limits) -> Result<Vec<u8>> {
        Self::inflate(self.stream(front), limits).map_err(|error| match error.kind() {
            ErrorKind::Truncated => {
                Error::invalid("the header runs into the body").in_stream("file", front.len())
            }
            _ => self.place(error),
        })
    }

    /// A header or a chapter. It must match the checksum that a few files have after it.
    pub(crate) fn inflate(stream: &[u8], limits: &Limits) -> Result<Vec<u8>> {
        let mut header = Vec::new();
        let end = inflate_with(stream, limits, |bytes| header.extend_from_slice(bytes))?;
        match word(stream, end) {
            Some(stored) if stored.swap_bytes() != adler32(1, &header) => {
                let message = "the header does not match its checksum";
                Err(Error::new(ErrorKind::Checksum, message).at(Position::from_bytes(end)))
            }
            _ => Ok(header),
        }
    }

    /// Makes an offset in the compressed header one in the file.
    fn place(&self, error: Error) -> Error {
        if error.offset().is_some() { error.in_stream("file", self.start) } else { error }
    }
}

/// Shows `see` the inflated bytes piece by piece, and gives the length of the compressed ones.
fn inflate_with(stream: &[u8], limits: &Limits, mut see: impl FnMut(&[u8])) -> Result<usize> {
    const PIECE: usize = 1 << 16;
    // A header is held whole, and twice while it is anonymised.
    const SHARES: usize = 4;
    let (mut state, mut piece, mut size) = (Decompress::new(false), Vec::new(), 0);
    loop {
        piece.clear();
        let end = inflate(&mut state, stream, &mut piece, PIECE);
        size += piece.len();
        if size > limits.decompressed_size / SHARES {
            return Err(crate::replay::bounds::part_too_large("the header", SHARES, limits));
        }
        see(&piece);
        let reached = usize::try_from(state.total_in()).unwrap_or(0);
        match end {
            End::Full => {}
            End::Finished => return Ok(reached),
            End::Dry => {
                let message = "the file ends inside its header";
                return Err(Error::new(ErrorKind::Truncated, message)
                    .at(Position::from_bytes(stream.len())));
            }
            End::Corrupt => {
                return Err(Error::invalid("the header does not decompress")
                    .at(Position::from_bytes(reached)));
            }
        }
    }
}

use flate2::Decompress;
use zlib_rs::adler32::adler32;

use super::landmarks::Save;
use crate::aoe2::{SaveVersion, version};
use crate::replay::inflate::{End, inflate};
use crate::replay::signature::aoe2_opening;
use crate::replay::{Dated, word};
use crate::{Error, ErrorKind, Game, Limits, Resolved, Result};

/// Where the offset of the first saved chapter lies, in the editions that have one.
pub(super) const FIRST_CHAPTER_AT: usize = 4;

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
pub(super) struct Parts {
    pub(super) body: usize,
    /// Where the operations start, after the body's preamble.
    pub(super) operations: usize,
    pub(super) has_chapters: bool,
    pub(super) checksum_size: usize,
}

const DEFINITIVE_CHECKSUM_SIZE: usize = 356;

impl Parts {
    pub(super) fn is_definitive(self) -> bool {
        self.checksum_size == DEFINITIVE_CHECKSUM_SIZE
    }
}

fn cut(what: &str, file: &[u8]) -> Error {
    Error::new(ErrorKind::Truncated, format!("the file ends inside its {what}"))
        .in_stream("file", file.len())
}

impl Dated for Header {
    type Version = SaveVersion;

    const ERAS_IN_FORMAT_1: usize = 14;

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
    pub(super) fn of(file: &[u8]) -> Result<Self> {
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

    pub(super) fn version(&self) -> Result<Resolved<SaveVersion>> {
        let mut resolved = version::of_number(self.save_version)?;
        if resolved.version == SaveVersion::V11_76 && self.tag.ends_with(|last| last >= '8') {
            resolved.version = SaveVersion::UserPatch;
        }
        Ok(resolved)
    }

    /// Whether no sample says if the actions have the early or the late layout.
    pub(super) fn is_between_layouts(&self) -> bool {
        (2622..2632).contains(&version::hundredths(self.save_version))
    }

    pub(super) fn parts(&self, file: &[u8], limits: &Limits) -> Result<Parts> {
        const DEFINITIVE_LOG: u32 = 5;
        let body = match word(file, 0) {
            // A few files do not say where their body starts.
            Some(0) => self.end_of_deflate(file, limits, |_| {})?,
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

    /// Fails unless the whole header inflates, and matches the checksum that a few files have after it.
    pub(super) fn check(&self, file: &[u8], parts: Parts, limits: &Limits) -> Result<()> {
        let (front, mut sum) = (&file[..parts.body], 1);
        let end = self.end_of_deflate(front, limits, |bytes| sum = adler32(sum, bytes)).map_err(
            |error| match error.kind() {
                ErrorKind::Truncated => {
                    Error::invalid("the header runs into the body").in_stream("file", parts.body)
                }
                _ => error,
            },
        )?;
        match word(front, end) {
            Some(stored) if stored.swap_bytes() != sum => {
                Err(Error::new(ErrorKind::Checksum, "the header does not match its checksum")
                    .in_stream("file", end))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn save(&self) -> Save {
        Save(version::hundredths(self.save_version))
    }

    /// The whole header, from a file's bytes up to its body.
    pub(super) fn inflated(&self, front: &[u8], limits: &Limits) -> Result<Vec<u8>> {
        let mut header = Vec::new();
        self.end_of_deflate(front, limits, |bytes| header.extend_from_slice(bytes)).map(|_| header)
    }

    fn end_of_deflate(
        &self,
        file: &[u8],
        limits: &Limits,
        mut see: impl FnMut(&[u8]),
    ) -> Result<usize> {
        let (mut state, mut scratch, mut size) = (Decompress::new(false), Vec::new(), 0);
        loop {
            scratch.clear();
            let end = inflate(&mut state, &file[self.start..], &mut scratch, 1 << 16);
            see(&scratch);
            size += scratch.len();
            limits.check_decompressed_size(size)?;
            let reached = self.start + usize::try_from(state.total_in()).unwrap_or(0);
            match end {
                End::Full => {}
                End::Finished => return Ok(reached),
                End::Dry => return Err(cut("header", file)),
                End::Corrupt => {
                    return Err(
                        Error::invalid("the header does not decompress").in_stream("file", reached)
                    );
                }
            }
        }
    }
}

use flate2::Decompress;

use crate::aoe2::{SaveVersion, version};
use crate::inflate::{End, inflate};
use crate::word::word;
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

pub(crate) fn recognises(file: &[u8]) -> bool {
    Header::find(file).is_some()
}

fn cut(what: &str, file: &[u8]) -> Error {
    Error::new(ErrorKind::Truncated, format!("the file ends inside its {what}"))
        .in_stream("file", file.len())
}

impl Header {
    fn find(file: &[u8]) -> Option<Self> {
        [8, 4].into_iter().find_map(|start| Self::read_at(file, start))
    }

    pub(super) fn of(file: &[u8]) -> Result<Self> {
        Self::find(file).ok_or_else(|| Game::Aoe2.mismatch(file))
    }

    fn read_at(file: &[u8], start: usize) -> Option<Self> {
        let mut bytes = Vec::new();
        inflate(&mut Decompress::new(false), file.get(start..)?, &mut bytes, 16);
        let [b'A'..=b'Z', b'A'..=b'Z', b'A'..=b'Z', b' ', b'0'..=b'9', b'.', b'!'..=b'~', 0, ..] =
            bytes[..]
        else {
            return None;
        };
        let save_version = match (word(&bytes, 8)?, word(&bytes, 12)?) {
            (float, _) if float != (-1_f32).to_bits() => f32::from_bits(float).into(),
            (_, whole @ ..0x1_0000) => whole.into(),
            (_, fixed) => f64::from(fixed) / 65536.0,
        };
        let tag = String::from_utf8_lossy(&bytes[..7]).into_owned();
        Some(Self { tag, save_version: (save_version * 100.0).round() / 100.0, start })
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
        (2622..3700).contains(&version::hundredths(self.save_version))
    }

    pub(super) fn parts(&self, file: &[u8], limits: &Limits) -> Result<Parts> {
        const DEFINITIVE_LOG: u32 = 5;
        let body = match word(file, 0) {
            Some(0) => self.end_of_deflate(file, limits)?,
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
            DEFINITIVE_LOG => (32, 356),
            _ => (28, 24),
        };
        let parts = Parts { body, operations: body + preamble, has_chapters, checksum_size };
        if parts.operations > file.len() { Err(cut("preamble", file)) } else { Ok(parts) }
    }

    /// A few files do not say where their body starts.
    fn end_of_deflate(&self, file: &[u8], limits: &Limits) -> Result<usize> {
        let (mut state, mut scratch, mut size) = (Decompress::new(false), Vec::new(), 0);
        loop {
            scratch.clear();
            let end = inflate(&mut state, &file[self.start..], &mut scratch, 1 << 16);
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

//! How each game's files start.

use std::io::Read;

use flate2::bufread::DeflateDecoder;

pub(crate) const WARCRAFT3: [u8; 28] = *b"Warcraft III recorded game\x1A\0";
/// A platform's wrapper around a replay of Warcraft III.
pub(crate) const NETEASE: [u8; 4] = *b"GRBN";

pub(crate) fn is_warcraft3(file: &[u8]) -> bool {
    file.starts_with(&WARCRAFT3) || file.starts_with(&NETEASE)
}

pub(crate) fn is_starcraft2(file: &[u8]) -> bool {
    file.starts_with(b"MPQ\x1B") && names_early(file, b"StarCraft II replay")
}

/// Where the compressed header of an Age of Empires II recording starts, and its first bytes, of
/// which eight are a tag such as `VER 9.4`.
pub(crate) fn aoe2_opening(file: &[u8]) -> Option<(usize, [u8; 16])> {
    // Age of Kings has one offset in front of the header, and later editions have two.
    [2 * size_of::<u32>(), size_of::<u32>()].into_iter().find_map(|start| {
        let mut opening = [0; 16];
        DeflateDecoder::new(file.get(start..)?).read_exact(&mut opening).ok()?;
        let has_tag = matches!(
            opening,
            [b'A'..=b'Z', b'A'..=b'Z', b'A'..=b'Z', b' ', b'0'..=b'9', b'.', b'!'..=b'~', 0, ..]
        );
        has_tag.then_some((start, opening))
    })
}

/// Whether `name` stands near the start of the file.
pub(super) fn names_early(file: &[u8], name: &[u8]) -> bool {
    const LAST_START: usize = 32;
    file.windows(name.len()).take(LAST_START).any(|window| window == name)
}

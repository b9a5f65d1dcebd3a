//! How each game's files start.

use super::inflate::Inflater;

pub(crate) const WARCRAFT3: &[u8] = b"Warcraft III recorded game\x1A\0";
/// A platform's wrapper around a replay of Warcraft III.
pub(crate) const NETEASE: &[u8] = b"GRBN";

pub(crate) fn is_warcraft3(file: &[u8]) -> bool {
    file.starts_with(WARCRAFT3) || file.starts_with(NETEASE)
}

pub(crate) fn is_starcraft2(file: &[u8]) -> bool {
    file.starts_with(b"MPQ\x1B") && names_early(file, b"StarCraft II replay")
}

/// Where the compressed header of an Age of Empires II recording starts, and its first bytes, of
/// which eight are a tag such as `VER 9.4`.
pub(crate) fn aoe2_opening(file: &[u8]) -> Option<(usize, [u8; 16])> {
    [8, 4].into_iter().find_map(|start| {
        let mut bytes = Vec::new();
        Inflater::raw().inflate(file.get(start..)?, 16, |piece| bytes.extend_from_slice(piece));
        let opening: [u8; 16] = bytes.try_into().ok()?;
        let has_tag = matches!(
            opening,
            [b'A'..=b'Z', b'A'..=b'Z', b'A'..=b'Z', b' ', b'0'..=b'9', b'.', b'!'..=b'~', 0, ..]
        );
        has_tag.then_some((start, opening))
    })
}

/// Whether `name` stands near the start of the file.
pub(super) fn names_early(file: &[u8], name: &[u8]) -> bool {
    file.windows(name.len()).take(32).any(|window| window == name)
}

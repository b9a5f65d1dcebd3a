//! The files that people have in place of a replay or a document.

use super::signature::names_early;

const ARCHIVES: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive; extract it first"),
    (b"\x1F\x8B", "a gzip archive; extract it first"),
    (b"BZh", "a bzip2 archive; extract it first"),
    (b"\xFD7zXZ", "an xz archive; extract it first"),
    (b"\x28\xB5\x2F\xFD", "a Zstandard archive; extract it first"),
    (b"7z\xBC\xAF", "a 7z archive; extract it first"),
    (b"Rar!", "a rar archive; extract it first"),
];

const BY_MAGIC: &[(&[u8], &str)] = &[
    (b"PK\x05\x06", "an empty zip archive"),
    (b"HM3W", "a Warcraft III map"),
    (b"MPQ\x1A", "an MPQ archive, such as a map"),
    (b"version https://git-lfs", "a Git LFS pointer; `git lfs pull` fetches the file"),
];

/// What an MPQ archive's user data or a StarCraft replay names near its start.
const BY_SIGNATURE: &[(&[u8], &str)] = &[
    (b"Heroes of the Storm replay", "a replay of Heroes of the Storm"),
    (b"reRS", "a replay of the first StarCraft"),
    (b"seRS", "a replay of the first StarCraft"),
];

/// What kind of archive a file is.
pub(crate) fn of_archive(file: &[u8]) -> Option<&'static str> {
    const TAR_MAGIC_AT: usize = 257;
    if file.get(TAR_MAGIC_AT..).is_some_and(|rest| rest.starts_with(b"ustar")) {
        return Some("a tar archive; extract it first");
    }
    ARCHIVES.iter().find(|(magic, _)| file.starts_with(magic)).map(|(_, what)| *what)
}

/// What a binary file is, and the way to a replay if there is one.
pub(crate) fn of_binary(file: &[u8]) -> Option<&'static str> {
    let by_magic = BY_MAGIC.iter().find(|(magic, _)| file.starts_with(magic));
    by_magic
        .or_else(|| BY_SIGNATURE.iter().find(|(signature, _)| names_early(file, signature)))
        .map(|(_, what)| *what)
        .or_else(|| of_archive(file))
}

/// The same for any file.
pub(crate) fn of(file: &[u8]) -> Option<&'static str> {
    const BYTES_LOOKED_AT: usize = 64;
    // A text may have a byte-order mark and the zeros of UTF-16, so only its letters count.
    let mut letters = file.iter().take(BYTES_LOOKED_AT).filter(|byte| byte.is_ascii_graphic());
    of_binary(file).or(match (letters.next(), letters.next()) {
        (Some(b'{'), Some(b'"')) => Some("JSON; an unpacked document has to be packed first"),
        (Some(b'<'), Some(b'!' | b'h' | b'H' | b'?')) => {
            Some("a web page, as a failed download leaves")
        }
        _ => None,
    })
}

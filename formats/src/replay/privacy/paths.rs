//! The folders in a path, which a person may have named.

const SEPARATORS: &[u8] = b"/\\";

/// The folders with their last separator, and the file's name.
pub(super) fn split(path: &[u8]) -> (&[u8], &[u8]) {
    path.split_at(path.iter().rposition(|byte| SEPARATORS.contains(byte)).map_or(0, |at| at + 1))
}

/// Those of the `folders` that the game makes. `is_known` is given each name in lower case.
pub(super) fn game_folders(folders: &[u8], is_known: fn(&str) -> bool) -> Vec<u8> {
    // Such a path leads through one machine's own folders, and is of no use on another.
    if matches!(folders, [b'/' | b'\\', ..] | [_, b':', ..]) {
        return Vec::new();
    }
    let mut kept = Vec::new();
    for folder in folders.split_inclusive(|byte| SEPARATORS.contains(byte)) {
        let name = String::from_utf8_lossy(&folder[..folder.len() - 1]).to_lowercase();
        if name.is_empty() || is_known(&name) {
            kept.extend(folder);
        }
    }
    kept
}

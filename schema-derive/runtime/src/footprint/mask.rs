//! Sets of versions that constants can compute with.

/// One bit for each entry of an axis, the oldest lowest. The bits past the last entry mean nothing.
///
/// It is no newtype, since constant expressions cannot use the operators of one.
pub(super) type VersionMask = u128;

pub(super) const ALL_VERSIONS: VersionMask = VersionMask::MAX;

/// The entries whose place on the axis is less than `end`.
#[allow(clippy::cast_possible_truncation, reason = "an axis has at most 128 entries")]
pub(super) const fn versions_before(end: usize) -> VersionMask {
    !ALL_VERSIONS.unbounded_shl(end as u32)
}

/// Joins each set with the one at the same index.
pub(super) const fn union<const N: usize>(
    mut sets: [VersionMask; N],
    others: &[VersionMask; N],
) -> [VersionMask; N] {
    let mut index = 0;
    while index < N {
        sets[index] |= others[index];
        index += 1;
    }
    sets
}

/// Narrows each set to `versions`.
pub(super) const fn within<const N: usize>(
    mut sets: [VersionMask; N],
    versions: VersionMask,
) -> [VersionMask; N] {
    let mut index = 0;
    while index < N {
        sets[index] &= versions;
        index += 1;
    }
    sets
}

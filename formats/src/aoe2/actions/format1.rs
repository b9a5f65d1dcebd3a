//! Four layouts were wrong in document format 1. A value that was stored then is written as it was
//! written then, and one that is read now says `"revision": 2` in JSON to tell the two apart.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::{AiOrder, AiWork, Build, Retreat};
use crate::aoe2::{FlagBytes, ObjectId, SaveVersion, UnusualSize};

/// Which meaning a value's fields have. It takes no part in comparisons.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Revision(u8);

impl Revision {
    const RELEASED: u8 = 1;
    const CORRECTED: u8 = 2;

    /// That of a line which does not say.
    pub(super) fn released() -> Self {
        Self(Self::RELEASED)
    }

    fn is_released(self) -> bool {
        self.0 == Self::RELEASED
    }
}

impl Default for Revision {
    fn default() -> Self {
        Self(Self::CORRECTED)
    }
}

impl PartialEq for Revision {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<'de> Deserialize<'de> for Revision {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            known @ (Self::RELEASED | Self::CORRECTED) => Ok(Self(known)),
            other => {
                Err(D::Error::custom(format!("this release knows revisions 1 and 2, not {other}")))
            }
        }
    }
}

/// The late `frame` was the first of four `flags`.
pub(super) fn build(build: &Build, version: SaveVersion) -> Option<(Build, SaveVersion)> {
    let FlagBytes(flags) = build.flags;
    let is_old = build.revision.is_released() || flags[3] != 0;
    (is_old && version >= SaveVersion::V37 && build.frame == 0).then(|| {
        let rest = FlagBytes((u64::from_le_bytes(flags) >> 8).to_le_bytes());
        (Build { frame: flags[0], flags: rest, ..build.clone() }, version)
    })
}

/// Save 37 had the four flag bytes of later saves.
pub(super) fn ai_work(work: &AiWork, version: SaveVersion) -> Option<(AiWork, SaveVersion)> {
    (work.revision.is_released() && version == SaveVersion::V37)
        .then(|| (work.clone(), SaveVersion::V60_1))
}

/// Every save had the eight flag bytes of 13.07.
pub(super) fn retreat(retreat: &Retreat, version: SaveVersion) -> Option<(Retreat, SaveVersion)> {
    (retreat.revision.is_released() && version < SaveVersion::V37)
        .then(|| (retreat.clone(), SaveVersion::V13_07))
}

/// The late order was always long, with four words in `unknown`, its last four bytes under the names
/// of their neighbours, and a size that counted the list.
pub(super) fn ai_order(old: &AiOrder, version: SaveVersion) -> Option<(AiOrder, SaveVersion)> {
    let was_writable =
        (old.first, old.target, old.order, old.priority, old.target_player, old.unknown2)
            == (ObjectId(0), ObjectId::NONE, 0, 0, 0, 0)
            && old.size == UnusualSize(None);
    let is_old = old.revision.is_released() || old.unknown != [0; 4];
    if !(is_old && was_writable && version >= SaveVersion::V37) {
        return None;
    }
    let ([first, target, unknown2, order], [immediate, front]) = (old.unknown, old.pad3.0);
    let [low, high, pad @ ..] = order.to_le_bytes();
    let listed = u16::try_from(size_of_val(old.units.as_deref().unwrap_or_default())).ok()?;
    let new = AiOrder {
        size: UnusualSize::of(listed.checked_add(UnusualSize::LONG)?, version),
        first: ObjectId(first),
        target: ObjectId(target),
        unknown2,
        order: u16::from_le_bytes([low, high]),
        pad3: actionwire_schema::ByteArray(pad),
        priority: old.immediate,
        target_player: old.front.cast_signed(),
        immediate,
        front,
        unknown: [0; 4],
        ..old.clone()
    };
    Some((new, version))
}

//! Four layouts were wrong in document format 1. A value that was stored then is written as it was
//! written then, and one that is read now says `"revision": 2` in JSON to tell the two apart.

use super::{AiOrder, AiWork, Build, Retreat};
use crate::aoe2::{FlagBytes, ObjectId, SaveVersion, UnusualSize};

impl Build {
    /// The late `frame` was the first of four `flags`.
    pub(super) fn upgraded(&self, version: SaveVersion) -> Option<(Self, SaveVersion)> {
        let FlagBytes(flags) = self.flags;
        (self.revision.is_released() && version >= SaveVersion::V37 && self.frame == 0).then(|| {
            let rest = FlagBytes((u64::from_le_bytes(flags) >> 8).to_le_bytes());
            (Self { frame: flags[0], flags: rest, ..self.clone() }, version)
        })
    }
}

impl AiWork {
    /// Save 37 had the four flag bytes of later saves.
    pub(super) fn upgraded(&self, version: SaveVersion) -> Option<(Self, SaveVersion)> {
        (self.revision.is_released() && version == SaveVersion::V37)
            .then(|| (self.clone(), SaveVersion::V60_1))
    }
}

impl Retreat {
    /// Every save had the eight flag bytes of 13.07.
    pub(super) fn upgraded(&self, version: SaveVersion) -> Option<(Self, SaveVersion)> {
        (self.revision.is_released() && version < SaveVersion::V37)
            .then(|| (self.clone(), SaveVersion::V13_07))
    }
}

impl AiOrder {
    /// The late order was always long, with four words in `unknown`, its last four bytes under the names
    /// of their neighbours, and a size that counted the list.
    pub(super) fn upgraded(&self, version: SaveVersion) -> Option<(Self, SaveVersion)> {
        let was_writable =
            (self.first, self.target, self.order, self.priority, self.target_player, self.unknown2)
                == (ObjectId(0), ObjectId::NONE, 0, 0, 0, 0)
                && self.size == UnusualSize(None);
        if !(self.revision.is_released() && was_writable && version >= SaveVersion::V37) {
            return None;
        }
        let ([first, target, unknown2, order], [immediate, front]) = (self.unknown, self.pad3.0);
        let [low, high, pad @ ..] = order.to_le_bytes();
        let listed = u16::try_from(size_of_val(self.units.as_deref().unwrap_or_default())).ok()?;
        let new = Self {
            size: UnusualSize::of(listed.checked_add(UnusualSize::LONG)?, version),
            first: ObjectId(first),
            target: ObjectId(target),
            unknown2,
            order: u16::from_le_bytes([low, high]),
            pad3: actionwire_schema::ByteArray(pad),
            priority: self.immediate,
            target_player: self.front.cast_signed(),
            immediate,
            front,
            unknown: [0; 4],
            ..self.clone()
        };
        Some((new, version))
    }
}

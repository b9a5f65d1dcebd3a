//! The header of a file.
//!
//! A replay starts with a fixed text, five [`Sizes`], the [`Header`] proper and a CRC of all that.
//! The header has had two forms: one up to 1.06, and a longer one since, which also names the
//! product. The compressed blocks mostly follow at once, but the declared size of the header may
//! leave a gap before them. NetEase's platform puts data of its own in front of the whole replay.
//!
//! A [`File`] is a sound replay, whose sizes and checksums follow from its content. The game writes
//! those last, so they are missing after a crash. A reader therefore takes them as a [`StatedHeader`]
//! has them, and then decides what to believe.

use std::ops::Range;

use actionwire_schema::{Bytes, Layout, Meta, Numbered, Padding, Version, layout};

use super::blocks::{self, BlockWidth, Blocks};
use super::{FILE, too_large};
use crate::game::signature::{NETEASE, WARCRAFT3 as MAGIC, is_warcraft3};
use crate::replay::VersionedHeader;
use crate::warcraft3::version::Written;
use crate::warcraft3::{ItemId, Patch};
use crate::{Error, ErrorKind, Game, Result};

/// The size of a header from 1.07 on, with all that belongs to it.
const LATER_SIZE: u32 = 68;

// The `version` of each release that changed the container.
const PATCH_1_02: u32 = 2;
const PATCH_1_03: u32 = 3;
const PATCH_1_07: u32 = 7;
const PATCH_1_14: u32 = 14;
const PATCH_1_29: u32 = 29;
const REFORGED: u32 = 10_032;
const PATCH_2_0: u32 = 10_100;

/// The `version` of the expansion's betas, which is out of order.
const BETAS_OF_1_07: std::ops::RangeInclusive<u32> = 301..=315;
/// The `build` in the replays that Blizzard's own site gave out.
const NO_BUILD: u16 = 0;
/// Patch 1.14b kept the `version` of 1.14, and starts with this `build`.
const BUILD_OF_1_14B: u16 = 6040;
/// The `flags` of a multiplayer game.
const MULTIPLAYER: u16 = 0x8000;

/// A sound replay, without what a platform has put around it.
#[layout(Patch)]
pub struct File {
    #[wire(constant = MAGIC)]
    magic: [u8; 28],
    #[wire(length_of(..=gap))]
    header_size: u32,
    #[wire(length_of(..))]
    file_size: u32,
    #[wire(constant(..V1_07 => 0, _ => 1))]
    header_version: u32,
    /// Without the zeros that fill up the last block.
    stream_size: u32,
    #[bw(try_calc = u32::try_from(blocks.all.len()))]
    block_count: u32,
    header: Header,
    #[wire(checksum_of(..=gap), with = crc32fast::hash)]
    checksum: u32,
    #[wire(repr(Blob<ToEnd>))]
    gap: Bytes,
    #[wire(version = header.block_width())]
    blocks: Blocks,
}

/// The start of a [`File`] as it stands there, right or wrong.
#[layout(crate = crate::schema)]
pub struct StatedHeader {
    #[wire(constant = MAGIC)]
    magic: [u8; 28],
    sizes: Sizes,
    #[wire(version = sizes.framing())]
    header: Header,
    checksum: u32,
}

/// The fixed part of NetEase's prefix, which gives the sizes of two more.
#[layout(crate = crate::schema)]
#[size(128)]
pub struct NetEaseStart {
    #[wire(constant = NETEASE)]
    magic: [u8; 4],
    pad1: Padding<8>,
    data_size: u32,
    /// The size of the last part is their product.
    factors: [u32; 2],
    pad2: Padding<104>,
}

/// The sizes at the start of a header.
#[layout(crate = crate::schema)]
pub struct Sizes {
    pub(crate) header: u32,
    pub(crate) file: u32,
    /// 0 up to 1.06, then 1.
    pub(crate) header_version: u32,
    pub(crate) stream: u32,
    pub(crate) blocks: u32,
}

/// What a file's header says about its game.
#[layout(Patch)]
pub struct Header {
    /// `WAR3` or `W3XP`. Headers up to 1.06 have none.
    #[wire(since = V1_07)]
    pub product: Option<ItemId>,
    /// 0 in every replay.
    #[wire(until = V1_07, kept)]
    pub reserved: u16,
    /// The patch: 26 for 1.26, 10032 for 1.32, 10100 for 2.0.
    #[wire(repr(..V1_07 => u16, _ => u32))]
    pub version: u32,
    /// The build; 0 in replays from Blizzard's site.
    pub build: u16,
    /// 0x8000 in a multiplayer game.
    pub flags: u16,
    /// The length of the game in milliseconds, mostly without pauses.
    pub length_ms: u32,
}

impl Header {
    /// The header of a release in this era.
    pub(crate) fn typical(patch: Patch) -> Self {
        let (version, build) = Meta::<Written>::meta(&patch).typical;
        let product = if patch >= Patch::V1_07 { Some(ItemId::from_code(*b"W3XP")) } else { None };
        Self { product, version, build, flags: MULTIPLAYER, ..Self::default() }
    }

    /// The patch as people write it.
    pub fn release(&self) -> String {
        /// From Reforged on, the `version` is this and then the release: 100 for each major one
        /// after the first, and 1 for each minor one.
        const REFORGED_BASE: u32 = 10_000;
        match self.version {
            PATCH_1_14 if self.build >= BUILD_OF_1_14B => "1.14b".to_owned(),
            minor @ ..100 => format!("1.{minor:02}"),
            beta @ ..REFORGED_BASE => format!("beta {beta}"),
            version => {
                let release = version - REFORGED_BASE;
                format!("{}.{}", 1 + release / 100, release % 100)
            }
        }
    }

    /// The patch of a file whose actions are of this era. A blank header and a beta's have none.
    pub(crate) fn release_number(&self, era: Patch) -> Option<String> {
        match (self.version, self.build) {
            (0, NO_BUILD) => None,
            (version, _) if BETAS_OF_1_07.contains(&version) => None,
            // Patch 2.0.2 kept the `version`, so only its ids tell it.
            (PATCH_2_0, _) if era >= Patch::V2_0_2 => Some(era.label().to_owned()),
            _ => Some(self.release()),
        }
    }

    /// Whether no layouts are known to be right for it.
    pub(crate) fn is_newer_than_known(&self) -> bool {
        let Some(release) = Patch::parse_number(&self.release()) else { return false };
        let (newest_version, newest_build) =
            Patch::ALL.last().map(first_header).unwrap_or_default();
        // A patch may keep the `version` of the one before it, as 2.0.2 did. One that changes much
        // still starts a new thousand of builds, and so can be told from the newest era.
        let has_later_builds =
            self.version == newest_version && self.build / 1000 > newest_build / 1000;
        // Such a patch is known once the axis knows a release that this `version` does not spell.
        let is_newest_known = Patch::newest_known().parts().starts_with(release.parts());
        (has_later_builds && is_newest_known) || !Patch::knows(release)
    }

    /// Whether the header of this release should have a `product`.
    pub(crate) fn expects_product(&self) -> bool {
        self.version >= PATCH_1_07
    }

    /// Whether the replays of this release record chat.
    pub(crate) fn has_chat(&self) -> bool {
        self.version >= PATCH_1_07
    }

    /// Whether the lobby's slots have an `ai_level` in this release.
    pub(crate) fn has_ai_levels(&self) -> bool {
        self.version >= PATCH_1_03
    }

    /// Whether the lobby's slots have a `handicap` in this release.
    pub(crate) fn has_handicaps(&self) -> bool {
        self.version >= PATCH_1_07
    }

    /// The most players in a game of this release.
    fn most_players(&self) -> u8 {
        if self.version >= PATCH_1_29 { 24 } else { 12 }
    }

    /// The team of observers and referees. Each player can have a team, and this is the next one.
    pub(crate) fn observers_team(&self) -> u8 {
        self.most_players()
    }

    /// Whether the release has Reforged's account records: under their first id or, if `shifted`,
    /// under the one that they have from 2.0.2 on.
    pub(crate) fn has_profiles(&self, shifted: bool) -> bool {
        let first_version = if shifted { PATCH_2_0 } else { REFORGED };
        self.version >= first_version
    }

    pub(crate) fn block_width(&self) -> BlockWidth {
        if self.version >= REFORGED { BlockWidth::Wide } else { BlockWidth::Narrow }
    }

    /// Whether time slots and checksums have the ids of 1.00 to 1.02.
    pub(crate) fn has_first_ids(&self) -> bool {
        self.product.is_none() && self.version <= PATCH_1_02
    }

    /// The era of the container, which does not depend on that of the actions.
    pub(crate) fn framing(&self) -> Patch {
        if self.product.is_some() { Patch::V1_07 } else { Patch::V1_00 }
    }

    /// The whole replay that has this header and this stream. `gap` is what lies between the two.
    pub(crate) fn write_file(self, gap: &[u8], stream: &[u8]) -> Result<Vec<u8>> {
        let file = File {
            stream_size: stream.len().try_into().map_err(|_| too_large())?,
            blocks: Blocks::of(stream)?,
            gap: gap.into(),
            header: self,
        };
        file.encode(file.header.framing()).map_err(|error| error.in_version(file.header.release()))
    }
}

/// The `version` and the `build` of the first release in an era.
#[allow(clippy::trivially_copy_pass_by_ref, reason = "it is given to iterators")]
fn first_header(patch: &Patch) -> (u32, u16) {
    Meta::<Written>::meta(patch).first
}

impl VersionedHeader for Header {
    type Version = Patch;

    fn eras(&self) -> Vec<Patch> {
        let stated = (self.version, self.build);
        match stated {
            // A blank header may be of any patch. Most replays are of a late one, so those go first.
            (0, NO_BUILD) => {
                let (early, late) = Patch::ALL.split_at(Patch::V1_14b.index());
                late.iter().chain(early.iter().rev()).copied().collect()
            }
            // Only the build tells 1.14b from 1.14.
            (PATCH_1_14, NO_BUILD) => vec![Patch::V1_14b, Patch::V1_13],
            (version, _) if BETAS_OF_1_07.contains(&version) => vec![Patch::V1_07],
            // Patch 2.0.2 moved ids, and its first files have the same header as those before it.
            (PATCH_2_0, _) if stated < first_header(&Patch::V2_0_2) => {
                vec![Patch::V1_14b, Patch::V2_0_2]
            }
            _ => {
                let latest = Patch::ALL.iter().rfind(|era| first_header(era) <= stated);
                latest.into_iter().copied().collect()
            }
        }
    }

    fn claim(&self) -> String {
        self.release()
    }

    fn number_for(&self, patch: Patch) -> Option<String> {
        (self.eras() == [patch] && self.version != PATCH_2_0).then(|| self.release())
    }
}

impl Sizes {
    /// The era whose form of the [`Header`] follows.
    fn framing(&self) -> Patch {
        // The early form has the `header_version` 0. But so has a later header that the game never
        // finished, and that one is known by its size, which is either the later one or 0 too.
        let has_early_size = self.header != 0 && self.header != LATER_SIZE;
        if self.header_version == 0 && has_early_size { Patch::V1_00 } else { Patch::V1_07 }
    }
}

impl StatedHeader {
    /// Whether it has the checksum that a [`File`] would have, with these bytes before its blocks.
    fn matches_checksum(&self, gap: &[u8]) -> bool {
        let unsummed = Self { checksum: 0, ..self.clone() }.encode();
        unsummed.is_ok_and(|fields| crc32fast::hash(&[&fields, gap].concat()) == self.checksum)
    }
}

/// A header, and its place in the file.
pub(crate) struct Located {
    pub(crate) header: Header,
    pub(crate) sizes: Sizes,
    pub(crate) start: usize,
    /// What lies between the header's fields and the first block; mostly nothing.
    pub(crate) gap: Range<usize>,
    /// Says that the header does not match its checksum, if that is so.
    pub(crate) warning: Option<Error>,
}

/// What follows NetEase's prefix, if the file starts with a whole one.
fn after_netease_prefix(mut file: &[u8]) -> Option<&[u8]> {
    let NetEaseStart { data_size, factors: [first, second], .. } =
        NetEaseStart::decode_next(&mut file).ok()?;
    file.get(first.checked_mul(second)?.checked_add(data_size)? as usize..)
}

/// Where the header starts: after NetEase's prefix, if there is one.
pub(crate) fn find(file: &[u8]) -> Option<usize> {
    let replay = if file.starts_with(&NETEASE) { after_netease_prefix(file)? } else { file };
    if replay.starts_with(&MAGIC) { Some(file.len() - replay.len()) } else { None }
}

pub(crate) fn read(file: &[u8]) -> Result<Located> {
    let Some(start) = find(file) else {
        if is_warcraft3(file) {
            let message = "no replay follows the NetEase prefix: the file is cut or damaged";
            return Err(Error::invalid(message));
        }
        return Err(Game::Warcraft3.mismatch(file));
    };
    let cut = || {
        Error::new(ErrorKind::Truncated, "the file ends inside its header")
            .in_stream(FILE, file.len())
    };
    let mut rest = &file[start..];
    let stated = StatedHeader::decode_next(&mut rest).map_err(|_| cut())?;
    let end = file.len() - rest.len();

    // A declared size that leads to no block is damaged, and the blocks then follow at once.
    let declared_end = start.saturating_add(stated.sizes.header as usize);
    let has_gap =
        declared_end > end && file.get(declared_end..).is_some_and(blocks::starts_with_block);
    let gap = if has_gap { end..declared_end } else { end..end };

    // A program that inserts a gap may or may not count it in, so either checksum passes.
    let is_sound = stated.matches_checksum(&[]) || stated.matches_checksum(&file[gap.clone()]);
    let warning = if is_sound {
        None
    } else {
        let message = "the header does not match its checksum";
        Some(Error::new(ErrorKind::Checksum, message).in_stream(FILE, start))
    };
    Ok(Located { header: stated.header, sizes: stated.sizes, start, gap, warning })
}

use std::ops::Range;

use actionwire_schema::{Layout, Meta, Numbered, Version, layout};

use super::FILE;
use super::blocks::{self, BlockWidth};
use crate::game::signature::{NETEASE, WARCRAFT3 as MAGIC, is_warcraft3};
use crate::replay::{VersionedHeader, word};
use crate::warcraft3::version::Written;
use crate::warcraft3::{ItemId, Patch};
use crate::{Error, ErrorKind, Game, Result};

/// The size of a header from 1.07 on.
const LATER_SIZE: u32 = 68;

/// The first version number of Reforged, whose blocks have wider sizes.
const REFORGED: u32 = 10_032;
const PATCH_2_0: u32 = 10_100;

/// The sizes at the start of a header.
#[layout(Patch)]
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
        let product = (patch > Patch::V1_00).then_some(ItemId::from_code(*b"W3XP"));
        Self { product, version, build, flags: 0x8000, ..Self::default() }
    }

    /// The patch as people write it.
    pub fn release(&self) -> String {
        match self.version {
            14 if self.build >= 6040 => "1.14b".to_owned(),
            minor @ ..100 => format!("1.{minor:02}"),
            beta @ ..10_000 => format!("beta {beta}"),
            number => format!("{}.{}", number / 100 - 99, number % 100),
        }
    }

    /// Whether no layouts are known to be right for it.
    pub(crate) fn is_newer_than_known(&self) -> bool {
        let Some(release) = Patch::parse_number(&self.release()) else { return false };
        let (version, build) = Patch::ALL.last().map(first_header).unwrap_or_default();
        // A patch may keep the version, but one that changes much starts a new thousand of builds.
        // Such a patch is known once the axis knows a release that no header's version spells.
        let is_disguised = self.version == version
            && self.build / 1000 > build / 1000
            && Patch::newest_known().parts().starts_with(release.parts());
        is_disguised || !Patch::knows(release)
    }

    /// The team of observers and referees, which is the first after the players'.
    pub(crate) fn observers_team(&self) -> u8 {
        const TWENTY_FOUR_PLAYERS: u32 = 29;
        if self.version < TWENTY_FOUR_PLAYERS { 12 } else { 24 }
    }

    /// Whether the release has Reforged's account records, and whether under the id of 2.0.2.
    pub(crate) fn has_profiles(&self, shifted: bool) -> bool {
        self.version >= if shifted { PATCH_2_0 } else { REFORGED }
    }

    pub(crate) fn block_width(&self) -> BlockWidth {
        if self.version >= REFORGED { BlockWidth::Wide } else { BlockWidth::Narrow }
    }

    /// Whether time slots and checksums have the ids of 1.00 to 1.02.
    pub(crate) fn has_first_ids(&self) -> bool {
        self.product.is_none() && self.version <= 2
    }

    /// The era of the container, which does not depend on that of the actions.
    pub(crate) fn framing(&self) -> Patch {
        if self.product.is_some() { Patch::V1_07 } else { Patch::V1_00 }
    }

    /// The whole header of a file with these blocks. `gap` is what lies between the two.
    pub(crate) fn write(
        &self,
        gap: &[u8],
        blocks: &[u8],
        block_count: usize,
        stream_size: usize,
    ) -> Result<Vec<u8>> {
        let size = |size: usize| {
            u32::try_from(size).map_err(|_| Error::unrepresentable("a replay holds at most 4 GiB"))
        };
        let own = self
            .encode(self.framing())
            .map_err(|error| error.in_field("header").in_version(self.release()))?;
        let header_size =
            MAGIC.len() + size_of::<[u32; 5]>() + own.len() + size_of::<u32>() + gap.len();
        let sizes = Sizes {
            header: size(header_size)?,
            file: size(header_size + blocks.len())?,
            header_version: self.product.is_some().into(),
            stream: size(stream_size)?,
            blocks: size(block_count)?,
        };
        let mut bytes = [MAGIC, &sizes.encode(self.framing())?, &own].concat();
        bytes.extend(checksum(&bytes, gap).to_le_bytes());
        bytes.extend(gap);
        Ok(bytes)
    }
}

#[allow(clippy::trivially_copy_pass_by_ref, reason = "it is given to iterators")]
fn first_header(patch: &Patch) -> (u32, u16) {
    Meta::<Written>::meta(patch).first
}

impl VersionedHeader for Header {
    type Version = Patch;

    fn eras(&self) -> Vec<Patch> {
        match (self.version, self.build) {
            (0, 0) => {
                let (early, late) = Patch::ALL.split_at(Patch::V1_14b.index());
                late.iter().chain(early.iter().rev()).copied().collect()
            }
            (14, 0) => vec![Patch::V1_14b, Patch::V1_13],
            (301..=315, _) => vec![Patch::V1_07],
            own if own.0 == PATCH_2_0 && own < first_header(&Patch::V2_0_2) => {
                vec![Patch::V1_14b, Patch::V2_0_2]
            }
            own => Patch::ALL
                .iter()
                .copied()
                .rfind(|era| first_header(era) <= own)
                .into_iter()
                .collect(),
        }
    }

    fn claim(&self) -> String {
        self.release()
    }

    fn number_for(&self, patch: Patch) -> Option<String> {
        (self.eras() == [patch] && self.version != PATCH_2_0).then(|| self.release())
    }
}

/// The CRC of a header, given what comes before and after the CRC's own field, which counts as zero.
fn checksum(fields: &[u8], gap: &[u8]) -> u32 {
    crc32fast::hash(&[fields, &[0; 4], gap].concat())
}

/// A header, and its place in the file.
pub(crate) struct Located {
    pub(crate) header: Header,
    pub(crate) sizes: Sizes,
    pub(crate) start: usize,
    /// What lies between the header's fields and the first block; mostly nothing.
    pub(crate) gap: Range<usize>,
    pub(crate) warning: Option<Error>,
}

/// Where the header starts: after NetEase's prefix, if there is one.
pub(crate) fn find(file: &[u8]) -> Option<usize> {
    if !file.starts_with(NETEASE) {
        return file.starts_with(MAGIC).then_some(0);
    }
    let word = |at| usize::try_from(word(file, at)?).ok();
    let start = word(16)?.checked_mul(word(20)?)?.checked_add(word(12)?)?.checked_add(128)?;
    file.get(start..)?.starts_with(MAGIC).then_some(start)
}

pub(crate) fn read(file: &[u8]) -> Result<Located> {
    let start = find(file).ok_or_else(|| {
        if is_warcraft3(file) {
            Error::invalid("no replay follows the NetEase prefix: the file is cut or damaged")
        } else {
            Game::Warcraft3.mismatch(file)
        }
    })?;
    let cut = |_| {
        Error::new(ErrorKind::Truncated, "the file ends inside its header")
            .in_stream(FILE, file.len())
    };
    let mut rest = &file[start + MAGIC.len()..];
    let sizes = Sizes::decode_next(&mut rest, Patch::V1_00).map_err(cut)?;
    // A header that was never finished may lack its version, or its size too.
    let is_early = sizes.header_version == 0 && ![0, LATER_SIZE].contains(&sizes.header);
    let framing = if is_early { Patch::V1_00 } else { Patch::V1_07 };
    let header = Header::decode_next(&mut rest, framing).map_err(cut)?;
    let checked = &file[start..file.len() - rest.len()];
    let stored = u32::from_le_bytes(*rest.first_chunk().ok_or_else(|| cut(Error::truncated()))?);
    let end = start + checked.len() + size_of::<u32>();
    // A size that leads to no block is damaged, and the blocks follow at once.
    let declared = start.saturating_add(sizes.header as usize);
    let is_followed = declared > end && file.get(declared..).is_some_and(blocks::starts_with_block);
    let gap = end..if is_followed { declared } else { end };
    let is_sound = [&[][..], &file[gap.clone()]].iter().any(|gap| stored == checksum(checked, gap));
    let warning = (!is_sound).then(|| {
        Error::new(ErrorKind::Checksum, "the header does not match its checksum")
            .in_stream(FILE, start)
    });
    Ok(Located { header, sizes, start, gap, warning })
}

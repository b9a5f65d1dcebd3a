//! The block with which the Definitive Edition ends a recording.
//!
//! The game writes each of its sections first, and the section's length and kind after it. Then come
//! their number, a version and a magic. So the block can only be read from its end, and its layout
//! is that of its bytes in reverse, where every number is big-endian. The content of a section is
//! turned round again by a transform.

use std::io::{self, Write};
use std::ops::Range;

use actionwire_schema::{Bytes, Lazy, layout};

/// The last bytes of the block.
pub(super) const MAGIC: [u8; 8] = [0xCE, 0xA4, 0x59, 0xB1, 0x05, 0xDB, 0x7B, 0x43];
/// The code of the operation, with which the block starts.
const CODE: u32 = 6;
/// Every known block fits in the first of these sizes, and none has a fiftieth of the second.
const SOUGHT_SIZES: [usize; 2] = [2 << 10, 64 << 10];

/// The block, from its last byte to its first.
#[layout(big, crate = crate::schema)]
#[example("437bdb05b159a4ce 00000001 00000001 00000001 00000004 00015f90 00000006", Self {
    block_version: 1,
    sections: vec![Section::Length { content: GameLength { ms: 90_000 }.into() }],
})]
pub struct PostGameBlock {
    #[wire(constant = u64::from_le_bytes(MAGIC))]
    magic: u64,
    /// 1 so far.
    pub block_version: u32,
    /// The last comes first.
    #[wire(repr(List<u32>))]
    pub sections: Vec<Section>,
    #[wire(constant = CODE)]
    code: u32,
}

/// A part of the block. Its content is decoded on demand, so a new form of it hides no other part.
#[layout(big, crate = crate::schema)]
pub enum Section {
    /// How long the game took.
    #[brw(magic = 1u32)]
    Length {
        #[wire(length_of = content)]
        size: u32,
        /// The length.
        #[wire(decode = reverse, encode = reverse)]
        content: Lazy<GameLength>,
    },
    /// The players' ratings.
    #[brw(magic = 2u32)]
    Ratings {
        #[wire(length_of = content)]
        size: u32,
        /// The leaderboards.
        #[wire(decode = reverse, encode = reverse)]
        content: Lazy<Leaderboards>,
    },
    /// A kind that no sample has.
    Other {
        /// Its number.
        kind: u32,
        /// Its content, in reverse.
        #[wire(repr(Blob<u32>))]
        reversed: Bytes,
    },
}

/// The time at which the recording ends.
#[layout(little, crate = crate::schema)]
pub struct GameLength {
    /// The sum of all syncs.
    pub ms: u32,
}

/// The leaderboards on which the players stand.
#[layout(little, crate = crate::schema)]
pub struct Leaderboards {
    #[wire(repr(List<u32>))]
    all: Vec<Leaderboard>,
}

#[layout(little, crate = crate::schema)]
struct Leaderboard {
    /// 3 for one against one, and 4 for teams.
    id: u32,
    unknown: u8,
    /// 1 if this game counts for it.
    counted: u8,
    #[wire(repr(List<u32>))]
    ratings: Vec<Rating>,
}

#[layout(little, crate = crate::schema)]
struct Rating {
    /// The slot, counted from 0.
    index: i32,
    rank: i32,
    rating: i32,
}

fn reversed(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().rev().copied().collect()
}

fn reverse(bytes: &[u8], to: &mut impl Write) -> io::Result<()> {
    to.write_all(&reversed(bytes))
}

/// The ratings in a block, given without its code, each with its slot counted from 0. They are those
/// of the leaderboard that the game counts for, or else of the only one.
pub(crate) fn ratings(after_code: &[u8]) -> Option<Vec<(i32, i32)>> {
    let [_, longest] = SOUGHT_SIZES;
    if after_code.len() > longest {
        return None;
    }
    let backwards = reversed(&[&CODE.to_le_bytes(), after_code].concat());
    let block = PostGameBlock::decode(&backwards).ok()?;
    let boards = block.sections.iter().find_map(|section| match section {
        Section::Ratings { content, .. } => content.get().ok(),
        _ => None,
    })?;
    let board = match &boards.all[..] {
        [only] => only,
        several => several.iter().find(|board| board.counted == 1)?,
    };
    Some(board.ratings.iter().map(|entry| (entry.index, entry.rating)).collect())
}

/// Where the block that ends with the last magic lies, if it is well-formed.
pub(super) fn find(operations: &[u8]) -> Option<Range<usize>> {
    let end = operations.windows(MAGIC.len()).rposition(|window| window == MAGIC)? + MAGIC.len();
    // To reverse the longer stretch would add a sixth to the time of reading a whole file.
    SOUGHT_SIZES.into_iter().find_map(|most| {
        let backwards = reversed(&operations[end.saturating_sub(most)..end]);
        let mut before_block = &backwards[..];
        PostGameBlock::decode_next(&mut before_block).ok()?;
        let size = backwards.len() - before_block.len();
        Some(end - size..end)
    })
}

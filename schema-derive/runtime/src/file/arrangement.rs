//! Decides where the blocks of a file go.
//!
//! Blocks and gaps that were read keep their order. A new block goes after the last one of the same
//! field, so that a list stays together. The first of its field goes to the end of the file or, if it
//! is reached from a part that is found from there, before the block that leads to it.

use alloc::collections::BTreeMap;
use alloc::rc::Rc;
use alloc::vec::Vec;
use core::ops::Range;

use super::Gaps;

/// What binds a block's position, besides its order.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// If it moves, it moves to a multiple of this.
    Anywhere {
        multiple: usize,
    },
    /// It ends where the block starts that leads to it.
    RightBefore,
    AtEnd,
}

/// The name of a layout's type, and that of one of its fields.
pub type FieldName = (&'static str, &'static str);

/// A block as one pass of a writer has left it.
pub(super) struct Written {
    pub(super) field: FieldName,
    pub(super) rule: Rule,
    /// Its offset in the file that it was read from.
    pub(super) original: Option<usize>,
    /// The index of the block that leads to it, unless the head does.
    pub(super) parent: Option<usize>,
    pub(super) bytes: Rc<[u8]>,
}

/// A rank in the file's order. Those of new blocks extend that of the block that they go beside.
type Rank = Vec<i128>;

/// The ranks of new blocks at the end of the file, and of the part that is found from there.
const LAST: i128 = i128::MAX - 1;
const END: i128 = i128::MAX;

/// The last step of a rank: 0 is the block itself, and less is before it.
const ITSELF: i128 = 0;
const RIGHT_BEFORE: i128 = -1;
const FAR_BEFORE: i128 = i64::MIN as i128;

/// Where new blocks go: beside the rank that starts with `stem`, in the order of their indices.
#[derive(Clone)]
struct Anchor {
    stem: Rank,
    first_step: i128,
}

fn ranks(blocks: &[Written]) -> Vec<Rank> {
    let mut ranks: Vec<Rank> = Vec::new();
    let mut anchors: BTreeMap<FieldName, Anchor> = BTreeMap::new();
    let mut is_from_the_end = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let parent_stem = block.parent.map(|parent| ranks[parent].clone());
        is_from_the_end.push(
            block.rule == Rule::AtEnd || block.parent.is_some_and(|parent| is_from_the_end[parent]),
        );
        let stem = match (block.rule, block.original, parent_stem) {
            (Rule::AtEnd, ..) => vec![END],
            (Rule::RightBefore, _, Some(parent)) => [parent, vec![RIGHT_BEFORE]].concat(),
            (_, Some(original), _) => {
                let stem = vec![original as i128];
                anchors.insert(block.field, Anchor { stem: stem.clone(), first_step: 1 });
                stem
            }
            (_, None, parent) => {
                let anchor = anchors.entry(block.field).or_insert_with(|| match parent {
                    Some(stem) if is_from_the_end[index] => Anchor { stem, first_step: FAR_BEFORE },
                    _ => Anchor { stem: vec![LAST], first_step: 1 },
                });
                [&anchor.stem[..], &[anchor.first_step + index as i128]].concat()
            }
        };
        ranks.push(stem);
    }
    for rank in &mut ranks {
        rank.push(ITSELF);
    }
    ranks
}

/// A gap or a block, on its way into the file.
struct Piece<'a> {
    rank: Rank,
    original: Option<usize>,
    multiple: usize,
    bytes: &'a [u8],
    /// `None` for a gap.
    block: Option<usize>,
}

/// A whole file.
pub(super) struct Arrangement {
    pub(super) bytes: Vec<u8>,
    /// The start of each block.
    pub(super) positions: Vec<usize>,
    /// The bytes that belong to no block, with neighbours joined.
    pub(super) gaps: Vec<Range<usize>>,
}

impl Arrangement {
    pub(super) fn new(head: Vec<u8>, blocks: &[Written], gaps: &Gaps) -> Self {
        let multiple_of = |block: &Written| match block.rule {
            Rule::Anywhere { multiple } => multiple.max(1),
            _ => 1,
        };
        let mut pieces: Vec<_> = gaps
            .iter()
            .map(|(offset, bytes)| Piece {
                rank: vec![offset as i128, ITSELF],
                original: Some(offset),
                multiple: 1,
                bytes,
                block: None,
            })
            .collect();
        // An empty block may have lain anywhere, even inside another, and so takes no part in the order.
        let mut floating = Vec::new();
        // An offset may lead to a block that another rule binds, and then shares that one's position.
        let is_bound = |block: &Written| !matches!(block.rule, Rule::Anywhere { .. });
        let bound: BTreeMap<usize, usize> = (0..blocks.len())
            .filter(|index| is_bound(&blocks[*index]) && !blocks[*index].bytes.is_empty())
            .filter_map(|index| Some((blocks[index].original?, index)))
            .collect();
        let mut following = Vec::new();
        for ((index, block), rank) in blocks.iter().enumerate().zip(ranks(blocks)) {
            let Written { original, rule, bytes, .. } = block;
            match (original, rule) {
                (Some(original), Rule::Anywhere { .. }) if bytes.is_empty() => {
                    floating.push((index, *original));
                }
                (Some(original), Rule::Anywhere { .. })
                    if let Some(&twin) = bound.get(original)
                        && blocks[twin].bytes == *bytes =>
                {
                    following.push((index, twin));
                }
                _ => pieces.push(Piece {
                    rank,
                    original: *original,
                    multiple: multiple_of(block),
                    bytes,
                    block: Some(index),
                }),
            }
        }
        pieces.sort_by(|left, right| left.rank.cmp(&right.rank));

        // Each of these is a piece's offset in the old file, and its bytes in the new one.
        let mut moves = vec![(0, 0..head.len())];
        let mut file = Self { bytes: head, positions: vec![0; blocks.len()], gaps: Vec::new() };
        let mut starts: BTreeMap<(usize, &[u8]), usize> = BTreeMap::new();
        for (index, piece) in pieces.iter().enumerate() {
            let is_twin = |other: &Piece| other.rank == piece.rank && other.original.is_some();
            let neighbours = [index.checked_sub(1), Some(index + 1)];
            let may_be_shared =
                neighbours.into_iter().filter_map(|place| pieces.get(place?)).any(is_twin);
            let start = match piece.original {
                Some(original) if may_be_shared && piece.block.is_some() => {
                    *starts.entry((original, piece.bytes)).or_insert_with(|| file.append(piece))
                }
                _ => file.append(piece),
            };
            if let Some(block) = piece.block {
                file.positions[block] = start;
            }
            moves.extend(
                piece.original.map(|original| (original, start..start + piece.bytes.len())),
            );
        }

        for (index, twin) in following {
            file.positions[index] = file.positions[twin];
        }
        moves.sort_by_key(|(original, _)| *original);
        for (index, original) in floating {
            let position = moved(original, &moves);
            let aligned = position.checked_next_multiple_of(multiple_of(&blocks[index]));
            file.positions[index] = aligned.filter(|_| position != original).unwrap_or(position);
        }
        file
    }

    /// Gives the piece's start.
    fn append(&mut self, piece: &Piece) -> usize {
        let end_before = self.bytes.len();
        if piece.original != Some(end_before) {
            self.bytes.resize(end_before.next_multiple_of(piece.multiple), 0);
        }
        let start = self.bytes.len();
        self.bytes.extend_from_slice(piece.bytes);

        let gap = end_before..if piece.block.is_some() { start } else { self.bytes.len() };
        match self.gaps.last_mut() {
            Some(last) if last.end == gap.start => last.end = gap.end,
            _ if gap.is_empty() => {}
            _ => self.gaps.push(gap),
        }
        start
    }
}

/// Where the byte at an offset of the old file has gone. One beyond its end stays as far beyond.
fn moved(offset: usize, moves: &[(usize, Range<usize>)]) -> usize {
    let holders = moves.partition_point(|(original, _)| *original <= offset);
    let Some((original, bytes)) = holders.checked_sub(1).map(|last| &moves[last]) else {
        return offset;
    };
    let position = bytes.start.saturating_add(offset - original);
    if holders == moves.len() { position } else { position.min(bytes.end) }
}

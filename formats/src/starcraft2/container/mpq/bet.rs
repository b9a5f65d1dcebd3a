//! Builds the BET table anew, a second copy of the block table that newer archives have.
//!
//! After a short plain prefix, the table is encrypted. It holds a [`BetHeader`], the rows, and
//! hashes of the members' names. The rows are packed into bits, and each column is as wide as its
//! largest value needs, so moving one member can change every row.

use std::io::Cursor;

use actionwire_schema::binrw::BinWrite;
use actionwire_schema::{ByteArray, Bytes, Packed, layout};

use super::cipher::Key;
use super::tables::Block;

/// The header lists the combinations of flags that occur. Each row searches the list, so a long one
/// would be slow.
const MOST_FLAG_SETS: usize = 256;

/// The offset, the size, the stored size, the index of the flags, and a column that is not used.
type Row = [u32; COLUMN_COUNT];
const COLUMN_COUNT: usize = 5;
const FLAGS_COLUMN: usize = 3;

/// The table as it is stored. One that is compressed is shorter than it says, and so does not decode.
#[layout(crate = crate::schema)]
pub struct BetTable {
    magic: ByteArray<4>,
    table_version: u32,
    #[wire(length_of = body)]
    body_size: u32,
    #[wire(decode = Key::block_table().decoder(), encode = Key::block_table().encoder())]
    body: Packed<BetBody>,
}

/// The encrypted part of the BET table.
#[layout(crate = crate::schema)]
pub struct BetBody {
    header: BetHeader,
    /// The rows, and after them the hashes of the members' names.
    #[wire(repr(Blob<ToEnd>))]
    bits: Bytes,
}

/// What says how the BET table's bits are divided.
#[layout(crate = crate::schema)]
pub struct BetHeader {
    size: u32,
    row_count: u32,
    unknown: u32,
    row_bits: u32,
    /// Of the offset, the size, the stored size, the index of the flags, and an unused column.
    positions: [u32; COLUMN_COUNT],
    widths: [u32; COLUMN_COUNT],
    name_hash_widths: [u32; 3],
    name_hash_bytes: u32,
    #[wire(repr(List<u32>))]
    flags: Vec<u32>,
}

/// Some rows of the table. The old ones are never decoded, so only a writer needs this.
#[layout(crate = crate::schema, bits = LsbFirst)]
#[brw(import(row_count: usize, widths: [u32; COLUMN_COUNT]))]
struct BetRows {
    #[br(count = row_count, args { inner: (widths,) })]
    rows: Vec<BetRow>,
}

/// A [`Block`] as this table has it, with the lowest bit of each number first. A fifth column is not
/// used, and has no bits.
#[layout(crate = crate::schema, bits = LsbFirst)]
#[brw(import(widths: [u32; COLUMN_COUNT]))]
struct BetRow {
    #[br(count = widths[0])]
    offset: Vec<bool>,
    #[br(count = widths[1])]
    size: Vec<bool>,
    #[br(count = widths[2])]
    stored_size: Vec<bool>,
    #[br(count = widths[FLAGS_COLUMN])]
    flags_index: Vec<bool>,
}

/// The table with new rows. It is `None` unless the old one is stored without compression, has a
/// row for each block, and lists the flags of each.
pub(super) fn rebuilt(old_table: &[u8], blocks: &[Block]) -> Option<Vec<u8>> {
    let mut table = BetTable::decode(old_table).ok()?;
    let BetBody { header, bits } = &mut *table.body;
    if header.row_count as usize != blocks.len() || header.flags.len() > MOST_FLAG_SETS {
        return None;
    }
    let rows: Vec<Row> =
        blocks.iter().map(|block| row_of(*block, &header.flags)).collect::<Option<_>>()?;
    fit_columns(header, &rows);
    let packed_rows = pack_rows(&rows, header.widths)?;

    // The header has a size of its own, which changes by as much as that of the rows.
    let old_size = u32::try_from(bits.len()).ok()?.checked_sub(header.name_hash_bytes)?;
    let new_size = u32::try_from(packed_rows.len()).ok()?;
    header.size = header.size.wrapping_add(new_size).wrapping_sub(old_size);
    bits.splice(..old_size as usize, packed_rows);
    table.encode().ok()
}

fn row_of(block: Block, flag_sets: &[u32]) -> Option<Row> {
    let flags_index = flag_sets.iter().position(|flags| *flags == block.flags)?;
    Some([block.offset, block.size, block.stored_size, flags_index.try_into().ok()?, 0])
}

/// Makes each column as wide as these rows need. That of the flags never gets narrower than it was,
/// since the list that it points into stays the same.
fn fit_columns(header: &mut BetHeader, rows: &[Row]) {
    let old_flags_width = header.widths[FLAGS_COLUMN].min(u32::BITS);
    header.row_bits = 0;
    for column in 0..COLUMN_COUNT {
        let largest = rows.iter().map(|row| row[column]).max().unwrap_or(0);
        let mut width = u32::BITS - largest.leading_zeros();
        if column == FLAGS_COLUMN {
            width = width.max(old_flags_width);
        }
        header.positions[column] = header.row_bits;
        header.widths[column] = width;
        header.row_bits += width;
    }
}

fn pack_rows(rows: &[Row], widths: [u32; COLUMN_COUNT]) -> Option<Vec<u8>> {
    let in_bits = |row: &Row| {
        let bits =
            |column: usize| (0..widths[column]).map(|bit| (row[column] >> bit) & 1 == 1).collect();
        let [offset, size, stored_size, flags_index] = std::array::from_fn(bits);
        BetRow { offset, size, stored_size, flags_index }
    };
    let mut bytes = Cursor::new(Vec::new());
    // Eight rows fill whole bytes, so a long table need not be held bit by bit.
    for group in rows.chunks(8) {
        let rows = BetRows { rows: group.iter().map(in_bits).collect() };
        rows.write_le_args(&mut bytes, (group.len(), widths)).ok()?;
    }
    Some(bytes.into_inner())
}

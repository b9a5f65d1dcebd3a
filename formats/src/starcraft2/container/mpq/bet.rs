//! Builds the BET table anew, a second copy of the block table that newer archives have.
//!
//! After a short plain prefix, the table is encrypted. It holds a [`BetHeader`], the rows, and
//! hashes of the members' names. The rows are packed into bits, and each column is as wide as its
//! largest value needs, so moving one member can change every row.

use super::tables::{BetBody, BetHeader, BetTable, Block};

/// The header lists the combinations of flags that occur. Each row searches the list, so a long one
/// would be slow.
const MOST_FLAG_SETS: usize = 256;

/// The offset, the size, the stored size, the index of the flags, and a column that is not used.
type Row = [u32; COLUMN_COUNT];
const COLUMN_COUNT: usize = 5;
const FLAGS_COLUMN: usize = 3;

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
    let packed_rows = pack_rows(&rows, header.widths);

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

/// The rows as one string of bits, which starts at the lowest bit of each value and of each byte.
fn pack_rows(rows: &[Row], widths: [u32; COLUMN_COUNT]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut bit_count = 0;
    for row in rows {
        for (value, width) in row.iter().zip(widths) {
            for bit in 0..width {
                if bit_count % 8 == 0 {
                    bytes.push(0);
                }
                if (value >> bit) & 1 == 1 {
                    bytes[bit_count / 8] |= 1 << (bit_count % 8);
                }
                bit_count += 1;
            }
        }
    }
    bytes
}

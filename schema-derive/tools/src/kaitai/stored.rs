//! The bits of a number as they lie on the wire, read in pieces that every language holds.

use actionwire_schema::model::{Packing, Width};
use actionwire_schema::{BitOrder, Result};

use super::arithmetic::Term;
use super::ksy::Attribute;
use super::open_type::OpenType;
use super::phase::{Phase, as_bytes, is_bits};
use super::refusal;

/// The most bits that JavaScript reads at once.
pub(super) const PIECE_BITS: u32 = 32;
/// The bits of the number in each byte of a varint.
pub(super) const GROUP_BITS: u32 = 7;

/// An unsigned number, as its pieces from the least significant up.
pub(super) struct Stored(Vec<Piece>);

struct Piece {
    value: Term,
    bits: u32,
}

impl Stored {
    /// Adds what reads a number of a fixed size or a varint.
    pub(super) fn read(width: Width, packing: Packing, open: &mut OpenType) -> Result<Self> {
        match width.encoding {
            None => Self::read_fixed(width, packing, open),
            Some(encoding @ ("leb128" | "sleb128" | "zigzag" | "vlq")) => {
                Self::read_groups(encoding, width.bits, packing, open)
            }
            Some(_) => Err(refusal(format_args!("a number stored as {width}"))),
        }
    }

    fn read_fixed(width: Width, packing: Packing, open: &mut OpenType) -> Result<Self> {
        let is_whole_bytes = open.phase.is_boundary() && width.bits.is_multiple_of(u8::BITS);
        let mut sizes = Vec::new();
        let mut left = width.bits;
        while left > 0 {
            let size = match left.min(PIECE_BITS) {
                _ if width.letters => u8::BITS,
                most if is_whole_bytes => 1 << most.ilog2(),
                most => most,
            };
            sizes.push(size);
            left -= size;
        }

        let mut wire_order: Vec<_> = sizes.iter().copied().enumerate().collect();
        if width.letters || order_suffix(packing)? == "be" {
            wire_order.reverse();
        }
        for (index, size) in wire_order {
            let piece_type = unsigned_type(size, packing, open.phase)?;
            open.push(Attribute::new(format!("piece{index}")).with("type", piece_type));
            open.phase = open.phase.after_bits(size.into());
        }

        let piece = |(index, bits)| {
            // Kaitai reads a single bit as a truth value.
            let conversion = if bits == 1 { ".to_i" } else { "" };
            Piece { value: Term::of(format_args!("piece{index}{conversion}")), bits }
        };
        Ok(Self(sizes.into_iter().enumerate().map(piece).collect()))
    }

    /// Bytes up to the first whose top bit is clear. A VLQ has its highest group first, the others last.
    fn read_groups(
        encoding: &str,
        bits: u32,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Self> {
        let raw = Attribute::new("raw").with("type", unsigned_type(u8::BITS, packing, open.phase)?);
        open.push(raw.with("repeat", "until").with("repeat-until", "_ < 128"));

        let missing_group = if encoding == "sleb128" {
            open.compute("sign_group", Term::either("raw[raw.size - 1] >= 64", 127, 0).to_string());
            Term::of("sign_group")
        } else {
            Term::from(0)
        };
        let mut pieces = Vec::new();
        for group in 0..bits.div_ceil(GROUP_BITS) {
            let byte = match encoding {
                "vlq" => Term::of(format_args!("raw[raw.size - {}]", group + 1)),
                _ => Term::of(format_args!("raw[{group}]")),
            };
            let is_there = format!("raw.size > {group}");
            let value =
                Term::either(&is_there, byte.modulo(1 << GROUP_BITS), missing_group.clone());
            let id = format!("group{group}");
            open.compute(&id, value.to_string());
            pieces.push(Piece { value: Term::of(id), bits: GROUP_BITS });
        }
        Ok(Self(pieces))
    }

    /// The number that the bits from `start` up to `end` make.
    pub(super) fn bits(&self, start: u32, end: u32) -> Term {
        let mut terms = Vec::new();
        let mut piece_end = 0;
        for piece in &self.0 {
            let piece_start = piece_end;
            piece_end += piece.bits;
            if piece_end <= start || piece_start >= end {
                continue;
            }
            let mut term = piece.value.clone();
            if piece_end > end {
                term = term.modulo(1 << (end - piece_start));
            }
            if piece_start < start {
                term = term.over(1 << (start - piece_start));
            } else if piece_start > start {
                term = term.times(1 << (piece_start - start));
            }
            terms.push(term);
        }
        terms.into_iter().reduce(|sum, term| sum.plus(term)).unwrap_or_else(|| Term::from(0))
    }
}

/// Kaitai's type for an unsigned number of up to 32 bits that starts at `phase`.
pub(super) fn unsigned_type(bits: u32, packing: Packing, phase: Phase) -> Result<String> {
    if phase.is_boundary() && matches!(bits, 8 | 16 | 32) {
        byte_type('u', bits, packing)
    } else {
        bit_type(bits.into(), packing)
    }
}

/// A name in Kaitai's pattern for whole bytes, such as `u1` or `f4be`.
pub(super) fn byte_type(letter: char, bits: u32, packing: Packing) -> Result<String> {
    let order = if bits == u8::BITS { "" } else { order_suffix(packing)? };
    Ok(format!("{letter}{}{order}", bits / u8::BITS))
}

/// A name in Kaitai's pattern for bits, such as `b3le`.
pub(super) fn bit_type(bits: u64, packing: Packing) -> Result<String> {
    match packing {
        Packing::Bits(BitOrder::MsbFirst) => Ok(format!("b{bits}be")),
        Packing::Bits(BitOrder::LsbFirst) => Ok(format!("b{bits}le")),
        _ if is_bits(packing) => Err(refusal(format_args!(
            "numbers that are {packing}: Kaitai has only the orders MsbFirst and LsbFirst"
        ))),
        _ => Err(refusal(format_args!("{bits} bits among whole bytes"))),
    }
}

pub(super) fn order_suffix(packing: Packing) -> Result<&'static str> {
    match as_bytes(packing) {
        Packing::Little => Ok("le"),
        Packing::Big => Ok("be"),
        other => Err(refusal(format_args!("a number that is {other}"))),
    }
}

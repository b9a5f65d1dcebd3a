//! Numbers as Kaitai's built-in types or, where some language has none, as small types with a `value`.

use std::ops::RangeInclusive;

use actionwire_schema::Result;
use actionwire_schema::model::{Packing, Width};

use super::arithmetic::{Bounds, EXACT_BITS, Magnitude, Operand, Term};
use super::exporter::Exporter;
use super::ksy::Attribute;
use super::open_type::OpenType;
use super::phase::{Phase, is_bits};
use super::refusal;
use super::stored::{PIECE_BITS, Stored, bit_type, byte_type, order_suffix};

/// What `high` counts in.
const HALF: i128 = 1 << PIECE_BITS;

const HALVES_DOC: &str = "The number is `high` * 4294967296 + `low`, and both of those are exact in every \
    language. Its `value` is rounded beyond 53 bits in JavaScript, and is negative from 2^63 on in Java.";

/// A number before its offset is added.
enum Decoded {
    Whole(Term),
    /// `low` has the lowest 32 bits, and `high` the others with the sign.
    Halves {
        high: Term,
        low: Term,
    },
}

impl Exporter<'_> {
    /// Adds a whole number.
    pub(super) fn add_integer(
        &mut self,
        id: &str,
        width: Width,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Operand> {
        self.add_number(id, width, 0, packing, open)
    }

    /// Adds a number of which the lowest `fraction_bits` lie after the point.
    pub(super) fn add_number(
        &mut self,
        id: &str,
        width: Width,
        fraction_bits: u32,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Operand> {
        if width.bits > u64::BITS && width.encoding.is_none() {
            return Err(refusal(format_args!("a number stored as {width}")));
        }
        let packing = match packing {
            Packing::Undetermined if width.has_order() => {
                return self.add_number_in_either_order(id, width, fraction_bits, open);
            }
            Packing::Undetermined => Packing::Little,
            determined => determined,
        };
        let built_in =
            if fraction_bits == 0 { built_in(width, packing, open.phase)? } else { None };
        let bounds = Bounds::of(range(width));
        let (type_name, operand) = if let Some(name) = built_in {
            // Java has a `long` for every bit type, and for `u4`.
            let is_small = !name.starts_with('b') && magnitude(width) == Magnitude::Small;
            let magnitude = if is_small { Magnitude::Small } else { Magnitude::Large };
            (name, Operand { path: id.to_owned(), magnitude, bounds })
        } else {
            let name = self.number_type(width, fraction_bits, packing, open.phase)?;
            (name, Operand { path: format!("{id}.value"), magnitude: magnitude(width), bounds })
        };
        open.push(Attribute::new(id).with("type", type_name));
        open.phase = open.phase.after_number(width);
        Ok(operand)
    }

    fn number_type(
        &mut self,
        width: Width,
        fraction_bits: u32,
        packing: Packing,
        phase: Phase,
    ) -> Result<String> {
        let start = if phase.is_boundary() { phase } else { Phase::Unknown };
        let mut open = OpenType::new("number", start);
        let decoded = match width.tiers {
            Some((index, tiers)) => self.read_tiers(*index, tiers, packing, &mut open)?,
            None => decode(width, &Stored::read(width, packing, &mut open)?, &mut open),
        };
        let range = range(width);
        let whole = match decoded {
            Decoded::Whole(_) if magnitude(width) == Magnitude::Inexact => {
                return Err(refusal(format_args!("a number stored as {width}")));
            }
            Decoded::Whole(number) => {
                let type_name = if magnitude(width) == Magnitude::Small { "s4" } else { "s8" };
                shifted(number, width.offset).cast(type_name)
            }
            Decoded::Halves { high, low } => {
                add_halves(high, low, width.offset, &mut open);
                let cast = if *range.start() < 0 { "s8" } else { "u8" };
                let high = format!("(high.as<{cast}> * {HALF}.as<{cast}>).as<{cast}>");
                format!("({high} + low.as<{cast}>).as<{cast}>")
            }
        };
        match fraction_bits {
            0 => open.compute("value", whole),
            _ => open.compute("value", format!("{whole} / {}.0", 1_u128 << fraction_bits)),
        }
        let name = type_name(width, fraction_bits, packing)?;
        let definition = self.close(open);
        Ok(self.share(&name, definition))
    }

    /// An index, and then the number in the form that it picks.
    fn read_tiers(
        &mut self,
        index: Width,
        tiers: &[Width],
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Decoded> {
        let index = self.add_integer("index", index, packing, open)?;
        let start = open.phase;
        let has_halves = tiers.iter().any(|tier| tier.bits > EXACT_BITS);
        let (mut whole, mut high, mut low) = (Term::from(0), Term::from(0), Term::from(0));
        for (place, tier) in (0..).zip(tiers) {
            let id = format!("form{place}");
            let is_picked = index.is("==", place)?;
            open.phase = start;
            let number = self.add_integer(&id, *tier, packing, open)?.term();
            if let Some(attribute) = open.definition.seq.last_mut() {
                attribute.set("if", is_picked.as_str());
            }
            let (tier_high, tier_low) = if tier.bits > EXACT_BITS {
                (Term::of(format_args!("{id}.high")), Term::of(format_args!("{id}.low")))
            } else {
                split(&number)
            };
            whole = Term::either(&is_picked, number, whole);
            high = Term::either(&is_picked, tier_high, high);
            low = Term::either(&is_picked, tier_low, low);
        }
        Ok(if has_halves { Decoded::Halves { high, low } } else { Decoded::Whole(whole) })
    }
}

/// The type that gives the number as it is in every language, if there is one.
fn built_in(width: Width, packing: Packing, phase: Phase) -> Result<Option<String>> {
    if width.encoding.is_some() || width.offset != 0 {
        return Ok(None);
    }
    if phase.is_boundary() && matches!(width.bits, 8 | 16 | 32) {
        let letter = if width.signed { 's' } else { 'u' };
        let order = if width.letters { Packing::Big } else { packing };
        return byte_type(letter, width.bits, order).map(Some);
    }
    // A bit type has no sign, and one of a single bit is a truth value.
    let suits_bit_type = !width.signed && !width.letters && (2..=PIECE_BITS).contains(&width.bits);
    if is_bits(packing) && suits_bit_type {
        return bit_type(width.bits.into(), packing).map(Some);
    }
    Ok(None)
}

/// Gives the stored bits their sign.
fn decode(width: Width, stored: &Stored, open: &mut OpenType) -> Decoded {
    let mut named = |id: &str, value: Term| {
        open.compute(id, value.to_string());
        Term::of(id)
    };
    let bits = width.bits;
    if width.encoding == Some("zigzag") {
        // The lowest bit is the sign, and the other bits of a negative number are flipped.
        let is_positive = stored.bits(0, 1).is("==", 0);
        let flip = |number: Term, ones: i128| {
            Term::either(&is_positive, number.clone(), Term::from(ones).minus(number))
        };
        if bits <= EXACT_BITS {
            return Decoded::Whole(flip(named("stored", stored.bits(1, bits)), -1));
        }
        let high = flip(named("stored_high", stored.bits(1 + PIECE_BITS, bits)), -1);
        let low = flip(named("stored_low", stored.bits(1, 1 + PIECE_BITS)), HALF - 1);
        return Decoded::Halves { high, low };
    }

    let top_start = if bits > EXACT_BITS { PIECE_BITS } else { 0 };
    let mut top = stored.bits(top_start, bits);
    if width.signed {
        // In two's complement, a set top bit takes away the whole range.
        let size = 1 << (bits - top_start);
        let unsigned = named("stored", top);
        top = Term::either(&unsigned.is("<", size / 2), unsigned.clone(), unsigned.minus(size));
    }
    match top_start {
        0 => Decoded::Whole(top),
        _ => Decoded::Halves { high: top, low: stored.bits(0, top_start) },
    }
}

/// The halves of a number of up to 53 bits.
fn split(number: &Term) -> (Term, Term) {
    let flipped_high = Term::from(-1).minus(number.clone()).over(HALF);
    let high =
        Term::either(&number.is("<", 0), Term::from(-1).minus(flipped_high), number.over(HALF));
    let low = number.minus(high.times(HALF));
    (high, low)
}

/// Adds the instances `high` and `low`, for the sum of these halves and `offset`.
fn add_halves(mut high: Term, mut low: Term, offset: i128, open: &mut OpenType) {
    high = shifted(high, offset.div_euclid(HALF));
    if offset % HALF != 0 {
        open.compute("low_with_carry", low.plus(offset.rem_euclid(HALF)).to_string());
        let carry = Term::of("low_with_carry").over(HALF);
        low = Term::of("low_with_carry").minus(carry.times(HALF));
        high = high.plus(carry);
    }
    open.compute("high", high.to_string());
    open.compute("low", low.to_string());
    open.definition.doc = HALVES_DOC.into();
}

fn shifted(number: Term, offset: i128) -> Term {
    if offset == 0 { number } else { number.plus(offset) }
}

fn range(width: Width) -> RangeInclusive<i128> {
    let (least, greatest) = match width.tiers {
        Some((_, [.., widest])) => range(*widest).into_inner(),
        _ if width.signed => (-(1 << (width.bits - 1)), (1 << (width.bits - 1)) - 1),
        _ => (0, (1 << width.bits) - 1),
    };
    least + width.offset..=greatest + width.offset
}

fn magnitude(width: Width) -> Magnitude {
    let (least, greatest) = range(width).into_inner();
    if width.bits > EXACT_BITS || greatest.max(-least) > 1 << EXACT_BITS {
        Magnitude::Inexact
    } else if i32::try_from(least).is_ok() && i32::try_from(greatest).is_ok() {
        Magnitude::Small
    } else {
        Magnitude::Large
    }
}

/// A name such as `number_u48le` or `number_leb128_u32_minus_1`.
fn type_name(width: Width, fraction_bits: u32, packing: Packing) -> Result<String> {
    let sign = if width.signed { 'i' } else { 'u' };
    let mut words = vec!["number".to_owned()];
    words.push(match width.encoding {
        Some(encoding) => format!("{encoding}_{sign}{}", width.bits),
        None if width.letters => format!("letters{}", width.bits / u8::BITS),
        None => format!("{sign}{}{}", width.bits, order_suffix(packing)?),
    });
    if width.offset != 0 {
        let direction = if width.offset < 0 { "minus" } else { "plus" };
        words.push(format!("{direction}_{}", width.offset.unsigned_abs()));
    }
    if fraction_bits > 0 {
        words.push(format!("fixed_{fraction_bits}"));
    }
    Ok(words.join("_"))
}

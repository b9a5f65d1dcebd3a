//! Numbers as Kaitai's built-in types or, where it has none, as small types with a `value`.

use actionwire_schema::Result;
use actionwire_schema::model::{Packing, Width};

use super::ksy::{Attribute, UserType};
use super::refusal;

/// Kaitai's integers end here in several languages.
const WIDEST_VARINT: u32 = 63;
/// The bits of the number in each byte of a varint.
const GROUP_BITS: u32 = 7;

pub(super) enum NumberType {
    BuiltIn(String),
    /// It reads `raw`, and works out `value` from that.
    Computed(UserType),
}

/// How a number is read and worked out.
struct Recipe {
    name: String,
    raw: Attribute,
    /// An expression over `raw`.
    value: String,
}

impl NumberType {
    pub(super) fn of(width: Width, fraction_bits: u32, packing: Packing) -> Result<Self> {
        let mut recipe = match width.encoding {
            None if matches!(width.bits, 8 | 16 | 32 | 64) => {
                let name = integer_name(width, packing)?;
                if width.offset == 0 && fraction_bits == 0 {
                    return Ok(Self::BuiltIn(name));
                }
                Recipe {
                    raw: Attribute::new("raw").with("type", name.as_str()),
                    name,
                    value: "raw".into(),
                }
            }
            None if matches!(width.bits, 24 | 40 | 48 | 56) => sum_of_bytes(width, packing)?,
            Some(encoding @ ("leb128" | "zigzag" | "vlq")) if width.bits <= WIDEST_VARINT => {
                varint(encoding, width.bits)
            }
            _ => return Err(refusal(format_args!("a number stored as {width}"))),
        };
        if width.offset != 0 {
            let (word, sign) = if width.offset < 0 { ("minus", '-') } else { ("plus", '+') };
            recipe.name = format!("{}_{word}_{}", recipe.name, width.offset.abs());
            recipe.value = format!("({}) {sign} {}", recipe.value, width.offset.abs());
        }
        if fraction_bits > 0 {
            recipe.name = format!("{}_fixed_{fraction_bits}", recipe.name);
            recipe.value = format!("({}) / {}.0", recipe.value, 1_u64 << fraction_bits);
        }
        Ok(Self::Computed(UserType {
            name: format!("number_{}", recipe.name),
            doc: String::new(),
            seq: vec![recipe.raw],
            instances: vec![Attribute::new("value").with("value", recipe.value)],
        }))
    }

    /// The expression for the number in an attribute of this type.
    pub(super) fn value_of(&self, attribute: &str) -> String {
        match self {
            Self::BuiltIn(_) => attribute.to_owned(),
            Self::Computed(_) => format!("{attribute}.value"),
        }
    }
}

pub(super) fn order_suffix(packing: Packing) -> Result<&'static str> {
    match packing {
        Packing::Little => Ok("le"),
        Packing::Big => Ok("be"),
        other => Err(refusal(format_args!("a number that is {other}"))),
    }
}

/// A name in Kaitai's pattern, such as `u1` or `s3be`.
fn integer_name(width: Width, packing: Packing) -> Result<String> {
    let sign = if width.signed { 's' } else { 'u' };
    let size = width.bits / 8;
    let order = match size {
        1 => "",
        _ if width.letters => "be",
        _ => order_suffix(packing)?,
    };
    Ok(format!("{sign}{size}{order}"))
}

/// An integer of a size that Kaitai has no type for.
fn sum_of_bytes(width: Width, packing: Packing) -> Result<Recipe> {
    let name = integer_name(width, packing)?;
    let size = width.bits / 8;
    let is_big_endian = width.letters || packing == Packing::Big;
    let mut terms = Vec::new();
    for index in 0..size {
        let significance = if is_big_endian { size - 1 - index } else { index };
        terms.push(format!("raw[{index}] * {}", 1_u64 << (8 * significance)));
    }
    let mut value = terms.join(" + ");
    if width.signed {
        // In two's complement, a set top bit takes away the whole range.
        let highest = if is_big_endian { 0 } else { size - 1 };
        value = format!("{value} - (raw[{highest}] < 128 ? 0 : {})", 1_u64 << width.bits);
    }
    let raw =
        Attribute::new("raw").with("type", "u1").with("repeat", "expr").with("repeat-expr", size);
    Ok(Recipe { name, raw, value })
}

/// Bytes up to the first whose top bit is clear. A VLQ has its highest group first, the others last.
fn varint(encoding: &str, bits: u32) -> Recipe {
    let mut terms = Vec::new();
    for group in 0..bits.div_ceil(GROUP_BITS) {
        let index =
            if encoding == "vlq" { format!("raw.size - {}", group + 1) } else { group.to_string() };
        let weight = 1_u64 << (GROUP_BITS * group);
        terms.push(format!("(raw.size > {group} ? (raw[{index}] & 127) * {weight} : 0)"));
    }
    let sum = terms.join(" + ");
    let value = if encoding == "zigzag" {
        format!("(raw[0] & 1) == 0 ? ({sum}) / 2 : -1 - ({sum}) / 2")
    } else {
        sum
    };
    let raw = Attribute::new("raw")
        .with("type", "u1")
        .with("repeat", "until")
        .with("repeat-until", "_ < 128");
    Recipe { name: format!("{encoding}_{bits}"), raw, value }
}

//! Numbers as Kaitai's own types or, where it has none, as small types with a `value`.

use actionwire_schema::Result;
use actionwire_schema::model::{Packing, Width};

use super::expression::refusal;
use super::yaml::{Attribute, Type};

pub(super) enum Number {
    BuiltIn(String),
    Own(Type),
}

pub(super) fn order(packing: Packing) -> Result<&'static str> {
    match packing {
        Packing::Little => Ok("le"),
        Packing::Big => Ok("be"),
        other => Err(refusal(format_args!("a number that is {other}"))),
    }
}

pub(super) fn of(width: Width, fraction_bits: u32, packing: Packing) -> Result<Number> {
    let Width { bits, signed, offset, .. } = width;
    let (size, letter) = (bits / 8, if signed { 's' } else { 'u' });
    let raw = Attribute::new("raw");
    let (mut name, raw, mut value) = match width.encoding {
        None if bits % 8 == 0 && (1..=8).contains(&size) => {
            let order = if size == 1 {
                ""
            } else if width.letters {
                "be"
            } else {
                order(packing)?
            };
            let name = format!("{letter}{size}{order}");
            match size {
                1 | 2 | 4 | 8 if offset == 0 && fraction_bits == 0 => {
                    return Ok(Number::BuiltIn(name));
                }
                1 | 2 | 4 | 8 => (name.clone(), raw.with("type", name), "raw".to_owned()),
                _ => {
                    let place = |index| if order == "be" { size - 1 - index } else { index };
                    let bytes: Vec<_> = (0..size)
                        .map(|index| format!("raw[{index}] * {}", 1_u64 << (8 * place(index))))
                        .collect();
                    let mut sum = bytes.join(" + ");
                    sum.extend(signed.then(|| {
                        format!(" - (raw[{}] < 128 ? 0 : {})", place(size - 1), 1_u64 << bits)
                    }));
                    (
                        name,
                        raw.with("type", "u1").with("repeat", "expr").with("repeat-expr", size),
                        sum,
                    )
                }
            }
        }
        // Kaitai's integers end at 63 bits in several languages.
        Some(encoding @ ("leb128" | "zigzag" | "vlq")) if bits <= 63 => {
            let group = |index: u32| {
                let place = if encoding == "vlq" {
                    format!("raw.size - {}", index + 1)
                } else {
                    index.to_string()
                };
                format!(
                    "(raw.size > {index} ? (raw[{place}] & 127) * {} : 0)",
                    1_u64 << (7 * index)
                )
            };
            let sum = (0..bits.div_ceil(7)).map(group).collect::<Vec<_>>().join(" + ");
            let value = if encoding == "zigzag" {
                format!("(raw[0] & 1) == 0 ? ({sum}) / 2 : -1 - ({sum}) / 2")
            } else {
                sum
            };
            let raw =
                raw.with("type", "u1").with("repeat", "until").with_text("repeat-until", "_ < 128");
            (format!("{encoding}_{bits}"), raw, value)
        }
        _ => return Err(refusal(format_args!("a number stored as {width}"))),
    };
    if offset != 0 {
        let (word, sign) = if offset < 0 { ("minus", '-') } else { ("plus", '+') };
        (name, value) = (
            format!("{name}_{word}_{}", offset.abs()),
            format!("({value}) {sign} {}", offset.abs()),
        );
    }
    if fraction_bits > 0 {
        (name, value) = (
            format!("{name}_fixed_{fraction_bits}"),
            format!("({value}) / {}.0", 1_u64 << fraction_bits),
        );
    }
    let instances = vec![Attribute::new("value").with_text("value", &value)];
    Ok(Number::Own(Type { name: format!("number_{name}"), doc: "", seq: vec![raw], instances }))
}

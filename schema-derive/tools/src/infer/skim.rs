//! Steps over a value by its shape alone, as if one field had another width.

use actionwire_schema::BitOrder;
use actionwire_schema::model::{Arm, Derivation, Extent, Field, Packing, Shape, Unlisted, Width};

/// A field, by the names of its layout and itself.
pub(super) type FieldName = (&'static str, &'static str);

/// So many bits more for the first number of a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Widening {
    pub(super) field: FieldName,
    pub(super) by: i32,
}

/// A field that was met: the width of its first number, and the action around it.
pub(super) type Seen<'a> = (FieldName, Width, Option<&'a Arm>);

pub(super) struct Skimmer<'a> {
    bytes: &'a [u8],
    bit: usize,
    widening: Option<Widening>,
    /// The field whose first number is still to come.
    entered: Option<FieldName>,
    action: Option<&'a Arm>,
    /// The numbers of the layouts that are open.
    numbers: Vec<(&'static str, i128)>,
    pub(super) seen: Option<Vec<Seen<'a>>>,
}

impl<'a> Skimmer<'a> {
    pub(super) fn new(bytes: &'a [u8], widening: Option<Widening>) -> Self {
        Self {
            bytes,
            bit: 0,
            widening,
            entered: None,
            action: None,
            numbers: Vec::new(),
            seen: None,
        }
    }

    /// Steps over at most `most` events, and gives the bytes of those that were sound.
    pub(super) fn events(&mut self, shape: &'a Shape, most: usize) -> usize {
        let mut sound = 0;
        for _ in 0..most {
            self.action = None;
            let is_sound = self.value(shape, Packing::Little).and_then(|_| self.align()).is_some();
            if !is_sound || self.bit / 8 == sound {
                break;
            }
            sound = self.bit / 8;
        }
        sound
    }

    /// Skips the zeros up to the next byte, at whichever end of it they lie.
    fn align(&mut self) -> Option<()> {
        let left = self.bit.next_multiple_of(8) - self.bit;
        let byte = self.bytes.get(self.bit / 8).filter(|_| left > 0).copied().unwrap_or(0);
        self.bit += left;
        (byte.leading_zeros().max(byte.trailing_zeros()) as usize >= left).then_some(())
    }

    fn skip(&mut self, bits: usize) -> Option<()> {
        self.bit = self.bit.checked_add(bits).filter(|end| *end <= self.bytes.len() * 8)?;
        Some(())
    }

    fn unsigned(&mut self, bits: u32, packing: Packing) -> Option<i128> {
        let (mut number, mut done) = (0, 0);
        while done < bits.min(120) {
            let (byte, used) = (*self.bytes.get(self.bit / 8)?, u32::try_from(self.bit % 8).ok()?);
            let count = (8 - used).min(bits - done);
            let shift =
                if packing == Packing::Bits(BitOrder::MsbFirst) { 8 - used - count } else { used };
            let piece = i128::from(byte >> shift) & ((1 << count) - 1);
            number = match packing {
                Packing::Little | Packing::Bits(BitOrder::LsbFirst) => number | piece << done,
                _ => number << count | piece,
            };
            (done, self.bit) = (done + count, self.bit + count as usize);
        }
        self.skip((bits - done) as usize).map(|()| number)
    }

    fn number(&mut self, mut width: Width, packing: Packing) -> Option<i128> {
        if let Some(field) = self.entered.take().filter(|_| width.encoding.is_none()) {
            self.seen.iter_mut().for_each(|seen| seen.push((field, width, self.action)));
            let by = self.widening.filter(|own| own.field == field).map_or(0, |own| own.by);
            width.bits = width.bits.checked_add_signed(by)?;
        }
        let stored = match (width.tiers, width.encoding) {
            (Some((index, tiers)), _) => {
                let index = usize::try_from(self.number(*index, packing)?).ok()?;
                self.number(*tiers.get(index)?, packing)?
            }
            (_, Some(encoding @ ("leb128" | "zigzag"))) => {
                let (mut number, mut shift) = (0, 0);
                while let Some(byte) = self.unsigned(8, packing).filter(|_| shift < 70) {
                    (number, shift) = (number | (byte & 0x7F) << shift, shift + 7);
                    if byte < 0x80 {
                        let signed = (number >> 1) ^ -(number & 1);
                        return Some(
                            width.offset + if encoding == "zigzag" { signed } else { number },
                        );
                    }
                }
                return None;
            }
            (_, Some(_)) => return None,
            (_, None) => self.unsigned(width.bits, packing)?,
        };
        Some(stored + width.offset)
    }

    fn earlier(&self, field: &str) -> Option<i128> {
        self.numbers.iter().rfind(|(name, _)| *name == field).map(|(_, number)| *number)
    }

    fn count(&mut self, extent: &Extent, packing: Packing) -> Option<usize> {
        let count = match extent {
            Extent::Exactly(length) | Extent::Padded { length, .. } => return Some(*length),
            Extent::Prefixed(width) => self.number(*width, packing)?,
            Extent::Counted { field, unlisted } => match self.earlier(field)? {
                count if *unlisted == Unlisted::When(count) => 0,
                count => count,
            },
            Extent::Terminated => {
                return Some(
                    self.bytes.get(self.bit / 8..)?.iter().position(|byte| *byte == 0)? + 1,
                );
            }
            _ => return None,
        };
        usize::try_from(count).ok().filter(|count| *count <= self.bytes.len() * 8)
    }

    /// Gives the value if it is a number, and else 0. `None` if it fails or only code can read it.
    fn value(&mut self, shape: &'a Shape, packing: Packing) -> Option<i128> {
        let flag = Width::unsigned(if matches!(packing, Packing::Bits(_)) { 1 } else { 8 });
        match shape {
            Shape::Integer { width, .. } => return self.number(*width, packing),
            Shape::Float { bits } => return self.number(Width::unsigned(*bits), packing),
            Shape::Bool => return self.number(flag, packing),
            Shape::Bytes { extent } | Shape::Framed { extent, .. } => {
                let length = self.count(extent, packing)?;
                self.align().and_then(|()| self.skip(length.checked_mul(8)?))?;
            }
            Shape::List { extent, item } => {
                let count = self.count(extent, packing)?;
                match item
                    .bits(flag.bits == 1)
                    .filter(|_| item.inner().is_none() && !matches!(**item, Shape::Layout { .. }))
                {
                    Some(bits) => self.skip(count.checked_mul(usize::try_from(bits).ok()?)?)?,
                    None => (0..count).try_for_each(|_| self.value(item, packing).map(drop))?,
                }
            }
            Shape::Optional { inner } if self.unsigned(flag.bits, packing)? != 0 => {
                return self.value(inner, packing);
            }
            Shape::Optional { .. } => {}
            Shape::Aligned { inner } => {
                return self.align().and_then(|()| self.value(inner, packing));
            }
            Shape::Text { inner, .. } => return self.value(inner, packing),
            Shape::Layout { name, fields, .. } => self.fields(name, fields)?,
            Shape::Choice { id, arms, .. } => {
                let id = self.number(*id, arms.first()?.packing)?;
                self.arm(arms, id)?;
            }
            Shape::Picked { field, inner } => {
                let Shape::Choice { arms, .. } = &**inner else { return None };
                self.arm(arms, self.earlier(field)?)?;
            }
            _ => return None,
        }
        Some(0)
    }

    fn fields(&mut self, layout: &'static str, fields: &'a [Field]) -> Option<()> {
        let outer = self.numbers.len();
        for field in fields {
            self.entered = Some((layout, field.name));
            let number = self.value(&field.shape, field.packing)?;
            if matches!(field.derivation, Some(Derivation::CountOf(_) | Derivation::IdOf(_))) {
                self.numbers.push((field.name, number));
            }
        }
        self.numbers.truncate(outer);
        Some(())
    }

    fn arm(&mut self, arms: &'a [Arm], id: i128) -> Option<()> {
        let arm = arms.iter().find(|arm| i128::from(arm.id) == id && !arm.is_other)?;
        self.action.get_or_insert(arm);
        arm.shape.as_ref().map_or(Some(0), |shape| self.value(shape, arm.packing)).map(drop)
    }
}

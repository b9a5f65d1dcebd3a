//! Steps over a value by its shape alone, as if one field had another width.
//!
//! The real reader is compiled for the widths that the table has, so it cannot try others. This one
//! interprets the model. It reads only what decides where a value ends: counts, ids and presence flags.

use actionwire_schema::model::{Arm, Derivation, Extent, Field, Packing, Shape, Unlisted, Width};

use super::bits::{BitCursor, Stuck};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FieldName {
    pub(super) layout: &'static str,
    pub(super) name: &'static str,
}

/// So many bits more for the first number of a field, which is its value, its count or its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Widening {
    pub(super) field: FieldName,
    pub(super) by: i32,
}

/// A field that was met.
pub(super) struct SeenField<'a> {
    pub(super) name: FieldName,
    /// The width of its first number.
    pub(super) width: Width,
    /// The action around it.
    pub(super) action: Option<&'a Arm>,
}

/// A count or an id, on which a later field depends.
struct EarlierNumber {
    field: &'static str,
    value: i128,
}

pub(super) struct Skimmer<'a> {
    cursor: BitCursor<'a>,
    widening: Option<Widening>,
    /// The field whose first number is still to come.
    entered: Option<FieldName>,
    action: Option<&'a Arm>,
    /// Those of the layouts that are open.
    earlier_numbers: Vec<EarlierNumber>,
    /// The fields so far, if they are recorded.
    seen: Option<Vec<SeenField<'a>>>,
}

impl<'a> Skimmer<'a> {
    pub(super) fn new(bytes: &'a [u8], widening: Option<Widening>) -> Self {
        Self {
            cursor: BitCursor::new(bytes),
            widening,
            entered: None,
            action: None,
            earlier_numbers: Vec::new(),
            seen: None,
        }
    }

    /// Changes no width, and records the fields that it meets.
    pub(super) fn recording(bytes: &'a [u8]) -> Self {
        Self { seen: Some(Vec::new()), ..Self::new(bytes, None) }
    }

    pub(super) fn into_seen(self) -> Vec<SeenField<'a>> {
        self.seen.unwrap_or_default()
    }

    /// Steps over at most `most_events`, and returns the length in bytes of those that were sound.
    pub(super) fn reach(&mut self, event: &'a Shape, most_events: usize) -> usize {
        let mut reach = 0;
        for _ in 0..most_events {
            self.action = None;
            let is_sound =
                self.value(event, Packing::Little).is_ok() && self.cursor.align().is_ok();
            if !is_sound || self.cursor.bytes_passed() == reach {
                break;
            }
            reach = self.cursor.bytes_passed();
        }
        reach
    }

    /// Steps over a value, and returns it if it is a number, and else 0. It is stuck as well at a
    /// shape that only the format's code can read.
    fn value(&mut self, shape: &'a Shape, packing: Packing) -> Result<i128, Stuck> {
        let flag_bits = if is_packed(packing) { 1 } else { u8::BITS };
        match shape {
            Shape::Integer { width, .. } => return self.number(*width, packing),
            Shape::Float { bits } => return self.number(Width::unsigned(*bits), packing),
            Shape::Bool => return self.number(Width::unsigned(flag_bits), packing),
            Shape::Bytes { extent } | Shape::Framed { extent, .. } => {
                let length = self.count(extent, packing)?;
                self.cursor.align()?;
                self.cursor.skip(length, 8)?;
            }
            Shape::List { extent, item } => self.list(extent, item, packing)?,
            Shape::Optional { inner } => {
                if self.cursor.unsigned(flag_bits, packing)? != 0 {
                    return self.value(inner, packing);
                }
            }
            Shape::Aligned { inner } => {
                self.cursor.align()?;
                return self.value(inner, packing);
            }
            Shape::Text { inner, .. } => return self.value(inner, packing),
            Shape::Layout { name, fields, .. } => self.fields(name, fields)?,
            Shape::Choice { id, arms, .. } => {
                let id = self.number(*id, arms.first().ok_or(Stuck)?.packing)?;
                self.arm(arms, id)?;
            }
            Shape::Picked { field, inner } if let Shape::Choice { arms, .. } = &**inner => {
                self.arm(arms, self.earlier_number(field)?)?;
            }
            _ => return Err(Stuck),
        }
        Ok(0)
    }

    fn number(&mut self, mut width: Width, packing: Packing) -> Result<i128, Stuck> {
        // Only a plain number has a width that a patch can change.
        if let Some(field) = self.entered.take()
            && width.encoding.is_none()
        {
            if let Some(seen) = &mut self.seen {
                seen.push(SeenField { name: field, width, action: self.action });
            }
            if let Some(widening) = self.widening
                && widening.field == field
            {
                width.bits = width.bits.checked_add_signed(widening.by).ok_or(Stuck)?;
            }
        }
        let stored = if let Some((selector, tiers)) = width.tiers {
            let tier = usize::try_from(self.number(*selector, packing)?).map_err(|_| Stuck)?;
            self.number(*tiers.get(tier).ok_or(Stuck)?, packing)?
        } else {
            match width.encoding {
                None => self.cursor.unsigned(width.bits, packing)?,
                Some("leb128") => self.cursor.leb128(packing)?,
                Some("zigzag") => {
                    let sign_in_lowest_bit = self.cursor.leb128(packing)?;
                    (sign_in_lowest_bit >> 1) ^ -(sign_in_lowest_bit & 1)
                }
                Some(_) => return Err(Stuck),
            }
        };
        Ok(stored.wrapping_add(width.offset))
    }

    fn earlier_number(&self, field: &str) -> Result<i128, Stuck> {
        let number = self.earlier_numbers.iter().rfind(|number| number.field == field);
        Ok(number.ok_or(Stuck)?.value)
    }

    fn count(&mut self, extent: &Extent, packing: Packing) -> Result<usize, Stuck> {
        let count = match extent {
            Extent::Exactly(length) | Extent::Padded { length, .. } => return Ok(*length),
            Extent::Terminated => return self.cursor.terminated_length(),
            Extent::Prefixed(width) => self.number(*width, packing)?,
            Extent::Counted { field, unlisted } => {
                let count = self.earlier_number(field)?;
                if *unlisted == Unlisted::When(count) { 0 } else { count }
            }
            _ => return Err(Stuck),
        };
        // A wrong guess reads huge counts, and going through so many empty items would take for ever.
        match usize::try_from(count) {
            Ok(count) if count <= self.cursor.total_bits() => Ok(count),
            _ => Err(Stuck),
        }
    }

    fn list(&mut self, extent: &Extent, item: &'a Shape, packing: Packing) -> Result<(), Stuck> {
        let count = self.count(extent, packing)?;
        // An item that holds no fields cannot be widened, so all are skipped at once.
        let is_plain = item.inner().is_none() && !matches!(item, Shape::Layout { .. });
        if is_plain && let Some(bits) = item.bits(is_packed(packing)) {
            return self.cursor.skip(count, usize::try_from(bits).map_err(|_| Stuck)?);
        }
        for _ in 0..count {
            self.value(item, packing)?;
        }
        Ok(())
    }

    fn fields(&mut self, layout: &'static str, fields: &'a [Field]) -> Result<(), Stuck> {
        let outer_numbers = self.earlier_numbers.len();
        for field in fields {
            self.entered = Some(FieldName { layout, name: field.name });
            let value = self.value(&field.shape, field.packing)?;
            if matches!(field.derivation, Some(Derivation::CountOf(_) | Derivation::IdOf(_))) {
                self.earlier_numbers.push(EarlierNumber { field: field.name, value });
            }
        }
        self.earlier_numbers.truncate(outer_numbers);
        Ok(())
    }

    fn arm(&mut self, arms: &'a [Arm], id: i128) -> Result<(), Stuck> {
        let arm = arms.iter().find(|arm| i128::from(arm.id) == id && !arm.is_other).ok_or(Stuck)?;
        // The first choice in an event is its action. Later ones lie inside that.
        self.action.get_or_insert(arm);
        if let Some(shape) = &arm.shape {
            self.value(shape, arm.packing)?;
        }
        Ok(())
    }
}

fn is_packed(packing: Packing) -> bool {
    matches!(packing, Packing::Bits(_))
}

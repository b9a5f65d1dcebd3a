//! The layout around a table, as the parts that lie before and after an action's fields.

use std::ops::Range;

use actionwire_schema::model::{Derivation, Extent, Field, Packing, Shape, Width};

/// A field of the layout, or of a further one inside it. The table's own id is one too, and so is
/// the length of a `Framed`.
pub(super) struct Part {
    /// As an explanation has it.
    pub(super) path: String,
    /// Its size, unless that varies.
    pub(super) bits: Option<u64>,
    pub(super) purpose: Purpose,
}

/// What a part says. A run is a range of parts, by their places.
#[derive(Clone)]
pub(super) enum Purpose {
    /// Which action follows.
    Id(Width, Packing),
    /// How many bytes the run takes.
    Length(Range<usize>),
    /// Nothing: it fills the run up to a multiple of so many bytes.
    Padding(Range<usize>, usize),
    Checksum,
    /// It stands for the action's fields.
    Action,
    Other,
}

pub(super) struct Wrapper {
    /// In wire order.
    pub(super) parts: Vec<Part>,
    /// The place of the action's fields among the parts.
    pub(super) action: usize,
    /// Whether the table is bit-packed.
    pub(super) packed: bool,
}

impl Wrapper {
    /// Takes apart a layout whose table lies at the end of a `path` of fields. `None` if it holds
    /// the table in a way that is not known here.
    pub(super) fn of(shape: &Shape, path: &[&str]) -> Option<Self> {
        let mut wrapper = Self { parts: Vec::new(), action: 0, packed: false };
        wrapper.add(shape, path, "")?;
        Some(wrapper)
    }

    pub(super) fn header(&self) -> &[Part] {
        &self.parts[..self.action]
    }

    /// The place of the id, and how it is stored.
    pub(super) fn id(&self) -> Option<(usize, Width, Packing)> {
        self.header().iter().enumerate().find_map(|(place, part)| match part.purpose {
            Purpose::Id(width, packing) => Some((place, width, packing)),
            _ => None,
        })
    }

    /// The bytes that the parts at these places take, if those are fixed and whole.
    pub(super) fn size(&self, places: Range<usize>) -> Option<usize> {
        let bits = self.parts.get(places)?.iter().map(|part| part.bits).sum::<Option<u64>>()?;
        if bits % 8 == 0 { usize::try_from(bits / 8).ok() } else { None }
    }

    fn push(&mut self, path: String, bits: Option<u64>, purpose: Purpose) {
        self.parts.push(Part { path, bits, purpose });
    }

    /// Adds the parts of a shape that holds the table. Their paths start with `prefix`.
    fn add(&mut self, shape: &Shape, path: &[&str], prefix: &str) -> Option<()> {
        match shape {
            Shape::Layout { packed, fields, .. } => {
                self.add_fields(fields, *packed, path, prefix)?;
            }
            Shape::Picked { inner, .. } => self.add_action(inner),
            Shape::Choice { id, arms, .. } => {
                let purpose = Purpose::Id(*id, arms.first()?.packing);
                self.push(format!("{prefix}id"), size_of(*id), purpose);
                self.add_action(shape);
            }
            Shape::Framed { extent: Extent::Prefixed(width), inner } => {
                let place = self.parts.len();
                self.push(format!("{prefix}count"), size_of(*width), Purpose::Other);
                self.add(inner, path, prefix)?;
                self.parts[place].purpose = Purpose::Length(place + 1..self.parts.len());
            }
            _ => return None,
        }
        Some(())
    }

    fn add_action(&mut self, table: &Shape) {
        self.action = self.parts.len();
        self.packed = matches!(table, Shape::Choice { packed: true, .. });
        self.push(String::new(), None, Purpose::Action);
    }

    fn add_fields(
        &mut self,
        fields: &[Field],
        packed: bool,
        path: &[&str],
        prefix: &str,
    ) -> Option<()> {
        let (table, rest) = path.split_first()?;
        // The field that holds the table becomes several parts, so each field has a range of them.
        let mut places = Vec::new();
        for field in fields {
            let start = self.parts.len();
            let name = format!("{prefix}{}", field.name);
            if field.name == *table {
                self.add(&field.shape, rest, &format!("{name}."))?;
            } else {
                self.push(name, field.shape.bits(packed), Purpose::Other);
            }
            places.push(start..self.parts.len());
        }
        let run = |names: &[&str]| {
            let places_of = |name: &&str| {
                let index = fields.iter().position(|field| field.name == *name)?;
                places.get(index)
            };
            // A run can name fields that this version lacks.
            let mut present = names.iter().filter_map(places_of);
            let first = present.next()?;
            Some(first.start..present.next_back().unwrap_or(first).end)
        };
        let end = self.parts.len();
        for (field, own) in fields.iter().zip(&places) {
            let purpose = match (&field.derivation, &field.shape) {
                (Some(Derivation::IdOf(name)), Shape::Integer { width, .. }) if name == table => {
                    Some(Purpose::Id(*width, field.packing))
                }
                (Some(Derivation::LengthOf(names)), _) => run(names).map(Purpose::Length),
                (Some(Derivation::LengthOfRest), _) => Some(Purpose::Length(own.end..end)),
                (Some(Derivation::PaddingOf { fields, multiple }), _) => {
                    run(fields).map(|run| Purpose::Padding(run, *multiple))
                }
                (Some(Derivation::ChecksumOf { .. }), _) => Some(Purpose::Checksum),
                _ => None,
            };
            if let Some(purpose) = purpose {
                self.parts[own.start].purpose = purpose;
            }
        }
        Some(())
    }
}

fn size_of(width: Width) -> Option<u64> {
    if width.encoding.is_some() { None } else { Some(width.bits.into()) }
}

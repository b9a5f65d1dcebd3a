//! Where the actions of a table lie, if a layout is around it.

use alloc::vec::Vec;

use super::sizes::{id_bits, sizes_of};
use super::{Arm, Derivation, Extent, Field, Shape, Width};

/// The place of an action in the layout around its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Placement {
    /// The name of that layout.
    pub layout: &'static str,
    /// The distance in bits from the start of that layout to the action's first field, unless it
    /// varies.
    pub offset_bits: Option<u64>,
}

impl Shape {
    /// The choice that lies at the end of `path`, which names a field of this layout, then one of
    /// the layout in that field, and so on.
    pub(crate) fn table_at(&self, path: &[&str]) -> Option<&Self> {
        match (self, path) {
            (Self::Choice { .. }, []) => Some(self),
            (Self::Layout { fields, .. }, [name, rest @ ..]) => {
                fields.iter().find(|field| field.name == *name)?.shape.table_at(rest)
            }
            _ => self.inner()?.table_at(path),
        }
    }
}

/// The distances in bits from the start of a message, as far as they do not vary.
pub(super) struct Distances {
    pub(super) to_fields: Option<u64>,
    pub(super) to_end: Option<u64>,
}

/// Measures the message `shape`, given that the table at `path` holds `arm`.
pub(super) fn measure(shape: &Shape, path: &[&str], arm: &Arm) -> Distances {
    let mut walk = Walk { arm, has_id_apart: false, to_fields: None };
    let to_end = walk.end_of(shape, path, Some(0), false);
    Distances { to_fields: walk.to_fields, to_end }
}

/// Goes through the shapes around a table, from the outside in.
struct Walk<'a> {
    arm: &'a Arm,
    has_id_apart: bool,
    to_fields: Option<u64>,
}

impl Walk<'_> {
    /// Where a shape that holds the table ends, if it begins at `start`.
    fn end_of(
        &mut self,
        shape: &Shape,
        path: &[&str],
        start: Option<u64>,
        among_bits: bool,
    ) -> Option<u64> {
        let end = match shape {
            Shape::Layout { packed, fields, .. } => {
                let start = if *packed { start } else { aligned(start) };
                self.end_of_fields(fields, path, start, *packed)
            }
            Shape::Choice { id, packed, .. } => {
                let start = if *packed { start } else { aligned(start) };
                let id = if self.has_id_apart { Width::unsigned(0) } else { *id };
                self.to_fields = sum(start, id_bits(id, self.arm.sub_id));
                sum(self.to_fields, self.arm.payload_bits(*packed))
            }
            Shape::Picked { inner, .. } => {
                self.has_id_apart = true;
                self.end_of(inner, path, start, among_bits)
            }
            Shape::Framed { extent, inner } => {
                let prefix =
                    if let Extent::Prefixed(width) = extent { width.size() } else { Some(0) };
                self.end_of(inner, path, aligned(sum(start, prefix)), false)
            }
            Shape::Aligned { inner } => self.end_of(inner, path, aligned(start), among_bits),
            // A message that holds an action has met the condition.
            Shape::Conditional { inner, .. } | Shape::Trailing { inner } => {
                self.end_of(inner, path, start, among_bits)
            }
            _ => None,
        };
        if among_bits { end } else { aligned(end) }
    }

    fn end_of_fields(
        &mut self,
        fields: &[Field],
        path: &[&str],
        mut offset: Option<u64>,
        packed: bool,
    ) -> Option<u64> {
        let (name, rest) = path.split_first()?;
        let runs: Vec<_> = fields.iter().filter_map(Field::run).collect();
        for (field, size) in fields.iter().zip(sizes_of(fields, packed)) {
            // A run starts and ends on a byte boundary, also among bits.
            if runs.iter().any(|run| run.first() == Some(&field.name)) {
                offset = aligned(offset);
            }
            offset = if field.name == *name {
                self.end_of(&field.shape, rest, offset, packed)
            } else {
                sum(offset, size)
            };
            // So does the frame that follows a length in its own run.
            let opens_frame = matches!(field.derivation, Some(Derivation::LengthOf(run)) if run.contains(&field.name));
            if opens_frame || runs.iter().any(|run| run.last() == Some(&field.name)) {
                offset = aligned(offset);
            }
        }
        offset
    }
}

fn sum(offset: Option<u64>, size: Option<u64>) -> Option<u64> {
    Some(offset? + size?)
}

fn aligned(offset: Option<u64>) -> Option<u64> {
    Some(offset?.next_multiple_of(u8::BITS.into()))
}

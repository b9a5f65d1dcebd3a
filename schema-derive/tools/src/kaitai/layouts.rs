//! The fields of a layout.

use actionwire_schema::Result;
use actionwire_schema::model::{Derivation, Extent, Field, Meaning, Shape};

use super::exporter::{Exporter, OpenType};
use super::ksy::Attribute;
use super::names::identifier;
use super::refusal;

/// The fields around a length field, if it has any to measure.
struct MeasuredRun<'a> {
    /// Those up to the length field itself that it counts too.
    counted_already: Vec<&'a Field>,
    /// Those between the length field and the run.
    before: &'a [Field],
    inside: &'a [Field],
    after: &'a [Field],
}

impl<'a> MeasuredRun<'a> {
    /// What `fields[index]` is the length of.
    fn of(fields: &'a [Field], index: usize) -> Option<Self> {
        let (earlier, later) = fields.split_at(index + 1);
        match &fields[index].derivation {
            Some(Derivation::LengthOfRest) => {
                Some(Self { counted_already: Vec::new(), before: &[], inside: later, after: &[] })
            }
            Some(Derivation::LengthOf(names)) => {
                let is_counted = |field: &Field| names.contains(&field.name);
                let first = later.iter().position(is_counted)?;
                let last = later.iter().rposition(is_counted)?;
                Some(Self {
                    counted_already: earlier.iter().filter(|field| is_counted(field)).collect(),
                    before: &later[..first],
                    inside: &later[first..=last],
                    after: &later[last + 1..],
                })
            }
            _ => None,
        }
    }

    /// A field that reads up to the end must be told where that is. Other fields need no length.
    fn needs_substream(&self) -> bool {
        self.before.iter().chain(self.inside).any(|field| field.shape.is_open_ended())
    }
}

impl<'a> Exporter<'a> {
    pub(super) fn add_fields(&mut self, fields: &'a [Field], open: &mut OpenType) -> Result<()> {
        for (index, field) in fields.iter().enumerate() {
            self.add_field(field, &fields[index + 1..], open)
                .map_err(|error| error.in_field(field.name))?;
            if let Some(run) = MeasuredRun::of(fields, index)
                && run.needs_substream()
            {
                self.add_fields(run.before, open)?;
                self.add_substream(field, &run, open)?;
                return self.add_fields(run.after, open);
            }
        }
        Ok(())
    }

    fn add_field(&mut self, field: &'a Field, later: &[Field], open: &mut OpenType) -> Result<()> {
        let id = identifier(field.name);
        match &field.derivation {
            Some(Derivation::Magic(bytes)) => {
                open.push(Attribute::new(id).with("contents", bytes.clone()));
                return Ok(());
            }
            Some(padding @ Derivation::PaddingOf { .. }) => return Err(refusal(padding)),
            _ => {}
        }
        match &field.shape {
            // These bytes reach as far as the later fields leave room.
            Shape::Bytes { extent: Extent::ToEndOneOf(_) }
                if let Some(left @ 1..) = fixed_size(later) =>
            {
                open.push(Attribute::new(id).with("size", format!("_io.size - _io.pos - {left}")));
            }
            Shape::Integer { width, meaning } if !matches!(meaning, Meaning::Fixed { .. }) => {
                let value = self.add_integer(&id, *width, field.packing, open)?;
                open.scope.bind(field.name, value);
            }
            shape if shape.bits(false) == Some(0) && !matches!(shape, Shape::Tagged { .. }) => {
                return Ok(());
            }
            shape => self.add_value(&id, shape, field.packing, open)?,
        }
        if let Some(attribute) = open.definition.seq.last_mut() {
            attribute.set_doc(field.doc);
        }
        Ok(())
    }

    /// Adds the fields inside `run` as a type of their own, with the size that `length` gives.
    fn add_substream(
        &mut self,
        length: &Field,
        run: &MeasuredRun<'a>,
        open: &mut OpenType,
    ) -> Result<()> {
        let Some(spent) = fixed_size(run.counted_already.iter().copied()) else {
            return Err(refusal("a length that counts earlier fields of varying size")
                .in_field(length.name));
        };
        let mut size = open.scope.number(length.name)?;
        if spent > 0 {
            size = format!("{size} - {spent}");
        }
        let type_name =
            self.define(&format!("{}_rest", open.definition.name), |exporter, nested| {
                nested.scope = open.scope.for_nested_type();
                exporter.add_fields(run.inside, nested)
            })?;
        let id = format!("after_{}", identifier(length.name));
        open.push(Attribute::new(id).with("size", size).with("type", type_name));
        Ok(())
    }
}

/// The size of some fields in bytes, unless it varies.
fn fixed_size<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Option<u64> {
    let bits: Option<u64> = fields.into_iter().map(|field| field.shape.bits(false)).sum();
    Some(bits? / 8)
}

//! Files, and the fields that lie at an offset in one.
//!
//! A file is a substream, so that Kaitai's positions in it are the file's own. A field at an offset is
//! an instance with a `pos`. A frame is a substream as well, and so no offset can lead out of one.

use std::collections::HashSet;

use actionwire_schema::Result;
use actionwire_schema::model::{Field, Location, OffsetBase, Shape};

use super::arithmetic::Term;
use super::exporter::Exporter;
use super::gaps::{bare_name, is_filled};
use super::ksy::{Attribute, Place, UserType};
use super::open_type::OpenType;
use super::phase::{Phase, is_bits};
use super::refusal;

/// The attribute that has the fields of a file.
const FILE: &str = "file";

impl<'a> Exporter<'a> {
    /// Adds the attribute that takes the rest of the stream as a file.
    pub(super) fn add_file(
        &mut self,
        doc: &str,
        fields: &'a [Field],
        open: &mut OpenType,
    ) -> Result<()> {
        let name = format!("{}_{FILE}", open.definition.name);
        let type_name =
            self.define_taking(&name, Phase::BOUNDARY, &open.passed, |exporter, inside| {
                inside.bind_received();
                exporter.add_layout(doc, fields, inside)
            })?;
        let mut file = Attribute::new(FILE).with("size-eos", true).with("type", type_name);
        file.place = Place::File;
        open.push(file);
        Ok(())
    }

    /// Adds the instance `id` for one of the `fields`, which lies elsewhere.
    pub(super) fn add_displaced(
        &mut self,
        id: &str,
        field: &'a Field,
        fields: &[Field],
        open: &mut OpenType,
    ) -> Result<()> {
        let mut tests = Vec::new();
        let mut shape = &field.shape;
        while let Shape::Conditional { condition, inner } = shape {
            tests.push(format!("({})", open.scope.condition(condition)?));
            shape = inner;
        }
        let Shape::Displaced { location, inner } = shape else { return Err(refusal(shape)) };
        let Location::Offset { field: holder, base, unit, null } = *location else {
            return Err(refusal(format_args!("a field that lies {location}")));
        };
        if is_bits(field.packing) {
            return Err(refusal(format_args!("a field at an offset that is {}", field.packing)));
        }
        if is_filled(fields, field.name) {
            return Err(refusal("padding that fills up a field at an offset"));
        }

        let offset = open.scope.number(holder)?;
        tests.extend(null.map(|null| offset.is("!=", null)).transpose()?);
        let mut position = offset.term();
        if unit != 1 {
            position = position.times(unit as i128);
        }
        if let Some(start) = self.start_of(base, holder, fields, open)? {
            position = position.plus(start);
        }

        let mut instance = self.as_one(id, inner, field.packing, open)?;
        instance.set("pos", position.to_string());
        if !tests.is_empty() {
            instance.set("if", tests.join(" and "));
        }
        instance.place = Place::AtOffset;
        open.definition.instances.push(instance);
        Ok(())
    }

    /// The position from which the offset in `holder` counts, unless that is the file's start.
    fn start_of(
        &self,
        base: OffsetBase,
        holder: &str,
        fields: &[Field],
        open: &OpenType,
    ) -> Result<Option<Term>> {
        let is_variant = matches!(self.enclosing[..], [.., Shape::Alternatives { .. }, _]);
        let first = match (base, fields.first()) {
            (OffsetBase::File, _) => return Ok(None),
            (OffsetBase::Computed(start), _) => return open.scope.count(start).map(Some),
            (OffsetBase::Here, _) => holder,
            (OffsetBase::Layout, Some(first)) if !is_variant => first.name,
            (OffsetBase::Layout, _) => {
                return Err(refusal("an offset that counts from a variant without an id"));
            }
            _ => return Err(refusal("an offset that counts from an origin")),
        };
        let unknown = || refusal("an offset that counts from a place among bits or in a frame");
        open.starts.get(first).cloned().map(Some).ok_or_else(unknown)
    }
}

/// Whether an offset counts from the start of the field at `place`.
pub(super) fn is_base(fields: &[Field], place: usize) -> bool {
    fields.iter().any(|target| match target.shape.location() {
        Some(Location::Offset { base: OffsetBase::Layout, .. }) => place == 0,
        Some(Location::Offset { base: OffsetBase::Here, field, .. }) => {
            *field == fields[place].name
        }
        _ => false,
    })
}

/// Refuses an offset unless the stream in which it is read is that of a file.
pub(super) fn check_streams(root: &mut Attribute, types: &mut [UserType]) -> Result<()> {
    let mut with_offsets = HashSet::new();
    loop {
        let known = with_offsets.len();
        for UserType { name, seq, instances, .. } in types.iter_mut() {
            for attribute in seq.iter_mut().chain(instances) {
                let holds_offsets = holds_offsets(attribute, &with_offsets);
                if holds_offsets && attribute.is_substream() {
                    return Err(refusal(format_args!(
                        "an offset inside the frame `{}`",
                        attribute.id
                    )));
                }
                if holds_offsets || attribute.place == Place::AtOffset {
                    with_offsets.insert(name.clone());
                }
            }
        }
        if with_offsets.len() == known {
            break;
        }
    }
    if holds_offsets(root, &with_offsets) {
        return Err(refusal("an offset that lies in no `#[layout(file)]`"));
    }
    Ok(())
}

/// Whether it has one of the types `with_offsets`, and is not the file that those count in.
fn holds_offsets(attribute: &mut Attribute, with_offsets: &HashSet<String>) -> bool {
    attribute.place != Place::File
        && attribute.types_mut().iter().any(|used| with_offsets.contains(bare_name(used)))
}

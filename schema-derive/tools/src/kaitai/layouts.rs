//! The fields of a layout.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use actionwire_schema::model::{Arm, Derivation, Extent, Field, Meaning, Packing, Shape, Width};
use actionwire_schema::{BitOrder, Error, Result};

use super::arithmetic::Term;
use super::choices::{ENDS_LIST, last_test};
use super::exporter::{Exporter, holds};
use super::files::is_base;
use super::gaps::{bare_name, is_filled};
use super::ksy::{Attribute, UserType, on_one_line};
use super::open_type::OpenType;
use super::phase::is_bits;
use super::runs::{Purpose, Run};
use super::scope::Bound;
use super::stored::bit_type;
use super::{names, refusal};

/// A layout's fields, with what is worked out for all of them before any is added.
struct Plan<'a> {
    fields: &'a [Field],
    /// The identifier of each.
    ids: Vec<String>,
    runs: Vec<Run>,
}

/// The position in the current stream of each place that a run's size is measured from or to.
type Positions = BTreeMap<usize, Term>;

impl Plan<'_> {
    /// The outermost run that has a substream from `place` on, apart from those that are `entered`.
    fn substream_at(&self, place: usize, entered: &[usize]) -> Option<(&Run, Range<usize>)> {
        let candidates = self.runs.iter().filter(|run| !entered.contains(&run.at));
        let substreams = candidates.filter_map(|run| Some((run, self.substream(run)?)));
        substreams
            .filter(|(_, places)| places.start == place)
            .min_by_key(|(_, places)| Reverse(places.end))
    }

    /// A field that reads up to the end must be told where that is. Other fields need no length.
    fn substream(&self, run: &Run) -> Option<Range<usize>> {
        let frame = run.frame()?;
        self.fields[frame.clone()].iter().any(|field| field.shape.is_open_ended()).then_some(frame)
    }

    /// The bytes of a length's run that lie before its frame, unless they vary.
    fn counted_already(&self, run: &Run) -> Option<u64> {
        fixed_size(&self.fields[run.places.start..run.frame()?.start])
    }

    fn needs_position(&self, place: usize) -> bool {
        self.runs.iter().any(|run| match run.purpose {
            Purpose::Padding(_) => place == run.places.start || place == run.places.end,
            Purpose::Length => {
                let is_measured =
                    self.substream(run).is_some() && self.counted_already(run).is_none();
                is_measured && place == run.places.start
            }
            Purpose::Checksum => false,
        })
    }
}

impl<'a> Exporter<'a> {
    pub(super) fn add_layout(
        &mut self,
        doc: &str,
        fields: &'a [Field],
        open: &mut OpenType,
    ) -> Result<()> {
        open.definition.doc = on_one_line(doc);
        let deciding_field = self.deciding_field(fields)?;
        if deciding_field.is_some() {
            open.names.claim(ENDS_LIST);
        }
        // The fields take their names first, so that only what the export adds has to give way.
        let ids =
            fields.iter().map(|field| open.names.claim(&names::of_field(field.name))).collect();
        let plan = Plan { fields, ids, runs: Run::all_in(fields) };
        if let Some(run) = plan.runs.iter().find(|run| run.places.is_empty())
            && is_bits(fields[run.at].packing)
        {
            return Err(refusal("a run without fields among bits").in_field(fields[run.at].name));
        }
        self.add_fields(&plan, 0..fields.len(), &[], open)?;

        if let Some(field) = deciding_field {
            let test = match &field.shape {
                Shape::Picked { field: id, inner } => {
                    let id = open.scope.number(id)?;
                    self.following(inner, |_, choice| last_test(&id, arms_of(choice)))?
                }
                _ => open.scope.flag(field.name).ok_or_else(|| refusal(&field.shape))?,
            };
            open.compute(ENDS_LIST, test);
        }
        Ok(())
    }

    /// The choice whose variant says whether the layout ends a list. One with an id apart comes first.
    fn deciding_field(&mut self, fields: &'a [Field]) -> Result<Option<&'a Field>> {
        for field in fields {
            if let Shape::Picked { inner, .. } = &field.shape
                && self.following(inner, |_, choice| Ok(can_end_list(choice)))?
            {
                return Ok(Some(field));
            }
        }
        Ok(fields.iter().find(|field| can_end_list(&field.shape)))
    }

    /// Adds the fields at `places`. `entered` has the places of the lengths whose substreams these lie in.
    fn add_fields(
        &mut self,
        plan: &Plan<'a>,
        places: Range<usize>,
        entered: &[usize],
        open: &mut OpenType,
    ) -> Result<()> {
        let mut positions = Positions::new();
        let mut place = places.start;
        loop {
            if let Some(run) = plan.runs.iter().find(|run| run.aligns(place)) {
                self.align(plan.fields[run.at].packing, open)?;
            }
            if place == places.end {
                return Ok(());
            }
            if plan.needs_position(place) {
                positions.insert(place, self.add_position(&plan.ids[place], open));
            }
            if let Some((run, inside)) = plan.substream_at(place, entered) {
                let blame = |error: Error| error.in_field(plan.fields[run.at].name);
                if inside.end > places.end {
                    return Err(blame(refusal("lengths whose runs overlap")));
                }
                let size = frame_size(plan, run, &positions, open).map_err(blame)?;
                place = inside.end;
                self.add_substream(plan, run.at, inside, entered, size, open)?;
            } else {
                let field = &plan.fields[place];
                let is_base = is_base(plan.fields, place) && open.phase.is_boundary();
                if is_base || is_filled(plan.fields, field.name) {
                    let start = self.add_position(&plan.ids[place], open);
                    open.starts.insert(field.name, start);
                }
                self.add_field(plan, place..places.end, &positions, open)
                    .and_then(|()| add_assertions(field, &plan.ids[place], open))
                    .map_err(|error| error.in_field(field.name))?;
                place += 1;
            }
        }
    }

    /// Adds the first field of `places`, which are all that are left in its stream.
    fn add_field(
        &mut self,
        plan: &Plan<'a>,
        places: Range<usize>,
        positions: &Positions,
        open: &mut OpenType,
    ) -> Result<()> {
        let (field, id) = (&plan.fields[places.start], &plan.ids[places.start]);
        let later = &plan.fields[places.start + 1..places.end];
        let takes_whole_bytes =
            open.phase.is_boundary() && open.phase.after(&field.shape, field.packing).is_boundary();
        open.pass_for(field, id);
        match (&field.derivation, &field.shape) {
            (_, shape) if shape.location().is_some() => {
                self.add_displaced(id, field, plan.fields, open)?;
            }
            // The file's substream takes these bytes.
            _ if field.is_gaps() => return Ok(()),
            (
                _,
                shape @ (Shape::Conditional { .. }
                | Shape::Trailing { .. }
                | Shape::Transformed { .. }),
            ) => {
                self.add_value(id, shape, field.packing, open)?;
            }
            (Some(Derivation::Magic(bytes)), shape) if has_undetermined_bytes(field) => {
                let Shape::Integer { width, .. } = shape else {
                    return Err(refusal(format_args!("a magic that is {}", field.packing)));
                };
                let number = self.add_integer(id, *width, field.packing, open)?;
                add_check(id, &number.is("==", little_endian(bytes, *width))?, field, open)?;
            }
            (Some(Derivation::Magic(bytes)), _) if takes_whole_bytes => {
                open.push(Attribute::new(id).with("contents", bytes.clone()));
            }
            (Some(Derivation::Magic(bytes)), shape) => {
                self.add_value(id, shape, field.packing, open)?;
                check_constant_bits(field, bytes, open);
            }
            (Some(Derivation::PaddingOf { .. }), _) => {
                open.push(
                    Attribute::new(id).with("size", padding_size(plan, places.start, positions)?),
                );
            }
            // These bytes reach as far as the later fields leave room.
            (_, Shape::Bytes { extent: Extent::ToEndOneOf(_) })
                if let Some(left @ 1..) = fixed_size(later) =>
            {
                open.push(Attribute::new(id).with("size", format!("_io.size - _io.pos - {left}")));
            }
            (_, Shape::Integer { width, meaning }) if !matches!(meaning, Meaning::Fixed { .. }) => {
                let number = self.add_integer(id, *width, field.packing, open)?;
                open.scope.bind(field.name, Bound::Number(number));
            }
            (_, Shape::Bool) => {
                let test = Self::add_flag(id, field.packing, open)?;
                open.scope.bind(field.name, Bound::Flag(test));
            }
            (_, Shape::Tagged { .. }) => return Err(refusal("tagged fields")),
            (_, shape @ Shape::Bytes { .. })
                if takes_whole_bytes && shape.bits(false) == Some(0) =>
            {
                return Ok(());
            }
            (_, shape) => {
                self.add_value(id, shape, field.packing, open)?;
                if can_end_list(shape) {
                    open.scope.bind(field.name, Bound::Flag(format!("{id}.{ENDS_LIST}")));
                } else if matches!(shape, Shape::Layout { .. } | Shape::Choice { .. }) {
                    self.bind_members(field, id, open);
                }
            }
        }
        open.scope.describe(field);
        let UserType { seq, instances, .. } = &mut open.definition;
        if let Some(attribute) = instances.iter_mut().chain(seq).rfind(|added| added.id == *id) {
            attribute.set_doc(field.doc);
            if id != field.name {
                attribute.set("-orig-id", field.name);
            }
        }
        Ok(())
    }

    /// Lets expressions see inside the layout or choice that has just been added as `id`.
    fn bind_members(&self, field: &Field, id: &str, open: &mut OpenType) {
        let attribute = open.definition.seq.iter_mut().rfind(|added| added.id == id);
        let type_name = attribute.and_then(|attribute| attribute.types_mut().pop());
        if let Some(members) = type_name.and_then(|name| self.members_of(bare_name(name))) {
            open.scope.bind_members(field.name, id, members);
        }
    }

    /// Adds an attribute that reads nothing and notes the position before the field `next_id`.
    fn add_position(&mut self, next_id: &str, open: &mut OpenType) -> Term {
        let params = vec![Attribute::new("value").with("type", "s8")];
        let type_name = self.share("position", UserType { params, ..UserType::default() });
        let id = open.names.claim(&format!("before_{next_id}"));
        open.push(Attribute::new(&id).with("type", format!("{type_name}(_io.pos)")));
        Term::of(format_args!("{id}.value"))
    }

    /// Adds the fields `inside` the run of the field at `length` as a type of their own.
    fn add_substream(
        &mut self,
        plan: &Plan<'a>,
        length: usize,
        inside: Range<usize>,
        entered: &[usize],
        size: String,
        open: &mut OpenType,
    ) -> Result<()> {
        let id = open.names.claim(&format!("after_{}", plan.ids[length]));
        let name = format!("{}_rest", open.definition.name);
        let mut arguments = Vec::new();
        let mut type_name = self.define(&name, open.phase, |exporter, nested| {
            nested.names = open.names.clone();
            nested.scope = open.scope.as_parameters(&mut nested.names);
            exporter.add_fields(plan, inside, &[entered, &[length]].concat(), nested)?;
            (nested.definition.params, arguments) =
                open.scope.arguments_for(&nested.scope).into_iter().unzip();
            open.scope.import(&nested.scope, &id);
            Ok(())
        })?;
        if !arguments.is_empty() {
            type_name = format!("{type_name}({})", arguments.join(", "));
        }
        open.push(Attribute::new(id).with("size", size).with("type", type_name));
        Ok(())
    }
}

fn add_assertions(field: &Field, id: &str, open: &mut OpenType) -> Result<()> {
    for assertion in &field.assertions {
        add_check(id, &open.scope.condition(assertion)?, field, open)?;
    }
    Ok(())
}

/// Adds an attribute after the field `id`, which is read only unless a test `holds`, and is never valid.
fn add_check(id: &str, holds: &str, field: &Field, open: &mut OpenType) -> Result<()> {
    let check = Attribute::new(open.names.claim(&format!("check_{id}")));
    // A type of whole bytes would drop the rest of a byte, even if it is not read.
    let type_name =
        if open.phase.is_boundary() { "u1".into() } else { bit_type(1, field.packing)? };
    let failure = check.with("type", type_name).valid_if("expr", "false");
    open.push(failure.with("if", format!("not ({holds})")));
    Ok(())
}

/// Whether the bytes of a constant depend on a byte order that the data gives.
pub(super) fn has_undetermined_bytes(field: &Field) -> bool {
    let has_order = |part: &Shape| match part {
        Shape::Integer { width, .. } => width.has_order(),
        other => matches!(other, Shape::Float { .. }),
    };
    field.packing == Packing::Undetermined && holds(&field.shape, has_order)
}

/// The number whose bytes these are. The model has such a constant in little-endian order.
fn little_endian(bytes: &[u8], width: Width) -> i128 {
    let stored = bytes.iter().rev().fold(0, |number, byte| number << u8::BITS | i128::from(*byte));
    let is_negative = width.signed && stored >> (width.bits - 1) == 1;
    stored - (i128::from(is_negative) << width.bits) + width.offset
}

/// The expression for the bytes of a length's run that are still to come.
fn frame_size(plan: &Plan, run: &Run, positions: &Positions, open: &OpenType) -> Result<String> {
    let length = open.scope.number(plan.fields[run.at].name)?;
    let counted = match plan.counted_already(run) {
        Some(0) => return Ok(length.path),
        Some(bytes) => Term::from(i128::from(bytes)),
        None => Term::of("_io.pos").minus(position(positions, run.places.start)?),
    };
    Ok(length.term().minus(counted).to_string())
}

/// The expression for the size of the padding at `place`.
fn padding_size(plan: &Plan, place: usize, positions: &Positions) -> Result<String> {
    let Some(Run { places, purpose: Purpose::Padding(multiple), .. }) =
        plan.runs.iter().find(|run| run.at == place)
    else {
        return Err(refusal("padding without a run"));
    };
    let size = position(positions, places.end)?.minus(position(positions, places.start)?);
    let multiple = *multiple as i128;
    Ok(Term::from(multiple).minus(size.modulo(multiple)).modulo(multiple).to_string())
}

fn position(positions: &Positions, place: usize) -> Result<Term> {
    positions.get(&place).cloned().ok_or_else(|| refusal("a run that is partly inside a frame"))
}

/// Makes the latest attribute fail on any other value than `bytes` hold, if it is a plain bit field.
fn check_constant_bits(field: &Field, bytes: &[u8], open: &mut OpenType) {
    let Shape::Integer { width, .. } = &field.shape else { return };
    let Some(attribute) = open.definition.seq.last_mut() else { return };
    // Rust compares a bit field with a literal in a signed 32-bit number.
    if attribute.bit_type().is_none() || width.bits >= i32::BITS {
        return;
    }
    let append = |number: u64, byte: &u8| number << u8::BITS | u64::from(*byte);
    let number = if field.packing == Packing::Bits(BitOrder::MsbFirst) {
        bytes.iter().fold(0, append) >> (width.bits.next_multiple_of(u8::BITS) - width.bits)
    } else {
        bytes.iter().rev().fold(0, append)
    };
    attribute.set("valid", number);
}

fn arms_of(shape: &Shape) -> &[Arm] {
    if let Shape::Choice { arms, .. } = shape { arms } else { &[] }
}

fn can_end_list(shape: &Shape) -> bool {
    arms_of(shape).iter().any(|arm| arm.is_last)
}

/// The size of some fields in bytes, unless it varies or they lie among bits.
fn fixed_size(fields: &[Field]) -> Option<u64> {
    let size = |field: &Field| if is_bits(field.packing) { None } else { field.shape.bits(false) };
    Some(fields.iter().map(size).sum::<Option<u64>>()? / 8)
}

//! A value of any shape, as attributes of the type around it.

use actionwire_schema::Result;
use actionwire_schema::model::{Encoding, Extent, Meaning, Packing, Shape, Unlisted, Width};

use super::arguments::called;
use super::arithmetic::Term;
use super::exporter::Exporter;
use super::gaps::{size_of_alignment, size_of_filling};
use super::ksy::Attribute;
use super::open_type::OpenType;
use super::phase::{Phase, as_bytes, is_bits, length_in_front, packing_inside, stands_alone};
use super::refusal;
use super::stored::{bit_type, byte_type};

/// A value as one attribute that can still be repeated or made conditional.
pub(super) struct Single {
    pub(super) attribute: Attribute,
    /// Whether it has a type of its own, whose `value` it is.
    pub(super) is_wrapped: bool,
}

/// The number of items or bytes.
pub(super) struct Count {
    pub(super) expression: String,
    /// The test that there is a value at all, if its count can say otherwise.
    pub(super) unless_null: Option<String>,
}

impl<'a> Exporter<'a> {
    /// Adds the attribute `id`, after any that its count or its presence needs.
    pub(super) fn add_value(
        &mut self,
        id: &str,
        shape: &'a Shape,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        let end = open.phase.after(shape, packing);
        self.add_attributes(id, shape, None, packing, open)?;
        open.phase = end;
        Ok(())
    }

    /// `null` is the count in front that stands for no value.
    fn add_attributes(
        &mut self,
        id: &str,
        shape: &'a Shape,
        null: Option<i128>,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        let attribute = match shape {
            Shape::Integer { width, meaning } => {
                let fraction_bits =
                    if let Meaning::Fixed { fraction_bits } = meaning { *fraction_bits } else { 0 };
                return self.add_number(id, *width, fraction_bits, packing, open).map(drop);
            }
            Shape::Float { bits } if packing == Packing::Undetermined => {
                self.float_in_either_order(id, *bits, open)?
            }
            Shape::Float { bits } if open.phase.is_boundary() => {
                Attribute::new(id).with("type", byte_type('f', *bits, packing)?)
            }
            Shape::Float { .. } => return Err(refusal("a float that may start inside a byte")),
            Shape::Bool => return Self::add_flag(id, packing, open).map(drop),
            Shape::Bytes { extent } => self.sized(id, extent, null, packing, open)?,
            Shape::Text { encoding: Encoding::Utf8, inner }
                if let Shape::Bytes { extent } = &**inner =>
            {
                as_utf8(self.sized(id, extent, null, packing, open)?)
            }
            Shape::Text { encoding: Encoding::Utf8, inner }
                if let Some(end) = terminator(inner) =>
            {
                as_utf8(Attribute::new(id).with("terminator", end))
            }
            Shape::Text { inner, .. } => {
                return self.add_attributes(id, inner, null, packing, open);
            }
            Shape::Aligned { inner } => {
                self.align(packing, open)?;
                return self.add_value(id, inner, packing, open);
            }
            Shape::Framed { extent, inner } => {
                let frame = self.sized(id, extent, null, packing, open)?;
                let subject = open.subject_of(id);
                frame.with(
                    "type",
                    self.type_of(
                        inner,
                        &subject,
                        as_bytes(packing),
                        Phase::BOUNDARY,
                        &open.passed,
                    )?,
                )
            }
            Shape::List { extent, item } => {
                return self.add_list(id, extent, item, null, packing, open);
            }
            Shape::Optional { inner } => {
                let flag_id = open.names.claim(&format!("has_{id}"));
                let is_there = Self::add_flag(&flag_id, packing, open)?;
                self.single(id, inner, packing, open)?.attribute.with("if", is_there)
            }
            Shape::Conditional { condition, inner } => {
                let is_there = open.scope.condition(condition)?;
                self.as_one(id, inner, packing, open)?.with("if", is_there)
            }
            Shape::Trailing { inner } if open.phase.is_boundary() => {
                self.as_one(id, inner, packing, open)?.with("if", "not _io.eof")
            }
            Shape::Trailing { .. } => return Err(refusal("an `if_more` inside a byte")),
            Shape::Shared { .. } => return Err(refusal("a reference to an earlier value")),
            Shape::Transformed { decode, .. } => {
                return Err(refusal(format_args!("the transform `{decode}`")));
            }
            // An integer that may be null stays the number that it is.
            Shape::Nullable { null, inner }
                if length_in_front(inner).is_some() || matches!(**inner, Shape::Integer { .. }) =>
            {
                return self.add_attributes(id, inner, Some(*null), packing, open);
            }
            Shape::Picked { field, inner } => {
                return self.add_picked(id, field, inner, packing, open);
            }
            Shape::Layout { .. }
            | Shape::Choice { .. }
            | Shape::Alternatives { .. }
            | Shape::Reference { .. } => {
                let subject = open.subject_of(id);
                let type_name = self.type_of(shape, &subject, packing, open.phase, &open.passed)?;
                Attribute::new(id).with("type", type_name)
            }
            Shape::Tags { .. } | Shape::Tagged { .. } => return Err(refusal("tagged fields")),
            Shape::Versioned { .. } => return Err(refusal("a version that the data gives")),
            Shape::Opaque { description } => {
                return Err(refusal(format_args!(
                    "`{description}`, which only its own code reads"
                )));
            }
            _ => return Err(refusal(format_args!("`{shape}`"))),
        };
        open.push(attribute);
        Ok(())
    }

    /// `shape` as one attribute that has no condition yet.
    pub(super) fn as_one(
        &mut self,
        id: &str,
        shape: &'a Shape,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Attribute> {
        if names_other_fields(shape) {
            self.beside_its_neighbours(id, shape, packing, open)
        } else {
            Ok(self.single(id, shape, packing, open)?.attribute)
        }
    }

    /// `shape` as one attribute of the type that has the fields which it names.
    fn beside_its_neighbours(
        &mut self,
        id: &str,
        shape: &'a Shape,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Attribute> {
        let (place, start) = (open.definition.seq.len(), open.phase);
        self.add_attributes(id, shape, None, packing, open)?;
        open.phase = start;
        match <[_; 1]>::try_from(open.definition.seq.split_off(place)) {
            Ok([only]) if !only.has("if") => Ok(only),
            _ => Err(refusal(format_args!("a condition on `{shape}` inside a byte"))),
        }
    }

    /// Adds a truth value, and returns the test that it is true.
    pub(super) fn add_flag(id: &str, packing: Packing, open: &mut OpenType) -> Result<String> {
        if !is_bits(packing) {
            open.push(Attribute::new(id).with("type", "u1").valid_if("max", 1));
            return Ok(format!("{id} != 0"));
        }
        open.push(Attribute::new(id).with("type", bit_type(1, packing)?));
        open.phase = open.phase.after_bits(1);
        Ok(id.to_owned())
    }

    /// Adds a choice whose id is the earlier `field`. It gets no type, only its arms do.
    fn add_picked(
        &mut self,
        id: &str,
        field: &str,
        choice: &'a Shape,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        self.following(choice, |exporter, choice| {
            let Shape::Choice { arms, .. } = choice else { return Err(refusal(choice)) };
            let stands_alone = stands_alone(choice, packing);
            exporter.align_if(stands_alone, packing, open)?;
            exporter.enclosing.push(choice);
            exporter.add_arms(id, &open.scope.number(field)?, arms, open)?;
            exporter.enclosing.pop();
            exporter.align_if(stands_alone, packing_inside(choice).unwrap_or(packing), open)
        })
    }

    /// The count of an extent, after adding it as `wanted_id` if it lies in front.
    pub(super) fn count(
        &mut self,
        wanted_id: &str,
        extent: &Extent,
        null: Option<i128>,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Count> {
        let mut unless_null = None;
        let expression = match extent {
            Extent::Exactly(length) | Extent::Padded { length, .. } => length.to_string(),
            Extent::Prefixed(width) => {
                let id = open.names.claim(wanted_id);
                let count = self.add_integer(&id, *width, packing, open)?;
                unless_null = null.map(|null| count.is("!=", null)).transpose()?;
                count.path
            }
            Extent::Computed(rust) => open.scope.count(rust)?.to_string(),
            Extent::Filling { .. } | Extent::Aligning(_) if !open.phase.is_boundary() => {
                return Err(refusal(format_args!("among bits, padding that runs {extent}")));
            }
            Extent::Filling { field, size } => size_of_filling(field, size, open)?.to_string(),
            Extent::Aligning(multiple) => size_of_alignment(multiple)?.to_string(),
            Extent::Counted { field, unlisted } => {
                let count = open.scope.number(field)?;
                let none_if = |test: String| Term::either(&test, 0, count.term()).to_string();
                match unlisted {
                    Unlisted::Never => count.path.clone(),
                    Unlisted::When(mark) => none_if(count.is("==", *mark)?),
                    Unlisted::AtEnd(mark) if open.phase.is_boundary() => {
                        none_if(format!("{} and _io.eof", count.is("==", *mark)?))
                    }
                    _ => {
                        return Err(refusal(format_args!("among bits, a list that runs {extent}")));
                    }
                }
            }
            _ => return Err(refusal(format_args!("a list that runs {extent}"))),
        };
        Ok(Count { expression, unless_null })
    }

    /// An attribute that takes the bytes of `extent`, from the next byte boundary.
    fn sized(
        &mut self,
        id: &str,
        extent: &Extent,
        null: Option<i128>,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Attribute> {
        let attribute = Attribute::new(id);
        let attribute = match extent {
            Extent::Terminated => attribute.with("terminator", 0),
            Extent::ToEnd | Extent::ToEndOneOf(_) => attribute.with("size-eos", true),
            Extent::AllBut(left) => {
                // In Rust, `_io.size` does not compile if any type has a field called `size`.
                let rest = open.names.claim(&format!("{id}_and_rest"));
                let ahead = Attribute::new(&rest).with("pos", "_io.pos").with("size-eos", true);
                open.definition.instances.push(ahead);
                let size = Term::of(format_args!("{rest}.length")).minus(*left as i128);
                attribute.with("size", size.to_string())
            }
            Extent::Padded { length, fill } => {
                attribute.with("size", *length).with("pad-right", *fill)
            }
            _ => {
                let count = self.count(&format!("len_{id}"), extent, null, packing, open)?;
                let attribute = attribute.with("size", count.expression);
                if let Some(is_there) = count.unless_null {
                    // After a null there is no padding either.
                    self.align_where(&is_there, open);
                    return Ok(attribute.with("if", is_there));
                }
                attribute
            }
        };
        self.align(packing, open)?;
        Ok(attribute)
    }

    /// `shape` as one attribute that starts at the phase of `open`. If it takes several, or is repeated
    /// or conditional already, it is wrapped in a type.
    pub(super) fn single(
        &mut self,
        id: &str,
        shape: &'a Shape,
        packing: Packing,
        open: &OpenType,
    ) -> Result<Single> {
        let subject = open.subject_of(id);
        let mut bare = OpenType::new(&subject, open.phase);
        bare.passed.clone_from(&open.passed);
        self.add_value("value", shape, packing, &mut bare)?;
        if let [only] = &bare.definition.seq[..]
            && !only.has("repeat")
            && !only.has("if")
        {
            let mut attribute = only.clone();
            id.clone_into(&mut attribute.id);
            return Ok(Single { attribute, is_wrapped: false });
        }
        let mut wrapper = bare;
        if !open.passed.is_empty() {
            // Inside a type of its own, the value gets its arguments from that type's parameters.
            wrapper = OpenType::new(&subject, open.phase);
            wrapper.receive(&open.passed);
            self.add_value("value", shape, packing, &mut wrapper)?;
        }
        let definition = self.close(wrapper);
        let type_name = called(&self.share(&format!("{subject}_item"), definition), &open.passed);
        Ok(Single { attribute: Attribute::new(id).with("type", type_name), is_wrapped: true })
    }
}

/// Whether its length depends on other fields of its layout.
fn names_other_fields(shape: &Shape) -> bool {
    let (Shape::Bytes { extent } | Shape::List { extent, .. } | Shape::Framed { extent, .. }) =
        shape
    else {
        return false;
    };
    matches!(extent, Extent::Counted { .. } | Extent::Computed(_) | Extent::Filling { .. })
}

fn as_utf8(bytes: Attribute) -> Attribute {
    bytes.with("type", "str").with("encoding", "UTF-8")
}

/// The byte that ends a list of plain bytes.
fn terminator(list: &Shape) -> Option<u8> {
    const BYTE: Width = Width::unsigned(u8::BITS);
    let Shape::List { extent: Extent::EndedBy { mark: BYTE, end }, item } = list else {
        return None;
    };
    let Shape::Integer { width: BYTE, .. } = **item else { return None };
    u8::try_from(*end).ok()
}

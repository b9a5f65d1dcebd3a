//! A value of any shape, as attributes of the type around it.

use actionwire_schema::Result;
use actionwire_schema::model::{Encoding, Extent, Meaning, Packing, Shape, Unlisted};

use super::exporter::{Exporter, OpenType};
use super::ksy::Attribute;
use super::numbers::{NumberType, order_suffix};
use super::refusal;

impl<'a> Exporter<'a> {
    /// Adds the attribute `id`, after any that its count or its presence needs.
    pub(super) fn add_value(
        &mut self,
        id: &str,
        shape: &'a Shape,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        let attribute = match shape {
            Shape::Integer { width, meaning } => {
                let fraction_bits =
                    if let Meaning::Fixed { fraction_bits } = meaning { *fraction_bits } else { 0 };
                self.add_number(id, NumberType::of(*width, fraction_bits, packing)?, open);
                return Ok(());
            }
            Shape::Float { bits } => {
                Attribute::new(id).with("type", format!("f{}{}", bits / 8, order_suffix(packing)?))
            }
            Shape::Bool => Attribute::new(id).with("type", "u1").valid_if("max", 1),
            Shape::Bytes { extent } => self.sized(id, extent, packing, open)?,
            Shape::Text { encoding: Encoding::Utf8, inner }
                if let Shape::Bytes { extent } = &**inner =>
            {
                self.sized(id, extent, packing, open)?.with("type", "str").with("encoding", "UTF-8")
            }
            Shape::Text { inner, .. } | Shape::Aligned { inner } => {
                return self.add_value(id, inner, packing, open);
            }
            Shape::Framed { extent, inner } => {
                let frame = self.sized(id, extent, packing, open)?;
                frame.with("type", self.type_of(inner, id, packing)?)
            }
            Shape::List { extent, item } => self.list(id, extent, item, packing, open)?,
            Shape::Optional { inner } => {
                self.add_value(&format!("has_{id}"), &Shape::Bool, packing, open)?;
                self.single(id, inner, packing, open)?.with("if", format!("has_{id} != 0"))
            }
            Shape::Conditional { condition, inner } => {
                self.single(id, inner, packing, open)?.with("if", open.scope.translate(condition)?)
            }
            Shape::Nullable { null, inner } => {
                return self.add_nullable(id, *null, inner, packing, open);
            }
            Shape::Picked { field, inner } if let Shape::Choice { arms, .. } = &**inner => {
                // This choice gets no type, but a reference from inside it counts it as a level.
                self.enclosing.push(String::new());
                self.add_arms(id, &open.scope.number(field)?, arms, open)?;
                self.enclosing.pop();
                return Ok(());
            }
            Shape::Layout { .. } | Shape::Choice { .. } | Shape::Reference { .. } => {
                Attribute::new(id).with("type", self.type_of(shape, id, packing)?)
            }
            _ => return Err(refusal(format_args!("`{shape}`"))),
        };
        open.push(attribute);
        Ok(())
    }

    /// The expression for a count, after adding it as `id` if it lies in front.
    fn count(
        &mut self,
        id: &str,
        extent: &Extent,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<String> {
        match extent {
            Extent::Exactly(length) | Extent::Padded { length, .. } => Ok(length.to_string()),
            Extent::Prefixed(width) => self.add_integer(id, *width, packing, open),
            Extent::Computed(rust) => open.scope.translate(rust),
            Extent::Counted { field, unlisted } => {
                let count = open.scope.number(field)?;
                match unlisted {
                    Unlisted::Never => Ok(count),
                    Unlisted::When(mark) => Ok(format!("{count} == {mark} ? 0 : {count}")),
                    Unlisted::AtEnd(mark) => {
                        Ok(format!("{count} == {mark} and _io.eof ? 0 : {count}"))
                    }
                    _ => Err(refusal(extent)),
                }
            }
            _ => Err(refusal(format_args!("a list that runs {extent}"))),
        }
    }

    /// An attribute that takes the bytes of `extent`.
    fn sized(
        &mut self,
        id: &str,
        extent: &Extent,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Attribute> {
        let attribute = Attribute::new(id);
        Ok(match extent {
            Extent::Terminated => attribute.with("terminator", 0),
            Extent::ToEnd | Extent::ToEndOneOf(_) => attribute.with("size-eos", true),
            Extent::Padded { length, fill } => {
                attribute.with("size", *length).with("pad-right", *fill)
            }
            _ => attribute.with("size", self.count(&format!("len_{id}"), extent, packing, open)?),
        })
    }

    fn list(
        &mut self,
        id: &str,
        extent: &Extent,
        item: &'a Shape,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<Attribute> {
        match extent {
            Extent::ToEnd => Ok(self.single(id, item, packing, open)?.with("repeat", "eos")),
            Extent::UntilLast if let Shape::Choice { arms, id: id_width, .. } = item => {
                let latest_id = NumberType::of(*id_width, 0, packing)?.value_of("_.id");
                let last_arms = arms.iter().filter(|arm| arm.is_last);
                let tests: Vec<_> =
                    last_arms.map(|arm| format!("{latest_id} == {}", arm.id)).collect();
                let attribute = self.single(id, item, packing, open)?;
                Ok(attribute.with("repeat", "until").with("repeat-until", tests.join(" or ")))
            }
            _ => {
                let count = self.count(&format!("num_{id}"), extent, packing, open)?;
                let attribute = self.single(id, item, packing, open)?;
                Ok(attribute.with("repeat", "expr").with("repeat-expr", count))
            }
        }
    }

    /// `shape` as one attribute that can still be repeated or made conditional. If it takes several,
    /// or is repeated or conditional already, it is wrapped in a type.
    fn single(
        &mut self,
        id: &str,
        shape: &'a Shape,
        packing: Packing,
        open: &OpenType,
    ) -> Result<Attribute> {
        let mut trial = OpenType { scope: open.scope.clone(), ..OpenType::default() };
        self.add_value(id, shape, packing, &mut trial)?;
        match &trial.definition.seq[..] {
            [only] if !only.has("repeat") && !only.has("if") => Ok(only.clone()),
            _ => Ok(Attribute::new(id)
                .with("type", self.type_of(shape, &format!("{id}_item"), packing)?)),
        }
    }

    /// Bytes or a list are absent if the count in front of them is `null`. An integer that may be null
    /// stays the number that it is.
    fn add_nullable(
        &mut self,
        id: &str,
        null: i128,
        inner: &'a Shape,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        let start = open.definition.seq.len();
        self.add_value(id, inner, packing, open)?;

        let stored = if let Shape::Text { inner, .. } = inner { inner } else { inner };
        let (Shape::Bytes { extent } | Shape::List { extent, .. } | Shape::Framed { extent, .. }) =
            stored
        else {
            return Ok(());
        };
        let (Extent::Prefixed(width), [count, .., content]) =
            (extent, &mut open.definition.seq[start..])
        else {
            return Err(refusal(inner));
        };
        let count = NumberType::of(*width, 0, packing)?.value_of(&count.id);
        content.set("if", format!("{count} != {null}"));
        Ok(())
    }
}

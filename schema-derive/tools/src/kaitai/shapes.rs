//! Shapes as Kaitai's types and attributes.

use std::collections::BTreeMap;

use actionwire_schema::Result;
use actionwire_schema::model::{
    Arm, Derivation, Encoding, Extent, Field, Meaning, Packing, Shape, Unlisted, Width,
};

use super::expression::{Scope, number, refusal, translate};
use super::numbers::{self, Number};
use super::yaml::{Attribute, Type, identifier};

#[derive(Default)]
pub(super) struct Exporter<'a> {
    pub(super) types: Vec<Type>,
    /// The layouts and choices that have a type already.
    known: Vec<(&'a Shape, String)>,
    /// Those that lie around the shape at hand.
    open: Vec<String>,
}

/// The type that is being written.
struct Body {
    own: Type,
    scope: Scope,
}

impl<'a> Exporter<'a> {
    pub(super) fn root(&mut self, shape: &'a Shape) -> Result<String> {
        self.type_of(shape, "action", Packing::Little)
    }

    /// Writes a type under a name that no other has.
    fn define(
        &mut self,
        name: &str,
        fill: impl FnOnce(&mut Self, &mut Body) -> Result<()>,
    ) -> Result<String> {
        let wanted = identifier(name);
        let mut names =
            std::iter::once(wanted.clone()).chain((2..).map(|index| format!("{wanted}_{index}")));
        let name =
            names.find(|name| self.types.iter().all(|own| own.name != *name)).unwrap_or_default();
        let (place, empty) = (self.types.len(), || Type { name: name.clone(), ..Type::default() });
        self.types.push(empty());
        let mut body = Body { own: empty(), scope: Scope::new() };
        fill(self, &mut body)?;
        self.types[place] = body.own;
        Ok(name)
    }

    /// A layout or choice, or anything else as the `value` of a type.
    fn type_of(&mut self, shape: &'a Shape, hint: &str, packing: Packing) -> Result<String> {
        let name = match shape {
            Shape::Layout { packed: true, .. } | Shape::Choice { packed: true, .. } => {
                return Err(refusal("bit-packed layouts"));
            }
            Shape::Layout { name, .. } => name,
            Shape::Choice { .. } => hint,
            Shape::Reference { up, .. } => {
                return self.open.iter().rev().nth(*up).cloned().ok_or_else(|| refusal(shape));
            }
            _ => return self.define(hint, |this, body| this.add("value", shape, packing, body)),
        };
        if let Some((_, name)) = self.known.iter().find(|(own, _)| *own == shape) {
            return Ok(name.clone());
        }
        self.define(name, |this, body| {
            this.known.push((shape, body.own.name.clone()));
            this.open.push(body.own.name.clone());
            match shape {
                Shape::Layout { doc, fields, .. } => {
                    body.own.doc = doc;
                    this.fields(fields, body)?;
                }
                Shape::Choice { id, arms, .. } => {
                    let value = this.number(
                        "id",
                        *id,
                        0,
                        arms.first().map_or(packing, |arm| arm.packing),
                        body,
                    )?;
                    this.arms("body", &value, arms, body)?;
                }
                _ => {}
            }
            this.open.pop();
            Ok(())
        })
    }

    fn fields(&mut self, fields: &'a [Field], body: &mut Body) -> Result<()> {
        for (index, field) in fields.iter().enumerate() {
            let (id, later) = (identifier(field.name), &fields[index + 1..]);
            let bounded = match &field.derivation {
                Some(Derivation::LengthOfRest) => later,
                Some(Derivation::LengthOf(run)) => {
                    &later[..later
                        .iter()
                        .rposition(|own| run.contains(&own.name))
                        .map_or(0, |last| last + 1)]
                }
                Some(Derivation::Magic(bytes)) => {
                    body.own.seq.push(Attribute::new(id).with("contents", format!("{bytes:?}")));
                    continue;
                }
                Some(how @ Derivation::PaddingOf { .. }) => {
                    return Err(refusal(how).in_field(field.name));
                }
                _ => &[],
            };
            if let Some(rest) = all_but_the_last(&id, field, later) {
                body.own.seq.push(rest);
                continue;
            }
            self.field(&id, field, body).map_err(|error| error.in_field(field.name))?;
            // Only what reaches the end needs a stream of its own.
            if bounded.iter().any(|own| own.shape.is_open_ended()) {
                let run = match &field.derivation {
                    Some(Derivation::LengthOf(run)) => run,
                    _ => &&[][..],
                };
                let is_counted = |own: &Field| run.is_empty() || run.contains(&own.name);
                let (before, inside) =
                    bounded.split_at(bounded.iter().position(is_counted).unwrap_or(0));
                let counted = fields[..=index].iter().filter(|own| run.contains(&own.name));
                let spent: Option<u64> = counted.map(|own| Some(own.shape.bits(false)? / 8)).sum();
                let spent = spent.ok_or_else(|| {
                    refusal("a length that counts earlier fields of varying size")
                        .in_field(field.name)
                })?;
                self.fields(before, body)?;
                let size = format!("{} - {spent}", number(field.name, &body.scope)?);
                let outer = body
                    .scope
                    .iter()
                    .map(|(name, value)| (*name, format!("_parent.{value}")))
                    .collect();
                let name = self.define(&format!("{}_rest", body.own.name), |this, body| {
                    body.scope = outer;
                    this.fields(inside, body)
                })?;
                let rest = Attribute::new(format!("after_{id}"))
                    .with_text("size", size.trim_end_matches(" - 0"));
                body.own.seq.push(rest.with("type", name));
                return self.fields(&later[bounded.len()..], body);
            }
        }
        Ok(())
    }

    fn field(&mut self, id: &str, field: &'a Field, body: &mut Body) -> Result<()> {
        match &field.shape {
            Shape::Integer { width, meaning } if !matches!(meaning, Meaning::Fixed { .. }) => {
                let value = self.number(id, *width, 0, field.packing, body)?;
                body.scope.push((field.name, value));
            }
            shape if shape.bits(false) == Some(0) && !matches!(shape, Shape::Tagged { .. }) => {
                return Ok(());
            }
            shape => self.add(id, shape, field.packing, body)?,
        }
        body.change_last(|last| last.with_text("doc", field.doc));
        Ok(())
    }

    /// Adds a number, and gives the expression for its value.
    fn number(
        &mut self,
        id: &str,
        width: Width,
        fraction_bits: u32,
        packing: Packing,
        body: &mut Body,
    ) -> Result<String> {
        let (name, value) = match numbers::of(width, fraction_bits, packing)? {
            Number::BuiltIn(name) => (name, id.to_owned()),
            Number::Own(own) => {
                let name = own.name.clone();
                self.types.extend(self.types.iter().all(|other| other.name != name).then_some(own));
                (name, format!("{id}.value"))
            }
        };
        body.own.seq.push(Attribute::new(id).with("type", name));
        Ok(value)
    }

    /// The expression for a count, after adding it as `id` if it lies in front.
    fn count(
        &mut self,
        id: &str,
        extent: &Extent,
        packing: Packing,
        body: &mut Body,
    ) -> Result<String> {
        Ok(match extent {
            Extent::Exactly(length) | Extent::Padded { length, .. } => length.to_string(),
            Extent::Prefixed(width) => self.number(id, *width, 0, packing, body)?,
            Extent::Computed(rust) => translate(rust, &body.scope)?,
            Extent::Counted { field, unlisted } => match (number(field, &body.scope)?, unlisted) {
                (count, Unlisted::Never) => count,
                (count, Unlisted::When(none)) => format!("{count} == {none} ? 0 : {count}"),
                (count, Unlisted::AtEnd(none)) => {
                    format!("{count} == {none} and _io.eof ? 0 : {count}")
                }
                _ => return Err(refusal(extent)),
            },
            _ => return Err(refusal(format_args!("a list that runs {extent}"))),
        })
    }

    fn sized(
        &mut self,
        id: &str,
        extent: &Extent,
        packing: Packing,
        body: &mut Body,
    ) -> Result<Attribute> {
        let own = Attribute::new(id);
        Ok(match extent {
            Extent::Terminated => own.with("terminator", 0),
            Extent::ToEnd | Extent::ToEndOneOf(_) => own.with("size-eos", true),
            Extent::Padded { length, fill } => own.with("size", length).with("pad-right", fill),
            _ => own.with_text("size", &self.count(&format!("len_{id}"), extent, packing, body)?),
        })
    }

    /// `shape` as one attribute that can still be repeated or made conditional.
    fn single(
        &mut self,
        id: &str,
        shape: &'a Shape,
        packing: Packing,
        scope: &Scope,
    ) -> Result<Attribute> {
        let mut trial = Body { own: Type::default(), scope: scope.clone() };
        self.add(id, shape, packing, &mut trial)?;
        match &trial.own.seq[..] {
            [only] if !only.has("repeat") && !only.has("if") => Ok(only.clone()),
            _ => Ok(Attribute::new(id)
                .with("type", self.type_of(shape, &format!("{id}_item"), packing)?)),
        }
    }

    fn add(&mut self, id: &str, shape: &'a Shape, packing: Packing, body: &mut Body) -> Result<()> {
        let own = Attribute::new(id);
        let attribute = match shape {
            Shape::Integer { width, meaning } => {
                let fraction_bits =
                    if let Meaning::Fixed { fraction_bits } = meaning { *fraction_bits } else { 0 };
                return self.number(id, *width, fraction_bits, packing, body).map(drop);
            }
            Shape::Float { bits } => {
                own.with("type", format!("f{}{}", bits / 8, numbers::order(packing)?))
            }
            Shape::Bool => own.with("type", "u1").with("valid", "{ max: 1 }"),
            Shape::Bytes { extent } => self.sized(id, extent, packing, body)?,
            Shape::Text { encoding: Encoding::Utf8, inner }
                if let Shape::Bytes { extent } = &**inner =>
            {
                self.sized(id, extent, packing, body)?.with("type", "str").with("encoding", "UTF-8")
            }
            Shape::Text { inner, .. } | Shape::Aligned { inner } => {
                return self.add(id, inner, packing, body);
            }
            Shape::Framed { extent, inner } => self
                .sized(id, extent, packing, body)?
                .with("type", self.type_of(inner, id, packing)?),
            Shape::List { extent: Extent::ToEnd, item } => {
                self.single(id, item, packing, &body.scope)?.with("repeat", "eos")
            }
            Shape::List { extent: Extent::UntilLast, item }
                if let Shape::Choice { arms, id: width, .. } = &**item =>
            {
                let value = if matches!(numbers::of(*width, 0, packing)?, Number::Own(_)) {
                    "_.id.value"
                } else {
                    "_.id"
                };
                let last: Vec<_> = arms
                    .iter()
                    .filter(|arm| arm.is_last)
                    .map(|arm| format!("{value} == {}", arm.id))
                    .collect();
                self.single(id, item, packing, &body.scope)?
                    .with("repeat", "until")
                    .with_text("repeat-until", &last.join(" or "))
            }
            Shape::List { extent, item } => {
                let count = self.count(&format!("num_{id}"), extent, packing, body)?;
                self.single(id, item, packing, &body.scope)?
                    .with("repeat", "expr")
                    .with_text("repeat-expr", &count)
            }
            Shape::Optional { inner } => {
                self.add(&format!("has_{id}"), &Shape::Bool, packing, body)?;
                self.single(id, inner, packing, &body.scope)?
                    .with_text("if", &format!("has_{id} != 0"))
            }
            Shape::Conditional { condition, inner } => self
                .single(id, inner, packing, &body.scope)?
                .with_text("if", &translate(condition, &body.scope)?),
            Shape::Nullable { null, inner } => {
                return self.nullable(id, *null, inner, packing, body);
            }
            Shape::Picked { field, inner } if let Shape::Choice { arms, .. } = &**inner => {
                self.open.push(String::new());
                let outcome = self.arms(id, &number(field, &body.scope)?, arms, body);
                self.open.pop();
                return outcome;
            }
            Shape::Layout { .. } | Shape::Choice { .. } | Shape::Reference { .. } => {
                own.with("type", self.type_of(shape, id, packing)?)
            }
            _ => return Err(refusal(format_args!("`{shape}`"))),
        };
        body.own.seq.push(attribute);
        Ok(())
    }

    /// An integer that may be null stays the number that it is.
    fn nullable(
        &mut self,
        id: &str,
        null: i128,
        inner: &'a Shape,
        packing: Packing,
        body: &mut Body,
    ) -> Result<()> {
        let start = body.own.seq.len();
        self.add(id, inner, packing, body)?;
        let plain = if let Shape::Text { inner, .. } = inner { inner } else { inner };
        if let Shape::Bytes { extent } | Shape::List { extent, .. } | Shape::Framed { extent, .. } =
            plain
        {
            let (Extent::Prefixed(width), Some(head)) = (extent, body.own.seq.get(start)) else {
                return Err(refusal(inner));
            };
            let value = if matches!(numbers::of(*width, 0, packing)?, Number::Own(_)) {
                ".value"
            } else {
                ""
            };
            let condition = format!("{}{value} != {null}", head.id);
            body.change_last(|last| last.with_text("if", &condition));
        }
        Ok(())
    }

    fn arms(&mut self, id: &str, value: &str, arms: &'a [Arm], body: &mut Body) -> Result<()> {
        let mut by_id = BTreeMap::<_, Vec<_>>::new();
        for arm in arms {
            by_id.entry((arm.is_other, arm.id)).or_default().push(arm);
        }
        let mut cases = Vec::new();
        for ((is_other, number), arms) in by_id {
            let name = match arms[..] {
                [arm] if arm.sub_id.is_none() => self.arm(arm)?,
                _ => {
                    self.define(&format!("id_{number}"), |this, body| this.sub_ids(&arms, body))?
                }
            };
            cases.push((if is_other { "_".into() } else { number.to_string() }, name));
        }
        self.switch(id, value, cases, body)
    }

    /// Arms with one id, which the next byte tells apart. It is part of an arm that has no sub-id.
    fn sub_ids(&mut self, arms: &[&'a Arm], body: &mut Body) -> Result<()> {
        let tests: Vec<_> =
            arms.iter().filter_map(|arm| Some(format!("next_byte == {}", arm.sub_id?))).collect();
        body.own
            .instances
            .push(Attribute::new("next_byte").with("pos", "_io.pos").with("type", "u1"));
        body.own
            .seq
            .push(Attribute::new("sub_id").with("type", "u1").with_text("if", &tests.join(" or ")));
        let case = |arm: &&'a Arm| {
            Ok((arm.sub_id.map_or("_".into(), |byte| byte.to_string()), self.arm(arm)?))
        };
        let cases = arms.iter().map(case).collect::<Result<_>>()?;
        self.switch("body", "next_byte", cases, body)
    }

    /// Kaitai reads nothing where no case fits, so the last case is a type that always fails.
    fn switch(
        &mut self,
        id: &str,
        on: &str,
        mut cases: Vec<(String, String)>,
        body: &mut Body,
    ) -> Result<()> {
        const UNKNOWN: &str = "unknown_id";
        if cases.iter().all(|(value, _)| value != "_") {
            if self.types.iter().all(|own| own.name != UNKNOWN) {
                self.define(UNKNOWN, |_, body| {
                    body.own.seq.push(
                        Attribute::new("refusal")
                            .with("size", 0)
                            .with("valid", "{ expr: \"false\" }"),
                    );
                    Ok(())
                })?;
            }
            cases.push(("_".into(), UNKNOWN.into()));
        }
        body.own.seq.push(Attribute::new(id).switching(on, &cases));
        Ok(())
    }

    fn arm(&mut self, arm: &'a Arm) -> Result<String> {
        match &arm.shape {
            Some(shape) => self
                .type_of(shape, arm.name, arm.packing)
                .map_err(|error| error.in_action(arm.name)),
            None => self.define(arm.name, |_, _| Ok(())),
        }
    }
}

impl Body {
    fn change_last(&mut self, change: impl FnOnce(Attribute) -> Attribute) {
        let last = self.own.seq.pop().map(change);
        self.own.seq.extend(last);
    }
}

/// Bytes that reach as far as the `later` fields leave room.
fn all_but_the_last(id: &str, field: &Field, later: &[Field]) -> Option<Attribute> {
    let left = later.iter().map(|own| own.shape.bits(false)).sum::<Option<u64>>()? / 8;
    let is_open = matches!(field.shape, Shape::Bytes { extent: Extent::ToEndOneOf(_) });
    let size = format!("_io.size - _io.pos - {left}");
    (is_open && left > 0)
        .then(|| Attribute::new(id).with_text("size", &size).with_text("doc", field.doc))
}

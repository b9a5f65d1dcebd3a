//! Collects the types of a file.
//!
//! The export walks the shape of an action from the outside in. Each layout and choice becomes a type,
//! once for each [`Placement`]. Any other shape becomes attributes of the type around it: one for the
//! value, and before that one for its count or presence flag. The modules `layouts`, `choices` and
//! `values` do those three jobs.

use actionwire_schema::Result;
use actionwire_schema::model::{Packing, Shape};

use super::arguments::{Parameter, Passed, called};
use super::ksy::UserType;
use super::names::{self, Names};
use super::open_type::OpenType;
use super::phase::{Phase, packing_inside, stands_alone};
use super::refusal;
use super::scope::Scope;

#[derive(Default)]
pub(super) struct Exporter<'a> {
    pub(super) types: Vec<UserType>,
    pub(super) type_names: Names,
    /// The layouts and choices that have a type already.
    exported: Vec<Exported<'a>>,
    /// The types that many attributes can have: the name that each wanted, and its place in `types`.
    shared: Vec<(String, usize)>,
    /// The layouts and choices that lie around the shape at hand, the outermost first.
    pub(super) enclosing: Vec<&'a Shape>,
}

struct Exported<'a> {
    shape: &'a Shape,
    placement: Placement,
    parameters: Vec<Parameter>,
    type_name: String,
    /// What an expression around it can refer to, once it is whole.
    members: Scope,
}

/// How a layout or choice lies among its neighbours.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    start: Phase,
    /// Whether it pads up to a byte boundary before and after itself.
    stands_alone: bool,
}

impl Placement {
    /// Tells as few placements apart as will do, since each is a type of its own.
    fn of(shape: &Shape, packing: Packing, phase: Phase) -> Self {
        let takes_whole_bytes = phase.is_boundary() && phase.after(shape, packing).is_boundary();
        let stands_alone = stands_alone(shape, packing) || takes_whole_bytes;
        // Only a float cannot be read without knowing the phase.
        let needs_phase = !stands_alone && holds(shape, |part| matches!(part, Shape::Float { .. }));
        let start = if phase.is_boundary() || needs_phase { phase } else { Phase::Unknown };
        Self { start, stands_alone }
    }
}

/// Whether `shape`, or any shape inside it, passes a test.
pub(super) fn holds(shape: &Shape, test: fn(&Shape) -> bool) -> bool {
    test(shape) || shape.parts().into_iter().any(|part| holds(part, test))
}

impl<'a> Exporter<'a> {
    /// Exports the shape of an action, and returns the name of its type.
    pub(super) fn root(&mut self, shape: &'a Shape) -> Result<String> {
        self.type_of(shape, "action", Packing::Little, Phase::BOUNDARY, &[])
    }

    /// Writes a type, and returns its name, which has a number added if `wanted_name` is taken.
    pub(super) fn define(
        &mut self,
        wanted_name: &str,
        start: Phase,
        fill: impl FnOnce(&mut Self, &mut OpenType) -> Result<()>,
    ) -> Result<String> {
        let name = self.type_names.claim(&names::of_type(wanted_name));
        // Filling it may define more types, so an empty one holds its place meanwhile.
        let place = self.types.len();
        self.types.push(UserType::default());

        let mut open = OpenType::new(wanted_name, start);
        open.definition.name.clone_from(&name);
        fill(self, &mut open)?;
        self.types[place] = self.close(open);
        Ok(name)
    }

    /// The same for a type that is given the `passed` values. Returns its name with those.
    pub(super) fn define_taking(
        &mut self,
        wanted_name: &str,
        start: Phase,
        passed: &[Passed],
        fill: impl FnOnce(&mut Self, &mut OpenType) -> Result<()>,
    ) -> Result<String> {
        let name = self.define(wanted_name, start, |exporter, open| {
            open.receive(passed);
            fill(exporter, open)
        })?;
        Ok(called(&name, passed))
    }

    /// The numbers and flags in the layout or choice that has the type `name`.
    pub(super) fn members_of(&self, name: &str) -> Option<&Scope> {
        Some(&self.exported.iter().find(|exported| exported.type_name == name)?.members)
    }

    /// The name of a type with this definition, which is added unless it is there already.
    pub(super) fn share(&mut self, wanted_name: &str, mut definition: UserType) -> String {
        for (_, place) in self.shared.iter().filter(|(name, _)| name == wanted_name) {
            definition.name.clone_from(&self.types[*place].name);
            if definition == self.types[*place] {
                return definition.name;
            }
        }
        let name = self.type_names.claim(&names::of_type(wanted_name));
        self.shared.push((wanted_name.to_owned(), self.types.len()));
        self.types.push(UserType { name: name.clone(), ..definition });
        name
    }

    /// The type, with the `passed` values, for a `shape` that starts at `phase` among values in `packing`.
    /// What is no layout or choice becomes the `value` of a type. `subject` names the type where the
    /// shape has no name.
    pub(super) fn type_of(
        &mut self,
        shape: &'a Shape,
        subject: &str,
        packing: Packing,
        phase: Phase,
        passed: &[Passed],
    ) -> Result<String> {
        self.following(shape, |exporter, shape| match shape {
            Shape::Layout { name, .. } => exporter.define_once(shape, name, packing, phase, passed),
            Shape::Choice { .. } | Shape::Alternatives { .. } => {
                exporter.define_once(shape, subject, packing, phase, passed)
            }
            _ => exporter.define_taking(subject, phase, passed, |exporter, open| {
                exporter.add_value("value", shape, packing, open)
            }),
        })
    }

    /// Calls `visit` with `shape` or, if that is a reference, with what it refers to.
    pub(super) fn following<T>(
        &mut self,
        shape: &'a Shape,
        visit: impl FnOnce(&mut Self, &'a Shape) -> Result<T>,
    ) -> Result<T> {
        let Shape::Reference { up, .. } = shape else { return visit(self, shape) };
        let depth = self.enclosing.len().checked_sub(up + 1).ok_or_else(|| refusal(shape))?;
        // The references inside that shape count from its own place.
        let left_behind = self.enclosing.split_off(depth);
        let result = visit(self, left_behind[0]);
        self.enclosing.extend(left_behind);
        result
    }

    fn define_once(
        &mut self,
        shape: &'a Shape,
        wanted_name: &str,
        packing: Packing,
        phase: Phase,
        passed: &[Passed],
    ) -> Result<String> {
        let placement = Placement::of(shape, packing, phase);
        let parameters: Vec<_> = passed.iter().map(|passed| passed.parameter.clone()).collect();
        let is_same = |other: &&Exported| {
            other.placement == placement && other.parameters == parameters && other.shape == shape
        };
        if let Some(exported) = self.exported.iter().find(is_same) {
            return Ok(called(&exported.type_name, passed));
        }
        self.define_taking(wanted_name, placement.start, passed, |exporter, open| {
            let (place, type_name) = (exporter.exported.len(), open.definition.name.clone());
            let members = Scope::default();
            exporter.exported.push(Exported { shape, placement, parameters, type_name, members });
            open.bind_received();
            exporter.enclosing.push(shape);
            let inside = packing_inside(shape).unwrap_or(packing);
            exporter.align_if(placement.stands_alone, packing, open)?;
            match shape {
                Shape::Layout { packed: true, .. } if shape.is_file() => {
                    return Err(refusal("a bit-packed file"));
                }
                Shape::Layout { doc, fields, .. } if shape.is_file() => {
                    exporter.add_file(doc, fields, open)?;
                }
                Shape::Layout { doc, fields, .. } => exporter.add_layout(doc, fields, open)?,
                Shape::Choice { id, arms, .. } => exporter.add_choice(*id, arms, inside, open)?,
                Shape::Alternatives { variants, .. } => {
                    exporter.add_alternatives(variants, inside, open)?;
                }
                _ => return Err(refusal(shape)),
            }
            exporter.enclosing.pop();
            exporter.exported[place].members = open.scope.without_first(passed.len());
            exporter.align_if(placement.stands_alone, inside, open)
        })
    }

    pub(super) fn align_if(
        &mut self,
        is_needed: bool,
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        if is_needed { self.align(packing, open) } else { Ok(()) }
    }
}

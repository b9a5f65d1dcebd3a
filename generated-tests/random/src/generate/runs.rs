//! Adding lengths, checksums, padding and a second order to a layout that has its other fields.

use super::layouts::DERIVED_NUMBER;
use super::{Generator, Spot};
use crate::model::{
    Bound, ByVersion, Condition, Fact, Field, FieldId, Form, Layout, Purpose, Role, Run, Side,
    Source, Type, Width, place_of,
};

/// A run is chosen once all fields have their places. Until then it is this.
const WHOLE_LAYOUT: Run = Run { start: Bound::Outermost, end: Bound::Outermost };

/// The most values that a checksum takes.
const WIDEST_SUM: i128 = 1 << 32;

impl Generator<'_> {
    pub(super) fn add_runs(&mut self, layout: &mut Layout, spot: Spot) {
        if layout.fields.is_empty() {
            return;
        }
        let first_run = layout.fields.len();
        for _ in 0..self.dice.weighted(&[(8, 0), (6, 1), (3, 2), (1, 3)]) {
            if self.dice.one_in(5) {
                self.add_padding(layout);
            } else if self.dice.one_in(3) {
                self.add_checksum(layout, spot);
            } else {
                self.add_length(layout, spot);
            }
        }
        for id in first_run..layout.fields.len() {
            let Role::OfRun(purpose, _) = layout.fields[id].role else { continue };
            layout.fields[id].role = Role::OfRun(purpose, self.run(layout, id, purpose));
        }
    }

    fn add_length(&mut self, layout: &mut Layout, spot: Spot) {
        let is_of_rest = !spot.is_among_bits && self.dice.one_in(5);
        let purpose = if is_of_rest { Purpose::LengthOfRest } else { Purpose::Length };
        let versions = self.versions();
        let forms = self.by_version(&versions, |this| Form::Number(this.size_form(spot)));
        let field = Field::new(Role::OfRun(purpose, WHOLE_LAYOUT), DERIVED_NUMBER, forms);
        let last_place = layout.fields.len() - usize::from(!self.dice.one_in(4));
        layout.insert(self.dice.count(0..=last_place), field);
    }

    fn add_checksum(&mut self, layout: &mut Layout, spot: Spot) {
        let width = Width::Signed(u64::BITS);
        let mut number = self.number(spot, &(1..=1), &width.range());
        while !number.has_fixed_size() && !self.dice.one_in(6) {
            number = self.number(spot, &(1..=1), &width.range());
        }
        let (least, greatest) = number.range().into_inner();
        let purpose = Purpose::Checksum { least, span: WIDEST_SUM.min(greatest - least + 1) };
        let mut form = Form::Number(number);
        // A checksum in a form that is no plain integer starts out as 0, which the form has to hold.
        if least <= 0 && self.dice.one_in(10) {
            form = Form::Aligned(Box::new(form));
        }
        let forms = ByVersion::alike(&self.versions(), &form);
        self.scatter(
            layout,
            Field::new(Role::OfRun(purpose, WHOLE_LAYOUT), Type::Integer(width), forms),
        );
    }

    fn add_padding(&mut self, layout: &mut Layout) {
        let purpose = Purpose::Padding { multiple: self.dice.count(2..=4) };
        let forms = ByVersion::alike(&self.versions(), &Form::Zeros);
        let field = Field::new(Role::OfRun(purpose, WHOLE_LAYOUT), Type::Unit, forms);
        layout.insert(self.dice.count(1..=layout.fields.len()), field);
    }

    /// A run for the field `id`.
    fn run(&mut self, layout: &Layout, id: FieldId, purpose: Purpose) -> Run {
        let order = &layout.declared_order;
        let at = place_of(id, order);
        let (first, last) = match purpose {
            Purpose::LengthOfRest => return rest_after(id),
            Purpose::Padding { .. } => (0, at - 1),
            Purpose::Length if at + 1 < order.len() && !self.dice.one_in(3) => {
                (at + 1, order.len() - 1)
            }
            _ => (0, order.len() - 1),
        };
        let first = if self.dice.flag() { first } else { self.dice.count(first..=last) };
        let last = if self.dice.flag() { last } else { self.dice.count(first..=last) };
        let start = if first == 0 && self.dice.flag() {
            Bound::Outermost
        } else {
            Bound::Before(order[first])
        };
        // To name only a field that lies elsewhere is to speak of its bytes there, and is no run.
        let may_name_last = first < last || !layout.fields[order[last]].role.is_elsewhere();
        let end = match order.get(last + 1) {
            _ if may_name_last && self.dice.flag() => Bound::After(order[last]),
            Some(next) => Bound::Before(*next),
            None => Bound::Outermost,
        };
        Run { start, end }
    }

    /// Now and then, lets two fields change places in the later versions.
    pub(super) fn reorder(&mut self, layout: &mut Layout) {
        if layout.fields.len() < 2 || !self.dice.one_in(6) {
            return;
        }
        let mut order = layout.declared_order.clone();
        let second = self.dice.count(1..=order.len() - 1);
        order.swap(self.dice.count(0..=second - 1), second);
        if order.iter().all(|id| is_well_placed(layout, *id, &order)) {
            layout.later_order = Some((self.later_version(), order));
        }
    }
}

fn rest_after(length: FieldId) -> Run {
    Run { start: Bound::After(length), end: Bound::Outermost }
}

/// Whether the field comes after what it needs.
fn is_well_placed(layout: &Layout, id: FieldId, order: &[FieldId]) -> bool {
    let at = place_of(id, order);
    let is_known = |source| match source {
        Source::Field(needed) => place_of(needed, order) < at,
        Source::Import => true,
    };
    let field = &layout.fields[id];
    if field.arguments.is_some_and(|passed| !is_known(passed.flag) || !is_known(passed.number)) {
        return false;
    }
    if let Some(flag @ Source::Field(mark)) = layout.big_flag
        && place_of(mark, &layout.declared_order) < place_of(id, &layout.declared_order)
        && !is_known(flag)
    {
        return false;
    }
    match field.role {
        Role::When(Condition { flag: source, .. })
        | Role::Computed(source)
        | Role::InVersion(source) => is_known(source),
        Role::Counted(needed) | Role::Picked(needed) | Role::Sized(needed) => {
            is_known(Source::Field(needed))
        }
        Role::Of(Fact::Offset(_) | Fact::Length(Side::Stored), target) => {
            at < place_of(target, order)
        }
        Role::OfRun(purpose, run) => {
            let places = run.places(order);
            let is_padding = matches!(purpose, Purpose::Padding { .. });
            !places.is_empty() && (!is_padding || places.end <= at)
        }
        _ => true,
    }
}

//! The arms of a choice, as a switch on its id.

use std::collections::BTreeMap;

use actionwire_schema::Result;
use actionwire_schema::model::{Arm, Named, Packing, Width};

use super::arithmetic::{Magnitude, Operand, Term};
use super::exporter::Exporter;
use super::ksy::{Attribute, Case, UserType};
use super::open_type::OpenType;
use super::refusal;
use super::scope::WHOLE;

/// The instance that says whether a choice, or a layout around one, is the last item of a list.
pub(super) const ENDS_LIST: &str = "ends_list";

impl<'a> Exporter<'a> {
    /// Adds the `id` of a choice, and its `body`.
    pub(super) fn add_choice(
        &mut self,
        id: Width,
        arms: &'a [Arm],
        packing: Packing,
        open: &mut OpenType,
    ) -> Result<()> {
        let id = self.add_integer("id", id, packing, open)?;
        if arms.iter().any(|arm| arm.is_last) {
            open.compute(ENDS_LIST, last_test(&id, arms)?);
        }
        // An expression that compares the choice with a variant then compares these numbers.
        if arms.iter().all(|arm| arm.sub_id.is_none() && !arm.is_other) {
            let names = arms.iter().map(|arm| Named::new(arm.name, arm.id.into())).collect();
            open.scope.bind_named(WHOLE, id.clone(), names);
        }
        self.add_arms("body", &id, arms, open)
    }

    /// Adds the attribute `id`, which reads the arm that `selector` picks.
    pub(super) fn add_arms(
        &mut self,
        id: &str,
        selector: &Operand,
        arms: &'a [Arm],
        open: &mut OpenType,
    ) -> Result<()> {
        // The arm for all other ids sorts last.
        let mut arms_by_id = BTreeMap::<_, Vec<_>>::new();
        for arm in arms {
            arms_by_id.entry((arm.is_other, arm.id)).or_default().push(arm);
        }
        let other = arms.iter().find(|arm| arm.is_other);
        let mut cases = Vec::new();
        for ((is_other, number), arms) in arms_by_id {
            let type_name = match arms[..] {
                [arm] if arm.sub_id.is_none() => self.type_of_arm(arm, open)?,
                _ => self.define_taking(
                    &format!("id_{number}"),
                    open.phase,
                    &open.passed,
                    |exporter, shared| exporter.add_sub_ids(&arms, other, shared),
                )?,
            };
            let value = if is_other { None } else { Some(number.cast_signed()) };
            cases.push(Case { value, type_name });
        }
        let selector = as_selector(selector, &cases);
        self.add_switch(id, &selector, cases, open);
        open.phase = open.phase.after_arms(arms);
        Ok(())
    }

    /// Adds arms with one id, which the next byte tells apart. An arm without a sub-id has that byte
    /// as the start of its fields, so it is looked at first, and read only if it is a sub-id.
    fn add_sub_ids(
        &mut self,
        arms: &[&'a Arm],
        other: Option<&'a Arm>,
        open: &mut OpenType,
    ) -> Result<()> {
        if !open.phase.is_boundary() {
            return Err(refusal("a sub-id that starts inside a byte").in_action(arms[0].name));
        }
        let peeked = Attribute::new("peeked").with("pos", "_io.pos").with("type", "u1");
        open.definition.instances.push(peeked.with("if", "not _io.eof"));
        open.compute("next_byte", Term::either("_io.eof", -1, Term::of("peeked")).cast("s4"));
        let sub_ids = arms.iter().filter_map(|arm| arm.sub_id);
        let tests: Vec<_> = sub_ids.map(|sub_id| format!("next_byte == {sub_id}")).collect();
        open.push(Attribute::new("sub_id").with("type", "u1").with("if", tests.join(" or ")));

        let fallback = if arms.iter().all(|arm| arm.sub_id.is_some()) { other } else { None };
        let mut cases = Vec::new();
        for arm in arms.iter().copied().chain(fallback) {
            let type_name = self.type_of_arm(arm, open)?;
            cases.push(Case { value: arm.sub_id.map(i32::from), type_name });
        }
        self.add_switch("body", "next_byte", cases, open);
        Ok(())
    }

    /// Kaitai reads nothing where no case fits, so the last case is a type that always fails.
    pub(super) fn add_switch(
        &mut self,
        id: &str,
        selector: &str,
        mut cases: Vec<Case>,
        open: &mut OpenType,
    ) {
        if cases.iter().all(|case| case.value.is_some()) {
            let failure = Attribute::new("refusal").with("type", "u1").valid_if("expr", "false");
            let unknown = UserType { seq: vec![failure], ..UserType::default() };
            cases.push(Case { value: None, type_name: self.share("unknown_id", unknown) });
        }
        open.push(Attribute::new(id).switching(selector, cases));
    }

    fn type_of_arm(&mut self, arm: &'a Arm, open: &OpenType) -> Result<String> {
        match &arm.shape {
            Some(shape) => self
                .type_of(shape, arm.name, arm.packing, open.phase, &open.passed)
                .map_err(|error| error.in_action(arm.name)),
            None => self.define(arm.name, open.phase, |_, _| Ok(())),
        }
    }
}

/// Java switches only on signed 32-bit numbers, so an id from 2^31 on is a negative case.
fn as_selector(id: &Operand, cases: &[Case]) -> String {
    if id.magnitude == Magnitude::Small {
        return id.path.clone();
    }
    let id = id.term();
    if cases.iter().any(|case| case.value.is_some_and(i32::is_negative)) {
        return Term::either(&id.is("<", 1 << 31), id.clone(), id.minus(1 << 32)).cast("s4");
    }
    id.cast("s4")
}

/// The test that `id` picks an arm which ends a list.
pub(super) fn last_test(id: &Operand, arms: &[Arm]) -> Result<String> {
    let (others, listed): (Vec<_>, Vec<_>) = arms.iter().partition(|arm| arm.is_other);
    // Where the other ids end the list, it is the ids that do not which can be named.
    let others_are_last = others.iter().any(|arm| arm.is_last);
    let mut tests = Vec::new();
    for arm in &listed {
        let mut siblings = listed.iter().filter(|sibling| sibling.id == arm.id);
        let has_fallback = siblings.clone().any(|sibling| sibling.sub_id.is_none());
        let differs_from_others =
            !has_fallback && !others.is_empty() && arm.is_last != others_are_last;
        if differs_from_others || siblings.any(|sibling| sibling.is_last != arm.is_last) {
            return Err(refusal("a sub-id that decides the end of a list").in_action(arm.name));
        }
        if arm.is_last != others_are_last {
            tests.push(id.is("==", arm.id.into())?);
        }
    }
    let any = if tests.is_empty() { "false".into() } else { tests.join(" or ") };
    Ok(if others_are_last { format!("not ({any})") } else { any })
}

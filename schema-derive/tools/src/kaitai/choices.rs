//! The arms of a choice, as a switch on its id.

use std::collections::BTreeMap;

use actionwire_schema::Result;
use actionwire_schema::model::Arm;

use super::exporter::{Exporter, OpenType};
use super::ksy::{Attribute, Case};

/// The type that stands for an id without an arm.
const UNKNOWN_ID: &str = "unknown_id";

impl<'a> Exporter<'a> {
    /// Adds the attribute `id`, which reads the arm that the expression `selector` picks.
    pub(super) fn add_arms(
        &mut self,
        id: &str,
        selector: &str,
        arms: &'a [Arm],
        open: &mut OpenType,
    ) -> Result<()> {
        // The arm for all other ids sorts last.
        let mut arms_by_id = BTreeMap::<_, Vec<_>>::new();
        for arm in arms {
            arms_by_id.entry((arm.is_other, arm.id)).or_default().push(arm);
        }
        let mut cases = Vec::new();
        for ((is_other, number), arms) in arms_by_id {
            let type_name = match arms[..] {
                [arm] if arm.sub_id.is_none() => self.type_of_arm(arm)?,
                _ => self.define(&format!("id_{number}"), |exporter, shared| {
                    exporter.add_sub_ids(&arms, shared)
                })?,
            };
            let value = if is_other { None } else { Some(number) };
            cases.push(Case { value, type_name });
        }
        self.add_switch(id, selector, cases, open)
    }

    /// Adds arms with one id, which the next byte tells apart. An arm without a sub-id has that byte
    /// as the start of its fields, so it is looked at first, and read only if it is a sub-id.
    fn add_sub_ids(&mut self, arms: &[&'a Arm], open: &mut OpenType) -> Result<()> {
        let sub_ids = arms.iter().filter_map(|arm| arm.sub_id);
        let tests: Vec<_> = sub_ids.map(|sub_id| format!("next_byte == {sub_id}")).collect();
        open.definition
            .instances
            .push(Attribute::new("next_byte").with("pos", "_io.pos").with("type", "u1"));
        open.push(Attribute::new("sub_id").with("type", "u1").with("if", tests.join(" or ")));

        let mut cases = Vec::new();
        for arm in arms {
            cases
                .push(Case { value: arm.sub_id.map(u32::from), type_name: self.type_of_arm(arm)? });
        }
        self.add_switch("body", "next_byte", cases, open)
    }

    /// Kaitai reads nothing where no case fits, so the last case is a type that always fails.
    fn add_switch(
        &mut self,
        id: &str,
        selector: &str,
        mut cases: Vec<Case>,
        open: &mut OpenType,
    ) -> Result<()> {
        if cases.iter().all(|case| case.value.is_some()) {
            if !self.has_type(UNKNOWN_ID) {
                self.define(UNKNOWN_ID, |_, unknown| {
                    unknown
                        .push(Attribute::new("refusal").with("size", 0).valid_if("expr", "false"));
                    Ok(())
                })?;
            }
            cases.push(Case { value: None, type_name: UNKNOWN_ID.into() });
        }
        open.push(Attribute::new(id).switching(selector, cases));
        Ok(())
    }

    fn type_of_arm(&mut self, arm: &'a Arm) -> Result<String> {
        match &arm.shape {
            Some(shape) => self
                .type_of(shape, arm.name, arm.packing)
                .map_err(|error| error.in_action(arm.name)),
            None => self.define(arm.name, |_, _| Ok(())),
        }
    }
}

//! Writing choices and tables.

use super::numbers::number;
use super::tape::Tape;
use super::{Oracle, Outcome, Refusal, refuse_if};
use crate::model::{Body, Choice, Form, ItemId, Number};
use crate::value::Value;

impl Oracle<'_> {
    pub(super) fn choice(&self, choice: &Choice, value: &Value, tape: &mut Tape) -> Outcome {
        number(self.id_form(choice), self.id(choice, value)?, tape)?;
        self.payload(choice, value, tape)
    }

    /// The number for an `id_of`.
    pub(super) fn id_apart(&self, choice: ItemId, value: &Value) -> Outcome<i128> {
        self.id(self.as_choice(choice), value)
    }

    /// Writes a choice whose id lies elsewhere.
    pub(super) fn picked(&self, choice: ItemId, value: &Value, tape: &mut Tape) -> Outcome {
        let packing = self.definition.items[choice].packing;
        tape.packed(packing, |tape| self.payload(self.as_choice(choice), value, tape))
    }

    /// Whether the item of an `UntilLast` is a `#[wire(last)]` variant.
    pub(super) fn ends_list(&self, form: &Form, value: &Value) -> bool {
        match (form.in_version(self.version), value) {
            (Form::Aligned(inner) | Form::Framed(_, inner), _) => self.ends_list(inner, value),
            (Form::Item(item), Value::Variant(index, _)) => {
                self.as_choice(*item).variants[*index].is_last
            }
            _ => false,
        }
    }

    fn as_choice(&self, item: ItemId) -> &Choice {
        let Body::Choice(choice) = &self.definition.items[item].body else {
            panic!("it is no choice")
        };
        choice
    }

    fn id_form<'a>(&self, choice: &'a Choice) -> &'a Number {
        choice.id_forms[self.version].as_ref().expect("each version has one")
    }

    fn id(&self, choice: &Choice, value: &Value) -> Outcome<i128> {
        let id_of = |index: usize| choice.variants[index].ids[self.version].map(i128::from);
        match value {
            Value::Variant(index, content) => {
                let variant = &choice.variants[*index];
                let (Some(id), _) = content.id_and_payload(variant) else {
                    return id_of(*index).ok_or(Refusal("the version lacks a variant"));
                };
                let is_own = variant.id_ranges.iter().any(|range| range.contains(&id));
                refuse_if(!is_own, "an id is outside the ranges of its variant")?;
                Ok(id)
            }
            Value::Unrecognized(id, _) => {
                let is_known = (0..choice.variants.len()).any(|index| id_of(index) == Some(*id));
                refuse_if(is_known, "an unknown id is that of a variant")?;
                Ok(*id)
            }
            _ => panic!("the value is no variant"),
        }
    }

    fn payload(&self, choice: &Choice, value: &Value, tape: &mut Tape) -> Outcome {
        let (variant, payload) = match value {
            Value::Variant(index, payload) => (&choice.variants[*index], payload),
            Value::Unrecognized(_, bytes) => {
                tape.put_bytes(bytes);
                return Ok(());
            }
            _ => panic!("the value is no variant"),
        };
        let (_, payload) = payload.id_and_payload(variant);
        let Some(form) = variant.form(self.version) else { return Ok(()) };
        if let Some(sub_id) = variant.sub_id {
            tape.put_bytes(&[sub_id]);
        }
        for rival in choice.rival_sub_ids(variant, self.version) {
            let clashes = self.apart(form, payload, tape)?.first() == Some(&rival);
            self.refuse_if_settled(clashes, "a variant starts like the sub-id of another")?;
        }
        self.form(form, payload, tape)
    }
}

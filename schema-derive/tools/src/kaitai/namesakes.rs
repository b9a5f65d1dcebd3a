//! Keeps a switch apart from other attributes of the same name, for the sake of Rust.
//!
//! Kaitai's Rust generator looks for the attribute at hand in the type that the latest expression has
//! led to, and then in all types. If it finds a namesake, and only one of the two is a switch, its
//! code does not compile. So the latest expression before such an attribute must stay in its own type:
//! one that does not, such as `length.value`, moves into an instance, and an attribute that may have
//! none gets a condition which always holds.

use std::collections::HashSet;
use std::mem;

use super::ksy::{Attribute, UserType};
use super::names::Names;

pub(super) fn keep_apart(types: &mut [UserType]) {
    let (switches, others): (Vec<_>, Vec<_>) =
        types.iter().flat_map(members).partition(|member| member.is_switch());
    let others: HashSet<_> = others.iter().map(|member| &member.id).collect();
    let switch_ids = switches.iter().map(|switch| &switch.id);
    let confusable: HashSet<_> = switch_ids.filter(|id| others.contains(id)).cloned().collect();

    for user_type in types {
        let mut names = Names::default();
        for member in members(user_type) {
            names.claim(&member.id);
        }
        for attribute in user_type.seq.iter_mut().filter(|member| confusable.contains(&member.id)) {
            let id = attribute.id.clone();
            if !attribute.is_switch() && !attribute.has("if") && !attribute.has("repeat") {
                let always = names.claim(&format!("always_has_{id}"));
                attribute.set("if", always.as_str());
                user_type.instances.push(Attribute::new(always).with("value", "true"));
            }
            for (role, expression) in attribute.expressions_mut() {
                if expression.contains('.') {
                    let instance_id = names.claim(&format!("{role}_of_{id}"));
                    let value = mem::replace(expression, instance_id.clone());
                    user_type.instances.push(Attribute::new(instance_id).with("value", value));
                }
            }
        }
    }
}

fn members(user_type: &UserType) -> impl Iterator<Item = &Attribute> {
    user_type.params.iter().chain(&user_type.seq).chain(&user_type.instances)
}

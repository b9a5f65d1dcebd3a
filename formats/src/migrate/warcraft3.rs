//! Four flags of Warcraft III had no names in format 1, so its lines have them as numbers.

use serde_json::Value;

use super::JsonLine;

/// The bits, and the names that they have gained.
type Gained = &'static [(u32, &'static str)];

const OF_AN_ORDER: Gained = &[(5, "summon")];
const OF_AN_ALLIANCE: Gained =
    &[(7, "full_shared_control"), (8, "rescuable"), (9, "forced_shared_vision")];

pub(crate) fn line(line: &mut JsonLine) {
    let is_alliance = line.get("action").is_some_and(|action| action == "ChangeAlliance");
    let Some(mut fields) = line.get_mut("fields") else { return };
    // An order with a target holds the plain one under `order`, and may itself be held so.
    while fields.get("order").is_some_and(Value::is_object) {
        fields = &mut fields["order"];
    }
    let gained = match (is_alliance, fields.get("item")) {
        (true, _) => OF_AN_ALLIANCE,
        (false, Some(_)) => OF_AN_ORDER,
        (false, None) => return,
    };
    if let Some(Value::Array(flags)) = fields.get_mut("flags") {
        name_bits(flags, gained);
    }
}

/// `flags` is a list of names, and of numbers for the bits that have none.
fn name_bits(flags: &mut Vec<Value>, gained: Gained) {
    for place in 0..flags.len() {
        if !flags[place].is_number() {
            continue;
        }
        let Ok(mut unnamed) = actionwire_tools::json::parse::<u64>(&flags[place]) else { continue };
        for &(bit, name) in gained {
            if unnamed & 1 << bit != 0 {
                unnamed &= !(1 << bit);
                flags.push(name.into());
            }
        }
        flags[place] = unnamed.into();
    }
}

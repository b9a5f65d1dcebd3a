//! Where a change may hide although every block is sound.
//!
//! If an action gains a byte that happens to be the id of a tiny action, its blocks still split. The
//! only trace is that a tiny action then follows it every time.

use std::collections::BTreeMap;

use actionwire_schema::ActionId;

use super::report::Hint;
use super::search::Hypothesis;
use super::table::Table;

/// An action up to this size can pass for the new end of another.
const TINY: usize = 4;
/// With fewer occurrences, "always" means nothing.
const FEWEST_FOR_HINT: usize = 5;

/// What comes after the occurrences of one action.
#[derive(Default)]
struct Followers {
    occurrences: usize,
    /// How often each tiny action does.
    tiny: BTreeMap<&'static str, usize>,
}

pub(super) fn find<'a>(hypothesis: &Hypothesis<'a>, blocks: &[&'a [u8]]) -> Vec<Hint> {
    let table = hypothesis.table;
    let mut followers_by_id = BTreeMap::<ActionId, Followers>::new();
    for block in blocks {
        let mut ids = Vec::new();
        hypothesis.walk(block, None, |id, _| ids.push(id));
        for (index, id) in ids.iter().enumerate() {
            let followers = followers_by_id.entry(*id).or_default();
            followers.occurrences += 1;
            if let Some(name) = ids.get(index + 1).and_then(|next| name_if_tiny(table, *next)) {
                *followers.tiny.entry(name).or_default() += 1;
            }
        }
    }
    followers_by_id.iter().filter_map(|(id, followers)| hint(table, *id, followers)).collect()
}

fn name_if_tiny(table: &Table, id: ActionId) -> Option<&'static str> {
    let action = table.actions.get(&id)?;
    (action.size? <= TINY).then_some(action.name)
}

fn hint(table: &Table, id: ActionId, followers: &Followers) -> Option<Hint> {
    let count = followers.occurrences;
    if count < FEWEST_FOR_HINT || followers.tiny.values().sum::<usize>() < count {
        return None;
    }
    let (followed_by, _) = followers.tiny.iter().max_by_key(|(_, count)| **count)?;
    Some(Hint { action: table.actions.get(&id)?.name, followed_by, count })
}

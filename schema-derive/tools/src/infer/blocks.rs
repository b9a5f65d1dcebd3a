//! Says what the readings that split most blocks mean: a move, a new size or a new action.

use std::collections::BTreeMap;

use actionwire_schema::ActionId;

use super::report::{Change, Hint, Inference, Kind, amount, excerpt};
use super::search::{Readings, State};
use super::table::{Entry, Reading, Table};
use super::{paste, place};

const MOST_ALTERNATIVES: usize = 4;
/// An action up to this size can pass for the new end of another.
const TINY: usize = 4;
/// With fewer occurrences, "always" means nothing.
const FEWEST_FOR_HINT: usize = 5;

pub(super) fn infer(table: &Table, blocks: &[&[u8]]) -> Inference {
    let start = State::new(table, blocks, Readings::new());
    let failing_before = start.failing;
    if failing_before == 0 {
        return Inference { hints: hints(table, &start, blocks), ..Inference::default() };
    }
    let state = start.search();
    let found = Found { table, state: &state };
    let changes = state.readings.iter().filter_map(|(id, own)| found.change(*id, *own)).collect();
    Inference { failing_before, failing_after: state.failing, changes, ..Inference::default() }
}

struct Found<'a> {
    table: &'a Table,
    state: &'a State<'a>,
}

impl Found<'_> {
    fn change(&self, id: ActionId, reading: Reading) -> Option<Change> {
        let without = self.state.with((id, None));
        let actions: Vec<_> = (self.state.met.get(&id)?.sound.iter())
            .filter_map(|rest| rest.get(..self.table.length(rest, id, Some(reading))?))
            .collect();
        let mut meanings = self.meanings(id, reading, &actions).into_iter();
        let mut change = meanings.next()?;
        change.evidence = without.failing.saturating_sub(self.state.failing);
        let mut others: Vec<_> = meanings.map(|other| other.description).collect();
        for suspect in without.suspects() {
            if without.met[&suspect].failing.len() < change.evidence {
                break;
            }
            let (gain, readings) = without.best(suspect);
            let is_as_good = usize::try_from(gain).is_ok_and(|gain| gain >= change.evidence);
            let rivals = readings
                .into_iter()
                .flatten()
                .filter(|own| is_as_good && (suspect, *own) != (id, reading));
            let rivals =
                rivals.filter_map(|own| self.meanings(suspect, own, &[]).into_iter().next());
            others.extend(rivals.take(MOST_ALTERNATIVES).map(|rival| rival.description));
        }
        others.truncate(MOST_ALTERNATIVES);
        change.alternatives = others;
        let mut shown: Vec<_> = actions
            .iter()
            .step_by(actions.len().div_ceil(3).max(1))
            .map(|own| excerpt(own))
            .collect();
        shown.dedup();
        change.samples = shown;
        Some(change)
    }

    /// What a reading can stand for, the likeliest first.
    fn meanings(&self, id: ActionId, reading: Reading, actions: &[&[u8]]) -> Vec<Change> {
        let own = self.table.entries.get(&id);
        match reading {
            Reading::Like(other) => self
                .table
                .entries
                .get(&other)
                .map(|entry| self.moved(entry, id))
                .into_iter()
                .collect(),
            Reading::Resized { at, by } => {
                own.map(|entry| paste::resized(entry, by, &[at], actions)).into_iter().collect()
            }
            Reading::Sized(size) => {
                let mut sources: Vec<_> = (self.table.entries.values())
                    .filter(|entry| entry.size == Some(size) && self.can_move(entry.id, id))
                    .collect();
                sources.sort_by_key(|entry| entry.id.0.abs_diff(id.0));
                // Any size may be some absent action's by chance, so only a short move comes first.
                let near = sources.partition_point(|entry| {
                    (entry.id.0.abs_diff(id.0) <= 2 || self.is_shared_shift(entry.id, id))
                        && !self.is_shared_growth(id)
                });
                let mut meanings: Vec<_> =
                    sources.iter().take(near + 1).map(|entry| self.moved(entry, id)).collect();
                let plain = own.and_then(|entry| {
                    let by = size.checked_signed_diff(entry.size?)?;
                    Some(paste::resized(entry, by, &place::likeliest(entry, by, actions), actions))
                });
                meanings.insert(
                    near,
                    plain.unwrap_or_else(|| paste::added(self.table, id, Some(size))),
                );
                meanings
            }
        }
    }

    /// Whether another id surely holds an action that has moved as far.
    fn is_shared_shift(&self, from: ActionId, to: ActionId) -> bool {
        self.state.readings.iter().any(|(id, reading)| {
            matches!(reading, Reading::Like(was) if was.0.wrapping_sub(id.0) == from.0.wrapping_sub(to.0))
        })
    }

    /// Whether what is met under the id `at` has the layout of `entry`.
    fn fits(&self, entry: &Entry, at: ActionId) -> bool {
        let mut met = self.state.met.get(&at).into_iter().flat_map(|met| &met.sound).take(16);
        met.all(|rest| {
            let read = self.table.length(rest, at, self.state.readings.get(&at).copied());
            self.table.length_as(rest, entry.id).ok() == read
        })
    }

    /// The move, and the neighbours that the blocks show to have moved as far.
    fn run(&self, from: ActionId, to: ActionId) -> Vec<(&Entry, ActionId)> {
        let shift = to.0.wrapping_sub(from.0);
        let chain = |start: u32, step: u32| {
            let ids = std::iter::successors(Some(start), move |id| Some(id.wrapping_add(step)));
            let moves = ids.take(self.table.entries.len()).map_while(move |id| {
                Some((self.table.entries.get(&ActionId(id))?, ActionId(id.wrapping_add(shift))))
            });
            moves.take_while(move |(entry, new)| {
                !self.state.is_vacant(*new) && self.fits(entry, *new)
            })
        };
        let mut run: Vec<_> = chain(from.0, shift)
            .chain(chain(from.0.wrapping_sub(shift), shift.wrapping_neg()))
            .collect();
        run.sort_by_key(|(entry, _)| entry.id);
        run
    }

    /// Whether every id that the run leaves is refilled or unused, and it displaces no action in use.
    fn can_move(&self, from: ActionId, to: ActionId) -> bool {
        let run = self.run(from, to);
        let is_left = |(entry, _): &(&Entry, _)| {
            self.state.is_vacant(entry.id) || run.iter().any(|(_, new)| *new == entry.id)
        };
        let has_room = run.len() > 1
            || !self.table.entries.contains_key(&to)
            || (from.0.abs_diff(to.0) == 1
                && self.state.is_vacant(ActionId(to.0.wrapping_mul(2).wrapping_sub(from.0))));
        from != to && !run.is_empty() && has_room && run.iter().all(is_left)
    }

    /// Whether another action has grown or shrunk by as much, as those that share a part do.
    fn is_shared_growth(&self, id: ActionId) -> bool {
        let growth = |id: &ActionId| match self.state.readings.get(id)? {
            Reading::Sized(size) => size.checked_signed_diff(self.table.entries.get(id)?.size?),
            _ => None,
        };
        growth(&id).is_some()
            && self.state.readings.keys().any(|other| *other != id && growth(other) == growth(&id))
    }

    fn moved(&self, entry: &Entry, id: ActionId) -> Change {
        let run =
            if self.can_move(entry.id, id) { self.run(entry.id, id) } else { vec![(entry, id)] };
        let company = match &run[..] {
            [(first, _), .., (last, _)] => {
                format!(
                    ", in a run of {} from {} to {}",
                    amount(run.len(), "id"),
                    first.id,
                    last.id
                )
            }
            _ => String::new(),
        };
        let description = format!("{} moved from {} to {id}{company}", entry.name, entry.id);
        Change {
            was: Some(entry.id),
            size: entry.size,
            action: Some(entry.name),
            paste: run
                .iter()
                .map(|(own, new)| paste::moved(own, *new))
                .collect::<Vec<_>>()
                .join("\n"),
            ..Change::new(id, Kind::Moved, description)
        }
    }
}

fn hints<'a>(table: &Table, state: &State<'a>, blocks: &[&'a [u8]]) -> Vec<Hint> {
    let tiny = |id: &ActionId| {
        table.entries.get(id).filter(|own| own.size.is_some_and(|size| size <= TINY))
    };
    let mut followers = BTreeMap::<_, BTreeMap<Option<&str>, usize>>::new();
    for block in blocks {
        let mut ids = Vec::new();
        state.walk(block, None, |id, _| ids.push(id));
        for (index, id) in ids.iter().enumerate() {
            let next = ids.get(index + 1).and_then(tiny).map(|entry| entry.name);
            *followers.entry(*id).or_default().entry(next).or_default() += 1;
        }
    }
    let hint = |(id, next): (ActionId, BTreeMap<_, usize>)| {
        let count = next.values().sum();
        let followed_by = (*next.iter().max_by_key(|(_, count)| **count)?.0)?;
        let is_always = !next.contains_key(&None) && count >= FEWEST_FOR_HINT;
        is_always.then_some(Hint { action: table.entries.get(&id)?.name, followed_by, count })
    };
    followers.into_iter().filter_map(hint).collect()
}

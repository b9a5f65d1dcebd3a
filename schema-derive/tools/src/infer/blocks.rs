//! For actions that follow each other in blocks: says what the readings that were found mean.
//!
//! The search finds only where each action ends. That id 0x20 now has 9 bytes may mean that its action
//! has grown, that another action of 9 bytes has moved there, or that the action is new. A move is
//! believed only if the old id is left empty or is refilled. That happens when a patch inserts an id,
//! and so shifts a whole run of actions by the same amount.

use actionwire_schema::ActionId;

use super::reading::Reading;
use super::report::{Change, Inference, Kind, amount, excerpts};
use super::search::{Hypothesis, NEAR_IDS};
use super::table::{KnownAction, Table};
use super::{hints, paste, place};

const MOST_ALTERNATIVES: usize = 4;
/// So many occurrences of an id are held against a layout.
const MOST_COMPARED: usize = 16;

pub(super) fn infer(table: &Table, blocks: &[&[u8]]) -> Inference {
    let unchanged = Hypothesis::unchanged(table, blocks);
    let failing_before = unchanged.failing;
    if failing_before == 0 {
        return Inference { hints: hints::find(&unchanged, blocks), ..Inference::default() };
    }
    let best = unchanged.search();
    let interpreter = Interpreter { table, best: &best };
    let changes = best
        .readings
        .iter()
        .filter_map(|(id, reading)| interpreter.change(*id, *reading))
        .collect();
    Inference { failing_before, failing_after: best.failing, changes, ..Inference::default() }
}

/// An action under a new id.
struct Move<'a> {
    action: &'a KnownAction,
    to: ActionId,
}

struct Interpreter<'a> {
    table: &'a Table,
    best: &'a Hypothesis<'a>,
}

impl Interpreter<'_> {
    /// The likeliest meaning of a reading, with its evidence and its alternatives.
    fn change(&self, id: ActionId, reading: Reading) -> Option<Change> {
        let sound = &self.best.sightings.get(&id)?.sound;
        let occurrences: Vec<_> = sound
            .iter()
            .filter_map(|rest| rest.get(..reading.length(self.table, id, rest)?))
            .collect();
        let mut meanings = self.meanings(id, reading, &occurrences).into_iter();
        let mut change = meanings.next()?;

        let without = self.best.without(id);
        change.evidence = without.failing.saturating_sub(self.best.failing);
        change.alternatives = meanings.map(|meaning| meaning.description).collect();
        change.alternatives.extend(self.rivals(&without, id, change.evidence));
        change.alternatives.truncate(MOST_ALTERNATIVES);
        change.samples = excerpts(&occurrences);
        change.samples.dedup();
        Some(change)
    }

    /// Describes the other readings, of any id, that mend as many blocks as the one adopted for `id`.
    fn rivals(&self, without: &Hypothesis, id: ActionId, evidence: usize) -> Vec<String> {
        let mut rivals = Vec::new();
        for suspect in without.suspects() {
            // The suspects come in the order of their failing blocks, so no later one has enough.
            if without.sightings[&suspect].failing.len() < evidence {
                break;
            }
            let best = without.best_readings(suspect);
            if !usize::try_from(best.gain).is_ok_and(|gain| gain >= evidence) {
                continue;
            }
            let is_adopted =
                |reading: Reading| suspect == id && reading == self.best.reading_of(id);
            let others = best.readings.into_iter().filter(|reading| !is_adopted(*reading));
            let meanings = others
                .filter_map(|reading| self.meanings(suspect, reading, &[]).into_iter().next());
            rivals.extend(meanings.take(MOST_ALTERNATIVES).map(|meaning| meaning.description));
        }
        rivals
    }

    /// What a reading can stand for, the likeliest first.
    fn meanings(&self, id: ActionId, reading: Reading, occurrences: &[&[u8]]) -> Vec<Change> {
        let actions = &self.table.actions;
        match reading {
            Reading::Sized(size) => self.meanings_of_size(id, size, occurrences),
            Reading::Like(other) if let Some(action) = actions.get(&other) => {
                vec![self.moved(action, id)]
            }
            Reading::Resized { place, by } if let Some(action) = actions.get(&id) => {
                vec![paste::resized(action, by, &[place], occurrences)]
            }
            _ => Vec::new(),
        }
    }

    fn meanings_of_size(&self, id: ActionId, size: usize, occurrences: &[&[u8]]) -> Vec<Change> {
        let may_have_moved =
            |action: &&KnownAction| action.size == Some(size) && self.can_move(action.id, id);
        let mut sources: Vec<_> = self.table.actions.values().filter(may_have_moved).collect();
        sources.sort_by_key(|source| source.id.0.abs_diff(id.0));
        // Some absent action may have this size by chance. So a move is put before a plain change of
        // size only if it is short or has company, and only one other move is offered after it.
        let likely_moves = sources.partition_point(|source| {
            let is_plausible =
                source.id.0.abs_diff(id.0) <= NEAR_IDS || self.is_shared_shift(source.id, id);
            is_plausible && !self.is_shared_growth(id)
        });
        let mut meanings: Vec<_> =
            sources.iter().take(likely_moves + 1).map(|source| self.moved(source, id)).collect();

        let in_place = if let (Some(action), Some(by)) =
            (self.table.actions.get(&id), self.growth_to(id, size))
        {
            paste::resized(action, by, &place::likeliest(action, by, occurrences), occurrences)
        } else {
            let fields = size.saturating_sub(self.table.empty_size(id));
            paste::added(self.table, id, Some(size), Some(fields))
        };
        meanings.insert(likely_moves, in_place);
        meanings
    }

    /// By how much `size` exceeds the fixed size that the table has for `id`.
    fn growth_to(&self, id: ActionId, size: usize) -> Option<isize> {
        size.checked_signed_diff(self.table.fixed_size(id)?)
    }

    /// Whether another action has grown or shrunk by as much, as those that share a part do.
    fn is_shared_growth(&self, id: ActionId) -> bool {
        let growth_of = |id| match self.best.reading_of(id) {
            Reading::Sized(size) => self.growth_to(id, size),
            _ => None,
        };
        let Some(growth) = growth_of(id) else { return false };
        self.best.readings.keys().any(|other| *other != id && growth_of(*other) == Some(growth))
    }

    /// Whether another id surely holds an action that has moved as far.
    fn is_shared_shift(&self, from: ActionId, to: ActionId) -> bool {
        self.best.readings.iter().any(|(id, reading)| {
            matches!(reading, Reading::Like(was) if shift(*was, *id) == shift(from, to))
        })
    }

    /// Whether what is met under `id` has the layout of `action`.
    fn fits(&self, action: &KnownAction, id: ActionId) -> bool {
        let Some(sightings) = self.best.sightings.get(&id) else { return true };
        let reading = self.best.reading_of(id);
        sightings.sound.iter().take(MOST_COMPARED).all(|rest| {
            self.table.length_as(rest, action.id).ok() == reading.length(self.table, id, rest)
        })
    }

    /// The move, and the neighbours on both sides that the blocks show to have moved as far.
    fn run_of_moves(&self, from: ActionId, to: ActionId) -> Vec<Move<'_>> {
        let shift = shift(from, to);
        let mut run = self.moves_along(from.0, shift, shift);
        run.extend(self.moves_along(from.0.wrapping_sub(shift), shift.wrapping_neg(), shift));
        run.sort_by_key(|member| member.action.id);
        run
    }

    /// Goes through the table from `id` on in steps of `step`, while each action is found `shift` away.
    fn moves_along(&self, mut id: u32, step: u32, shift: u32) -> Vec<Move<'_>> {
        let mut moves = Vec::new();
        while moves.len() < self.table.actions.len() {
            let Some(action) = self.table.actions.get(&ActionId(id)) else { break };
            let to = ActionId(id.wrapping_add(shift));
            if self.best.is_vacant(to) || !self.fits(action, to) {
                break;
            }
            moves.push(Move { action, to });
            id = id.wrapping_add(step);
        }
        moves
    }

    /// Whether every id that the run leaves is refilled or unused, and it displaces no action in use.
    fn can_move(&self, from: ActionId, to: ActionId) -> bool {
        let run = self.run_of_moves(from, to);
        if from == to || run.is_empty() {
            return false;
        }
        // The action that had `to` may have moved on by one too, unseen because no block has it.
        let beyond = ActionId(to.0.wrapping_add(shift(from, to)));
        let may_have_given_way = from.0.abs_diff(to.0) == 1 && self.best.is_vacant(beyond);
        let has_room = run.len() > 1 || !self.table.actions.contains_key(&to) || may_have_given_way;

        let is_given_up = |id| self.best.is_vacant(id) || run.iter().any(|member| member.to == id);
        has_room && run.iter().all(|member| is_given_up(member.action.id))
    }

    fn moved(&self, action: &KnownAction, to: ActionId) -> Change {
        let run = if self.can_move(action.id, to) {
            self.run_of_moves(action.id, to)
        } else {
            vec![Move { action, to }]
        };
        let company = match &run[..] {
            [first, .., last] => {
                format!(
                    ", in a run of {} from {} to {}",
                    amount(run.len(), "id"),
                    first.action.id,
                    last.action.id
                )
            }
            _ => String::new(),
        };
        let description = format!("{} moved from {} to {to}{company}", action.name, action.id);
        let table_lines: Vec<_> =
            run.iter().map(|member| paste::moved(member.action, member.to)).collect();
        Change {
            was: Some(action.id),
            size: action.size,
            action: Some(action.name),
            paste: table_lines.join("\n"),
            ..Change::new(to, Kind::Moved, description)
        }
    }
}

/// What must be added to `from` to give `to`. It wraps around for a move to a lower id.
fn shift(from: ActionId, to: ActionId) -> u32 {
    to.0.wrapping_sub(from.0)
}

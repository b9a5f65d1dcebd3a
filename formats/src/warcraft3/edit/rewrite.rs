//! Passes each action through the user's edit on its way to the writer.

use actionwire_schema::Actions;

use crate::replay::{Edit, Editor};
use crate::warcraft3::Action;
use crate::warcraft3::container::frames::Walker;
use crate::warcraft3::container::outline::Outline;
use crate::warcraft3::container::totals::Totaller;
use crate::warcraft3::container::writer::Writer;
use crate::warcraft3::container::{CommandBlock, Record, TimeSlot};
use crate::{Error, PlayerId, Result, Rewritten, Time, Timed};

pub(crate) fn rewrite(
    mut walker: Walker,
    mut outline: Outline,
    edit: Edit<Action>,
) -> Result<Rewritten> {
    let mut editor = Editor::new(edit);
    let mut writer = Writer::new(&outline);
    let mut source = Totaller::new(outline.header.clone(), outline.version);
    // A record has no offsets, so the place of each of its actions is noted as it is read.
    let mut places = Vec::new();
    while let Some(record) = walker.next_record(|timed| places.push(timed.map(drop))) {
        let record = record?;
        source.see(&record);
        let Record::TimeSlot(TimeSlot { mut increment_ms, overflow, blocks }) = record else {
            writer.push(&record)?;
            continue;
        };
        let now = walker.time();
        // An action between two slots gets one of its own, and the next step is shorter by as much.
        while let Some(first) = editor.next_held(|time| time < now) {
            let time = first.time;
            let mut blocks = Vec::new();
            let others = std::iter::from_fn(|| editor.next_held(|due| due == time));
            add(&mut blocks, std::iter::once(first).chain(others))?;
            let left = u16::try_from(now.0 - time.0).unwrap_or(increment_ms);
            writer.push(&Record::TimeSlot(TimeSlot::new(increment_ms - left, blocks)))?;
            increment_ms = left;
        }
        let blocks = edited(blocks, &mut places.drain(..), now, &mut editor)?;
        writer.push(&Record::TimeSlot(TimeSlot { increment_ms, overflow, blocks }))?;
    }
    editor.finish(walker.time())?;
    outline.extra.source = source.totals();
    writer.finish(&outline)
}

/// Passes whole records through `edit`, which fills a list with what takes their place, until one
/// lies after `end`. The `outline` is that of the result.
pub(crate) fn by_records(
    mut walker: Walker,
    mut source: Totaller,
    mut outline: Outline,
    end: Time,
    mut edit: impl FnMut(Time, Record, &mut Vec<Record>) -> Result<()>,
) -> Result<Rewritten> {
    let mut writer = Writer::new(&outline);
    let mut records = Vec::new();
    while let Some(record) = walker.next_record(|_| {}) {
        if let Ok(record) = &record {
            source.see(record);
        }
        if walker.time() > end {
            break;
        }
        // The last record waits, since a slot's overflow cannot end the game.
        records.drain(..).try_for_each(|record| writer.push(&record))?;
        edit(walker.time(), record?, &mut records)?;
    }
    if let Some(Record::TimeSlot(slot)) = records.last_mut() {
        slot.overflow &= walker.time() <= end;
    }
    records.iter().try_for_each(|record| writer.push(record))?;
    outline.extra.source = source.totals();
    writer.finish(&outline)
}

/// Keeps the actions for which `keep` holds. A block that loses all of them is left out.
pub(super) fn retain(slot: &mut TimeSlot, mut keep: impl FnMut(&mut Action) -> bool) {
    slot.blocks.retain_mut(|block| {
        let was_empty = block.actions.is_empty();
        block.actions.retain_mut(&mut keep);
        was_empty || !block.actions.is_empty()
    });
}

fn edited(
    old: Vec<CommandBlock>,
    places: &mut impl Iterator<Item = Timed<()>>,
    now: Time,
    editor: &mut Editor<Action>,
) -> Result<Vec<CommandBlock>> {
    let mut blocks = Vec::new();
    for block in old {
        if block.actions.is_empty() {
            blocks.push(block);
            continue;
        }
        // Blocks stay apart, since APM depends on them. One that loses all its actions is left out.
        let mut replacements = Vec::new();
        for (action, place) in block.actions.into_iter().zip(&mut *places) {
            add(&mut replacements, editor.replace(place.map(|()| action))?)?;
        }
        blocks.append(&mut replacements);
    }
    let mut due = Vec::new();
    add(&mut due, std::iter::from_fn(|| editor.next_held(|time| time == now)))?;
    blocks.append(&mut due);
    Ok(blocks)
}

/// Appends actions to the last block for as long as they can share it.
fn add(blocks: &mut Vec<CommandBlock>, actions: impl Iterator<Item = Timed<Action>>) -> Result<()> {
    for timed in actions {
        let player = player_of(&timed)?;
        let is_open = |block: &&mut CommandBlock| {
            block.player == player
                && block.actions.last().is_none_or(|last| last.undecoded().is_none())
        };
        match blocks.last_mut().filter(is_open) {
            Some(block) => block.actions.push(timed.action),
            None => blocks.push(CommandBlock::new(player, vec![timed.action])),
        }
    }
    Ok(())
}

pub(super) fn player_of(timed: &Timed<Action>) -> Result<PlayerId> {
    timed
        .player
        .ok_or_else(|| Error::unrepresentable("an action needs a player").in_field("player"))
}

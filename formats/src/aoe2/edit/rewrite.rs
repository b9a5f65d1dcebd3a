//! Passes each action through the user's edit on its way to the writer.

use crate::aoe2::container::outline::Outline;
use crate::aoe2::container::writer::Writer;
use crate::aoe2::{Action, Command, Operation};
use crate::replay::{Edit, Editor};
use crate::{Result, Rewritten, Time, Timed};

/// An operation, and the offset and length of its action if it is one.
pub(crate) type Placed = (Operation, [usize; 2]);

pub(crate) fn rewrite(
    operations: &mut dyn Iterator<Item = Result<Placed>>,
    outline: &Outline,
    edit: Edit<Action>,
) -> Result<Rewritten> {
    let (mut editor, mut writer) = (Editor::new(edit), Writer::new(outline));
    for placed in operations {
        let ((operation, [offset, length]), time) = (placed?, Time(writer.time));
        // The game counts syncs, so none is split: an action gets the last time that is not after its own.
        let is_last = operation.ends_the_game();
        let until = match operation {
            Operation::Sync(increment_ms) => time.0 + u64::from(increment_ms),
            _ => time.0 + u64::from(is_last),
        };
        release(&mut editor, Time(until), &mut writer)?;
        let Operation::Action(command) = operation else {
            writer.push(&operation)?;
            continue;
        };
        let Command { action, clock } = *command;
        let player = outline.extra.seating.player(&action);
        for timed in editor.replace(Timed { offset, length, ..Timed::new(time, player, action) })? {
            // UserPatch's summary has something else in the clock's place.
            let clock = clock.filter(|_| is_last == matches!(timed.action, Action::PostGame(_)));
            push(timed, clock, &mut writer)?;
        }
    }
    release(&mut editor, Time(writer.time + 1), &mut writer)?;
    editor.finish(Time(writer.time))?;
    writer.finish()
}

/// Writes the actions that were held back for a time before `until`.
fn release(editor: &mut Editor<Action>, until: Time, writer: &mut Writer) -> Result<()> {
    std::iter::from_fn(|| editor.next_held(|time| time < until))
        .try_for_each(|timed| push(timed, None, writer))
}

fn push(timed: Timed<Action>, clock: Option<u32>, writer: &mut Writer) -> Result<()> {
    writer.outline.extra.seating.check(&timed)?;
    writer.push(&Operation::Action(Box::new(Command { action: timed.action, clock })))
}

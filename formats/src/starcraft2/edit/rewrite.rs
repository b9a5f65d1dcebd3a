//! Passes each event through the user's edit on its way to the writer.

use actionwire_schema::Actions;

use crate::replay::{Edit, Editor};
use crate::starcraft2::Action;
use crate::starcraft2::container::frames::Events;
use crate::starcraft2::container::outline::Outline;
use crate::starcraft2::container::writer::Writer;
use crate::{Result, Rewritten, Time, Timed};

pub(crate) fn rewrite(
    events: Events,
    mut outline: Outline,
    edit: Edit<Action>,
) -> Result<Rewritten> {
    let mut editor = Editor::new(edit);
    let mut writer = Writer::new(outline.version);
    let mut push =
        |event: Timed<Action>| writer.push(&event).map_err(|error| outline.versioned(error));
    let mut end = Time(0);
    for event in events {
        let event = event?;
        // Undecoded bytes are the rest of a damaged stream, and the error follows them.
        if event.action.undecoded().is_none() {
            end = event.time;
            std::iter::from_fn(|| editor.next_held(|time| time < end)).try_for_each(&mut push)?;
            editor.replace(event)?.try_for_each(&mut push)?;
        }
    }
    std::iter::from_fn(|| editor.next_held(|_| true)).try_for_each(push)?;
    outline.extra.last_event = Some(end);
    writer.finish(&outline)
}

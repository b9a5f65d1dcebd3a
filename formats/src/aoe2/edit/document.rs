use actionwire_schema::Layout;

use crate::aoe2::container::outline::Outline;
use crate::aoe2::container::records::with_times;
use crate::aoe2::container::writer::Writer;
use crate::aoe2::{Action, Aoe2, Chat, Operation, SaveVersion};
use crate::replay::after_the_end;
use crate::{EditReplay, Result, Rewritten, Time, Timed, Warning};

/// A whole Age of Empires II recording that can be changed and saved: see [`EditReplay`].
#[derive(Clone, Debug)]
pub struct Document {
    /// The body's operations, in order.
    pub operations: Vec<Operation>,
    pub(crate) outline: Outline,
}

impl Document {
    /// The file as it now is.
    fn written(&self) -> Result<Rewritten> {
        let mut writer = Writer::new(&self.outline);
        for operation in &self.operations {
            writer.push(operation)?;
        }
        writer.finish()
    }

    /// The chat messages, to be changed in place.
    pub fn chat_mut(&mut self) -> impl Iterator<Item = &mut Chat> {
        self.operations.iter_mut().filter_map(|operation| match operation {
            Operation::Chat(chat) => Some(chat),
            _ => None,
        })
    }
}

impl EditReplay for Document {
    type Format = Aoe2;

    fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.operations.iter_mut().filter_map(|operation| match operation {
            Operation::Action(command) => Some(&mut command.action),
            _ => None,
        })
    }

    fn retain_timed(&mut self, mut keep: impl FnMut(Timed<&Action>) -> bool) {
        let mut time = Time(0);
        let seating = self.outline.extra.seating;
        self.operations.retain(|operation| match operation {
            Operation::Action(command) => {
                keep(Timed::new(time, seating.player(&command.action), &command.action))
            }
            Operation::Sync(increment_ms) => {
                time.0 += u64::from(*increment_ms);
                true
            }
            _ => true,
        });
    }

    /// The game counts syncs to place its checksums, so none is split or added: the action gets the
    /// time of the last sync that is not after its own, and one after the end is refused.
    fn insert(&mut self, timed: Timed<Action>) -> Result<()> {
        self.outline.extra.seating.check(&timed)?;
        timed.action.encode(self.outline.version).map_err(|error| self.outline.versioned(error))?;
        let end = Time(with_times(&self.operations).last().map_or(0, |(end, _)| end));
        if timed.time > end {
            return Err(after_the_end(&timed, end));
        }
        let index = with_times(&self.operations)
            .take_while(|(after, operation)| *after <= timed.time.0 && !operation.ends_the_game())
            .count();
        // Before undecoded bytes it is sure to be read.
        let gaps = self.operations[..index]
            .iter()
            .rev()
            .take_while(|last| matches!(last, Operation::Undecoded(_)));
        let index = index - gaps.count();
        self.operations.insert(index, timed.action.into());
        Ok(())
    }

    fn version(&self) -> SaveVersion {
        self.outline.version
    }

    fn warnings(&self) -> Vec<Warning> {
        self.written().map(|written| written.warnings).unwrap_or_default()
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.written()?.file)
    }
}

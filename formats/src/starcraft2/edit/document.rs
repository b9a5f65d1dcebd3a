use actionwire_schema::Actions;

use crate::starcraft2::container::frames::encode_event;
use crate::starcraft2::container::outline::Outline;
use crate::starcraft2::container::writer::Writer;
use crate::starcraft2::{Action, Build, Starcraft2};
use crate::{EditReplay, Result, Timed, Warning};

/// A whole StarCraft II replay whose game events can be changed: see [`EditReplay`].
///
/// The archive's other members, such as the tracker events, are carried as they are.
#[derive(Clone, Debug)]
pub struct Document {
    /// The game events, in the order of their times.
    pub events: Vec<Timed<Action>>,
    pub(crate) outline: Outline,
}

impl EditReplay for Document {
    type Format = Starcraft2;

    fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.events.iter_mut().map(|event| &mut event.action)
    }

    fn retain_timed(&mut self, mut keep: impl FnMut(Timed<&Action>) -> bool) {
        self.events.retain(|event| keep(event.as_ref()));
    }

    fn insert(&mut self, timed: Timed<Action>) -> Result<()> {
        encode_event(&timed.as_ref(), timed.time, &mut Vec::new(), self.outline.version)
            .map_err(|error| self.outline.versioned(error))?;
        let index = self.events.partition_point(|event| {
            event.time <= timed.time && event.action.undecoded().is_none()
        });
        self.events.insert(index, timed);
        Ok(())
    }

    fn version(&self) -> Build {
        self.outline.version
    }

    fn warnings(&self) -> Vec<Warning> {
        Vec::new()
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::new(self.outline.version);
        let pushed = self.events.iter().try_for_each(|event| writer.push(event));
        pushed.map_err(|error| self.outline.versioned(error))?;
        Ok(writer.finish(&self.outline)?.file)
    }
}

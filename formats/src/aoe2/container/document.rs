use std::borrow::Borrow;

use super::header::Parts;
use super::writer::{Writer, low_word};
use super::{Chat, Header, Operation, unpacked};
use crate::aoe2::{Action, Aoe2, SaveVersion};
use crate::json::Reader;
use crate::{EditReplay, Error, Format, Result, Timed};

/// A whole Age of Empires II recording that can be changed and saved: see [`EditReplay`].
#[derive(Clone, Debug)]
pub struct Document {
    /// The body's operations, in order.
    pub operations: Vec<Operation>,
    pub(super) version: SaveVersion,
    /// The header and the body's preamble.
    pub(super) front: Vec<u8>,
    pub(super) parts: Parts,
    /// How far this file's clocks are ahead of its time.
    pub(super) clock_offset: u32,
    /// The offset of a chapter that the file announces and lacks, or 0.
    pub(super) missing_chapter: u32,
    /// What was doubtful about the text that it was packed from.
    pub(super) warnings: Vec<Error>,
}

/// How far the clock of the first action is ahead of its time.
pub(super) fn clock_offset(operations: impl Iterator<Item = Operation>) -> u32 {
    let offset = with_times(operations).find_map(|(time, operation)| match operation {
        // UserPatch's summary has something else in the clock's place.
        Operation::Action(command) if !matches!(command.action, Action::PostGame(_)) => {
            Some(command.clock?.wrapping_sub(low_word(time)))
        }
        _ => None,
    });
    offset.unwrap_or(0)
}

impl Document {
    pub(super) fn empty(
        front: Vec<u8>,
        parts: Parts,
        version: SaveVersion,
        clock_offset: u32,
        missing_chapter: u32,
    ) -> Self {
        Self {
            operations: Vec::new(),
            version,
            front,
            parts,
            clock_offset,
            missing_chapter,
            warnings: Vec::new(),
        }
    }

    /// The version in which the actions are written.
    pub fn version(&self) -> SaveVersion {
        self.version
    }

    /// The chat messages, to be changed in place.
    pub fn chat_mut(&mut self) -> impl Iterator<Item = &mut Chat> {
        self.operations.iter_mut().filter_map(|operation| match operation {
            Operation::Chat(chat) => Some(chat),
            _ => None,
        })
    }

    pub(super) fn writer(&self) -> Writer {
        Writer::new(
            self.front.clone(),
            self.parts,
            self.version,
            self.clock_offset,
            self.missing_chapter,
        )
    }

    /// Names the recording's own version in an error that names one.
    pub(super) fn versioned(&self, error: Error) -> Error {
        match Header::of(&self.front) {
            Ok(header) if error.version().is_some() => {
                error.in_version(header.name_of(self.version))
            }
            _ => error,
        }
    }
}

/// Each operation with the time after it.
pub(super) fn with_times<O: Borrow<Operation>>(
    operations: impl IntoIterator<Item = O>,
) -> impl Iterator<Item = (u64, O)> {
    operations.into_iter().scan(0, |time, operation| {
        if let Operation::Sync(increment_ms) = operation.borrow() {
            *time += u64::from(*increment_ms);
        }
        Some((*time, operation))
    })
}

impl EditReplay for Document {
    type Format = Aoe2;

    fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        self.operations.iter_mut().filter_map(|operation| match operation {
            Operation::Action(command) => Some(&mut command.action),
            _ => None,
        })
    }

    fn retain(&mut self, mut keep: impl FnMut(&Action) -> bool) {
        self.operations.retain(
            |operation| !matches!(operation, Operation::Action(command) if !keep(&command.action)),
        );
    }

    /// The game counts syncs to place its checksums, so none is split or added: the action gets the
    /// time of the last sync that is not after its own, and one after the end is refused.
    fn insert(&mut self, timed: Timed<Action>) -> Result<()> {
        Aoe2::encode_into(&timed, timed.time, &mut Vec::new(), self.version)
            .map_err(|error| self.versioned(error))?;
        let Timed { time, action, .. } = timed;
        let end = with_times(&self.operations).last().map_or(0, |(end, _)| end);
        if time.0 > end {
            return Err(Error::unrepresentable(format!("the game ends at {end}, before {time}"))
                .in_field("time"));
        }
        let is_final = |operation: &Operation| match operation {
            Operation::Action(command) => matches!(command.action, Action::PostGame(_)),
            other => matches!(other, Operation::PostGame(_)),
        };
        let index = with_times(&self.operations)
            .take_while(|(after, operation)| *after <= time.0 && !is_final(operation))
            .count();
        // Before undecoded bytes it is sure to be read.
        let gaps = self.operations[..index]
            .iter()
            .rev()
            .take_while(|last| matches!(last, Operation::Undecoded(_)));
        let index = index - gaps.count();
        self.operations.insert(index, action.into());
        Ok(())
    }

    fn version(&self) -> SaveVersion {
        self.version
    }

    fn warnings(&self) -> Vec<Error> {
        self.warnings.clone()
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut writer = self.writer();
        let pushed = self.operations.iter().try_for_each(|operation| writer.push(operation));
        pushed.map_err(|error| self.versioned(error)).and_then(|()| writer.finish())
    }

    fn unpack(&self, mut output: impl std::io::Write) -> Result<()> {
        unpacked::write(self, &self.operations, &mut output)
    }

    fn pack(document: Reader) -> Result<Self> {
        unpacked::read(document)
    }
}

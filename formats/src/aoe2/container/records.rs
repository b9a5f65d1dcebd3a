//! What a recording's body is made of.

use std::borrow::Borrow;

use actionwire_schema::{Bytes, Text, Undecoded, layout};

use crate::aoe2::{Action, Point, SaveVersion};

/// One operation of a recording's body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Operation {
    /// A player acts.
    Action(Box<Command>),
    /// This many milliseconds pass.
    Sync(u32),
    /// The checksum of the game's state. It follows every 500th sync.
    Checksum(Bytes),
    /// Where the recording player looks.
    ViewLock(ViewLock),
    /// A chat message.
    Chat(Chat),
    /// A saved chapter: a whole new header, compressed.
    Chapter(Bytes),
    /// The Definitive Edition's summary, which ends the file.
    PostGame(Bytes),
    /// Operation 5, of unknown meaning. The Definitive Edition writes it in games against the computer.
    Unexplained([i32; 2]),
    /// Bytes of a damaged body that are no operation, up to where sound ones begin again.
    Undecoded(Undecoded),
}

/// An action and the clock that is stored after it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// The action.
    pub action: Action,
    /// The time plus a constant of the file. If `None`, it is worked out when saving.
    pub clock: Option<u32>,
}

impl From<Action> for Operation {
    fn from(action: Action) -> Self {
        Self::Action(Box::new(Command { action, clock: None }))
    }
}

impl Operation {
    /// Whether it is a summary, which nothing follows.
    pub(crate) fn ends_the_game(&self) -> bool {
        match self {
            Self::Action(command) => matches!(command.action, Action::PostGame(_)),
            other => matches!(other, Self::PostGame(_)),
        }
    }
}

/// Each operation with the time after it.
pub(crate) fn with_times<O: Borrow<Operation>>(
    operations: impl IntoIterator<Item = O>,
) -> impl Iterator<Item = (u64, O)> {
    operations.into_iter().scan(0, |time, operation| {
        if let Operation::Sync(increment_ms) = operation.borrow() {
            *time += u64::from(*increment_ms);
        }
        Some((*time, operation))
    })
}

/// Where the recording player looks.
#[layout(SaveVersion)]
#[derive(Copy)]
pub struct ViewLock {
    /// The middle of the screen.
    pub at: Point,
    /// The player.
    pub player: u32,
}

/// A chat message.
#[layout(SaveVersion)]
pub struct Chat {
    /// -1 in every replay.
    #[wire(kept, default = -1)]
    pub marker: i32,
    /// The text, in a legacy code page or, from save 20.16, as JSON. Older editions end it with a
    /// zero byte, which is part of it here.
    #[wire(repr(Blob<u32>))]
    pub text: Text,
}

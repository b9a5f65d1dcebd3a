use actionwire_schema::open_enum;

open_enum! {
    /// A replay's own time: the sum of its increments, in the unit that its game counts in.
    pub struct Time(u64) {}

    /// A player's number, as the file has it.
    pub struct PlayerId(u8) {}
}

/// A command block's place among those of its replay, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlockIndex(pub u32);

/// An action, and when and by whom it was made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timed<A> {
    /// The sum of the time increments up to it.
    pub time: Time,
    /// The player who made it, where the file says.
    pub player: Option<PlayerId>,
    /// Where its bytes start in the replay's stream; 0 if it was not read from one.
    pub offset: usize,
    /// How many bytes it takes there.
    pub length: usize,
    /// Its command block, in a game that sends actions in blocks. A player may have several in one time slot.
    pub block: Option<BlockIndex>,
    /// The action.
    pub action: A,
}

impl<A> Timed<A> {
    /// An action that is not part of a replay yet.
    pub fn new(time: Time, player: Option<PlayerId>, action: A) -> Self {
        Self { time, player, offset: 0, length: 0, block: None, action }
    }

    /// Another action in the same place.
    pub fn map<B>(self, change: impl FnOnce(A) -> B) -> Timed<B> {
        let Self { time, player, offset, length, block, action } = self;
        Timed { time, player, offset, length, block, action: change(action) }
    }

    /// The same, with the action borrowed.
    pub fn as_ref(&self) -> Timed<&A> {
        let Self { time, player, offset, length, block, ref action } = *self;
        Timed { time, player, offset, length, block, action }
    }
}

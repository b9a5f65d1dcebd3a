//! Splits a stream into events, and joins them again.

use actionwire_schema::{Actions, Layout, Undecoded};

use super::Header;
use crate::replay::VersionedHeader;
use crate::starcraft2::{Action, Build, Delta, Event};
use crate::{Error, Result, Time, Timed};

const STREAM: &str = "game events";

/// Decodes one event from the front of `bytes`. `previous` is the time of the one before.
#[inline]
pub(crate) fn decode_event(
    bytes: &mut &[u8],
    previous: Time,
    build: Build,
) -> Result<Timed<Action>> {
    let Event { delta, sender, action } = Event::decode_next(bytes, build)?;
    Ok(Timed::new(Time(previous.0.saturating_add(delta.0.into())), Some(sender), action))
}

/// Appends one event to `bytes`. `previous` is the time of the one before.
pub(crate) fn encode_event(
    &Timed { time, player, action, .. }: &Timed<&Action>,
    previous: Time,
    bytes: &mut Vec<u8>,
    build: Build,
) -> Result<()> {
    // Undecoded bytes are the rest of a stream, and have their own deltas and senders in them.
    if action.undecoded().is_some() {
        return action.encode_into(bytes, build);
    }
    let refusal =
        |field, why: String| Error::unrepresentable(why).in_field(field).in_action(action.name());
    let Some(loops) = time.0.checked_sub(previous.0) else {
        return Err(refusal("time", format!("time runs backwards, from {previous} to {time}")));
    };
    let Ok(delta) = loops.try_into().map(Delta) else {
        return Err(refusal("time", format!("{loops} loops cannot pass between two events")));
    };
    let Some(sender) = player else {
        return Err(refusal("player", "an event needs a player; 16 stands for the game".into()));
    };
    Event::encode_borrowed((&delta, &sender, action), bytes, build)
}

/// The events of a stream. An error is the last item.
pub(crate) struct Events<'a> {
    header: &'a Header,
    build: Build,
    size: usize,
    rest: &'a [u8],
    time: Time,
    /// The error that follows the last event.
    failure: Option<Error>,
}

impl<'a> Events<'a> {
    /// `damage` is why the stream ends early, if it does.
    pub(crate) fn new(
        stream: &'a [u8],
        header: &'a Header,
        build: Build,
        damage: Option<Error>,
    ) -> Self {
        Self { header, build, size: stream.len(), rest: stream, time: Time(0), failure: damage }
    }

    /// Events have no length, so none after one that fails can be found.
    #[cold]
    fn give_up(&mut self, error: Error, offset: usize) -> Timed<Action> {
        let cause = self.header.versioned(error, self.build).in_stream(STREAM, offset);
        self.failure.get_or_insert_with(|| cause.clone());
        Timed::new(
            self.time,
            None,
            Action::Undecoded(Undecoded::new(std::mem::take(&mut self.rest), Some(cause))),
        )
    }
}

impl Iterator for Events<'_> {
    type Item = Result<Timed<Action>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return self.failure.take().map(Err);
        }
        let unread = self.rest.len();
        let offset = self.size - unread;
        let mut timed = match decode_event(&mut self.rest, self.time, self.build) {
            Ok(timed) => timed,
            Err(error) => self.give_up(error, offset),
        };
        timed.offset = offset;
        timed.length = unread - self.rest.len();
        self.time = timed.time;
        Some(Ok(timed))
    }
}

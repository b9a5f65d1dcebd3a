//! Splits a stream into events.

use actionwire_schema::Undecoded;

use super::Header;
use crate::replay::Dated;
use crate::starcraft2::{Action, Build, Starcraft2};
use crate::{Error, Format, Result, Time, Timed};

const STREAM: &str = "game events";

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
        let mut timed = match Starcraft2::decode_next(&mut self.rest, self.time, self.build) {
            Ok(timed) => timed,
            Err(error) => self.give_up(error, offset),
        };
        (timed.offset, timed.length, self.time) = (offset, unread - self.rest.len(), timed.time);
        Some(Ok(timed))
    }
}

//! Splitting the bytes that have arrived into messages.

use core::marker::PhantomData;

use binrw::io;

use super::inbox::{Arriving, Inbox, Refill, Shortage};
use super::measure::length_of_wrong_message;
use crate::context::Context;
use crate::io::{ByteSource, Erased, Purpose, in_frame};
use crate::model::Shape;
use crate::{Error, ErrorKind, Layout, Position, Result, Wire, trail};

const DEFAULT_LIMIT: usize = 64 << 20;
const DEFAULT_RETRY_LIMIT: usize = 2 << 20;

/// How often all of a message may be read in vain before that counts towards the retry limit.
const FREE_TRIES: usize = 8;

/// The fewest pending bytes in which a whole message is looked for before the slower way is taken.
const LEAST_GLANCE: usize = 4 << 10;

/// Gives the messages in the bytes that it is fed, as each becomes whole.
///
/// It waits for the whole of a frame before it reads the content. A message without one is tried
/// anew after each feeding, up to [a limit](Decoder::with_retry_limit). One that reaches to the end
/// of the input is whole only after [`Decoder::close`].
#[derive(Clone, Debug)]
pub struct Decoder<T: Layout> {
    version: T::Version,
    shape: Shape,
    ending: Ending,
    inbox: Inbox,
    retry_limit: usize,
    tries: Tries,
    /// The length of the latest message.
    last_length: usize,
    has_ended: bool,
    message: PhantomData<fn() -> T>,
}

/// What shows that a message is whole.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Ending {
    /// Its own bytes do.
    Own,
    /// It may depend on whether more bytes follow.
    NextBytes,
    /// Only the end of the input does.
    EndOfInput,
}

impl Ending {
    fn of(shape: &Shape) -> Self {
        if shape.reaches_the_end_of_a_stream() {
            Self::EndOfInput
        } else if shape.is_open_ended() || has_sub_id(shape) {
            Self::NextBytes
        } else {
            Self::Own
        }
    }
}

fn has_sub_id(shape: &Shape) -> bool {
    if let Shape::Choice { arms, .. } = shape
        && arms.iter().any(|arm| arm.sub_id.is_some())
    {
        return true;
    }
    shape.parts().into_iter().any(has_sub_id)
}

/// What came of trying a message that is not whole yet.
#[derive(Clone, Copy, Debug, Default)]
struct Tries {
    /// Another try is of no use before this many bytes are pending.
    needed: usize,
    /// The bytes that were pending, summed over the tries.
    read_in_vain: usize,
}

/// How a try has turned out.
enum Outcome<T> {
    /// A message, right or wrong, and its length.
    Whole(Result<T>, usize),
    /// A fault after which no message can be found.
    Lost(Error),
    /// It needs at least this many bytes.
    Short(usize, Shortage),
}

impl<T: Layout> Decoder<T> {
    /// A decoder for messages of up to 64 MiB.
    pub fn new(version: T::Version) -> Self {
        let shape = T::shape(version);
        Self {
            version,
            ending: Ending::of(&shape),
            shape,
            inbox: Inbox::new(DEFAULT_LIMIT),
            retry_limit: DEFAULT_RETRY_LIMIT,
            tries: Tries::default(),
            last_length: 0,
            has_ended: false,
            message: PhantomData,
        }
    }

    /// Sets how many bytes it will hold of a message that is not whole.
    #[must_use]
    pub fn with_limit(mut self, limit: usize) -> Self {
        self.inbox.limit = limit;
        self
    }

    /// Sets how many bytes the tries of one message may read in vain, beyond eight times those that
    /// it has so far. Then the message is refused, which keeps the time linear.
    ///
    /// The default is 2 MiB. That lets a message without a frame have 2 KiB if it is fed byte by
    /// byte, and 250 KiB in pieces of 8 KiB. `usize::MAX` lifts the limit.
    #[must_use]
    pub fn with_retry_limit(self, retry_limit: usize) -> Self {
        Self { retry_limit, ..self }
    }

    /// The version of the messages still to come.
    pub fn version(&self) -> T::Version {
        self.version
    }

    /// Changes the version for the messages still to come, as after a handshake.
    pub fn set_version(&mut self, version: T::Version) {
        if version != self.version {
            self.version = version;
            self.shape = T::shape(version);
            self.ending = Ending::of(&self.shape);
            self.tries = Tries::default();
        }
    }

    /// Adds bytes, unless the stream [has ended](Decoder::has_ended).
    pub fn feed(&mut self, bytes: &[u8]) {
        if !self.has_ended {
            self.inbox.add(bytes);
        }
    }

    /// Says that no more bytes will come. Part of a message is then an error.
    pub fn close(&mut self) {
        self.inbox.is_closed = true;
    }

    /// The bytes that no message has taken yet. If an error has ended the stream, they start with
    /// the message that caused it.
    pub fn pending(&self) -> &[u8] {
        self.inbox.pending()
    }

    /// Whether no message can follow: after an error that leaves the next one's start in doubt, or
    /// once a closed input is used up.
    pub fn has_ended(&self) -> bool {
        self.has_ended || (self.inbox.is_closed && self.pending().is_empty())
    }

    /// The next message, or `None` if more bytes are needed or the stream has ended.
    ///
    /// An error is given once, and its offset counts from the first byte that was fed. If it is sure
    /// where the wrong message ends, the next call goes on from there. If not, the stream
    /// [has ended](Decoder::has_ended).
    pub fn next_message(&mut self) -> Result<Option<T>> {
        let mut no_more_for_now = |_: &mut Inbox| Err(io::ErrorKind::WouldBlock.into());
        self.next_with(&mut no_more_for_now).unwrap_or(None).transpose()
    }

    pub(super) fn end(&mut self) {
        self.has_ended = true;
    }

    /// The next message or its error, or `None` at the end. The outer error is that of `refill`.
    pub(super) fn next_with(&mut self, refill: &mut Refill) -> io::Result<Option<Result<T>>> {
        let start = Position::from_bytes(self.inbox.taken());
        while !self.has_ended() {
            let fault = match self.try_message(refill) {
                Outcome::Whole(_, 0) => Error::invalid("a message must take space"),
                Outcome::Whole(message, length) => {
                    self.inbox.take(length);
                    self.last_length = length;
                    self.tries = Tries::default();
                    return Ok(Some(message.map_err(|error| error.shifted(start))));
                }
                Outcome::Lost(error) => error,
                // The next try sees the true end of the input.
                Outcome::Short(_, Shortage::Closed) => continue,
                Outcome::Short(_, Shortage::Limit) => {
                    let message = format!("a message has more than {} bytes", self.inbox.limit);
                    Error::new(ErrorKind::Limit, message)
                }
                Outcome::Short(..) if self.has_tried_too_often() => self.too_many_tries(),
                Outcome::Short(needed, Shortage::Input(error)) => {
                    self.tries.needed = needed;
                    return Err(error);
                }
            };
            self.end();
            return Ok(Some(Err(fault.shifted(start))));
        }
        Ok(None)
    }

    fn try_message(&mut self, refill: &mut Refill) -> Outcome<T> {
        let needed = match self.ending {
            Ending::Own | Ending::NextBytes => self.tries.needed.max(1),
            Ending::EndOfInput => usize::MAX,
        };
        if !self.inbox.is_closed
            && let Err(shortage) = self.inbox.wait_for(needed, refill)
        {
            return Outcome::Short(self.tries.needed, shortage);
        }
        if let Some((message, length)) = self.glance() {
            return Outcome::Whole(Ok(message), length);
        }
        let outcome = self.read_arriving(refill);
        if matches!(outcome, Outcome::Short(_, Shortage::Input(_))) {
            self.tries.read_in_vain = self.tries.read_in_vain.saturating_add(self.pending().len());
        }
        outcome
    }

    /// The quick way for the usual case, a right message that is whole.
    ///
    /// A wrong message may read far beyond its end, so only a few bytes are shown.
    fn glance(&self) -> Option<(T, usize)> {
        if self.tries.needed > 0 {
            return None;
        }
        let pending = self.pending();
        let shown = pending.len().min(self.last_length.saturating_mul(2).max(LEAST_GLANCE));
        let mut rest = &pending[..shown];
        let message = T::decode_next(&mut rest, self.version).ok()?;
        let is_all_input = self.inbox.is_closed && shown == pending.len();
        let might_take_more = rest.is_empty() && !is_all_input && self.ending != Ending::Own;
        if might_take_more { None } else { Some((message, shown - rest.len())) }
    }

    /// Reads a message while it arrives and, if it is wrong, looks for its end.
    fn read_arriving(&mut self, refill: &mut Refill) -> Outcome<T> {
        let version = self.version;
        let mut input = Arriving::new(&mut self.inbox, refill);
        let (read, trail) = trail::left_by(|| {
            let mut stream = Erased::with_purpose(&mut input, Purpose::Arrival);
            <T as Wire<_>>::read(&mut ByteSource::little(&mut stream, &Context::current()), version)
        });
        let outcome = match read.map_err(|error| error.at(Position::default()).in_era(version)) {
            Ok(message) => Outcome::Whole(Ok(message), input.position()),
            Err(error) => match length_of_wrong_message(&self.shape, &trail, &error, &mut input) {
                Some(length) => Outcome::Whole(Err(in_frame(error)), length),
                None => Outcome::Lost(error),
            },
        };
        match input.interruption {
            Some((needed, shortage)) => Outcome::Short(needed, shortage),
            None => outcome,
        }
    }

    fn has_tried_too_often(&self) -> bool {
        let free = self.pending().len().saturating_mul(FREE_TRIES);
        self.tries.read_in_vain > self.retry_limit.saturating_add(free)
    }

    fn too_many_tries(&self) -> Error {
        let message = format!(
            "a message without a frame is not whole after {} bytes, and has reached the retry limit of {} bytes",
            self.pending().len(),
            self.retry_limit
        );
        Error::new(ErrorKind::Limit, message).with_advice(
            "use a `stream::Reader` on an input that blocks, feed larger pieces, or raise `with_retry_limit`",
        )
    }
}

//! The bytes that have arrived, and a view of them that waits for more.

use alloc::vec::Vec;

use binrw::io::{self, Read, Seek, SeekFrom};

use crate::trail;

/// Adds bytes to an inbox or closes it, or says why it cannot.
pub(super) type Refill<'a> = dyn FnMut(&mut Inbox) -> io::Result<()> + 'a;

/// Why bytes that are needed are not there.
#[derive(Debug)]
pub(super) enum Shortage {
    /// The input has ended.
    Closed,
    /// To wait for them would exceed the limit.
    Limit,
    /// The input has none for now, or has failed.
    Input(io::Error),
}

/// The bytes that no message has taken yet.
#[derive(Clone, Debug)]
pub(super) struct Inbox {
    buffer: Vec<u8>,
    /// How many bytes at the start of the buffer are taken.
    used: usize,
    /// How many taken bytes have been removed from the buffer.
    dropped: usize,
    pub(super) limit: usize,
    pub(super) is_closed: bool,
}

impl Inbox {
    pub(super) fn new(limit: usize) -> Self {
        Self { buffer: Vec::new(), used: 0, dropped: 0, limit, is_closed: false }
    }

    pub(super) fn add(&mut self, bytes: &[u8]) {
        // To remove the taken bytes moves the pending ones, so it waits until they are the fewer.
        if self.used >= self.pending().len() {
            self.buffer.drain(..self.used);
            self.dropped += core::mem::take(&mut self.used);
        }
        self.buffer.extend_from_slice(bytes);
    }

    pub(super) fn pending(&self) -> &[u8] {
        &self.buffer[self.used..]
    }

    /// How many bytes all messages so far have taken.
    pub(super) fn taken(&self) -> usize {
        self.dropped + self.used
    }

    pub(super) fn take(&mut self, length: usize) {
        self.used += length;
    }

    /// Refills it until `length` bytes are pending, and not once more.
    pub(super) fn wait_for(&mut self, length: usize, refill: &mut Refill) -> Result<(), Shortage> {
        while self.pending().len() < length {
            if self.is_closed {
                return Err(Shortage::Closed);
            }
            if self.pending().len() > self.limit {
                return Err(Shortage::Limit);
            }
            refill(self).map_err(Shortage::Input)?;
        }
        Ok(())
    }
}

/// The pending bytes as a stream that waits for those it lacks, so that a reader runs only once.
///
/// Until the input is closed, the stream claims to be longer than any message may be. So a reader
/// never takes the end of a piece for the end of the input.
pub(super) struct Arriving<'a, 'r> {
    inbox: &'a mut Inbox,
    refill: &'a mut Refill<'r>,
    position: usize,
    /// Whether the input was closed before the reader started.
    has_true_end: bool,
    /// How many bytes were needed in vain, and why. What is read after that means nothing.
    pub(super) interruption: Option<(usize, Shortage)>,
}

impl<'a, 'r> Arriving<'a, 'r> {
    pub(super) fn new(inbox: &'a mut Inbox, refill: &'a mut Refill<'r>) -> Self {
        let has_true_end = inbox.is_closed;
        Self { inbox, refill, position: 0, has_true_end, interruption: None }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    /// The message's first `length` bytes, once they are there.
    pub(super) fn first(&mut self, length: usize) -> Option<&[u8]> {
        if self.interruption.is_none() && !self.has_true_end {
            let shortage = self.inbox.wait_for(length, self.refill).err();
            self.interruption = shortage.map(|shortage| (length, shortage));
        }
        self.inbox.pending().get(..length)
    }

    fn end(&self) -> usize {
        if let Some(end) = trail::end_of_rest() {
            return usize::try_from(end).unwrap_or(usize::MAX);
        }
        let held = self.inbox.pending().len();
        if self.has_true_end { held } else { held.max(self.inbox.limit).saturating_add(1) }
    }
}

impl Read for Arriving<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.position;
        let end = self.end();
        if buffer.is_empty() || start >= end || self.first(start + 1).is_none() {
            return Ok(0);
        }
        let pending = self.inbox.pending();
        let length = (&pending[start..end.min(pending.len())]).read(buffer)?;
        self.position += length;
        Ok(length)
    }
}

impl Seek for Arriving<'_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let target = match to {
            SeekFrom::Start(target) => Some(target),
            SeekFrom::Current(distance) => (self.position as u64).checked_add_signed(distance),
            SeekFrom::End(distance) => (self.end() as u64).checked_add_signed(distance),
        };
        let target = target.and_then(|target| usize::try_from(target).ok());
        // A reader seeks the end only to learn where it is, so that does not wait.
        let is_question = to == SeekFrom::End(0);
        match target {
            Some(target)
                if target <= self.end() && (is_question || self.first(target).is_some()) =>
            {
                self.position = target;
                Ok(target as u64)
            }
            _ => Err(io::ErrorKind::UnexpectedEof.into()),
        }
    }
}

//! Where one record of the stream ends and the next begins.
//!
//! Each record starts with a byte that tells its kind. A time slot goes on with a length of two
//! bytes and a checksum with a length of one, so both can be split off without being decoded. A
//! [`Notice`] has no length, and only its layout finds its end. Zeros between records are padding.
//!
//! Two ids stand for a time slot: the usual one, and one that marks a slot which the next completes.
//! Up to 1.02 the two had each other's meaning, and a checksum had the id that chat has today.

use actionwire_schema::Layout;

use super::{Header, Notice, Record, too_large};
use crate::warcraft3::Patch;
use crate::{Error, ErrorKind, Result};

const SLOT: u8 = 0x1F;
const OVERFLOW_SLOT: u8 = 0x1E;
const CHECKSUM: u8 = 0x22;
/// The id of a checksum up to 1.02.
const FIRST_CHECKSUM: u8 = 0x20;

/// The size of the milliseconds with which the body of a time slot starts.
const INCREMENT_SIZE: u8 = 2;
/// The size of the checksums that the game writes.
const USUAL_CHECKSUM_SIZE: u8 = 4;
/// The texts in a notice have no length of their own, so only this bounds what decoding one
/// allocates. The longest real notice has a few kilobytes.
const LONGEST_NOTICE: usize = 2 << 20;

/// A record whose bulk is still bytes.
pub(crate) enum RawRecord<'a> {
    Slot { increment_ms: u16, overflow: bool, blocks: &'a [u8] },
    Checksum(&'a [u8]),
    Padding(usize),
    Notice(Box<Notice>),
}

/// The record ids that a file uses.
#[derive(Clone, Copy)]
pub(crate) struct Framing {
    slot_id: u8,
    checksum_id: u8,
    /// The era whose layouts the notices have.
    patch: Patch,
}

impl Framing {
    pub(crate) fn of(header: &Header) -> Self {
        let patch = header.framing();
        if header.has_first_ids() {
            Self { slot_id: OVERFLOW_SLOT, checksum_id: FIRST_CHECKSUM, patch }
        } else {
            Self { slot_id: SLOT, checksum_id: CHECKSUM, patch }
        }
    }

    /// Of the two ids of a time slot, the one that is not the usual one in this file.
    fn overflow_id(self) -> u8 {
        if self.slot_id == SLOT { OVERFLOW_SLOT } else { SLOT }
    }

    /// Splits a record off the front of `rest`, which is not empty. An error leaves `rest` alone.
    #[inline]
    pub(crate) fn next<'a>(self, rest: &mut &'a [u8]) -> Result<RawRecord<'a>> {
        match **rest {
            [id @ (SLOT | OVERFLOW_SLOT), ref after_id @ ..] => {
                let (body, after) =
                    split_counted(after_id).ok_or_else(|| ends_inside("a time slot"))?;
                let (increment, blocks) = body
                    .split_first_chunk()
                    .ok_or_else(|| Error::invalid("a time slot has no increment"))?;
                *rest = after;
                let increment_ms = u16::from_le_bytes(*increment);
                Ok(RawRecord::Slot { increment_ms, overflow: id != self.slot_id, blocks })
            }
            [id, ref after_id @ ..] if id == self.checksum_id => {
                let (checksum, after) =
                    split_checksum(after_id).ok_or_else(|| ends_inside("a checksum"))?;
                *rest = after;
                Ok(RawRecord::Checksum(checksum))
            }
            _ => self.next_padding_or_notice(rest),
        }
    }

    /// Passes over checksums and slots in which nobody acts, which are most of the records. Gives
    /// the milliseconds that pass.
    pub(crate) fn pass_idle(self, rest: &mut &[u8]) -> u64 {
        let mut unread = *rest;
        let mut passed_ms = 0;
        loop {
            unread = match *unread {
                // The slot's length, in two bytes, leaves room for nothing but the increment.
                [SLOT, INCREMENT_SIZE, 0, low, high, ref after @ ..] => {
                    passed_ms += u64::from(u16::from_le_bytes([low, high]));
                    after
                }
                [CHECKSUM, USUAL_CHECKSUM_SIZE, _, _, _, _, ref after @ ..]
                    if self.checksum_id == CHECKSUM =>
                {
                    after
                }
                _ => break,
            };
        }
        *rest = unread;
        passed_ms
    }

    #[cold]
    fn next_padding_or_notice<'a>(self, rest: &mut &'a [u8]) -> Result<RawRecord<'a>> {
        let zeros = rest.iter().take_while(|byte| **byte == 0).count();
        if zeros > 0 {
            *rest = &rest[zeros..];
            return Ok(RawRecord::Padding(zeros));
        }
        let window = rest.len().min(LONGEST_NOTICE);
        let mut unread = &rest[..window];
        match Notice::decode_next(&mut unread, self.patch) {
            Ok(notice) => {
                *rest = &rest[window - unread.len()..];
                Ok(RawRecord::Notice(Box::new(notice)))
            }
            Err(error) if error.kind() == ErrorKind::Truncated && window < rest.len() => {
                Err(overlong_notice())
            }
            Err(error) => Err(error.in_field("record")),
        }
    }

    /// Whether the records of `stream` go on past `end`, with more than padding.
    pub(crate) fn reaches_beyond(self, stream: &[u8], end: usize) -> bool {
        let mut rest = stream;
        while !rest.is_empty()
            && let Ok(record) = self.next(&mut rest)
        {
            let record_end = stream.len() - rest.len();
            if record_end > end && !matches!(record, RawRecord::Padding(_)) {
                return true;
            }
        }
        false
    }

    /// Appends a record to `stream`. `patch` is the era of its actions.
    pub(crate) fn write(self, record: &Record, stream: &mut Vec<u8>, patch: Patch) -> Result<()> {
        match record {
            Record::TimeSlot(slot) => {
                stream.push(if slot.overflow { self.overflow_id() } else { self.slot_id });
                slot.encode_into(stream, patch)?;
            }
            Record::Checksum(checksum) => {
                let length = u8::try_from(checksum.len())
                    .map_err(|_| Error::unrepresentable("a checksum holds at most 255 bytes"))?;
                stream.extend([self.checksum_id, length]);
                stream.extend(checksum.iter());
            }
            Record::Notice(Notice::Chat(_)) if self.checksum_id == FIRST_CHECKSUM => {
                return Err(Error::unrepresentable("replays up to 1.02 have no chat"));
            }
            Record::Notice(notice) => {
                let bytes = notice.encode(self.patch)?;
                if bytes.len() > LONGEST_NOTICE {
                    return Err(overlong_notice());
                }
                stream.extend(bytes);
            }
            Record::Padding(length) => {
                if u32::try_from(*length).is_err() {
                    return Err(too_large());
                }
                stream.resize(stream.len() + length, 0);
            }
            Record::Undecoded(rest) => stream.extend(rest.bytes.iter()),
        }
        Ok(())
    }
}

/// What is there of the slot that `rest` starts with, if that is a slot whose end is missing.
pub(super) fn cut_slot(rest: &[u8]) -> Option<RawRecord<'_>> {
    let [SLOT | OVERFLOW_SLOT, after_id @ ..] = rest else { return None };
    let (length, body) = after_id.split_first_chunk()?;
    if body.len() >= u16::from_le_bytes(*length).into() {
        return None;
    }
    let (increment, blocks) = body.split_first_chunk()?;
    Some(RawRecord::Slot { increment_ms: u16::from_le_bytes(*increment), overflow: false, blocks })
}

/// Splits off a length of two bytes and that many bytes. Gives those, and the rest.
pub(super) fn split_counted(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u16::from_le_bytes(*length).into())
}

/// The same with a length of one byte.
fn split_checksum(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first()?;
    rest.split_at_checked(usize::from(*length))
}

#[cold]
fn overlong_notice() -> Error {
    Error::new(ErrorKind::Limit, format!("a record has more than {LONGEST_NOTICE} bytes"))
}

#[cold]
pub(super) fn ends_inside(what: &str) -> Error {
    Error::new(ErrorKind::Truncated, format!("the stream ends inside {what}"))
}

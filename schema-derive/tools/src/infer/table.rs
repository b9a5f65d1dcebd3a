//! A table whose actions start with an id of whole bytes, and other ways to read each id.

use std::collections::BTreeMap;

use actionwire_schema::model::{Packing, Row, Shape, Width};
use actionwire_schema::{ActionId, Actions, Error, ErrorKind, Layout, Result, Version};

use crate::codec::Codec;

/// One action of the table.
pub(super) struct Entry {
    pub(super) name: &'static str,
    pub(super) id: ActionId,
    /// In bytes with the id, unless it varies.
    pub(super) size: Option<usize>,
    pub(super) rows: Vec<Row>,
}

/// A guess at how to find the end of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reading {
    /// It has so many bytes, with the id.
    Sized(usize),
    /// It has the layout, whose size varies, that this id has in the table.
    Like(ActionId),
    /// It has its own layout, whose size varies, with bytes added or removed at an offset or the end.
    Resized { at: Option<usize>, by: isize },
}

type Decode = dyn Fn(&[u8]) -> Result<usize>;

pub(super) struct Table {
    /// The name of the axis's type.
    pub(super) axis: &'static str,
    pub(super) entries: BTreeMap<ActionId, Entry>,
    id_width: Width,
    is_big: bool,
    /// The real reader, which gives the length of the first action.
    decode: Box<Decode>,
}

impl Table {
    pub(super) fn of<C: Codec>(version: C::Version) -> Option<Self> {
        let Shape::Choice { id: id_width, packed: false, arms } = C::line_shape(version) else {
            return None;
        };
        let is_plain = id_width.encoding.is_none() && matches!(id_width.bits, 8 | 16 | 24 | 32);
        if id_width.offset != 0 || !(is_plain || id_width.encoding == Some("leb128")) {
            return None;
        }
        let mut entries = BTreeMap::<_, Entry>::new();
        for action in C::Action::schema().actions {
            let Some(form) = action.form(version.label()) else { continue };
            let size = form.bits.and_then(|bits| usize::try_from(bits / 8).ok());
            let entry = Entry { name: action.name, id: form.id, size, rows: form.rows() };
            // Of those that share an id, the one without a sub-id speaks for all.
            if form.sub_id.is_none() || !entries.contains_key(&form.id) {
                entries.insert(form.id, entry);
            }
        }
        let decode = Box::new(move |bytes: &[u8]| {
            let mut rest = bytes;
            C::Action::decode_next(&mut rest, version).map(|_| bytes.len() - rest.len())
        });
        let is_big = id_width.letters || arms.first()?.packing == Packing::Big;
        let axis = std::any::type_name::<C::Version>().rsplit("::").next()?;
        Some(Self { axis, entries, id_width, is_big, decode })
    }

    /// The id that `bytes` start with, and its length.
    pub(super) fn id(&self, bytes: &[u8]) -> Option<(ActionId, usize)> {
        let (length, bits) = match self.id_width.encoding {
            Some(_) => (bytes.iter().take(4).position(|byte| *byte < 0x80)? + 1, 7),
            None => (self.id_width.bits as usize / 8, 8),
        };
        let digits = bytes.get(..length)?.iter();
        let add = |id: u32, byte: &u8| id << bits | u32::from(*byte) & ((1 << bits) - 1);
        let is_big = self.is_big && bits == 8;
        Some((
            ActionId(if is_big { digits.fold(0, add) } else { digits.rev().fold(0, add) }),
            length,
        ))
    }

    pub(super) fn id_bytes(&self, ActionId(id): ActionId) -> Vec<u8> {
        if self.id_width.encoding.is_some() {
            let last = id.max(1).ilog2() / 7;
            let digit = |index: u32| {
                (id >> (7 * index)).to_le_bytes()[0] & 0x7F | u8::from(index < last) << 7
            };
            return (0..=last).map(digit).collect();
        }
        let mut bytes = id.to_le_bytes()[..self.id_width.bits as usize / 8].to_vec();
        if self.is_big {
            bytes.reverse();
        }
        bytes
    }

    /// The length of the action that `bytes` start with, as the table has it.
    pub(super) fn decode(&self, bytes: &[u8]) -> Result<usize> {
        (self.decode)(bytes)
    }

    /// The same under a guess, or under none.
    pub(super) fn length(
        &self,
        bytes: &[u8],
        id: ActionId,
        reading: Option<Reading>,
    ) -> Option<usize> {
        let length = match reading {
            None if self.entries.contains_key(&id) => self.decode(bytes).ok()?,
            None => return None,
            Some(Reading::Sized(size)) => size,
            Some(Reading::Like(other)) => self.length_as(bytes, other).ok()?,
            Some(Reading::Resized { at: None, by }) => {
                // What is missing at the end may lie beyond the block.
                let fill = [0; 64];
                let length = self.decode_joined(&[], bytes, fill.get(..by.min(0).unsigned_abs())?);
                length.ok()?.checked_add_signed(by)?
            }
            Some(Reading::Resized { at: Some(at), by }) => {
                let mut start = bytes.get(..at)?.to_vec();
                start.resize(at + by.min(0).unsigned_abs(), 0);
                let rest = bytes.get(at + by.max(0).unsigned_abs()..)?;
                self.decode_joined(&start, rest, &[]).ok()?.checked_add_signed(by)?
            }
        };
        (1..=bytes.len()).contains(&length).then_some(length)
    }

    /// The length of the first action, if it had the layout of the id `other`.
    pub(super) fn length_as(&self, bytes: &[u8], other: ActionId) -> Result<usize> {
        let (_, own) = self.id(bytes).ok_or_else(|| Error::invalid("there is no id"))?;
        let id = self.id_bytes(other);
        Ok(self.decode_joined(&id, &bytes[own..], &[])? + own - id.len())
    }

    /// Copies no more of `middle` than the action needs, so that a long block takes linear time.
    fn decode_joined(&self, start: &[u8], middle: &[u8], end: &[u8]) -> Result<usize> {
        let mut window = 512;
        while let Some(part) = middle.get(..window) {
            match self.decode(&[start, part].concat()) {
                Ok(length) if length < start.len() + window => return Ok(length),
                Err(error) if error.kind() != ErrorKind::Truncated => return Err(error),
                _ => window *= 8,
            }
        }
        self.decode(&[start, middle, end].concat())
    }
}

impl Entry {
    /// The fields that lie at a fixed byte, each with that offset.
    pub(super) fn placed(&self) -> impl Iterator<Item = (usize, &Row)> {
        self.rows.iter().filter_map(|row| {
            let bits = row.offset_bits.filter(|bits| bits % 8 == 0)?;
            Some((usize::try_from(bits / 8).ok()?, row))
        })
    }
}

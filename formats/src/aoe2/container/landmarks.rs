//! Finds the parts of an inflated header that name people.
//!
//! Most of a header is the map and its objects, whose layout changes with every update. So it is not
//! walked: each part is found by bytes that occur nowhere else.

use std::ops::Range;

use memchr::memmem;

use crate::replay::word;

const SEPARATOR: &[u8] = &[0xA3, 0x5F, 0x02, 0x00];
pub(super) const STRING: [u8; 2] = [0x60, 0x0A];
const MOST_RECORDS: usize = 9;
const SLOTS: usize = 8;
const LONGEST_TAIL: usize = 128;

/// A save version in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Save(pub(super) u32);

impl Save {
    fn is_kings(self) -> bool {
        self.0 < 1176
    }

    pub(super) fn has_lobby_block(self) -> bool {
        self.0 >= 1236
    }

    pub(super) fn is_definitive(self) -> bool {
        self.0 >= 1297
    }
}

/// A player in the game's state. Its place is the number that actions carry; the first is Gaia.
pub(super) struct Record {
    pub(super) name: Range<usize>,
    /// Whether it holds each number to be an ally.
    pub(super) allies: Vec<bool>,
    pub(super) civilisation: Option<i32>,
}

/// A seat in the lobby.
#[derive(Default)]
pub(super) struct Slot {
    pub(super) number: i32,
    pub(super) kind: u32,
    pub(super) name: Range<usize>,
    pub(super) civilisation: Option<i32>,
    /// In a lobby block: a computer's name and a second copy of the name, and the account with what follows it.
    pub(super) copies: Vec<Range<usize>>,
    pub(super) account: Range<usize>,
    pub(super) tail: Range<usize>,
}

/// The lobby as HD and the Definitive Edition store it.
pub(super) struct Block {
    /// `None` in a scenario.
    pub(super) map: Option<i32>,
    pub(super) slots: Option<Vec<Slot>>,
    /// Where the fifth separator ends.
    pub(super) end: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) at: usize,
}

impl Cursor<'_> {
    pub(super) fn skip(&mut self, length: usize) -> Option<Range<usize>> {
        let range = self.at..self.at.checked_add(length).filter(|end| *end <= self.bytes.len())?;
        self.at = range.end;
        Some(range)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes[self.skip(N)?].try_into().ok()
    }

    fn int(&mut self) -> Option<i32> {
        self.take().map(i32::from_le_bytes)
    }

    pub(super) fn count(&mut self) -> Option<usize> {
        self.int()?.try_into().ok()
    }

    pub(super) fn string(&mut self, save: Save) -> Option<Range<usize>> {
        let [first, second] = [self.take()?, self.take()?];
        let (mark, length) = if save.is_definitive() { (first, second) } else { (second, first) };
        (mark == STRING).then(|| self.skip(u16::from_le_bytes(length).into()))?
    }
}

pub(super) fn records(header: &[u8], save: Save) -> Option<Vec<Record>> {
    let starts = memmem::find_iter(header, &[0, 0, 0x21]).filter_map(|at| at.checked_sub(4));
    let starts: Vec<_> =
        starts.filter(|at| header[*at..at + 2] == [0, 0x16]).take(MOST_RECORDS + 1).collect();
    let stances = if save.0 >= 6150 { starts.len() } else { MOST_RECORDS };
    let record = |&end: &usize| {
        let stored = |length: usize| {
            Cursor { bytes: header, at: end.checked_sub(length + 2)? }
                .take()
                .map(u16::from_le_bytes)
        };
        let length =
            (0..256).find(|length| stored(*length).map(usize::from) == Some(length + 1))?;
        let mut before = Cursor { bytes: header, at: end.checked_sub(length + 7 + 4 * stances)? };
        let allies = (0..stances).map(|_| before.int() == Some(2)).collect();
        let civilisation = civilisation(Cursor { bytes: header, at: end + 2 }, save);
        Some(Record { name: end - length..end, allies, civilisation })
    };
    (2..=MOST_RECORDS).contains(&starts.len()).then(|| starts.iter().map(record).collect())?
}

fn civilisation(mut cursor: Cursor, save: Save) -> Option<i32> {
    let resources =
        usize::from(u16::from_le_bytes(cursor.take().filter(|_| !save.is_definitive())?));
    cursor.skip(3 + 4 * resources + 9)?;
    let views = if save.is_kings() { 0 } else { usize::try_from(cursor.int()?).unwrap_or(0) };
    cursor.skip(views.checked_mul(8)?.checked_add(5)?)?;
    match cursor.take()? {
        [civilisation, _, _, 0x0B] => Some(civilisation.into()),
        _ => None,
    }
}

/// Before the Definitive Edition: the map's id, and nine entries of which the first is no slot.
pub(super) fn settings(header: &[u8], save: Save) -> Option<(Option<i32>, Vec<Slot>)> {
    let mut cursor =
        Cursor { bytes: header, at: memmem::rfind(header, &[0x9D, 0xFF, 0xFF, 0xFF])? + 12 };
    let map = if save.is_kings() { None } else { cursor.int() };
    cursor.skip(if save.0 >= 1231 { 24 } else { 8 })?;
    let entry = |_| {
        let (number, kind, length) =
            (cursor.int()?, cursor.int()?.cast_unsigned(), cursor.count()?);
        Some(Slot {
            number,
            kind,
            name: cursor.skip(length).filter(|name| name.len() <= 256)?,
            ..Slot::default()
        })
    };
    let slots = (0..=SLOTS).map(entry).collect::<Option<_>>()?;
    Some((map.filter(|_| !is_scenario(header, save)), slots))
}

/// A scenario keeps the id of whichever map was chosen last.
fn is_scenario(header: &[u8], save: Save) -> bool {
    memmem::rfind(header, &1.6_f64.to_le_bytes()).is_some_and(|at| {
        word(header, at + 9).is_some_and(|triggers| triggers > 0)
            || header.get(at + if save.0 >= 1231 { 37 } else { 38 }) == Some(&3)
    })
}

pub(super) fn block(header: &[u8], save: Save) -> Option<Block> {
    let found: Vec<_> = memmem::find_iter(header.get(..300)?, SEPARATOR).take(4).collect();
    let [first, _, _, fourth] = found[..] else { return None };
    let is_scenario = matches!(word(header, first.checked_sub(4)?)?, 3 | 5);
    let map = word(header, first.checked_sub(28)?).filter(|_| !is_scenario).map(u32::cast_signed);
    // Most updates change only what ends a slot, so its length is fitted.
    let fitted = (0..=LONGEST_TAIL).find_map(|tail| {
        let mut cursor = Cursor { bytes: header, at: fourth + SEPARATOR.len() };
        let slots =
            (0..SLOTS).map(|_| slot(&mut cursor, save, tail)).collect::<Option<Vec<_>>>()?;
        cursor.skip(12)?;
        (cursor.take::<4>()? == SEPARATOR).then_some((slots, cursor.at))
    });
    let (slots, end) = fitted.unzip();
    Some(Block { map, slots, end })
}

fn slot(cursor: &mut Cursor, save: Save, tail: usize) -> Option<Slot> {
    let block =
        if save.is_definitive() { f32::INFINITY } else { f32::from_bits(word(cursor.bytes, 12)?) };
    cursor.skip(19 + usize::from(block >= 1006.0))?;
    let civilisation = cursor.int();
    let choices = if save.0 >= 6150 { cursor.count()? } else { 0 };
    cursor.skip(choices.checked_mul(4)?)?;
    cursor.string(save).and_then(|_| cursor.skip(1))?;
    let copies = usize::from(block >= 1005.0) + usize::from(save.0 >= 6630);
    let copies = (0..copies).map(|_| cursor.string(save)).collect::<Option<_>>()?;
    let (name, kind) = (cursor.string(save)?, cursor.int()?.cast_unsigned());
    let (account, number) = (cursor.skip(8)?, cursor.int()?);
    Some(Slot { number, kind, name, civilisation, copies, account, tail: cursor.skip(tail)? })
}

//! Removes personal data from an inflated header. Nothing points into it, so its parts can change length.

use std::collections::BTreeMap;
use std::ops::Range;

use memchr::memmem;

use super::landmarks::{self, Block, Cursor, STRING, Save};
use crate::replay::privacy::{Scrubber, alias, names_not_found};
use crate::{Result, Text};

/// Each old name's number, so that a person has one new name in all places.
#[derive(Default)]
pub(super) struct Aliases(Vec<Text>);

impl Aliases {
    /// The new bytes of a name, which may end with a zero.
    pub(super) fn replace(&mut self, stored: &[u8], scrubber: &mut Scrubber) -> Vec<u8> {
        let mut name = Text::from(stored.split(|byte| *byte == 0).next().unwrap_or_default());
        self.0.extend((!name.is_empty() && !self.0.contains(&name)).then(|| name.clone()));
        let number = self.0.iter().position(|own| *own == name).map_or(0, |place| place + 1);
        scrubber.rename(&mut name, alias(number));
        [name.as_bytes(), if stored.contains(&0) { &[0] } else { &[] }].concat()
    }
}

struct Cleaner<'a> {
    header: &'a [u8],
    save: Save,
    /// By where they start: the end of some bytes, and what takes their place.
    edits: BTreeMap<usize, (usize, Vec<u8>)>,
    aliases: &'a mut Aliases,
    scrubber: &'a mut Scrubber,
}

pub(super) fn clean(
    header: &[u8],
    save: Save,
    aliases: &mut Aliases,
    scrubber: &mut Scrubber,
) -> Result<Vec<u8>> {
    let mut cleaner = Cleaner { header, save, edits: BTreeMap::new(), aliases, scrubber };
    let records = landmarks::records(header, save)
        .ok_or_else(|| names_not_found("the header has no player records"))?;
    for record in records.into_iter().skip(1) {
        let name = cleaner.alias(&record.name);
        cleaner.put_length::<2>(record.name.start - 2, name.len() + 1);
        cleaner.put(record.name, name);
    }
    if !save.is_definitive() {
        let (_, slots) = landmarks::settings(header, save)
            .ok_or_else(|| names_not_found("the header has no slots"))?;
        for slot in slots {
            let name = cleaner.alias(&slot.name);
            cleaner.put_length::<4>(slot.name.start - 4, name.len());
            cleaner.put(slot.name, name);
        }
    }
    if save.has_lobby_block() {
        cleaner.block(landmarks::block(header, save))?;
    }
    cleaner.chat();
    cleaner.scenario();
    let (mut clean, mut at) = (Vec::with_capacity(header.len()), 0);
    for (start, (end, bytes)) in cleaner.edits {
        clean.extend(
            header.get(at..start).ok_or_else(|| names_not_found("parts of the header overlap"))?,
        );
        clean.extend(bytes);
        at = end;
    }
    clean.extend(&header[at..]);
    scrubber.search(&clean);
    Ok(clean)
}

impl Cleaner<'_> {
    fn alias(&mut self, name: &Range<usize>) -> Vec<u8> {
        self.aliases.replace(&self.header[name.clone()], self.scrubber)
    }

    fn put(&mut self, place: Range<usize>, bytes: Vec<u8>) {
        if !place.is_empty() {
            self.edits.insert(place.start, (place.end, bytes));
        }
    }

    fn put_length<const SIZE: usize>(&mut self, at: usize, length: usize) {
        self.put(at..at + SIZE, length.to_le_bytes()[..SIZE].to_vec());
    }

    fn put_string(&mut self, place: Range<usize>, text: Vec<u8>) {
        self.put_length::<2>(
            place.start - if self.save.is_definitive() { 2 } else { 4 },
            text.len(),
        );
        self.put(place, text);
    }

    fn zero(&mut self, what: &'static str, place: Range<usize>) {
        self.scrubber.note(what, self.header[place.clone()].iter().any(|byte| *byte != 0));
        self.put(place.clone(), vec![0; place.len()]);
    }

    fn block(&mut self, block: Option<Block>) -> Result<()> {
        let Some(Block { slots: Some(slots), end: Some(end), .. }) = block else {
            // The first save with such a block has no slots in it.
            return if self.save == Save(1236) {
                Ok(())
            } else {
                Err(names_not_found("the lobby's slots do not fit any known layout"))
            };
        };
        for slot in slots {
            for place in slot.copies.into_iter().chain([slot.name]) {
                let name = self.alias(&place);
                self.put_string(place, name);
            }
            self.zero("accounts", slot.account);
            if self.save <= Save(2506) {
                self.zero("ratings", slot.tail.start..slot.tail.end.min(slot.tail.start + 8));
            }
        }
        match self.title(end) {
            Some((id, title)) => {
                self.zero("match ids", id);
                self.scrubber.note("game names", !title.is_empty());
                self.put_string(
                    title.clone(),
                    if title.is_empty() { Vec::new() } else { b"Game".to_vec() },
                );
            }
            None => self.scrubber.doubt(
                "the lobby's title and the match's id were not found, and may still be there",
            ),
        }
        Ok(())
    }

    /// The match's id, and the title after it: the first string that follows 16 random bytes.
    fn title(&self, mut previous: usize) -> Option<(Range<usize>, Range<usize>)> {
        const MOST_STRINGS: usize = 256;
        let lead = if self.save.is_definitive() { 0 } else { 2 };
        for _ in 0..MOST_STRINGS {
            let start = previous + memmem::find(self.header.get(previous + lead..)?, &STRING)?;
            let text = Cursor { bytes: self.header, at: start }.string(self.save)?;
            let id = start.checked_sub(16).filter(|id| *id >= previous).map(|id| id..start);
            let is_random = |id: &Range<usize>| {
                self.header[id.clone()].iter().filter(|byte| !matches!(byte, 0 | 0xFF)).count()
                    >= 12
            };
            if let Some(id) = id.filter(is_random) {
                return Some((id, text));
            }
            previous = text.end;
        }
        None
    }

    /// The lobby's chat is a list that ends the header.
    fn chat(&mut self) {
        let (header, is_definitive) = (self.header, self.save.is_definitive());
        let list = |at| {
            let mut cursor = Cursor { bytes: header, at };
            let count = cursor.count().filter(|count| (1..=100).contains(count))?;
            let line = |cursor: &mut Cursor| {
                let line = cursor.count().and_then(|length| cursor.skip(length))?;
                let text = header[line.clone()].strip_suffix(&[0]).unwrap_or(&header[line.clone()]);
                (line.len() < 2 || text.iter().take(3).all(|byte| *byte >= 0x20)).then_some(line)
            };
            let mut lines = (0..count).map(|_| line(&mut cursor)).collect::<Option<Vec<_>>>()?;
            if !is_definitive && cursor.at < header.len() {
                lines.push(line(&mut cursor)?);
            }
            let ends_header = header.len() - cursor.at <= if is_definitive { 64 } else { 0 };
            (ends_header && lines.iter().any(|line| line.len() > 1)).then_some(lines)
        };
        for line in
            (header.len().saturating_sub(16 << 10)..header.len()).find_map(list).unwrap_or_default()
        {
            self.scrubber.note("chat messages", !line.is_empty());
            self.put_length::<4>(line.start - 4, 0);
            self.put(line, Vec::new());
        }
    }

    /// A scenario's file name may be followed by the name of whoever sent it.
    fn scenario(&mut self) {
        let header = self.header;
        let endings = [&b".scx"[..], b".aoe2scenario"]
            .into_iter()
            .flat_map(|ending| memmem::find_iter(header, ending).take(16));
        for start in endings {
            let after = &header[start..header.len().min(start + 96)];
            let names = self.aliases.0.iter().map(Text::as_bytes).filter(|name| name.len() >= 3);
            let found =
                names.filter_map(|name| Some((start + memmem::find(after, name)?, name.len())));
            if let Some((at, length)) = found.max_by_key(|(_, length)| *length) {
                let is_edited = self
                    .edits
                    .range(..at + length)
                    .next_back()
                    .is_some_and(|(_, (end, _))| *end > at);
                if !is_edited {
                    self.put(at..at + length, vec![b'x'; length]);
                }
            }
        }
    }
}

//! Finds players' names where they do not belong, in any letter case and in UTF-16 too.

use std::collections::BTreeSet;
use std::ops::Range;

use actionwire_schema::{Error, ErrorKind, Result};
use aho_corasick::{AhoCorasick, MatchKind};

use crate::replay::bounds::LONGEST_NAME;

/// A name of fewer bytes is part of too many words to be sought at all.
const SHORTEST_WORD: usize = 3;
/// A name of fewer bytes occurs by chance inside words, and among other data.
const SHORTEST_PART: usize = 5;
/// A map's data has long runs of one or two values.
const FEWEST_DISTINCT_BYTES: usize = 3;
const MOST_SPELLINGS: usize = 4096;
const MASK: u8 = b'x';

#[derive(Default)]
pub(super) struct SoughtNames {
    spellings: BTreeSet<Vec<u8>>,
    /// Built when it is first needed after a change.
    searcher: Option<AhoCorasick>,
}

/// Whether the game or an earlier anonymising gave the name.
fn is_stock(name: &[u8]) -> bool {
    let is_number = |rest: &[u8]| rest.trim_ascii().iter().all(u8::is_ascii_digit);
    name.strip_prefix(b"Player").is_some_and(is_number)
}

fn is_distinctive(found: &[u8]) -> bool {
    let distinct: BTreeSet<_> = found.iter().filter(|byte| **byte != 0).collect();
    let letters = found.iter().filter(|byte| **byte != 0).count();
    letters >= SHORTEST_PART && distinct.len() >= FEWEST_DISTINCT_BYTES
}

fn is_whole_word(text: &[u8], place: &Range<usize>) -> bool {
    let neighbours = text[..place.start].last().into_iter().chain(text.get(place.end));
    !neighbours.into_iter().any(u8::is_ascii_alphabetic)
}

impl SoughtNames {
    pub(super) fn add(&mut self, name: &[u8]) -> Result<()> {
        let name = name[..name.len().min(LONGEST_NAME)].trim_ascii();
        // An account is also known by its name without the number.
        let stem = name.split(|byte| *byte == b'#').next().unwrap_or_default();
        for name in [name, stem] {
            if name.len() < SHORTEST_WORD || is_stock(name) {
                continue;
            }
            self.spellings.insert(name.to_vec());
            // The search folds the case of ASCII letters only.
            let Ok(name) = str::from_utf8(name) else { continue };
            for spelling in [name.to_owned(), name.to_lowercase(), name.to_uppercase()] {
                self.spellings.insert(spelling.encode_utf16().flat_map(u16::to_le_bytes).collect());
                self.spellings.insert(spelling.into_bytes());
            }
        }
        self.searcher = None;
        if self.spellings.len() > MOST_SPELLINGS {
            return Err(Error::new(ErrorKind::Limit, "the replay has more names than any game"));
        }
        Ok(())
    }

    /// Overwrites each name in a text, and gives whether there was one.
    pub(super) fn mask_in_text(&mut self, text: &mut [u8]) -> Result<bool> {
        self.mask(text, |text, place| place.len() >= SHORTEST_PART || is_whole_word(text, place))
    }

    /// The same in bytes that need not be text.
    pub(super) fn mask_in_data(&mut self, bytes: &mut [u8]) -> Result<bool> {
        self.mask(bytes, |bytes, place| is_distinctive(&bytes[place.clone()]))
    }

    fn mask(
        &mut self,
        bytes: &mut [u8],
        is_name: fn(&[u8], &Range<usize>) -> bool,
    ) -> Result<bool> {
        let searcher = self.searcher()?;
        let mut start = 0;
        let mut has_found = false;
        while let Some(found) = searcher.find(&bytes[start..]) {
            let place = start + found.start()..start + found.end();
            if !is_name(bytes, &place) {
                start = place.start + 1;
                continue;
            }
            // The zeros of UTF-16 stay, so that it is still such text.
            for byte in bytes[place.clone()].iter_mut().filter(|byte| **byte != 0) {
                *byte = MASK;
            }
            start = place.end;
            has_found = true;
        }
        Ok(has_found)
    }

    fn searcher(&mut self) -> Result<&AhoCorasick> {
        let searcher = match self.searcher.take() {
            Some(searcher) => searcher,
            None => AhoCorasick::builder()
                .ascii_case_insensitive(true)
                .match_kind(MatchKind::LeftmostLongest)
                .build(&self.spellings)
                .map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))?,
        };
        Ok(self.searcher.insert(searcher))
    }
}

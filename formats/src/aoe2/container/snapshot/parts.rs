//! Each part of a header that has a layout, written anew.

use std::ops::Range;

use actionwire_schema::Layout;

use super::{Part, Save, Snapshot};
use crate::Result;

/// A part's place in the inflated header, and the bytes that its value gives.
pub type WrittenPart = (Range<usize>, Vec<u8>);

impl<T: Layout<Version = Save>> Part<T> {
    fn written(&self, save: Save) -> Result<WrittenPart> {
        Ok((self.place.clone(), self.value.encode(save)?))
    }
}

impl Snapshot {
    /// Fails if a part that this save has does not fit.
    pub(crate) fn written_parts(&self) -> Result<Vec<WrittenPart>> {
        if !self.is_whole() {
            return Err(self.lacks("a part of the header fits no layout"));
        }
        let save = self.save;
        let mut parts = Vec::new();
        parts.extend(self.lobby_start.iter().map(|part| part.written(save)));
        parts.extend(self.options.iter().map(|part| part.written(save)));
        parts.extend(self.slots.iter().map(|part| part.written(save)));
        parts.extend(self.lobby_end.iter().map(|part| part.written(save)));
        parts.extend(self.world.iter().map(|part| part.written(save)));
        parts.extend(self.records.iter().flatten().map(|record| record.name.written(save)));
        parts.extend(self.texts.iter().map(|part| part.written(save)));
        parts.extend(self.settings.iter().map(|part| part.written(save)));
        parts.extend(self.ending.iter().map(|part| part.written(save)));
        parts.into_iter().collect()
    }
}

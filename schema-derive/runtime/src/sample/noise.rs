//! Random bytes, from which a value can be read where none can be invented.

use alloc::vec::Vec;

use super::Sampler;

/// Enough for most values whose counts are small.
const NOISE_LENGTH: usize = 256;

impl Sampler {
    /// Counts, flags and tags are mostly small, so many of these bytes are. How many differs by seed.
    pub(crate) fn noise(&mut self) -> Vec<u8> {
        const SMALL: [u8; 6] = [0, 0, 0, 1, 1, 2];
        const RAREST_ODDS: usize = 4;

        let odds_of_any = 1 + self.below(RAREST_ODDS);
        let mut bytes = self.bytes(NOISE_LENGTH);
        // Any other noise is hardly ever UTF-8.
        let is_ascii = self.one_in(RAREST_ODDS);
        for byte in &mut bytes {
            if is_ascii && !byte.is_ascii() {
                *byte = !*byte;
            }
            if !self.one_in(odds_of_any) {
                *byte = SMALL[self.below(SMALL.len())];
            }
        }
        bytes
    }

    /// Runs `sample` with these as further texts for its noise.
    pub(crate) fn with_texts<T>(
        &mut self,
        texts: Vec<&'static [u8]>,
        sample: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer_texts = self.texts.len();
        self.texts.extend(texts);
        let value = sample(self);
        self.texts.truncate(outer_texts);
        value
    }

    pub(crate) fn has_texts(&self) -> bool {
        !self.texts.is_empty()
    }

    /// Noise that often starts with one of `texts`, or with a number that a condition names.
    pub(crate) fn steered_noise(&mut self, texts: &[&[u8]]) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Some(text) = self.random.choice([texts, &self.texts].concat())
            && self.flag()
        {
            bytes.extend_from_slice(text);
            bytes.push(0);
        } else if let Some(number) = self.hint(i128::MIN..=i128::MAX) {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(self.noise());
        bytes
    }
}

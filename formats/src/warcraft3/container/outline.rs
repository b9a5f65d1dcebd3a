//! What a file holds beside its records.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::stream::Stream;
use super::totals::{Quirk, Totals};
use super::{Header, header, inflated};
use crate::{Error, Limits, Result, replay};

/// What a trailer starts with if it is Blizzard's signature.
const SIGNATURE: &[u8] = b"NGIS";

pub(crate) type Outline = replay::Outline<Header, Extra>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Extra {
    /// The clock to which the header's length belongs, and the quirks of the replay that was opened.
    pub(crate) source: Totals,
    /// The further quirks of the text that it was packed from.
    pub(crate) reported: BTreeSet<Quirk>,
    /// Bytes between the header and the blocks.
    pub(crate) gap: Vec<u8>,
    /// A platform's bytes before and after the replay.
    pub(crate) prefix: Vec<u8>,
    pub(crate) trailer: Vec<u8>,
    pub(crate) stored: Option<Arc<Stored>>,
}

impl Extra {
    pub(crate) fn of(stored: &Arc<Stored>, source: Totals) -> Self {
        let [prefix, gap, trailer] = stored.around().map(<[u8]>::to_vec);
        Self { source, gap, prefix, trailer, stored: Some(Arc::clone(stored)), ..Self::default() }
    }

    /// Drops what a platform has put around the replay. Gives whether there was any.
    pub(crate) fn drop_wrapper(&mut self) -> bool {
        // The old blocks may have bytes after the stream's end.
        self.stored = None;
        let parts = [&mut self.prefix, &mut self.gap, &mut self.trailer].map(std::mem::take);
        parts.iter().any(|part| !part.is_empty())
    }

    pub(crate) fn is_signed(&self) -> bool {
        self.trailer.starts_with(SIGNATURE)
    }
}

/// A file as it was opened.
pub(crate) struct Stored {
    pub(crate) file: Vec<u8>,
    /// Where the header and the blocks lie; platforms put their own data around them.
    span: Range<usize>,
    /// Where the bytes between the header and the blocks lie.
    gap: Range<usize>,
    pub(crate) header: Header,
    pub(crate) stream: Vec<u8>,
    pub(crate) damage: Option<Error>,
}

impl Stored {
    /// Inflates a file. Gives the warnings about its header and blocks too.
    pub(crate) fn open(file: Vec<u8>, limits: &Limits) -> Result<(Arc<Self>, Vec<Error>)> {
        limits.check_file_size(file.len())?;
        let located = header::read(&file)?;
        let inflated::Inflated { stream, end, mut warnings, damage } =
            inflated::read(&file, &located, limits)?;
        let header::Located { header, start, gap, warning, .. } = located;
        warnings.splice(..0, warning);
        Ok((Arc::new(Self { file, span: start..end, gap, header, stream, damage }), warnings))
    }

    pub(crate) fn stream(&self) -> Stream<'_> {
        Stream { bytes: &self.stream, header: &self.header, damage: self.damage.as_ref() }
    }

    /// The prefix, the gap and the trailer.
    pub(crate) fn around(&self) -> [&[u8]; 3] {
        let Self { file, span, gap, .. } = self;
        [&file[..span.start], &file[gap.clone()], &file[span.end..]]
    }
}

impl fmt::Debug for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stored").field("header", &self.header).finish_non_exhaustive()
    }
}

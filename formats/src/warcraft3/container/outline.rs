//! What a file holds beside its records.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::frames::Stream;
use super::survey::{Quirk, Survey};
use super::{Header, header, inflated};
use crate::{Error, Limits, Result, replay};

/// What a trailer starts with if it is Blizzard's signature.
const SIGNATURE: &[u8] = b"NGIS";

pub(super) type Outline = replay::Outline<Header, Own>;

#[derive(Clone, Debug, Default)]
pub(super) struct Own {
    /// The clock to which the header's length belongs, and the quirks of the replay that was opened.
    pub(super) source: Survey,
    /// The further quirks of the text that it was packed from.
    pub(super) reported: BTreeSet<Quirk>,
    /// Bytes between the header and the blocks.
    pub(super) gap: Vec<u8>,
    /// A platform's bytes before and after the replay.
    pub(super) prefix: Vec<u8>,
    pub(super) trailer: Vec<u8>,
    pub(super) stored: Option<Arc<Stored>>,
}

impl Own {
    pub(super) fn of(stored: &Arc<Stored>, source: Survey) -> Self {
        let [prefix, gap, trailer] = stored.around().map(<[u8]>::to_vec);
        Self { source, gap, prefix, trailer, stored: Some(Arc::clone(stored)), ..Self::default() }
    }

    pub(super) fn is_signed(&self) -> bool {
        self.trailer.starts_with(SIGNATURE)
    }
}

/// A file as it was opened.
pub(super) struct Stored {
    pub(super) file: Vec<u8>,
    /// Where the header and the blocks lie; platforms put their own data around them.
    span: Range<usize>,
    /// Where the bytes between the header and the blocks lie.
    gap: Range<usize>,
    pub(super) header: Header,
    pub(super) stream: Vec<u8>,
    pub(super) damage: Option<Error>,
}

impl Stored {
    /// Inflates a file. Gives the warnings about its header and blocks too.
    pub(super) fn open(file: Vec<u8>, limits: &Limits) -> Result<(Arc<Self>, Vec<Error>)> {
        limits.check_file_size(file.len())?;
        let located = header::read(&file)?;
        let inflated::Inflated { stream, end, mut warnings, damage } =
            inflated::read(&file, &located, limits)?;
        let header::Located { header, start, gap, warning, .. } = located;
        warnings.splice(..0, warning);
        Ok((Arc::new(Self { file, span: start..end, gap, header, stream, damage }), warnings))
    }

    pub(super) fn stream(&self) -> Stream<'_> {
        Stream { bytes: &self.stream, header: &self.header, damage: self.damage.as_ref() }
    }

    /// The prefix, the gap and the trailer.
    pub(super) fn around(&self) -> [&[u8]; 3] {
        let Self { file, span, gap, .. } = self;
        [&file[..span.start], &file[gap.clone()], &file[span.end..]]
    }
}

impl fmt::Debug for Stored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stored").field("header", &self.header).finish_non_exhaustive()
    }
}

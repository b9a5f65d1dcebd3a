//! What a file holds beside its game events.

use std::sync::Arc;

use super::Header;
use crate::{Time, replay};

pub(crate) type Outline = replay::Outline<Header, Extra>;

#[derive(Clone, Debug)]
pub(crate) struct Extra {
    pub(crate) stored: Arc<Stored>,
    /// The time of the last event in the file whose header this is. A document may leave it out.
    pub(crate) last_event: Option<Time>,
}

/// A file as it was opened, or one that serves only as the frame for new events.
pub(crate) struct Stored {
    pub(crate) file: Vec<u8>,
    pub(crate) stream: Vec<u8>,
    /// Whether `stream` is what the file holds.
    pub(crate) is_whole: bool,
}

impl std::fmt::Debug for Stored {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stored").finish_non_exhaustive()
    }
}

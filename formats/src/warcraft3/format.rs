//! What the code that all games share needs to know of this one.

use super::{Action, Document, Patch, Replay, Warcraft3, container, version};
use crate::replay::document::DocumentReader;
use crate::replay::{Rewritten, Sealed};
use crate::{Format, Game, Resolved, Result};

impl Sealed for Warcraft3 {}

impl Warcraft3 {
    pub(crate) fn pack(document: &mut DocumentReader<Self>) -> Result<Rewritten> {
        container::pack(document)
    }
}

impl Format for Warcraft3 {
    const GAME: Game = Game::Warcraft3;
    const __CODES: &'static [&'static str] = &["item", "kind", "ability", "order"];

    type Version = Patch;
    type Action = Action;
    type Replay = Replay;
    type Document = Document;

    fn resolve(patch: &str) -> Result<Resolved<Patch>> {
        version::resolve(patch)
    }
}

//! From a document of any game to its replay file.

use std::io::Read;

use actionwire_schema::Result;
use actionwire_tools::Limits;
use actionwire_tools::json::{self, Object};
use actionwire_tools::text::Decoded;

use crate::document::{self, DocumentReader, FirstLine};
use crate::game::Game;
use crate::migrate;
use crate::replay::Rewritten;

impl Rewritten {
    /// Packs an unpacked document of any game, line by line, and reads the result back. The warnings
    /// say what is doubtful about the document, and what a reader of the file will complain of.
    pub fn from_document(document: impl Read, limits: Limits) -> Result<Self> {
        let text = Decoded::new(document, limits)?;
        Game::check_text(text.start())?;
        pack(&mut migrate::document::upgraded(json::Reader::new(text, limits)), limits)
    }
}

/// It is not generic, so the games' packers are compiled once, and in this crate.
fn pack(objects: &mut dyn Iterator<Item = Result<Object>>, limits: Limits) -> Result<Rewritten> {
    let first = FirstLine::read(objects)?;
    for_game!(first.game, F => document::pack(DocumentReader::new(first, objects, limits)?, F::pack))
}

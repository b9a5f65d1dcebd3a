//! From a document of any game to its replay file.

use std::io::Read;

use actionwire_schema::Result;
use actionwire_tools::json;

use crate::replay::document::{self, DocumentReader, FirstLine, Objects};
use crate::replay::{Game, Limits, Reader, Rewritten, text_of};

/// Turns a document of any game into the content of a replay file. [`Rewritten::from_document`]
/// needs less memory, and also tells what is doubtful.
pub fn pack(mut document: Reader) -> Result<Vec<u8>> {
    run(&mut document.objects, document.limits, false).map(|packed| packed.file)
}

impl Rewritten {
    /// Packs an unpacked document of any game, line by line, and reads the result back. The warnings
    /// say what is doubtful about the document, and what a reader of the file will complain of.
    pub fn from_document(document: impl Read, limits: Limits) -> Result<Self> {
        run(&mut json::Reader::new(text_of(document, limits)?, limits.general()), limits, true)
    }
}

fn run(objects: Objects, limits: Limits, reads_back: bool) -> Result<Rewritten> {
    let first = FirstLine::read(objects)?;
    for_game!(first.game, F => {
        document::pack(DocumentReader::new(first, objects, limits)?, F::pack, reads_back)
    })
}

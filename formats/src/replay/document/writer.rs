use std::io::{BufWriter, Write};

use actionwire_schema::{Result, Version};
use actionwire_tools::json;
use serde::Serialize;

use super::END;
use super::head::{Container, FORMAT_VERSION, Head};
use crate::replay::{Dated, Format, GameCodec, GameStamp, KeptActions, Outline};

/// Writes a document's lines, and notes the actions that are only bytes.
pub(crate) struct DocumentWriter<'a, F: Format> {
    /// A line is written in many small pieces, each of which would be a dynamic call.
    output: BufWriter<&'a mut dyn Write>,
    version: F::Version,
    kept: KeptActions,
}

impl<'a, F: Format> DocumentWriter<'a, F> {
    /// Writes the first line, with the game's `own` keys in its `container`.
    pub(crate) fn start<T>(
        output: &'a mut dyn Write,
        outline: &Outline<impl Dated<Version = F::Version>, T>,
        own: impl Serialize,
    ) -> Result<Self> {
        let version = outline.version;
        let forced = outline.is_forced && !outline.header.eras().contains(&version);
        let head = Head {
            format: FORMAT_VERSION,
            game: F::GAME.name().to_owned(),
            patch: version.label().to_owned(),
            eras: Some(F::Version::ALL.len()),
            container: Container { own, forced },
        };
        let mut writer =
            Self { output: BufWriter::new(output), version, kept: KeptActions::default() };
        writer.frame(&head).map(|()| writer)
    }

    pub(crate) fn frame(&mut self, frame: &impl Serialize) -> Result<()> {
        json::write_value(&mut self.output, frame)
    }

    pub(crate) fn action(&mut self, stamp: GameStamp, action: &F::Action) -> Result<()> {
        self.kept.see(action);
        json::write_line::<GameCodec<F>>(&mut self.output, stamp, action, self.version)
    }

    /// Marks the document as whole, in a game that has no last line of its own.
    pub(crate) fn end(&mut self) -> Result<()> {
        Ok(writeln!(self.output, "{{\"{END}\":true}}")?)
    }

    pub(crate) fn finish(mut self) -> Result<KeptActions> {
        self.output.flush()?;
        Ok(self.kept)
    }
}

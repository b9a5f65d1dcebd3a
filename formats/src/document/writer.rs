//! Writes a document line by line.

use std::io::{BufWriter, Write};

use actionwire_schema::{Result, Version};
use actionwire_tools::json;
use serde::Serialize;

use super::END;
use super::head::{Container, FORMAT_VERSION, Head};
use crate::replay::{Format, Outline, RawActions, VersionedHeader};

/// Writes a document's lines, and notes the actions that are only bytes.
pub(crate) struct DocumentWriter<'a, F: Format> {
    /// A line is written in many small pieces, each of which would otherwise be a dynamic call.
    output: BufWriter<&'a mut dyn Write>,
    version: F::Version,
    raw: RawActions,
}

impl<'a, F: Format> DocumentWriter<'a, F> {
    /// Writes the first line, with the `game_keys` in its `container`.
    pub(crate) fn start<T>(
        output: &'a mut dyn Write,
        outline: &Outline<impl VersionedHeader<Version = F::Version>, T>,
        game_keys: impl Serialize,
    ) -> Result<Self> {
        let version = outline.version;
        let forced = outline.is_forced && !outline.header.eras().contains(&version);
        let mut writer =
            Self { output: BufWriter::new(output), version, raw: RawActions::default() };
        writer.framing(&Head {
            format: FORMAT_VERSION,
            game: F::GAME.name().to_owned(),
            patch: version.label().to_owned(),
            eras: F::Version::ALL.len(),
            container: Container { game_keys, forced },
        })?;
        Ok(writer)
    }

    /// Writes a line that is no action.
    pub(crate) fn framing(&mut self, line: &impl Serialize) -> Result<()> {
        json::write_value(&mut self.output, line)
    }

    pub(crate) fn action(&mut self, stamp: F::Stamp, action: &F::Action) -> Result<()> {
        self.raw.see(action);
        json::write_line::<F>(&mut self.output, stamp, action, self.version)
    }

    /// Marks the document as whole, in a game that has no last line of its own.
    pub(crate) fn end(&mut self) -> Result<()> {
        Ok(writeln!(self.output, "{{\"{END}\":true}}")?)
    }

    pub(crate) fn finish(mut self) -> Result<RawActions> {
        self.output.flush()?;
        Ok(self.raw)
    }
}

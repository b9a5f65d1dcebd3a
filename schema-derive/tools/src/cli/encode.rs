use std::io::Write;
use std::path::PathBuf;

use actionwire_schema::hex::Hex;
use actionwire_schema::{Actions, ErrorKind, Warning, WarningKind, Wire};

use super::console::Console;
use super::failure::Outcome;
use crate::codec::Codec;
use crate::encode::Encoder;
use crate::json::Reader;
use crate::raw::raw_warning;

/// Turn JSON Lines into action bytes, one line of hex per action
#[derive(Clone, Debug, clap::Args)]
pub struct Encode {
    /// The version
    #[arg(long)]
    patch: String,
    /// Drop padding, unnamed flag bits and other kept bytes, for a version that has no place for them
    #[arg(long)]
    drop_kept: bool,
    /// The action lines, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl Encode {
    pub(super) fn run<C: Codec>(self, console: &mut Console) -> Outcome {
        let version = console.version::<C>(&self.patch)?;
        let mut encoder = Encoder::<C>::new(version);
        for object in Reader::new(console.open_text::<C>(&self.file)?, console.limits()) {
            let mut line = object?.into_line::<C>(version)?;
            if self.drop_kept {
                line.action.drop_kept();
            }
            console.warn_of_all(raw_warning(&line.action));
            let written = encoder.encode(&line).map_err(|error| match error.kind() {
                ErrorKind::KeptBytes => error.with_advice("`--drop-kept` does that"),
                _ => error,
            })?;
            if written.is_misread {
                let message = format!(
                    "line {}: these bytes do not read back as a {} in {}",
                    line.number,
                    line.action.name(),
                    self.patch
                );
                console.warn(Warning::new(WarningKind::Misread, message));
            }
            writeln!(console, "{}", Hex(&written.bytes))?;
        }
        Ok(())
    }
}

use std::io::Write;
use std::path::PathBuf;

use actionwire_schema::hex::Hex;
use actionwire_schema::{Actions, Wire};

use super::console::{Console, Outcome};
use crate::codec::Codec;
use crate::encode::Encoder;
use crate::json::Reader;
use crate::kept::Kept;

/// Turn JSON Lines into action bytes, one line of hex per action
#[derive(Clone, Debug, clap::Args)]
pub struct Encode {
    /// The version
    #[arg(long)]
    patch: String,
    /// Drop padding, stale tails and unnamed flag bits, for a patch that has no place for them
    #[arg(long)]
    drop_kept: bool,
    /// The action lines, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl Encode {
    pub(super) fn run<C: Codec>(self, console: &mut Console) -> Outcome {
        let mut encoder = Encoder::<C>::new(console.version::<C>(&self.patch)?);
        console.kept_bytes_advice = "; `--drop-kept` does that";
        for object in Reader::new(console.open_text::<C>(&self.file)?, console.limits) {
            let mut line = object?.into_line::<C::Action, C::Stamp>()?;
            if self.drop_kept {
                line.action.drop_kept();
            }
            if let Some(kept) = Kept::of(&line.action) {
                console.warn_of_kept(kept);
            }
            let (number, name, patch) = (line.number, line.action.name(), &self.patch);
            let written = encoder.encode(line)?;
            if written.is_misread {
                console.warn(format_args!(
                    "line {number}: these bytes do not read back as a {name} in {patch}"
                ));
            }
            writeln!(console, "{}", Hex(&written.bytes))?;
        }
        Ok(())
    }
}

use std::io::BufRead;
use std::path::Path;

use actionwire_schema::ErrorKind;

use super::console::Console;
use super::failure::{Failure, Outcome};
use crate::codec::Codec;
use crate::decode::{decode, explain};
use crate::json;
use crate::raw::raw_warning;
use crate::text::HexLines;

/// Turn action bytes into JSON Lines
#[derive(Clone, Debug, clap::Args)]
pub struct Decode {
    /// The version
    #[arg(long)]
    patch: String,
    /// Show each field beside its bytes, up to the point of failure
    #[arg(long)]
    explain: bool,
    /// The bytes in hex; without them, standard input is read
    hex: Vec<String>,
}

impl Decode {
    pub(super) fn run<C: Codec>(self, console: &mut Console) -> Outcome {
        let version = console.version::<C>(&self.patch)?;
        let typed = self.hex.join(" ");
        let text: Box<dyn BufRead> = if self.hex.is_empty() || typed == "-" {
            Box::new(console.open_text::<C>(Path::new("-"))?)
        } else {
            Box::new(typed.as_bytes())
        };
        let mut bytes = Vec::new();
        for line in HexLines::new(text, console.limits()) {
            match line {
                Ok(line) => bytes.extend(line),
                Err(mistake) => {
                    // An action that the bad line would have completed is no fault of its own.
                    if let Err(Failure::Input(error)) = self.print::<C>(&bytes, version, console)
                        && error.kind() != ErrorKind::Truncated
                    {
                        console.fail(error);
                    }
                    return Err(mistake.into());
                }
            }
            if !C::SELF_DELIMITING {
                self.print::<C>(&std::mem::take(&mut bytes), version, console)?;
            }
        }
        self.print::<C>(&bytes, version, console)
    }

    fn print<C: Codec>(&self, bytes: &[u8], version: C::Version, console: &mut Console) -> Outcome {
        if self.explain {
            return Ok(explain::<C>(bytes, version, console)?);
        }
        for line in decode::<C>(bytes, version) {
            let line = line?;
            console.warn_of_all(raw_warning(&line.action));
            json::write_line::<C>(console, line.stamp, &line.action, version)?;
        }
        Ok(())
    }
}

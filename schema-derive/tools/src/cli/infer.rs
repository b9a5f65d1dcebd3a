use std::io::Write;
use std::path::PathBuf;

use actionwire_schema::{Error, ErrorKind, Version};

use super::console::{Console, Outcome};
use crate::codec::Codec;
use crate::infer::Samples;
use crate::json;
use crate::text::HexLines;

/// Propose the smallest change to the table that makes new bytes readable
#[derive(Clone, Debug, clap::Args)]
#[non_exhaustive]
pub struct Infer {
    /// Files with whole actions in each line of hex; without any, standard input is read
    #[doc(hidden)]
    pub files: Vec<PathBuf>,
    /// The version whose table to start from [default: the newest]
    #[arg(long)]
    #[doc(hidden)]
    pub patch: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Infer {
    pub(super) fn run<C: Codec>(self, console: &mut Console) -> Outcome {
        let (mut samples, input) = (Samples::default(), ["-".into()]);
        for path in if self.files.is_empty() { &input[..] } else { &self.files } {
            for line in HexLines::new(console.open_text::<C>(path)?, console.limits) {
                samples.add(&line?);
            }
        }
        self.report::<C>(&samples, console)
    }

    /// Searches and prints, for a program that finds the samples in files of its own.
    #[doc(hidden)]
    pub fn report<C: Codec>(&self, samples: &Samples, console: &mut Console) -> Outcome {
        console.turn_to(None);
        let chosen = self.patch.as_ref().map(|patch| console.version::<C>(patch)).transpose()?;
        let Some(version) =
            chosen.or(C::Version::ALL.last().copied()).filter(|_| !samples.is_empty())
        else {
            return Err(
                Error::new(ErrorKind::Truncated, "there are no actions to learn from").into()
            );
        };
        let inference = samples.infer::<C>(version);
        if self.json {
            Ok(json::write_value(console, &inference)?)
        } else {
            Ok(write!(console, "{inference}")?)
        }
    }
}

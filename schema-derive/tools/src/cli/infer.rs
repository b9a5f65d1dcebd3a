use std::io::Write;
use std::path::PathBuf;

use actionwire_schema::{Error, ErrorKind, Version};

use super::console::Console;
use super::failure::Outcome;
use crate::codec::Codec;
use crate::infer::Samples;
use crate::json;
use crate::text::HexLines;

/// Propose the smallest change to the table that makes new bytes readable
#[derive(Clone, Debug, clap::Args)]
#[non_exhaustive]
pub struct Infer {
    /// Files with whole actions in each line of hex; without any, standard input is read
    pub files: Vec<PathBuf>,
    /// The version whose table to start from [default: the newest]
    #[arg(long)]
    patch: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Infer {
    pub(super) fn run<C: Codec>(self, console: &mut Console) -> Outcome {
        let standard_input = [PathBuf::from("-")];
        let paths = if self.files.is_empty() { &standard_input[..] } else { &self.files };
        let mut samples = Samples::default();
        for path in paths {
            for line in HexLines::new(console.open_text::<C>(path)?, console.limits()) {
                samples.add(&line?);
            }
        }
        self.report::<C>(&samples, console)
    }

    /// Searches and prints, for a program that finds the samples in files of its own.
    pub fn report<C: Codec>(&self, samples: &Samples, console: &mut Console) -> Outcome {
        console.set_subject(None);
        let version = match &self.patch {
            Some(patch) => console.version::<C>(patch)?,
            None => C::Version::ALL[C::Version::ALL.len() - 1],
        };
        if samples.is_empty() {
            let message = "there are no actions to learn from";
            return Err(Error::new(ErrorKind::Truncated, message).into());
        }
        let inference = samples.infer::<C>(version);
        if self.json {
            Ok(json::write_value(console, &inference)?)
        } else {
            Ok(write!(console, "{inference}")?)
        }
    }
}

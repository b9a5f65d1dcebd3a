use std::io::{self, Write};
use std::path::{Path, PathBuf};

use actionwire_schema::{Text, Version, model};
use serde::Serialize;

use super::console::Console;
use super::failure::{Failure, Outcome};
use super::options::entries;
use crate::codec::Codec;
use crate::draft::{Draft, Existing};
use crate::lock::{Lock, Verdict};
use crate::select::Selector;
use crate::{json, kaitai};

/// Show the layouts of the actions, or what differs between two versions
#[derive(Clone, Debug, clap::Args)]
pub struct Schema {
    /// The version
    #[arg(long)]
    patch: Option<String>,
    /// Show what changes on the way from --patch to this one
    #[arg(long, requires = "patch", value_name = "PATCH")]
    diff: Option<String>,
    /// Only these actions
    #[arg(long, value_delimiter = ',')]
    action: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the layouts of --patch in another language
    #[arg(long, value_enum, ignore_case = true, conflicts_with_all = ["diff", "action", "json"])]
    format: Option<Language>,
    /// Write what each version has on the wire to this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["patch", "action", "json", "format"])]
    lock: Option<PathBuf>,
    /// Replace the lock if it exists
    #[arg(long, requires = "lock")]
    force: bool,
    /// Fail if a version in this lock has changed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["patch", "action", "format", "lock"])]
    check: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Language {
    /// A .ksy file for the Kaitai Struct compiler
    Kaitai,
}

#[derive(Serialize)]
struct Diff {
    from: String,
    to: String,
    changes: Vec<model::Change>,
}

impl Schema {
    pub(super) fn run<C: Codec>(self, format_name: &str, console: &mut Console) -> Outcome {
        let mut resolve = |typed: &Option<String>| {
            typed.as_ref().map(|typed| console.version::<C>(typed)).transpose()
        };
        let version = resolve(&self.patch)?;
        let other_version = resolve(&self.diff)?;
        let mut schema =
            Selector::schema::<C>(entries(&self.action), version).map_err(Failure::usage)?;
        if let Some(Language::Kaitai) = self.format {
            return export::<C>(format_name, version, console);
        }
        if let Some(path) = &self.lock {
            return self.write_lock(&Lock::of(&schema), path, console);
        }
        if let Some(path) = &self.check {
            let lock: Lock = io::read_to_string(console.open_text::<C>(path)?)?.parse()?;
            return self.print_verdict(&lock.check(&schema), console);
        }
        if let (Some(from), Some(to)) = (version, other_version) {
            let changes = schema.changes(from, to);
            let diff = Diff { from: from.to_string(), to: to.to_string(), changes };
            return self.print_diff(&diff, console);
        }
        if let Some(version) = version {
            schema = schema.at(version);
        }
        if self.json {
            Ok(json::write_value(console, &schema)?)
        } else {
            Ok(write!(console, "{schema}")?)
        }
    }

    fn write_lock(&self, lock: &Lock, path: &Path, console: &mut Console) -> Outcome {
        if path == Path::new("-") {
            return Ok(write!(console, "{lock}")?);
        }
        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        Ok(Draft::write_whole(path, lock.to_string().as_bytes(), existing)?)
    }

    fn print_verdict(&self, verdict: &Verdict, console: &mut Console) -> Outcome {
        if !verdict.holds() {
            console.note_failure();
        }
        if self.json {
            return Ok(json::write_value(console, verdict)?);
        }
        // The names in it come from the lock file, so they are escaped.
        for line in verdict.to_string().lines() {
            writeln!(console, "{}", Text::from(line))?;
        }
        Ok(())
    }

    fn print_diff(&self, diff: &Diff, console: &mut Console) -> Outcome {
        if self.json {
            return Ok(json::write_value(console, diff)?);
        }
        if diff.changes.is_empty() {
            writeln!(console, "Nothing differs.")?;
        }
        for change in &diff.changes {
            for difference in change.differences() {
                writeln!(console, "{}", folded(&format!("{}: {difference}", change.subject())))?;
            }
        }
        Ok(())
    }
}

/// Breaks a long line after its commas, as one with many names of flags or variants has them.
fn folded(line: &str) -> String {
    const WIDTH: usize = 120;
    let mut lines = vec![String::new()];
    for piece in line.split_inclusive(',') {
        match lines.last_mut() {
            Some(last) if last.is_empty() || last.len() + piece.len() <= WIDTH => {
                last.push_str(piece);
            }
            _ => lines.push(format!("   {piece}")),
        }
    }
    lines.join("\n")
}

fn export<C: Codec>(name: &str, chosen: Option<C::Version>, console: &mut Console) -> Outcome {
    let ((Some(version), _) | (None, &[version])) = (chosen, C::Version::ALL) else {
        return Err(Failure::usage("a Kaitai file describes one version; give `--patch`"));
    };
    let definition = kaitai::export::<C>(&format!("{name}_actions"), version)?;
    Ok(write!(console, "{definition}")?)
}

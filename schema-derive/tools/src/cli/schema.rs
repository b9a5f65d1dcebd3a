use std::io::{self, Write};
use std::path::{Path, PathBuf};

use actionwire_schema::{Error, ErrorKind, Text, Version, model};
use serde::Serialize;

use super::console::{Console, Failure, Outcome};
use super::options::entries;
use crate::codec::Codec;
use crate::draft::{Draft, Existing};
use crate::lock::Lock;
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
    pub(super) fn run<C: Codec>(self, console: &mut Console) -> Outcome {
        let mut version = |patch: &Option<String>| {
            patch.as_ref().map(|own| console.version::<C>(own)).transpose()
        };
        let (from, to) = (version(&self.patch)?, version(&self.diff)?);
        let schema = Selector::schema::<C>(entries(&self.action), from).map_err(Failure::usage)?;
        if let Some(Language::Kaitai) = self.format {
            return export::<C>(from, console);
        }
        if let Some(path) = &self.lock {
            return self.write_lock(&Lock::of(&schema), path, console);
        }
        if let Some(path) = &self.check {
            let verdict =
                io::read_to_string(console.open_text::<C>(path)?)?.parse::<Lock>()?.check(&schema);
            if !verdict.holds() {
                console.note_failure();
            }
            if self.json {
                return Ok(json::write_value(console, &verdict)?);
            }
            return Ok(verdict
                .to_string()
                .lines()
                .try_for_each(|line| writeln!(console, "{}", Text::from(line)))?);
        }
        if let Some((from, to)) = from.zip(to) {
            let changes = schema.changes(from, to);
            return self.print_diff(
                &Diff { from: from.to_string(), to: to.to_string(), changes },
                console,
            );
        }
        let schema = from.into_iter().fold(schema, model::Schema::at);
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
        console.turn_to(Some(path));
        if path.exists() && !self.force {
            let kind = ErrorKind::Io(io::ErrorKind::AlreadyExists);
            return Err(Error::new(kind, "the file exists; `--force` replaces it").into());
        }
        Ok(Draft::write_whole(path, lock.to_string().as_bytes(), Existing::Replace)?)
    }

    fn print_diff(&self, diff: &Diff, console: &mut Console) -> Outcome {
        if self.json {
            return Ok(json::write_value(console, diff)?);
        }
        if diff.changes.is_empty() {
            writeln!(console, "Nothing differs.")?;
        }
        for change in &diff.changes {
            writeln!(console, "{change}")?;
        }
        Ok(())
    }
}

fn export<C: Codec>(chosen: Option<C::Version>, console: &mut Console) -> Outcome {
    let ((Some(version), _) | (_, &[version])) = (chosen, C::Version::ALL) else {
        return Err(Failure::usage("a Kaitai file describes one version; give `--patch`"));
    };
    // The module or crate that holds the table names the format.
    let mut path = std::any::type_name::<C::Action>().rsplit("::").skip(1);
    let name =
        path.find(|name| !matches!(*name, "action" | "actions" | "table")).unwrap_or("format");
    Ok(write!(console, "{}", kaitai::export::<C>(&format!("{name}_actions"), version)?)?)
}

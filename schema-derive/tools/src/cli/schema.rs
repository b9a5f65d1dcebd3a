use std::io::Write;

use actionwire_schema::model;
use serde::Serialize;

use super::console::{Console, Failure, Outcome};
use super::options::entries;
use crate::codec::Codec;
use crate::json;
use crate::select::Selector;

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

    fn print_diff(&self, diff: &Diff, console: &mut Console) -> Outcome {
        if self.json {
            return Ok(json::write_value(console, diff)?);
        }
        if diff.changes.is_empty() {
            writeln!(console, "Nothing differs.")?;
        }
        for change in &diff.changes {
            writeln!(console, "{}: {}", change.action, change.differences.join("; "))?;
        }
        Ok(())
    }
}

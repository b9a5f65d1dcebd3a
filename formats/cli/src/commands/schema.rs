use std::io::Write;

use actionwire_formats::schema::{Actions, Version};
use actionwire_formats::{Format, Game, json};
use serde_json::json;

use super::{GameCommand, Wanted};
use crate::console::{Console, Outcome};
use crate::input;

/// Show the layouts of a game's actions, or what differs between two patches
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  actionwire schema --game warcraft3 --patch 1.26 --action GiveItem
  actionwire schema --game starcraft2 --patch 1.4.3 --diff 5.0")]
pub(crate) struct Schema {
    #[arg(long, help = super::GAME_HELP)]
    game: Game,
    #[arg(long, help = super::PATCH_HELP)]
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

impl Schema {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        let game = self.game;
        self.run_in(game, console)
    }
}

impl GameCommand for Schema {
    fn run_as<F: Format>(self, console: &mut Console) -> Outcome {
        let mut version = |patch: &Option<String>| {
            patch.as_ref().map(|patch| input::version::<F>(patch, console)).transpose()
        };
        let (from, to) = (version(&self.patch)?, version(&self.diff)?);
        let mut schema = F::Action::schema();
        let mut wanted = Vec::new();
        for text in super::entries(&self.action) {
            let entry = Wanted::find::<F>(text, from)?;
            let found = schema.actions.iter().filter(|action| {
                let mut forms = action
                    .forms
                    .iter()
                    .filter(|form| from.is_none_or(|from| form.versions.contains(&from.label())));
                entry.is(action.name, None)
                    || forms.any(|form| entry.is(action.name, Some(form.id)))
            });
            let before = wanted.len();
            wanted.extend(found.map(|action| action.name));
            match entry {
                Wanted::Name(name) => wanted.push(name),
                Wanted::Id(_) if wanted.len() == before => return Err(Wanted::unknown::<F>(text)),
                Wanted::Id(_) => {}
            }
        }
        schema.actions.retain(|action| wanted.is_empty() || wanted.contains(&action.name));

        if let Some((from, to)) = from.zip(to) {
            let changes = schema.changes(from, to);
            if self.json {
                return Ok(json::write_value(
                    console,
                    &json!({"from": from.to_string(), "to": to.to_string(), "changes": changes}),
                )?);
            }
            if changes.is_empty() {
                writeln!(console, "Nothing differs.")?;
            }
            return Ok(changes.iter().try_for_each(|change| {
                writeln!(console, "{}: {}", change.action, change.differences.join("; "))
            })?);
        }
        let schema = from.into_iter().fold(schema, actionwire_formats::schema::model::Schema::at);
        if self.json {
            Ok(json::write_value(console, &schema)?)
        } else {
            Ok(write!(console, "{schema}")?)
        }
    }
}

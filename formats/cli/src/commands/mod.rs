//! One module per command: its arguments, and what it prints.

mod decode;
mod document;
mod dump;
mod encode;
mod info;
mod schema;
mod stats;
mod verify;

pub(crate) use decode::Decode;
pub(crate) use document::{Pack, Unpack};
pub(crate) use dump::Dump;
pub(crate) use encode::Encode;
pub(crate) use info::Info;
pub(crate) use schema::Schema;
pub(crate) use stats::Stats;
pub(crate) use verify::Verify;

use actionwire_formats::schema::{ActionId, Actions, model};
use actionwire_formats::{Format, Game, Task};

use crate::console::{Console, Failure, Outcome};

const GAME_HELP: &str = "The game: warcraft3, starcraft2 or aoe2";
const PATCH_HELP: &str =
    "A patch (1.26), a base build or release (19679, 1.4.3), or a save version (11.76)";
const OVERRIDE_HELP: &str =
    "Read the actions as this patch, base build or save version, whatever the file says";

/// A command that works on one game's types and needs no file.
trait GameCommand: Sized {
    fn run_as<F: Format>(self, console: &mut Console) -> Outcome;

    fn run_in(self, game: Game, console: &mut Console) -> Outcome {
        struct Run<'a, C>(C, &'a mut Console);

        impl<C: GameCommand> Task for Run<'_, C> {
            type Output = Outcome;

            fn run<F: Format>(self) -> Outcome {
                self.0.run_as::<F>(self.1)
            }
        }

        game.run(Run(self, console))
    }
}

/// The entries of a list such as `1, 2,`.
fn entries(list: &[String]) -> impl Iterator<Item = &str> {
    list.iter().map(|entry| entry.trim()).filter(|entry| !entry.is_empty())
}

/// What `--action` asks for.
#[derive(Clone, Copy)]
enum Wanted {
    Name(&'static str),
    Id(ActionId),
}

impl Wanted {
    /// Takes a name in any spelling, or a wire id.
    fn find<F: Format>(text: &str, version: Option<F::Version>) -> Outcome<Self> {
        let plain = text.to_lowercase().replace(['_', '-', ' '], "");
        let id = plain
            .strip_prefix("0x")
            .map_or_else(|| plain.parse(), |digits| u32::from_str_radix(digits, 16));
        let found = match id.map(ActionId) {
            Ok(id) => {
                let schema = version.into_iter().fold(F::Action::schema(), model::Schema::at);
                let is_known = schema
                    .actions
                    .iter()
                    .flat_map(|action| &action.forms)
                    .any(|form| form.id == id);
                // An action that carries its length has an id even if no layout has.
                let may_be_unknown = !F::SELF_DELIMITING && u8::try_from(id.0).is_ok();
                (is_known || may_be_unknown).then_some(Self::Id(id))
            }
            Err(_) => F::Action::NAMES
                .iter()
                .find(|name| name.to_lowercase() == plain)
                .map(|name| Self::Name(name)),
        };
        found.ok_or_else(|| Self::unknown::<F>(text))
    }

    fn unknown<F: Format>(text: &str) -> Failure {
        Failure::usage(format!(
            "no action `{text}`; the actions are {}",
            F::Action::NAMES.join(", ")
        ))
    }

    fn is(self, name: &str, id: Option<ActionId>) -> bool {
        match self {
            Self::Name(wanted) => wanted == name,
            Self::Id(wanted) => Some(wanted) == id,
        }
    }
}

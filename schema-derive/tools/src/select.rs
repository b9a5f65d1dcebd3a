use actionwire_schema::model::Schema;
use actionwire_schema::{ActionId, Actions, Error, Result, Version};

use crate::codec::Codec;
use crate::syntax;

/// Picks actions by their name or their wire id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selector {
    /// The action of this name.
    Name(&'static str),
    /// Whichever action has this id.
    Id(ActionId),
}

impl Selector {
    /// Takes a name in any spelling, or an id that occurs in `version` or, without one, in any.
    pub fn parse<C: Codec>(text: &str, version: Option<C::Version>) -> Result<Self> {
        let typed = without_spelling(text);
        let number = match typed.strip_prefix("0x") {
            Some(digits) => u32::from_str_radix(digits, 16),
            None => typed.parse(),
        };
        let Ok(id) = number.map(ActionId) else {
            let name = C::Action::NAMES.iter().find(|name| without_spelling(name) == typed);
            return name.map(|name| Self::Name(name)).ok_or_else(|| unknown::<C>(text));
        };
        let is_known = !Self::Id(id).names_in(&C::Action::schema(), version).is_empty();
        // An action with a length of its own can be picked by its first byte, with or without a layout.
        let may_be_unknown = !C::SELF_DELIMITING && u8::try_from(id.0).is_ok();
        if is_known || may_be_unknown { Ok(Self::Id(id)) } else { Err(unknown::<C>(text)) }
    }

    /// Whether it picks the action with this name and id.
    pub fn picks(self, name: &str, id: Option<ActionId>) -> bool {
        match self {
            Self::Name(wanted) => wanted == name,
            Self::Id(wanted) => Some(wanted) == id,
        }
    }

    /// The schema, in every version, of the actions that `texts` name in `version`; of all actions
    /// if there is no text.
    pub fn schema<'a, C: Codec>(
        texts: impl IntoIterator<Item = &'a str>,
        version: Option<C::Version>,
    ) -> Result<Schema> {
        let mut schema = C::Action::schema();
        let mut wanted = Vec::new();
        for text in texts {
            let names = Self::parse::<C>(text, version)?.names_in(&schema, version);
            if names.is_empty() {
                return Err(unknown::<C>(text));
            }
            wanted.extend(names);
        }
        schema.actions.retain(|action| wanted.is_empty() || wanted.contains(&action.name));
        Ok(schema)
    }

    fn names_in(self, schema: &Schema, version: Option<impl Version>) -> Vec<&'static str> {
        let id = match self {
            Self::Name(name) => return vec![name],
            Self::Id(id) => id,
        };
        let actions = schema.actions.iter().filter(|action| {
            action.forms.iter().any(|form| {
                form.id == id
                    && version.is_none_or(|version| form.versions.contains(&version.label()))
            })
        });
        actions.map(|action| action.name).collect()
    }
}

fn without_spelling(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "")
}

fn unknown<C: Codec>(text: &str) -> Error {
    syntax(format!("no action `{text}`; the actions are {}", C::Action::NAMES.join(", ")))
}

use std::collections::HashMap;

use actionwire_schema::Listed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Action, Move, ObjectId, Order, Waypoint};
use crate::PlayerId;

/// The units of an [`Order`], a [`Move`] or a [`Waypoint`]. In JSON it is a list or `"previous"`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Selection {
    /// These units.
    Units(Vec<ObjectId>),
    /// The same units as before: see [`SelectionMemory`].
    Previous,
}

impl Selection {
    /// The units that are listed.
    pub fn listed(&self) -> &[ObjectId] {
        self.items().unwrap_or_default()
    }
}

impl Default for Selection {
    fn default() -> Self {
        Self::Units(Vec::new())
    }
}

impl From<Vec<ObjectId>> for Selection {
    fn from(units: Vec<ObjectId>) -> Self {
        Self::Units(units)
    }
}

impl Listed for Selection {
    type Item = ObjectId;

    fn unlisted() -> Option<Self> {
        Some(Self::Previous)
    }

    fn from_items(units: Vec<ObjectId>) -> Self {
        Self::Units(units)
    }

    fn items(&self) -> Option<&[ObjectId]> {
        match self {
            Self::Units(units) => Some(units),
            Self::Previous => None,
        }
    }

    fn items_mut(&mut self) -> &mut [ObjectId] {
        match self {
            Self::Units(units) => units,
            Self::Previous => &mut [],
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a list of object ids, or \"previous\"")]
enum Form<Units> {
    Units(Units),
    Word(Word),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Word {
    Previous,
}

impl Serialize for Selection {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.items().map_or(Form::Word(Word::Previous), Form::Units).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Selection {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match Form::deserialize(deserializer)? {
            Form::Units(units) => Self::Units(units),
            Form::Word(Word::Previous) => Self::Previous,
        })
    }
}

/// Resolves [`Selection::Previous`]: it means the last units that the same player listed in an
/// order, a move or a waypoint. No other action changes that.
///
/// ```no_run
/// use actionwire_formats::aoe2::{Replay, SelectionMemory};
/// use actionwire_formats::prelude::*;
///
/// # fn main() -> actionwire_formats::Result<()> {
/// for timed in SelectionMemory::resolving(Replay::open("game.mgx")?.actions()) {
///     println!("{:?}", timed?.action);
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
pub struct SelectionMemory(HashMap<PlayerId, Vec<ObjectId>>);

impl SelectionMemory {
    /// Remembers the units that `action` lists, or fills them in. At the start of a restored game
    /// there may be none to fill in, and the selection stays `Previous`.
    pub fn resolve(&mut self, action: &mut Action) {
        let (Action::Order(Order { player, units, .. })
        | Action::Move(Move { player, units, .. })
        | Action::Waypoint(Waypoint { player, units, .. })) = action
        else {
            return;
        };
        match (&*units, self.0.get(player)) {
            (Selection::Units(listed), _) => listed.clone_into(self.0.entry(*player).or_default()),
            (Selection::Previous, Some(remembered)) => *units = remembered.clone().into(),
            (Selection::Previous, None) => {}
        }
    }

    /// The same actions, with their selections resolved.
    pub fn resolving<I>(actions: I) -> impl Iterator<Item = I::Item>
    where
        I: IntoIterator<Item = crate::Result<crate::Timed<Action>>>,
    {
        let mut memory = Self::default();
        actions.into_iter().map(move |mut timed| {
            if let Ok(timed) = &mut timed {
                memory.resolve(&mut timed.action);
            }
            timed
        })
    }
}

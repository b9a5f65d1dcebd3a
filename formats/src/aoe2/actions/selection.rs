use alloc::vec::Vec;

use actionwire_schema::Listed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::aoe2::ObjectId;

/// The units of an [`Order`](crate::aoe2::Order), a [`Move`](crate::aoe2::Move) or a
/// [`Waypoint`](crate::aoe2::Waypoint). In JSON it is a list or `"previous"`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Selection {
    /// These units.
    Units(Vec<ObjectId>),
    /// The same units as before: see [`SelectionMemory`](crate::aoe2::SelectionMemory).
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

/// A [`Selection`] as JSON has it. The units are borrowed for writing, and owned after reading.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a list of object ids, or \"previous\"")]
enum JsonForm<Units> {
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
        let form = match self {
            Self::Units(units) => JsonForm::Units(units),
            Self::Previous => JsonForm::Word(Word::Previous),
        };
        form.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Selection {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match JsonForm::deserialize(deserializer)? {
            JsonForm::Units(units) => Self::Units(units),
            JsonForm::Word(Word::Previous) => Self::Previous,
        })
    }
}

/// It holds only numbers.
impl actionwire_schema::visit::Visit for Selection {}

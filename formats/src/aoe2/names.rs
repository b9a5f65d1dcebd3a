//! The English names of units, buildings, technologies, civilisations and maps.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Action, SaveVersion, TypeId};
use crate::replay::summary::{Entry, Kind, Name, entries};

static TABLE: LazyLock<HashMap<i32, Vec<Entry>>> = LazyLock::new(|| {
    let mut table = HashMap::<_, Vec<_>>::new();
    for (id, entry) in entries(include_str!("names.txt"))
        .filter_map(|entry| Some((entry.code.parse().ok()?, entry)))
    {
        table.entry(id).or_default().push(entry);
    }
    table
});

fn find(kinds: &[&str], id: i32, version: SaveVersion) -> Option<&'static Entry> {
    let edition = match version {
        SaveVersion::V11_50 | SaveVersion::V11_76 | SaveVersion::UserPatch => "classic",
        SaveVersion::V11_97 => "hd-early",
        SaveVersion::V12_49 => "hd-late",
        _ => "de",
    };
    let holds = |entry: &&Entry| entry.scope.split(' ').any(|own| own == "all" || own == edition);
    TABLE.get(&id)?.iter().filter(holds).find(|entry| kinds.contains(&entry.kind))
}

pub(super) fn civilisation(id: i32, version: SaveVersion) -> Option<&'static str> {
    find(&["civilisation"], id, version).map(|entry| entry.english)
}

pub(super) fn map(id: i32, version: SaveVersion) -> Option<&'static str> {
    find(&["map"], id, version).map(|entry| entry.english)
}

impl TypeId {
    /// The English name of the unit or building with this id.
    pub fn object_name(self, version: SaveVersion) -> Name {
        let entry = find(&["unit", "building"], self.0, version);
        Name::new(self.0.to_string(), entry.and_then(Entry::sort), entry.map(|entry| entry.english))
    }

    /// The English name of the technology with this id.
    pub fn technology_name(self, version: SaveVersion) -> Name {
        let english = find(&["technology"], self.0, version).map(|entry| entry.english);
        Name::new(self.0.to_string(), Some(Kind::Upgrade), english)
    }
}

pub(super) fn of(action: &Action, version: SaveVersion) -> Option<Name> {
    let (id, kind) = match action {
        Action::Research(own) => return Some(own.technology.technology_name(version)),
        Action::Build(own) => (own.kind, Kind::Building),
        Action::Wall(own) => (own.kind, Kind::Wall),
        Action::Queue(own) => (own.kind, Kind::Unit),
        Action::MultiQueue(own) => (own.kind, Kind::Unit),
        Action::QueueInBuildings(own) => (own.kind, Kind::Unit),
        Action::AiTrain(own) => (own.kind, Kind::Unit),
        _ => return None,
    };
    Some(Name { kind: Some(kind), ..id.object_name(version) })
}

//! The English names of units, buildings, technologies, civilisations and maps.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::aoe2::container::snapshot::{CivilisationId, MapId};
use crate::aoe2::summary::data_set::DataSet;
use crate::aoe2::{Action, SaveVersion, TypeId};
use crate::summary::{Kind, Name, NameRow, name_rows};

static TABLE: LazyLock<HashMap<i32, Vec<NameRow>>> = LazyLock::new(|| {
    let mut table = HashMap::<_, Vec<_>>::new();
    for (id, entry) in name_rows(include_str!("names.txt"))
        .filter_map(|entry| Some((entry.code.parse().ok()?, entry)))
    {
        table.entry(id).or_default().push(entry);
    }
    table
});

/// The civilisations after this one are a mod's own in a classic game.
const LAST_CLASSIC_CIVILISATION: i32 = 18;

fn find_in(scope: &str, kinds: &[&str], id: i32) -> Option<&'static NameRow> {
    let holds = |entry: &&NameRow| entry.scope.split(' ').any(|listed| listed == scope);
    TABLE.get(&id)?.iter().filter(holds).find(|entry| kinds.contains(&entry.kind))
}

fn find(kinds: &[&str], id: i32, version: SaveVersion) -> Option<&'static NameRow> {
    let edition = match version {
        SaveVersion::V11_50 | SaveVersion::V11_76 | SaveVersion::UserPatch => "classic",
        SaveVersion::V11_97 => "hd-early",
        SaveVersion::V12_49 => "hd-late",
        _ => "de",
    };
    find_in("all", kinds, id).or_else(|| find_in(edition, kinds, id))
}

pub(crate) fn civilisation(
    id: CivilisationId,
    data_set: DataSet,
    version: SaveVersion,
) -> Option<&'static str> {
    let is_the_mods = data_set == DataSet::UnnumberedMod && id.0 > LAST_CLASSIC_CIVILISATION;
    if is_the_mods || !data_set.has_usual_ids() {
        return None;
    }
    find(&["civilisation"], id.0, version).map(|entry| entry.english)
}

pub(crate) fn map(id: MapId, version: SaveVersion) -> Option<&'static str> {
    find(&["map"], id.0, version).map(|entry| entry.english)
}

impl TypeId {
    /// The English name of the unit or building with this id.
    pub fn object_name(self, version: SaveVersion) -> Name {
        let entry = find(&["unit", "building"], self.0, version);
        Name::new(
            self.0.to_string(),
            entry.and_then(NameRow::sort),
            entry.map(|entry| entry.english),
        )
    }

    /// The English name of the technology with this id.
    pub fn technology_name(self, version: SaveVersion) -> Name {
        let english = find(&["technology"], self.0, version).map(|entry| entry.english);
        Name::new(self.0.to_string(), Some(Kind::Upgrade), english)
    }
}

/// What an action orders to be made.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub(crate) id: TypeId,
    pub(crate) kind: Kind,
}

impl Subject {
    pub(crate) fn of(action: &Action) -> Option<Self> {
        let (id, kind) = match action {
            Action::Research(research) => (research.technology, Kind::Upgrade),
            Action::Build(build) => (build.kind, Kind::Building),
            Action::Wall(wall) => (wall.kind, Kind::Wall),
            Action::Queue(queue) => (queue.kind, Kind::Unit),
            Action::MultiQueue(queue) => (queue.kind, Kind::Unit),
            Action::QueueInBuildings(queue) => (queue.kind, Kind::Unit),
            Action::AiTrain(train) => (train.kind, Kind::Unit),
            _ => return None,
        };
        Some(Self { id, kind })
    }

    pub(crate) fn name(self, data_set: DataSet, version: SaveVersion) -> Name {
        let kinds: &[_] =
            if self.kind == Kind::Upgrade { &["technology"] } else { &["unit", "building"] };
        let entry = match data_set {
            DataSet::WololoKingdoms => find_in("wololo-kingdoms", kinds, self.id.0)
                .or_else(|| find(kinds, self.id.0, version)),
            _ if data_set.has_usual_ids() => find(kinds, self.id.0, version),
            _ => None,
        };
        Name::new(self.id.0.to_string(), Some(self.kind), entry.map(|entry| entry.english))
    }
}

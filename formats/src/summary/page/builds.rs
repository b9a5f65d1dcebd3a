//! Build orders as lists: the opening, and all steps.

use std::collections::HashSet;

use actionwire_schema::Text;

use super::clock_text;
use super::people::Person;
use crate::summary::{Kind, Player, Step, Supply};

const ROWS_IN_AN_OPENING: usize = 12;

pub(super) struct Build {
    pub(super) player: Person,
    pub(super) has_supply: bool,
    pub(super) opening: Vec<Row>,
    pub(super) all: Vec<Row>,
}

/// A step, or a run of steps that make the same thing. Time and supply are those of the first.
pub(super) struct Row {
    pub(super) time: String,
    pub(super) supply: Option<Supply>,
    pub(super) label: Text,
    pub(super) count: u64,
}

impl Build {
    /// `None` for a player without steps.
    pub(super) fn of((person, player): (Person, &Player)) -> Option<Self> {
        if player.build.is_empty() {
            return None;
        }
        let all: Vec<_> = player.build.iter().collect();
        Some(Self {
            player: person,
            has_supply: all.iter().any(|step| step.supply.is_some()),
            opening: rows(&landmarks(&player.build)).take(ROWS_IN_AN_OPENING).collect(),
            all: rows(&all).collect(),
        })
    }
}

/// The steps that tell one opening from another. Further units of a type would bury the others.
fn landmarks(build: &[Step]) -> Vec<&Step> {
    let mut seen = HashSet::new();
    let mut landmarks = Vec::new();
    for step in build {
        let is_landmark = match step.name.kind {
            Some(Kind::Skill | Kind::Item) => false,
            Some(Kind::Unit | Kind::Wall) | None => seen.insert(step.label()),
            Some(_) => true,
        };
        if is_landmark {
            landmarks.push(step);
        }
    }
    landmarks
}

fn rows(steps: &[&Step]) -> impl Iterator<Item = Row> {
    steps.chunk_by(|one, next| one.name == next.name).map(|run| Row {
        time: clock_text(run[0].duration),
        supply: run[0].supply,
        label: run[0].label().into(),
        count: run.iter().map(|step| u64::from(step.amount.unwrap_or(1))).sum(),
    })
}

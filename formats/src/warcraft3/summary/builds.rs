//! Build orders, from the orders that have a four-character code.
//!
//! An order is a click, and nothing says whether it succeeded. But in melee some things cannot be
//! had twice within seconds, so of such a run of clicks only the last is a step.

use std::collections::HashMap;
use std::time::Duration;

use crate::PlayerId;
use crate::summary::{Kind, Match, Name, Role, Step};
use crate::warcraft3::summary::{heroes, names};
use crate::warcraft3::{Action, ItemId, Patch, Point};

const WORKERS: [&str; 4] = ["hpea", "opeo", "ewsp", "uaco"];
const ALTARS: [&str; 4] = ["halt", "oalt", "eate", "uaod"];
/// The only buildings that are upgraded several at a time.
const TOWERS: [&str; 5] = ["hgtw", "hatw", "hctw", "uzg1", "uzg2"];
/// The share of its orders that the game's own data names in melee, at the least, in percent.
const NAMED_IN_MELEE: usize = 95;
const REPEAT_WITHIN: Duration = Duration::from_secs(10);
/// Two buildings that are closer on both axes would overlap.
const OVERLAP: f32 = 128.0;
/// Nobody clicks more often in that time, so no more are compared.
const MOST_COMPARED: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Click {
    pub(super) player: PlayerId,
    pub(super) item: ItemId,
    pub(super) time: Duration,
    /// Where a building is placed.
    at: Option<Point>,
}

/// The thing with a four-character code that an action orders, and where.
pub(crate) fn ordered(action: &Action) -> Option<(ItemId, Option<Point>)> {
    let (item, at) = match action {
        Action::Order(order) => (order.item, None),
        Action::PointOrder(placed) => (placed.order.item, Some(placed.at)),
        Action::ObjectOrder(aimed) => (aimed.order.item, Some(aimed.at)),
        Action::FoggedOrder(aimed) => (aimed.order.item, Some(aimed.at)),
        _ => return None,
    };
    item.code().map(|_| (item, at))
}

impl Click {
    pub(super) fn of(action: &Action, player: PlayerId, time: Duration) -> Option<Self> {
        let (item, at) = ordered(action)?;
        Some(Self { player, item, time, at })
    }

    /// Whether it came to nothing, given a `later` click of the same player on the same thing.
    fn is_repeated_by(&self, later: &Self, name: &Name) -> bool {
        let code = name.code.as_str();
        let only_one_counts = match (name.kind, self.at, later.at) {
            (Some(Kind::Building), Some(here), Some(there)) => {
                let overlaps =
                    (here.x - there.x).abs() < OVERLAP && (here.y - there.y).abs() < OVERLAP;
                overlaps || ALTARS.contains(&code)
            }
            (Some(Kind::Building), None, None) => !TOWERS.contains(&code),
            (Some(Kind::Hero | Kind::Upgrade), ..) => true,
            _ => false,
        };
        only_one_counts && later.time <= self.time + REPEAT_WITHIN
    }
}

/// Whether a game in which these things were ordered is on a map that defines things of its own.
/// Such a map also gives the game's codes to other things, so no code has a sure name there.
pub(crate) fn has_own_codes(ordered: impl Iterator<Item = ItemId>) -> bool {
    let mut all = 0;
    let mut known = 0;
    for item in ordered {
        all += 1;
        known += usize::from(names::is_known(item));
    }
    known * 100 < all * NAMED_IN_MELEE
}

/// Gives each player their steps, the race that those show, and their heroes. Returns whether the
/// game is melee.
pub(super) fn fill(game: &mut Match, mut clicks: Vec<Click>, patch: Patch) -> bool {
    let is_playing = |id| {
        let mut players = game.players.iter();
        players.any(|player| player.id == Some(id) && player.role != Some(Role::Observer))
    };
    clicks.retain(|click| is_playing(click.player));
    let names: Vec<_> = clicks.iter().map(|click| click.item.name(patch)).collect();

    // No flag marks melee; but a custom map has codes of its own, or no workers.
    let has_own_codes = has_own_codes(clicks.iter().map(|click| click.item));
    let is_melee = !has_own_codes && names.iter().any(|name| WORKERS.contains(&name.code.as_str()));

    let is_step = if is_melee { last_of_runs(&clicks, &names) } else { vec![true; clicks.len()] };
    for ((click, name), is_step) in clicks.iter().zip(names).zip(is_step) {
        let Some(player) = game.player_mut(click.player) else { continue };
        player.race = player.race.or_else(|| names::row(click.item).and_then(names::race));
        if is_step {
            let name = if has_own_codes { Name::new(name.code, None, None) } else { name };
            player.build.push(Step::ordered(click.time, name));
        }
    }
    if is_melee {
        heroes::fill(&mut game.players, &clicks);
    }
    is_melee
}

/// For each click, whether no later one repeats it.
fn last_of_runs(clicks: &[Click], names: &[Name]) -> Vec<bool> {
    let mut later_clicks: HashMap<_, Vec<&Click>> = HashMap::new();
    let mut is_last = vec![true; clicks.len()];
    for (place, click) in clicks.iter().enumerate().rev() {
        let later = later_clicks.entry((click.player, click.item)).or_default();
        let mut nearest = later.iter().rev().take(MOST_COMPARED);
        is_last[place] = !nearest.any(|later| click.is_repeated_by(later, &names[place]));
        later.push(click);
    }
    is_last
}

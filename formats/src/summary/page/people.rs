//! The teams, and what the page says of each player at a glance.

use std::collections::BTreeSet;
use std::time::Duration;

use actionwire_schema::Text;

use super::clock_text;
use crate::summary::{Hero, Match, Outcome, Player, Role, Team};

/// Those who play and whose colour the file does not tell get these in turn, to be told apart.
const STAND_IN_COLOURS: [u32; 4] = [0x1F_6FD0, 0xCF_3B2E, 0x14_866D, 0x9A_6700];
/// Whoever leaves in the last moments has seen the game out.
const LAST_MOMENTS: Duration = Duration::from_secs(30);

/// A player as the page names them.
pub(super) struct Person {
    pub(super) name: Text,
    /// As CSS writes it. An observer has none.
    pub(super) colour: Option<String>,
}

/// A team, or all observers.
pub(super) struct Side<'a> {
    pub(super) heading: String,
    pub(super) result: Option<&'static str>,
    pub(super) members: Vec<Member<'a>>,
}

pub(super) struct Member<'a> {
    pub(super) person: Person,
    pub(super) clan: Option<&'a Text>,
    pub(super) facts: Vec<String>,
    pub(super) milestones: Vec<Milestone>,
}

/// A hero or an age.
pub(super) struct Milestone {
    pub(super) name: &'static str,
    pub(super) figure: String,
    pub(super) detail: String,
}

/// The players with units of their own, each as the page names them.
pub(super) fn seats(game: &Match) -> impl Iterator<Item = (Person, &Player)> {
    let leaders = game.players.iter().enumerate().filter(|(_, player)| !player.is_partner);
    leaders.map(|(place, player)| (Person::of(place, player), player))
}

impl Person {
    pub(super) fn of(place: usize, player: &Player) -> Self {
        let name = player.name.clone().filter(|name| !name.is_empty());
        let rgb = match (player.colour, player.role) {
            (Some(colour), _) => Some(colour.rgb),
            (None, Some(Role::Observer)) => None,
            (None, _) => Some(STAND_IN_COLOURS[place % STAND_IN_COLOURS.len()]),
        };
        Self {
            name: name.unwrap_or_else(|| player.stand_in_name().into()),
            colour: rgb.map(|rgb| format!("#{rgb:06x}")),
        }
    }
}

impl<'a> Member<'a> {
    fn of(place: usize, player: &'a Player, length: Duration) -> Self {
        Self {
            person: Person::of(place, player),
            clan: player.clan.as_ref(),
            facts: facts(player, length),
            milestones: if player.is_partner { Vec::new() } else { milestones(player) },
        }
    }
}

fn facts(player: &Player, length: Duration) -> Vec<String> {
    let mut facts = Vec::new();
    match (player.race, player.is_random) {
        (Some(race), Some(true)) => facts.push(format!("{race} (random)")),
        (Some(race), _) => facts.push(race.to_owned()),
        (None, Some(true)) => facts.push("Random".to_owned()),
        (None, _) => {}
    }
    if player.role == Some(Role::Computer) && player.name.is_some() {
        facts.push("computer".to_owned());
    }
    if player.is_partner {
        facts.push("shares the units".to_owned());
    }
    facts.extend(player.rating.map(|rating| format!("rated {rating}")));
    facts.extend(player.apm.map(|apm| format!("{apm:.0} APM")));
    if let Some(left) = player.left
        && left + LAST_MOMENTS < length
    {
        facts.push(format!("left at {}", clock_text(left)));
    }
    facts
}

fn milestones(player: &Player) -> Vec<Milestone> {
    let heroes = player.heroes.iter().flatten().map(|hero| Milestone {
        name: hero.name,
        figure: format!("level {}", hero.level()),
        detail: ranks(hero).join(", "),
    });
    let ages = player.ages.iter().map(|age| Milestone {
        name: age.name,
        figure: match age.reached {
            Some(reached) => clock_text(reached),
            None => format!("ordered at {}", clock_text(age.ordered)),
        },
        detail: String::new(),
    });
    heroes.chain(ages).collect()
}

/// Each of a hero's skills with its rank, in the order in which they were first learnt.
fn ranks(hero: &Hero) -> Vec<String> {
    let mut listed = BTreeSet::new();
    let names = hero.skills.iter().map(|skill| skill.name);
    let with_rank = |name| {
        let rank = names.clone().filter(|other| *other == name).count();
        format!("{name}\u{A0}{rank}")
    };
    names.clone().filter(|name| listed.insert(*name)).map(with_rank).collect()
}

/// The sides, in the order in which the page lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SideKind {
    Team(Team),
    WithoutTeam,
    Observers,
}

impl SideKind {
    fn of(player: &Player) -> Self {
        match (player.role, player.team) {
            (Some(Role::Observer), _) => Self::Observers,
            (_, Some(team)) => Self::Team(team),
            (_, None) => Self::WithoutTeam,
        }
    }

    fn heading(self) -> String {
        match self {
            Self::WithoutTeam => "Players".to_owned(),
            Self::Team(Team(number)) => format!("Team {number}"),
            Self::Observers => "Observers".to_owned(),
        }
    }
}

pub(super) fn sides(game: &Match) -> Vec<Side<'_>> {
    let players = &game.players;
    let side = |kind: SideKind| {
        let members =
            || players.iter().enumerate().filter(|(_, player)| SideKind::of(player) == kind);
        let all_have = |outcome| members().all(|(_, player)| player.result == Some(outcome));
        let words = [(Outcome::Win, "won"), (Outcome::Loss, "lost")];
        Side {
            heading: kind.heading(),
            result: words.into_iter().find(|(outcome, _)| all_have(*outcome)).map(|(_, word)| word),
            members: members()
                .map(|(place, player)| Member::of(place, player, game.length))
                .collect(),
        }
    };
    let kinds: BTreeSet<_> = players.iter().map(SideKind::of).collect();
    kinds.into_iter().map(side).collect()
}

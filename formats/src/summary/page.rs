//! A match as one page, which needs no network and no script.
//!
//! This file works out what the page shows. The template `match.html` has the markup, and escapes
//! every value that it is given.

use std::collections::BTreeSet;
use std::time::Duration;

use actionwire_schema::Text;
use askama::Template;

use super::model::{ChatLine, Match, Outcome, Player, Role, Step, Team};
use super::names::Kind;

/// The style sheet has a colour for each of so many players, and then they repeat.
const COLOURS: usize = 8;
const BUILDINGS_IN_AN_OPENING: usize = 5;
/// The top of the activity chart is a multiple of this many actions.
const ACTIVITY_STEP: u32 = 50;

impl Match {
    /// The page: teams and result, activity, build orders on one time line, and the chat.
    pub fn to_html(&self) -> String {
        Page::of(self).to_string()
    }
}

/// A time as the games show it: `m:ss`, or `h:mm:ss`.
pub fn clock_text(time: Duration) -> String {
    let minutes = time.as_secs() / 60;
    let seconds = time.as_secs() % 60;
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

#[derive(Template)]
#[template(path = "match.html")]
struct Page<'a> {
    game: &'a Match,
    title: Text,
    release: Text,
    sides: Vec<Side>,
    ticks: Vec<Tick>,
    activity: Option<Chart>,
    builds: Vec<Build>,
    chat: Vec<Said<'a>>,
}

/// A player as the page names them.
struct Person {
    name: Text,
    colour: usize,
    facts: String,
}

/// A team, or all observers.
struct Side {
    heading: String,
    result: Option<&'static str>,
    members: Vec<Person>,
}

struct Tick {
    percent: u32,
    anchor: &'static str,
    time: String,
}

struct Chart {
    peak: u32,
    top: u32,
    /// The level lines, each with its distance from the top in percent and its number of actions.
    grid: [(u32, u32); 3],
    curves: Vec<Curve>,
}

struct Curve {
    colour: usize,
    points: String,
}

struct Build {
    player: Person,
    opening: Text,
    steps: Vec<Mark>,
}

/// A step of a build order, and its line on the player's lane.
struct Mark {
    time: String,
    label: Text,
    percent: f64,
    top: u32,
    width: u32,
}

struct Said<'a> {
    time: String,
    sender: Option<Person>,
    text: &'a Text,
}

/// The time line that all charts share.
#[derive(Clone, Copy)]
struct TimeLine {
    end: Duration,
}

impl TimeLine {
    fn percent(self, time: Duration) -> f64 {
        (100.0 * time.div_duration_f64(self.end)).min(100.0)
    }

    fn ticks(self) -> Vec<Tick> {
        let anchors = ["start", "middle", "middle", "middle", "end"];
        let tick = |(quarter, anchor)| Tick {
            percent: 25 * quarter,
            anchor,
            time: clock_text(self.end / 4 * quarter),
        };
        (0..).zip(anchors).map(tick).collect()
    }
}

impl<'a> Page<'a> {
    fn of(game: &'a Match) -> Self {
        let time_line = TimeLine { end: game.length.max(Duration::from_secs(1)) };
        let builders =
            game.players.iter().enumerate().filter(|(_, player)| !player.build.is_empty());
        Self {
            game,
            title: game.map.clone().unwrap_or_else(|| "Unknown map".into()),
            release: game.release.as_str().into(),
            sides: sides(&game.players),
            ticks: time_line.ticks(),
            activity: Chart::of_activity(game, time_line),
            builds: builders.map(|(place, player)| Build::of(place, player, time_line)).collect(),
            chat: game.chat.iter().map(|line| Said::of(line, &game.players)).collect(),
        }
    }
}

impl Person {
    fn of(place: usize, player: &Player) -> Self {
        let name = player.name.clone().filter(|name| !name.is_empty());
        let facts = [player.race.map(String::from), player.apm.map(|apm| format!("{apm:.0} APM"))];
        Self {
            name: name.unwrap_or_else(|| player.stand_in_name().into()),
            colour: place % COLOURS,
            facts: facts.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        }
    }
}

/// The sides, in the order in which the page lists them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SideKind {
    WithoutTeam,
    Team(Team),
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

fn sides(players: &[Player]) -> Vec<Side> {
    let side = |kind: SideKind| {
        let members =
            || players.iter().enumerate().filter(|(_, player)| SideKind::of(player) == kind);
        let all_have = |outcome| members().all(|(_, player)| player.result == Some(outcome));
        let words = [(Outcome::Win, "won"), (Outcome::Loss, "lost")];
        Side {
            heading: kind.heading(),
            result: words.into_iter().find(|(outcome, _)| all_have(*outcome)).map(|(_, word)| word),
            members: members().map(|(place, player)| Person::of(place, player)).collect(),
        }
    };
    let kinds: BTreeSet<_> = players.iter().map(SideKind::of).collect();
    kinds.into_iter().map(side).collect()
}

impl Chart {
    /// `None` if nobody has acted.
    fn of_activity(game: &Match, time_line: TimeLine) -> Option<Self> {
        let period = game.period();
        // A last minute that is cut short would look like a collapse, so only whole ones are drawn.
        let whole_periods = usize::try_from(time_line.end.as_secs() / period.as_secs());
        let drawn = whole_periods.unwrap_or(usize::MAX).max(1);
        let counts = game.players.iter().flat_map(|player| player.activity.iter().take(drawn));
        let peak = *counts.max()?;
        let top = peak.div_ceil(ACTIVITY_STEP).max(1).saturating_mul(ACTIVITY_STEP);

        let point = |(index, count): (u32, &u32)| {
            let middle = time_line.percent(period * index + period / 2);
            format!("{middle:.2},{}", top.saturating_sub(*count))
        };
        let curve = |(place, player): (usize, &Player)| {
            let mut points: Vec<_> = (0..).zip(&player.activity).take(drawn).map(point).collect();
            // A lone point shows only as a line to itself.
            if let [only] = &points[..] {
                points.push(only.clone());
            }
            Curve { colour: place % COLOURS, points: points.join(" ") }
        };
        let curves = game.players.iter().enumerate().map(curve).collect();
        Some(Self { peak, top, grid: [(0, top), (50, top / 2), (100, 0)], curves })
    }
}

impl Build {
    fn of(place: usize, player: &Player, time_line: TimeLine) -> Self {
        let buildings = player.build.iter().filter(|step| step.name.kind == Some(Kind::Building));
        let opening: Vec<_> = buildings.take(BUILDINGS_IN_AN_OPENING).map(Step::label).collect();
        Self {
            player: Person::of(place, player),
            opening: opening.join(" → ").into(),
            steps: player.build.iter().map(|step| Mark::of(step, time_line)).collect(),
        }
    }
}

impl Mark {
    fn of(step: &Step, time_line: TimeLine) -> Self {
        // A lane has three rows. Units are the most numerous, so their lines are the thinnest.
        let (top, width) = match step.name.kind {
            Some(Kind::Building | Kind::Wall | Kind::Morph) => (2, 3),
            Some(Kind::Upgrade | Kind::Skill) => (29, 3),
            _ => (16, 1),
        };
        Self {
            time: clock_text(step.duration),
            label: step.label().into(),
            percent: time_line.percent(step.duration),
            top,
            width,
        }
    }
}

impl<'a> Said<'a> {
    fn of(line: &'a ChatLine, players: &[Player]) -> Self {
        let sender =
            line.sender_index.and_then(|place| Some(Person::of(place, players.get(place)?)));
        Self { time: clock_text(line.duration), sender, text: &line.text }
    }
}

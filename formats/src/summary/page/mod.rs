//! A match as one page, which needs no network and no script.
//!
//! These files work out what the page shows. The template `match.html` has the markup, and escapes
//! every value that it is given.

mod builds;
mod charts;
mod people;

use actionwire_schema::Text;
use askama::Template;

use self::builds::Build;
use self::charts::{Chart, Tick, TimeLine};
use self::people::{Person, Side};
use super::clock_text;
use super::model::{Audience, ChatLine, Match, Moment, Player};

impl Match {
    /// The page: teams and result, heroes and ages, openings, charts over time, and the chat.
    pub fn to_html(&self) -> String {
        Page::of(self).to_string()
    }
}

#[derive(Template)]
#[template(path = "match.html")]
struct Page<'a> {
    game: &'a Match,
    title: Text,
    release: Text,
    sides: Vec<Side<'a>>,
    builds: Vec<Build>,
    /// Whether the build orders list clicks, and not what came of them.
    has_clicks: bool,
    charts: Vec<Chart>,
    ticks: Vec<Tick>,
    chat: Vec<Said<'a>>,
}

struct Said<'a> {
    time: String,
    sender: Option<Person>,
    /// Whom it was for, unless that was everyone.
    audience: Option<&'static str>,
    text: &'a Text,
}

impl<'a> Page<'a> {
    fn of(game: &'a Match) -> Self {
        let time_line = TimeLine::of(game);
        let mut steps = game.players.iter().flat_map(|player| &player.build);
        Self {
            game,
            title: game.map.clone().unwrap_or_else(|| "Unknown map".into()),
            release: game.release.as_str().into(),
            sides: people::sides(game),
            builds: people::seats(game).filter_map(Build::of).collect(),
            has_clicks: steps.any(|step| step.moment == Moment::Ordered),
            charts: charts::all(game, time_line),
            ticks: time_line.ticks(),
            chat: game.chat.iter().map(|line| Said::of(line, &game.players)).collect(),
        }
    }
}

impl<'a> Said<'a> {
    fn of(line: &'a ChatLine, players: &[Player]) -> Self {
        let sender =
            line.sender_index.and_then(|place| Some(Person::of(place, players.get(place)?)));
        let audience = match line.audience {
            Some(Audience::Allies) => Some("to allies"),
            Some(Audience::Observers) => Some("to observers"),
            Some(Audience::Private) => Some("in private"),
            Some(Audience::All) | None => None,
        };
        Self { time: clock_text(line.duration), sender, audience, text: &line.text }
    }
}

//! A match as one page, which needs no network and no script.

use std::collections::BTreeSet;
use std::fmt::{self, Formatter};
use std::time::Duration;

use actionwire_schema::Text;

use super::model::{Match, Outcome, Player, Role, Team};
use super::names::Kind;

const COLORS: usize = 8;

impl Match {
    /// The page: teams and result, activity, build orders on one time line, and the chat.
    pub fn to_html(&self) -> String {
        fmt::from_fn(|f| Page::of(self).write(f)).to_string()
    }
}

/// Control characters are spelled out first, as for a terminal.
fn escaped(text: impl Into<Text>) -> String {
    html_escape::encode_safe(&text.into().to_string()).into_owned()
}

fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

struct Page<'a> {
    game: &'a Match,
    /// The end of the time line.
    end: Duration,
}

impl<'a> Page<'a> {
    fn of(game: &'a Match) -> Self {
        Self { game, end: game.length.max(Duration::from_secs(1)) }
    }

    fn percent(&self, time: Duration) -> f64 {
        (100.0 * time.div_duration_f64(self.end)).min(100.0)
    }

    fn players(&self) -> impl Iterator<Item = (usize, &'a Player)> {
        self.game.players.iter().enumerate()
    }

    fn name(&self, place: usize) -> String {
        let player = &self.game.players[place];
        let nameless = if player.role == Some(Role::Computer) { "Computer" } else { "Unnamed" };
        let name =
            player.name.clone().filter(|name| !name.is_empty()).map_or(nameless.into(), escaped);
        format!(r#"<b style="color:var(--p{})"><bdi>{name}</bdi></b>"#, place % COLORS)
    }

    fn write(&self, f: &mut Formatter) -> fmt::Result {
        let Match { game, release, length, map, chat, .. } = self.game;
        let title = map.clone().map_or("Unknown map".into(), escaped);
        writeln!(f, r#"<!doctype html><html lang="en"><meta charset="utf-8">"#)?;
        writeln!(f, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
        writeln!(
            f,
            "<title>{title}</title><style>{}</style><h1>{title}</h1>",
            include_str!("page.css")
        )?;
        writeln!(
            f,
            r#"<p class="soft">{game} {} · {}</p>"#,
            escaped(release.as_str()),
            clock(*length)
        )?;
        self.caveats(f)?;
        self.teams(f)?;
        self.activity(f)?;
        self.builds(f)?;
        writeln!(
            f,
            "<h2>Chat</h2>{}",
            if chat.is_empty() { "<p>Nobody said anything.</p>" } else { "" }
        )?;
        for line in chat {
            let sender = line.sender_index.filter(|place| *place < self.game.players.len());
            let sender = sender.map_or("?".into(), |place| self.name(place));
            writeln!(
                f,
                "<p><time>{}</time> {sender} <bdi>{}</bdi></p>",
                clock(line.duration),
                escaped(line.text.clone())
            )?;
        }
        writeln!(f, "</html>")
    }

    fn caveats(&self, f: &mut Formatter) -> fmt::Result {
        if !self.game.started.is_zero() {
            writeln!(f, r#"<p class="soft">Taken up at {}</p>"#, clock(self.game.started))?;
        }
        for problem in self.game.problems.iter() {
            let problem = escaped(problem.to_string());
            writeln!(f, r#"<p class="problem"><b>Incomplete:</b> {problem}</p>"#)?;
        }
        Ok(())
    }

    fn teams(&self, f: &mut Formatter) -> fmt::Result {
        let side = |player: &Player| (player.role == Some(Role::Observer), player.team);
        writeln!(f, r#"<div class="teams">"#)?;
        for own in self.game.players.iter().map(side).collect::<BTreeSet<_>>() {
            let members = || self.players().filter(|(_, player)| side(player) == own);
            let heading = match own {
                (true, _) => "Observers".into(),
                (_, Some(Team(number))) => format!("Team {number}"),
                (_, None) => "Players".into(),
            };
            let result = members().next().and_then(|(_, first)| first.result);
            let result =
                result.filter(|result| members().all(|(_, player)| player.result == Some(*result)));
            let result = result
                .map_or("", |result| if result == Outcome::Win { " · won" } else { " · lost" });
            let doubt = if self.game.is_result_inferred && !result.is_empty() {
                " <small>(inferred)</small>"
            } else {
                ""
            };
            writeln!(f, "<section><h3>{heading}{result}{doubt}</h3>")?;
            for (place, player) in members() {
                let facts: Vec<_> = player
                    .race
                    .map(String::from)
                    .into_iter()
                    .chain(player.apm.map(|apm| format!("{apm:.0} APM")))
                    .collect();
                writeln!(f, "<p>{} <small>{}</small></p>", self.name(place), facts.join(" · "))?;
            }
            writeln!(f, "</section>")?;
        }
        writeln!(f, "</div>")
    }

    fn axis(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, r#"<svg height="18" aria-hidden="true">"#)?;
        for (quarter, anchor) in (0..).zip(["start", "middle", "middle", "middle", "end"]) {
            let time = clock(self.end / 4 * quarter);
            writeln!(
                f,
                r#"<text x="{}%" y="14" text-anchor="{anchor}">{time}</text>"#,
                25 * quarter
            )?;
        }
        writeln!(f, "</svg>")
    }

    fn activity(&self, f: &mut Formatter) -> fmt::Result {
        let period = self.game.period();
        // A last minute that is cut short would look like a collapse.
        let whole =
            usize::try_from(self.end.as_secs() / period.as_secs()).unwrap_or(usize::MAX).max(1);
        let counts = |player: &'a Player| player.activity.iter().take(whole);
        let Some(peak) = self.game.players.iter().flat_map(counts).max() else { return Ok(()) };
        let top = peak.div_ceil(50).max(1).saturating_mul(50);
        writeln!(
            f,
            r#"<h2>Actions per minute</h2><svg height="180" role="img" aria-label="Up to {peak} actions per minute">"#
        )?;
        for (y, label) in [(0, top), (50, top / 2), (100, 0)] {
            writeln!(
                f,
                r#"<line class="grid" x2="100%" y1="{y}%" y2="{y}%"/><text y="{y}%" dy="-3">{label}</text>"#
            )?;
        }
        writeln!(f, r#"<svg viewBox="0 0 100 {top}" preserveAspectRatio="none">"#)?;
        for (place, player) in self.players() {
            write!(
                f,
                r#"<polyline style="color:var(--p{})" stroke-linecap="round" points=""#,
                place % COLORS
            )?;
            for (index, count) in (0..).zip(counts(player)) {
                let point = format!(
                    "{:.2},{} ",
                    self.percent(period * index + period / 2),
                    top - count.min(&top)
                );
                // A lone point shows only as a line to itself.
                f.write_str(&point.repeat(if index == 0 { 2 } else { 1 }))?;
            }
            writeln!(f, r#""/>"#)?;
        }
        writeln!(f, "</svg></svg>")?;
        self.axis(f)
    }

    fn builds(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(
            f,
            r#"<h2>Build orders</h2><p class="soft">Buildings above, units in the middle, research below. Open a name for its list.</p>"#
        )?;
        for (place, player) in self.players().filter(|(_, player)| !player.build.is_empty()) {
            let label = |step: &super::model::Step| {
                escaped(step.name.english.as_deref().unwrap_or(&step.name.code))
            };
            let opening = player.build.iter().filter(|step| step.name.kind == Some(Kind::Building));
            let opening: Vec<_> = opening.take(5).map(label).collect();
            writeln!(
                f,
                "<details><summary>{} <small>{}</small></summary><ol>",
                self.name(place),
                opening.join(" → ")
            )?;
            for step in &player.build {
                writeln!(f, "<li><time>{}</time> {}</li>", clock(step.duration), label(step))?;
            }
            writeln!(
                f,
                r#"</ol></details><svg class="lane" height="42" style="color:var(--p{})">"#,
                place % COLORS
            )?;
            for step in &player.build {
                let (top, width) = match step.name.kind {
                    Some(Kind::Building | Kind::Wall | Kind::Morph) => (2, 3),
                    Some(Kind::Upgrade | Kind::Skill) => (29, 3),
                    _ => (16, 1),
                };
                let (x, tip) = (
                    self.percent(step.duration),
                    format!("{} {}", clock(step.duration), label(step)),
                );
                writeln!(
                    f,
                    r#"<line x1="{x:.2}%" x2="{x:.2}%" y1="{top}" y2="{}" stroke-width="{width}"><title>{tip}</title></line>"#,
                    top + 11
                )?;
            }
            writeln!(f, "</svg>")?;
        }
        self.axis(f)
    }
}

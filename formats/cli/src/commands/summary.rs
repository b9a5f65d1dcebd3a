use std::io::Write;
use std::path::{Path, PathBuf};

use actionwire_formats::summary::{Kind, Match, Outcome as Result, Player, Role};
use actionwire_formats::{AnyReplay, Limits, Text, json};
use actionwire_tools::cli::{Console, Failure, Outcome};
use console::{Alignment, pad_str};

use crate::batch::Batch;
use crate::human::{clock, short_name};
use crate::input;
use crate::output::Output;
use crate::page::Page;

/// The steps of a build order that are listed, unless all are asked for.
const OPENING: usize = 12;

/// Show the match: map, players, result, build orders and chat
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  actionwire summary game.w3g
  actionwire summary game.SC2Replay --html game.html
  actionwire summary --json replays/ > matches.jsonl")]
pub(crate) struct Summary {
    #[command(flatten)]
    batch: Batch,
    /// Print one line of JSON per file
    #[arg(long)]
    json: bool,
    /// List every step of each build order, and not only its first buildings and upgrades
    #[arg(long)]
    full: bool,
    /// Write a page about one replay to this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "full"])]
    html: Option<PathBuf>,
    /// Replace the page if it exists
    #[arg(long, requires = "html")]
    force: bool,
}

#[derive(serde::Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    file: json::FileKeys,
    #[serde(flatten)]
    game: &'a Match,
}

impl Summary {
    pub(crate) fn run(self, limits: Limits, console: &mut Console) -> Outcome {
        match &self.html {
            Some(path) => self.write_page(path, limits, console),
            None => self.batch.run(limits, console, |replay, page| self.show(replay, page)),
        }
    }

    fn write_page(&self, path: &Path, limits: Limits, console: &mut Console) -> Outcome {
        let source =
            self.batch.only().ok_or_else(|| Failure::usage("`--html` takes one replay"))?;
        let mut output = Output::open(Some(path), source, self.force)?;
        let replay = input::open(source, self.batch.patch.as_deref(), limits, console)?;
        let game = replay.summary();
        for doubt in game.warnings.iter().chain(&*game.problems) {
            if !replay.warnings().contains(doubt) && Some(doubt) != game.error.as_ref() {
                console.warn(doubt);
            }
        }
        game.error.iter().for_each(|damage| console.fail(damage));
        output.write(console, |output| Ok(output.write_all(game.to_html().as_bytes())?))?;
        output.commit(console)
    }

    fn show(&self, replay: &AnyReplay, page: &mut Page) -> Outcome {
        let game = replay.summary();
        page.warn_of_all(&game.warnings);
        if self.json {
            json::write_value(page, &Line { file: page.file_keys(), game: &game })?;
        } else {
            self.write(&game, page)?;
        }
        page.report(&game.problems, game.error.clone())
    }

    fn write(&self, game: &Match, page: &mut Page) -> Outcome {
        let (file, map) = (page.name.clone(), game.map.as_ref().and_then(short_name));
        let map = map.unwrap_or("an unknown map".into());
        writeln!(page, "{file}\n{} {}, {} on {map}", game.game, game.release, clock(game.length))?;
        if !game.started.is_zero() {
            writeln!(page, "Taken up at {}", clock(game.started))?;
        }
        for problem in game.problems.iter() {
            writeln!(page, "Incomplete: {}", Text::from(problem.to_string()))?;
        }
        writeln!(page)?;
        for player in &game.players {
            let side = match (player.role, player.team) {
                (Some(Role::Observer), _) => "observer".into(),
                (_, team) => team.map(|team| format!("team {}", team.0)).unwrap_or_default(),
            };
            let result = player
                .result
                .map_or("", |result| if result == Result::Win { "won" } else { "lost" });
            let doubt =
                if game.is_result_inferred && player.result.is_some() { " (inferred)" } else { "" };
            let apm = player.apm.map(|apm| format!("{apm:.0} APM")).unwrap_or_default();
            let (name, race) = (name(player), player.race.unwrap_or_default());
            let line = format!(
                "  {side:8}  {}  {race:12}  {apm:>7}  {result}{doubt}",
                pad_str(&name, 20, Alignment::Left, None)
            );
            writeln!(page, "{}", line.trim_end())?;
        }
        game.players
            .iter()
            .filter(|own| !own.build.is_empty())
            .try_for_each(|own| self.write_build(own, page))?;
        if !game.chat.is_empty() {
            writeln!(page, "\nChat")?;
        }
        for line in &game.chat {
            let sender = game.sender_of(line).and_then(short_name).unwrap_or("?".into());
            writeln!(page, "  {:>7}  {sender}: {}", clock(line.duration), line.text)?;
        }
        Ok(if page.is_one_of_many { writeln!(page) } else { Ok(()) }?)
    }

    fn write_build(&self, player: &Player, page: &mut Page) -> Outcome {
        writeln!(page, "\n{}", name(player))?;
        let steps =
            player.build.iter().filter(|step| self.full || step.name.kind != Some(Kind::Unit));
        let mut listed = 0;
        for step in steps.take(if self.full { usize::MAX } else { OPENING }) {
            let name = Text::from(step.name.english.as_deref().unwrap_or(&step.name.code));
            writeln!(page, "  {:>7}  {name}", clock(step.duration))?;
            listed += 1;
        }
        if listed < player.build.len() {
            writeln!(
                page,
                "           and {} more, which --full lists",
                player.build.len() - listed
            )?;
        }
        for age in &player.ages {
            let reached =
                age.reached.map(|time| format!(", reached at {}", clock(time))).unwrap_or_default();
            writeln!(page, "  {} ordered at {}{reached}", age.name, clock(age.ordered))?;
        }
        Ok(())
    }
}

fn name(player: &Player) -> String {
    let nameless = if player.role == Some(Role::Computer) { "Computer" } else { "Unnamed" };
    player.name.as_ref().and_then(short_name).unwrap_or(nameless.into())
}

use std::io::Write;
use std::path::{Path, PathBuf};

use actionwire_formats::json::FileKeys;
use actionwire_formats::summary::{self, Kind, Match, Player, Role, clock_text};
use actionwire_formats::{AnyReplay, Text};
use actionwire_tools::cli::{Console, Failure, Outcome};
use actionwire_tools::json;
use console::{Alignment, pad_str};

use crate::batch::Batch;
use crate::human::short_name;
use crate::input;
use crate::output::Output;
use crate::printout::{Printout, warnings_beside};

const NAME_WIDTH: usize = 20;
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
struct SummaryKeys<'a> {
    #[serde(flatten)]
    file: FileKeys,
    #[serde(flatten)]
    game: &'a Match,
}

impl Summary {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        match &self.html {
            Some(path) => self.write_page(path, console),
            None => self.batch.run(console, &|replay, printout| self.show(replay, printout)),
        }
    }

    fn write_page(&self, path: &Path, console: &mut Console) -> Outcome {
        let source =
            self.batch.only().ok_or_else(|| Failure::usage("`--html` takes one replay"))?;
        let mut output = Output::open(Some(path), source, self.force)?;
        let replay = input::open(source, self.batch.patch.as_deref(), console)?;
        let game = replay.summary();
        console.warn_of_all(warnings_beside(&game.problems, game.error.as_ref()));
        if let Some(damage) = &game.error {
            console.fail(damage.clone());
        }
        output.write(console, |output| Ok(output.write_all(game.to_html().as_bytes())?))?;
        output.commit(console)
    }

    fn show(&self, replay: &AnyReplay, printout: &mut Printout) -> Outcome {
        let game = replay.summary();
        printout.warn_of_all(game.warnings.clone());
        if self.json {
            json::write_value(printout, &SummaryKeys { file: printout.file_keys(), game: &game })?;
        } else {
            self.write(&game, printout)?;
        }
        printout.report(&game.problems, game.error.clone())
    }

    fn write(&self, game: &Match, printout: &mut Printout) -> Outcome {
        write_heading(game, printout)?;
        for player in &game.players {
            writeln!(printout, "{}", player_row(player, game).trim_end())?;
        }
        for player in game.players.iter().filter(|player| !player.build.is_empty()) {
            self.write_build(player, printout)?;
        }
        if !game.chat.is_empty() {
            writeln!(printout, "\nChat")?;
        }
        for line in &game.chat {
            let sender = game.sender_of(line).and_then(short_name).unwrap_or("?".into());
            writeln!(printout, "  {:>7}  {sender}: {}", clock_text(line.duration), line.text)?;
        }
        if printout.is_one_of_many {
            writeln!(printout)?;
        }
        Ok(())
    }

    fn write_build(&self, player: &Player, printout: &mut Printout) -> Outcome {
        writeln!(printout, "\n{}", name(player))?;
        let mut listed: Vec<_> = player.build.iter().collect();
        if !self.full {
            listed.retain(|step| step.name.kind != Some(Kind::Unit));
            listed.truncate(OPENING);
        }
        for step in &listed {
            write!(printout, "  {:>7}  ", clock_text(step.duration))?;
            if player.economy.is_some() {
                let supply = step.supply.map(|supply| supply.to_string());
                write!(printout, "{:>5}  ", supply.unwrap_or_default())?;
            }
            write!(printout, "{}", Text::from(step.label()))?;
            if let Some(amount @ 2..) = step.amount {
                write!(printout, " x{amount}")?;
            }
            writeln!(printout)?;
        }
        if let unlisted @ 1.. = player.build.len() - listed.len() {
            writeln!(printout, "           and {unlisted} more, which --full lists")?;
        }
        for hero in player.heroes.iter().flatten() {
            writeln!(printout, "  {}, level {}", hero.name, hero.level())?;
        }
        for age in &player.ages {
            write!(printout, "  {} ordered at {}", age.name, clock_text(age.ordered))?;
            if let Some(reached) = age.reached {
                write!(printout, ", reached at {}", clock_text(reached))?;
            }
            writeln!(printout)?;
        }
        Ok(())
    }
}

fn write_heading(game: &Match, printout: &mut Printout) -> Outcome {
    let file = printout.name.clone();
    let map = game.map.as_ref().and_then(short_name).unwrap_or("an unknown map".into());
    let length = clock_text(game.length);
    writeln!(printout, "{file}\n{} {}, {length} on {map}", game.game, game.release)?;
    if let Some(date) = game.played_at {
        writeln!(printout, "Played {}", date.to_the_minute())?;
    }
    if !game.started.is_zero() {
        writeln!(printout, "Taken up at {}", clock_text(game.started))?;
    }
    for problem in game.problems.iter() {
        writeln!(printout, "Incomplete: {problem}")?;
    }
    Ok(writeln!(printout)?)
}

fn player_row(player: &Player, game: &Match) -> String {
    let side = match (player.role, player.team) {
        (Some(Role::Observer), _) => "observer".to_owned(),
        (_, Some(team)) => format!("team {}", team.0),
        (_, None) => String::new(),
    };
    let result = match player.result {
        Some(summary::Outcome::Win) => "won",
        Some(_) => "lost",
        None => "",
    };
    let doubt = if game.is_result_inferred && player.result.is_some() { " (inferred)" } else { "" };
    let apm = player.apm.map(|apm| format!("{apm:.0} APM")).unwrap_or_default();
    let race = player.race.unwrap_or_default();
    let name = name(player);
    let name = pad_str(&name, NAME_WIDTH, Alignment::Left, None);
    format!("  {side:8}  {name}  {race:12}  {apm:>7}  {result}{doubt}")
}

fn name(player: &Player) -> String {
    player.name.as_ref().and_then(short_name).unwrap_or_else(|| player.stand_in_name().to_owned())
}

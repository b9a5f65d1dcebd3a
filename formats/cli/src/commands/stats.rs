use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;

use actionwire_formats::json::FileKeys;
use actionwire_formats::stats::{self, PlayerStats};
use actionwire_formats::summary::clock_text;
use actionwire_formats::{AnyReplay, Game, PlayerId, ProblemList, Text};
use actionwire_tools::cli::{Console, Outcome};
use actionwire_tools::json;
use serde::Serialize;

use crate::batch::Batch;
use crate::human::short_name;
use crate::printout::Printout;

/// Count each player's actions; for Warcraft III, give the standard APM
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  actionwire stats --json game.w3g | jq '.players[] | {name, apm}'"
)]
pub(crate) struct Stats {
    #[command(flatten)]
    batch: Batch,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct StatsKeys<'a> {
    #[serde(flatten)]
    file: FileKeys,
    game: Game,
    period_ms: u128,
    complete: bool,
    problems: &'a ProblemList,
    players: Vec<PlayerKeys<'a>>,
}

#[derive(Serialize)]
struct PlayerKeys<'a> {
    player: Option<PlayerId>,
    name: Option<&'a Text>,
    /// Those that count for APM, in a game that has a standard; otherwise all.
    actions: u64,
    total: u64,
    name_text: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    played_ms: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    apm: Option<f64>,
    by_action: &'a BTreeMap<&'static str, u64>,
    activity: &'a [u64],
}

impl<'a> PlayerKeys<'a> {
    fn of(stats: &'a PlayerStats) -> Self {
        Self {
            player: stats.player,
            name: stats.name.as_ref(),
            actions: stats.apm.map_or(stats.total(), |apm| apm.actions),
            total: stats.total(),
            name_text: stats.name.as_ref().map(Text::to_string_lossy),
            played_ms: stats.apm.map(|apm| apm.played.as_millis()),
            apm: stats.apm.map(|apm| apm.per_minute()),
            by_action: &stats.by_action,
            activity: &stats.activity,
        }
    }
}

impl Stats {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        self.batch.run(console, &|replay, printout| self.show(replay, printout))
    }

    fn show(&self, replay: &AnyReplay, printout: &mut Printout) -> Outcome {
        printout.warn_of_all(replay.warnings().to_vec());
        let stats = replay.stats();
        if self.json {
            let keys = StatsKeys {
                file: printout.file_keys(),
                game: replay.game(),
                period_ms: stats.period.as_millis(),
                complete: stats.problems.is_empty(),
                problems: &stats.problems,
                players: stats.players.iter().map(PlayerKeys::of).collect(),
            };
            json::write_value(printout, &keys)?;
        } else {
            write_text(&stats, printout)?;
        }
        printout.warn_of_raw(stats.raw);
        printout.report(&stats.problems, stats.error)
    }
}

fn write_text(stats: &stats::Stats, printout: &mut Printout) -> Outcome {
    if printout.is_one_of_many {
        let file = printout.name.clone();
        writeln!(printout, "{file}")?;
    }
    let Some(&peak) = stats.players.iter().flat_map(|player| &player.activity).max() else {
        return Ok(writeln!(printout, "The replay has no actions.")?);
    };
    for player in &stats.players {
        write_player(player, peak, printout)?;
    }
    let seconds = stats.period.as_secs_f64();
    Ok(writeln!(printout, "A bar is {seconds:.1} s; the tallest stands for {peak} actions.")?)
}

fn write_player(stats: &PlayerStats, peak: u64, printout: &mut Printout) -> Outcome {
    match stats.player {
        Some(player) => write!(printout, "Player {player}")?,
        None => write!(printout, "No player")?,
    }
    if let Some(name) = stats.name.as_ref().and_then(short_name) {
        write!(printout, ", {name}")?;
    }
    write!(printout, ": {} actions", stats.total())?;
    if let Some(apm) = stats.apm {
        let played = clock_text(apm.played);
        write!(printout, "; {:.0} APM ({} counted in {played})", apm.per_minute(), apm.actions)?;
    }
    writeln!(printout)?;
    if stats.total() > 0 {
        let bars: String = stats.activity.iter().map(|count| bar(*count, peak)).collect();
        writeln!(printout, "  |{bars}|")?;
    }
    let mut kinds: Vec<_> = stats.by_action.iter().collect();
    kinds.sort_by_key(|(_, count)| Reverse(**count));
    for (name, count) in kinds {
        writeln!(printout, "  {count:>7}  {name}")?;
    }
    Ok(writeln!(printout)?)
}

/// Heights are rounded up, so that only a period without any action is blank.
fn bar(count: u64, peak: u64) -> char {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const TALLEST: usize = BARS.len() - 1;
    let height = (count * TALLEST as u64).div_ceil(peak.max(1));
    BARS[usize::try_from(height).unwrap_or(TALLEST)]
}

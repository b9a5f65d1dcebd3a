use std::cmp::Reverse;
use std::io::Write;

use actionwire_formats::stats::PlayerStats;
use actionwire_formats::{AnyReplay, Limits, json};
use actionwire_tools::cli::{Console, Outcome};
use serde_json::{Value, json};

use crate::batch::Batch;
use crate::human::{clock, milliseconds, short_name};
use crate::page::Page;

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

impl Stats {
    pub(crate) fn run(self, limits: Limits, console: &mut Console) -> Outcome {
        self.batch.run(limits, console, |replay, page| self.show(replay, page))
    }

    fn show(&self, replay: &AnyReplay, page: &mut Page) -> Outcome {
        page.warn_of_all(replay.warnings());
        let file = page.name.clone();
        if page.is_one_of_many && !self.json {
            writeln!(page, "{file}")?;
        }
        let stats = replay.stats();
        if self.json {
            let players: Vec<_> = stats.players.iter().map(to_json).collect();
            let mut line = json!(page.file_keys());
            (line["game"], line["period_ms"]) =
                (json!(replay.game()), milliseconds(stats.period).into());
            (line["complete"], line["problems"]) =
                (stats.problems.is_empty().into(), json!(stats.problems));
            line["players"] = players.into();
            json::write_value(page, &line)?;
        } else if stats.players.is_empty() {
            writeln!(page, "The replay has no actions.")?;
        } else {
            let peak = stats
                .players
                .iter()
                .flat_map(|player| &player.activity)
                .copied()
                .max()
                .unwrap_or(0);
            stats.players.iter().try_for_each(|player| write_player(player, peak, page))?;
            writeln!(
                page,
                "A bar is {:.1} s; the tallest stands for {peak} actions.",
                stats.period.as_secs_f64()
            )?;
        }
        page.warn_of_all_kept(stats.kept);
        page.report(&stats.problems, stats.error)
    }
}

fn to_json(stats: &PlayerStats) -> Value {
    let actions = stats.apm.map_or(stats.total(), |apm| apm.actions);
    let mut player = json!({"player": stats.player, "name": stats.name, "actions": actions, "total": stats.total()});
    player["name_text"] = json!(stats.name.as_ref().map(|name| name.to_string_lossy()));
    if let Some(apm) = stats.apm {
        (player["played_ms"], player["apm"]) =
            (milliseconds(apm.played).into(), apm.per_minute().into());
    }
    (player["by_action"], player["activity"]) = (json!(stats.by_action), json!(stats.activity));
    player
}

fn write_player(stats: &PlayerStats, peak: u64, page: &mut Page) -> Outcome {
    const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let who = stats.player.map_or("No player".to_owned(), |player| format!("Player {player}"));
    let name = stats
        .name
        .as_ref()
        .and_then(short_name)
        .map(|name| format!(", {name}"))
        .unwrap_or_default();
    let apm = stats.apm.map(|apm| {
        format!("; {:.0} APM ({} counted in {})", apm.per_minute(), apm.actions, clock(apm.played))
    });
    writeln!(page, "{who}{name}: {} actions{}", stats.total(), apm.unwrap_or_default())?;
    if stats.total() > 0 {
        let bar =
            |count: &u64| BARS[usize::try_from((count * 8).div_ceil(peak.max(1))).unwrap_or(8)];
        writeln!(page, "  |{}|", stats.activity.iter().map(bar).collect::<String>())?;
    }
    let mut kinds: Vec<_> = stats.by_action.iter().collect();
    kinds.sort_by_key(|(_, count)| Reverse(**count));
    kinds.iter().try_for_each(|(name, count)| writeln!(page, "  {count:>7}  {name}"))?;
    Ok(writeln!(page)?)
}

use std::io::Write;

use actionwire_formats::{AnyReplay, Limits, json};
use actionwire_tools::cli::{Console, Outcome};
use serde_json::json;

use crate::batch::Batch;
use crate::human::{clock, milliseconds};
use crate::page::Page;

/// Show each replay's game, version, length, map and players
#[derive(clap::Args)]
#[command(after_help = "Example:\n  actionwire info --json replays/* | jq .map")]
pub(crate) struct Info {
    #[command(flatten)]
    batch: Batch,
    /// Print one line of JSON per file
    #[arg(long)]
    json: bool,
}

impl Info {
    pub(crate) fn run(self, limits: Limits, console: &mut Console) -> Outcome {
        self.batch.run(limits, console, |replay, page| self.show(replay, page))
    }

    fn show(&self, replay: &AnyReplay, page: &mut Page) -> Outcome {
        let (info, file, layouts) = (replay.info(), page.name.clone(), replay.version());
        page.warn_of_all(replay.warnings());
        if self.json {
            let players: Vec<_> = info
                .players
                .iter()
                .map(|player| json!({"player": player.id, "name": player.name, "name_text": player.name.to_string_lossy()}))
                .collect();
            let line = json!({
                "file": file, "game": info.game, "version": info.release, "patch": layouts,
                "length_ms": milliseconds(info.length), "map": info.map,
                "map_text": info.map.as_ref().map(|map| map.to_string_lossy()), "file_text": page.file_keys().file(),
                "players": players, "complete": info.problems.is_empty(), "problems": info.problems,
            });
            json::write_value(page, &line)?;
        } else {
            writeln!(page, "{file}\n  Game     {}\n  Version  {}", info.game, info.release)?;
            writeln!(page, "  Layouts  {layouts}\n  Length   {}", clock(info.length))?;
            info.map.iter().try_for_each(|map| writeln!(page, "  Map      {map}"))?;
            for player in &info.players {
                let number = player.id.map(|id| format!("{id} ")).unwrap_or_default();
                writeln!(page, "  Player   {number}{}", player.name)?;
            }
        }
        let outcome = replay.actions().try_for_each(|timed| {
            timed?.action.kept().into_iter().for_each(|kept| page.warn_of_kept(kept));
            Ok(())
        });
        page.report(&info.problems, outcome.err())
    }
}

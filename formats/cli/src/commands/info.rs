use std::io::Write;
use std::path::{Path, PathBuf};

use actionwire_formats::{Limits, json};
use actionwire_tools::cli::{Console, Failure, Outcome};
use serde_json::json;

use crate::human::{clock, milliseconds, shown};
use crate::input;

/// Show each replay's game, version, length, map and players
#[derive(clap::Args)]
#[command(after_help = "Example:\n  actionwire info --json replays/* | jq .map")]
pub(crate) struct Info {
    /// The replays
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print one line of JSON per file
    #[arg(long)]
    json: bool,
    #[arg(long, help = super::OVERRIDE_HELP)]
    patch: Option<String>,
}

impl Info {
    pub(crate) fn run(self, limits: Limits, console: &mut Console) -> Outcome {
        for path in &self.files {
            match self.show(path, limits, console) {
                Err(Failure::Input(error)) if console.flush().is_ok() => console.fail(&error),
                other => other?,
            }
        }
        Ok(())
    }

    fn show(&self, path: &Path, limits: Limits, console: &mut Console) -> Outcome {
        let replay = input::open(path, self.patch.as_deref(), limits, console)?;
        let (info, file, layouts) = (replay.info(), shown(path), replay.version());
        if self.json {
            let players: Vec<_> = info
                .players
                .iter()
                .map(|player| json!({"player": player.id, "name": player.name}))
                .collect();
            let line = json!({
                "file": file, "game": info.game, "version": info.release, "patch": layouts,
                "length_ms": milliseconds(info.length), "map": info.map, "players": players,
            });
            json::write_value(console, &line)?;
        } else {
            writeln!(console, "{file}\n  Game     {}\n  Version  {}", info.game, info.release)?;
            writeln!(console, "  Layouts  {layouts}\n  Length   {}", clock(info.length))?;
            info.map.iter().try_for_each(|map| writeln!(console, "  Map      {map}"))?;
            for player in &info.players {
                let number = player.id.map(|id| format!("{id} ")).unwrap_or_default();
                writeln!(console, "  Player   {number}{}", player.name)?;
            }
        }
        for timed in replay.actions() {
            timed?.action.kept().into_iter().for_each(|kept| console.warn_of_kept(kept));
        }
        Ok(())
    }
}

use std::io::Write;
use std::path::{Path, PathBuf};

use actionwire_formats::{Format, ReadReplay, json};
use serde_json::json;

use crate::console::{Console, Failure, Outcome, shown};
use crate::human::{clock, milliseconds};
use crate::input::{ReplayTask, report_problems, with_replay};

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
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        for path in &self.files {
            match with_replay(path, self.patch.as_deref(), console, One { path, json: self.json }) {
                Err(Failure::Input(error)) if console.flush().is_ok() => console.fail(&error),
                other => other?,
            }
        }
        Ok(())
    }
}

struct One<'a> {
    path: &'a Path,
    json: bool,
}

impl ReplayTask for One<'_> {
    fn run<F: Format>(self, replay: &F::Replay, console: &mut Console) -> Outcome {
        let (info, file, layouts) = (replay.info(), shown(self.path), replay.version().to_string());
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
        report_problems(replay, console)
    }
}

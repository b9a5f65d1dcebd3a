use std::borrow::Cow;
use std::io::Write;

use actionwire_formats::summary::clock_text;
use actionwire_formats::{self as formats, AnyReplay, Game, PlayerId, ProblemList, Text};
use actionwire_tools::cli::{Console, Outcome};
use actionwire_tools::json;
use serde::Serialize;

use crate::batch::Batch;
use crate::printout::Printout;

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

#[derive(Serialize)]
struct InfoKeys<'a> {
    file: &'a Text,
    game: Game,
    version: &'a str,
    patch: &'a str,
    length_ms: u128,
    map: Option<&'a Text>,
    map_text: Option<Cow<'a, str>>,
    file_text: &'a str,
    players: Vec<PlayerKeys<'a>>,
    complete: bool,
    problems: &'a ProblemList,
}

#[derive(Serialize)]
struct PlayerKeys<'a> {
    player: Option<PlayerId>,
    name: &'a Text,
    name_text: Cow<'a, str>,
}

impl Info {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        self.batch.run(console, &|replay, printout| self.show(replay, printout))
    }

    fn show(&self, replay: &AnyReplay, printout: &mut Printout) -> Outcome {
        printout.warn_of_all(replay.warnings().to_vec());
        let info = replay.info();
        if self.json {
            write_json(&info, replay.version(), printout)?;
        } else {
            write_text(&info, replay.version(), printout)?;
        }
        // The exit status is to say whether the file is sound, so its actions are read too.
        let mut damage = None;
        for timed in replay.actions() {
            match timed {
                Ok(timed) => printout.warn_of_all(timed.action.raw_warning()),
                Err(error) => damage = Some(error),
            }
        }
        printout.report(&info.problems, damage)
    }
}

fn write_json(info: &formats::Info, era: &str, printout: &mut Printout) -> Outcome {
    let file = printout.name.clone();
    let file_keys = printout.file_keys();
    let players = info.players.iter().map(|player| PlayerKeys {
        player: player.id,
        name: &player.name,
        name_text: player.name.to_string_lossy(),
    });
    let keys = InfoKeys {
        file: &file,
        game: info.game,
        version: &info.release,
        patch: era,
        length_ms: info.length.as_millis(),
        map: info.map.as_ref(),
        map_text: info.map.as_ref().map(Text::to_string_lossy),
        file_text: file_keys.file(),
        players: players.collect(),
        complete: info.problems.is_empty(),
        problems: &info.problems,
    };
    Ok(json::write_value(printout, &keys)?)
}

fn write_text(info: &formats::Info, era: &str, printout: &mut Printout) -> Outcome {
    let file = printout.name.clone();
    writeln!(printout, "{file}")?;
    writeln!(printout, "  Game     {}", info.game)?;
    writeln!(printout, "  Version  {}", info.release)?;
    writeln!(printout, "  Layouts  {era}")?;
    writeln!(printout, "  Length   {}", clock_text(info.length))?;
    if let Some(map) = &info.map {
        writeln!(printout, "  Map      {map}")?;
    }
    for player in &info.players {
        match player.id {
            Some(id) => writeln!(printout, "  Player   {id} {}", player.name)?,
            None => writeln!(printout, "  Player   {}", player.name)?,
        }
    }
    Ok(())
}

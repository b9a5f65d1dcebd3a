mod filter;
#[cfg(feature = "starcraft2")]
mod streams;
mod table;

use std::collections::BTreeSet;
use std::io::Write;
use std::time::Duration;

use actionwire_formats::json::Rows;
use actionwire_formats::{AnyReplay, Error, Participant, PlayerId, Warning, WarningKind};
use actionwire_tools::cli::{Console, Failure, Outcome, entries};

use self::filter::Filter;
use self::table::Table;
use crate::batch::Batch;
use crate::human::{parse_clock, short_name};
use crate::printout::Printout;

/// List every action of a replay
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  actionwire dump game.w3g
  actionwire dump --player 2 --action Order,PointOrder --from 1:00 --to 2:30 game.w3g
  actionwire dump --json game.mgx | jq .fields")]
pub(crate) struct Dump {
    #[command(flatten)]
    batch: Batch,
    /// Print JSON Lines instead of a table
    #[arg(long)]
    json: bool,
    /// List one of StarCraft II's other streams instead
    #[cfg(feature = "starcraft2")]
    #[arg(long, value_enum, ignore_case = true)]
    stream: Option<streams::Stream>,
    /// Only these players, by number or name
    #[arg(long, value_delimiter = ',')]
    player: Vec<String>,
    /// Only these actions, by name or wire id
    #[arg(long, value_delimiter = ',')]
    action: Vec<String>,
    /// Only from this time on, in seconds or as m:ss
    #[arg(long, value_parser = parse_clock, value_name = "TIME")]
    from: Option<Duration>,
    /// Only up to this time
    #[arg(long, value_parser = parse_clock, value_name = "TIME")]
    to: Option<Duration>,
}

impl Dump {
    pub(crate) fn run(self, console: &mut Console) -> Outcome {
        if self.from.zip(self.to).is_some_and(|(from, to)| from > to) {
            return Err(Failure::usage("`--from` is later than `--to`"));
        }
        self.batch.run(console, &|replay, printout| self.show(replay, printout))
    }

    fn show(&self, replay: &AnyReplay, printout: &mut Printout) -> Outcome {
        printout.warn_of_all(replay.warnings().to_vec());
        if printout.is_one_of_many && !self.json {
            let file = printout.name.clone();
            writeln!(printout, "{file}")?;
        }
        let info = replay.info();
        let players = entries(&self.player).map(|player| find_players(player, &info.players));
        let filter = Filter {
            players: players.collect::<Outcome<Vec<_>>>()?.concat(),
            actions: &self.action,
            span: self.from.unwrap_or_default()..=self.to.unwrap_or(Duration::MAX),
        };
        #[cfg(feature = "starcraft2")]
        if let Some(stream) = self.stream {
            return stream.show(replay, &info.players, self.json, &filter, printout);
        }
        let damage = self.list(replay, &info.players, &filter, printout)?;
        printout.report(&info.problems, damage)
    }

    /// Gives the damage at which the list ends, if any.
    fn list(
        &self,
        replay: &AnyReplay,
        known: &[Participant],
        filter: &Filter,
        printout: &mut Printout,
    ) -> Outcome<Option<Error>> {
        let selectors = filter.selectors(|action| replay.selector(action))?;
        // The players who were asked for, and have not acted so far.
        let mut silent: BTreeSet<_> = filter.players.iter().copied().collect();
        let rows = Rows::new(replay, printout.is_one_of_many.then(|| printout.file_keys()));
        let table = (!self.json).then(|| Table::start(replay, known, printout)).transpose()?;
        for (index, timed) in replay.actions().enumerate() {
            let timed = match timed {
                Ok(timed) => timed,
                Err(damage) => return Ok(Some(damage)),
            };
            printout.warn_of_all(timed.action.raw_warning());
            if let Some(player) = timed.player {
                silent.remove(&player);
            }
            let is_wanted = filter.admits(replay.clock().at(timed.time), timed.player)
                && selectors.pick(timed.action.name(), || replay.id_of(&timed.action));
            match &table {
                _ if !is_wanted || printout.is_closed() => {}
                Some(table) => table.row(replay, &timed, printout)?,
                None => rows.write(printout, index, &timed)?,
            }
        }
        printout.warn_of_all(silent.iter().map(|player| {
            Warning::new(WarningKind::Unexpected, format!("player {player} has no actions"))
        }));
        Ok(None)
    }
}

/// The player with this number, or all that have this name.
fn find_players(text: &str, known: &[Participant]) -> Outcome<Vec<PlayerId>> {
    if let Ok(number) = text.parse() {
        return Ok(vec![PlayerId(number)]);
    }
    let typed = text.to_lowercase();
    let is_named =
        |player: &&Participant| player.name.to_string_lossy().trim().to_lowercase() == typed;
    let found: Vec<_> = known.iter().filter(is_named).filter_map(|player| player.id).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let choice = |player: &Participant| {
        Some(format!("{} {}", player.id?, short_name(&player.name).unwrap_or_default()))
    };
    let choices: Vec<_> = known.iter().filter_map(choice).collect();
    Err(Failure::usage(if choices.is_empty() {
        format!("no player `{text}`; this replay's actions carry only numbers")
    } else {
        format!("no player `{text}`; the players are {}", choices.join(", "))
    }))
}

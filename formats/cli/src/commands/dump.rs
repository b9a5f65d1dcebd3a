use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use actionwire_formats::schema::model::{Field, Shape};
use actionwire_formats::{AnyAction, AnyReplay, Limits, Participant, PlayerId, Timed};
use actionwire_tools::cli::{Console, Failure, Outcome, entries};
use console::{Alignment, measure_text_width, pad_str};
use serde_json::Value;

use crate::human::{self, clock, parse_clock, short_name};
use crate::input;

/// List every action of a replay
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  actionwire dump game.w3g
  actionwire dump --player 2 --action Order,PointOrder --from 1:00 --to 2:30 game.w3g
  actionwire dump --json game.mgx | jq .fields")]
pub(crate) struct Dump {
    /// The replay, or - for standard input
    file: PathBuf,
    /// Print JSON Lines instead of a table
    #[arg(long)]
    json: bool,
    #[arg(long, help = super::OVERRIDE_HELP)]
    patch: Option<String>,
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
    pub(crate) fn run(self, limits: Limits, console: &mut Console) -> Outcome {
        if self.from.zip(self.to).is_some_and(|(from, to)| from > to) {
            return Err(Failure::usage("`--from` is later than `--to`"));
        }
        let replay = input::open(&self.file, self.patch.as_deref(), limits, console)?;
        let known = if self.json && self.player.is_empty() { Vec::new() } else { replay.players() };
        let players = entries(&self.player).map(|player| find_players(player, &known));
        let players = players.collect::<Outcome<Vec<_>>>()?.concat();
        let actions = entries(&self.action).map(|action| replay.selector(action));
        let actions = actions.collect::<Result<Vec<_>, _>>().map_err(Failure::usage)?;
        let mut silent: BTreeSet<_> = players.iter().copied().collect();
        let span = (self.from.is_some() || self.to.is_some())
            .then(|| self.from.unwrap_or_default()..=self.to.unwrap_or(Duration::MAX));
        let table = (!self.json).then(|| Table::start(&replay, &known, console)).transpose()?;

        for timed in replay.actions() {
            let timed = timed?;
            timed.action.kept().into_iter().for_each(|kept| console.warn_of_kept(kept));
            if let Some(player) = timed.player.filter(|_| !silent.is_empty()) {
                silent.remove(&player);
            }
            let is_wanted = (players.is_empty()
                || timed.player.is_some_and(|player| players.contains(&player)))
                && (actions.is_empty()
                    || actions.iter().any(|wanted| {
                        wanted.picks(timed.action.name(), replay.id_of(&timed.action))
                    }))
                && span.as_ref().is_none_or(|span| span.contains(&replay.duration(timed.time)));
            match &table {
                _ if !is_wanted || console.is_closed() => {}
                Some(table) => table.row(&replay, &timed, console)?,
                None => replay.write_line(console, &timed)?,
            }
        }
        for player in &silent {
            console.warn(format_args!("player {player} has no actions"));
        }
        Ok(())
    }
}

/// The player with this number, or all that have this name.
fn find_players(text: &str, known: &[Participant]) -> Outcome<Vec<PlayerId>> {
    if let Ok(number) = text.parse() {
        return Ok(vec![PlayerId(number)]);
    }
    let named = known.iter().filter(|player| {
        player.name.to_string_lossy().trim().to_lowercase() == text.to_lowercase()
    });
    Some(named.filter_map(|player| player.id).collect())
        .filter(|found: &Vec<_>| !found.is_empty())
        .ok_or_else(|| {
            let choices: Vec<_> = known
                .iter()
                .filter_map(|player| {
                    Some(format!("{} {}", player.id?, short_name(&player.name).unwrap_or_default()))
                })
                .collect();
            Failure::usage(if choices.is_empty() {
                format!("no player `{text}`; this replay's actions carry only numbers")
            } else {
                format!("no player `{text}`; the players are {}", choices.join(", "))
            })
        })
}

struct Table {
    names: Vec<(PlayerId, String)>,
    name_width: usize,
    /// Each action's fields in the replay's version. The others would only show their defaults.
    fields: HashMap<&'static str, Vec<Field>>,
}

impl Table {
    fn start(replay: &AnyReplay, known: &[Participant], console: &mut Console) -> Outcome<Self> {
        let names: Vec<_> = known
            .iter()
            .filter_map(|player| Some((player.id?, short_name(&player.name)?)))
            .collect();
        let name_width = names
            .iter()
            .map(|(_, name)| measure_text_width(name))
            .fold("Player".len(), usize::max)
            .min(32);
        let actions = replay.schema().actions;
        let fields = actions.into_iter().filter_map(|mut action| match action.forms.pop()?.shape {
            Shape::Layout { fields, .. } => Some((action.name, fields)),
            _ => None,
        });
        let table = Self { names, name_width, fields: fields.collect() };
        table.line(["Time", "Player", "Action", "Details"], console).map(|()| table)
    }

    fn row(&self, replay: &AnyReplay, timed: &Timed<AnyAction>, console: &mut Console) -> Outcome {
        let time = replay.duration(timed.time);
        let name = self
            .names
            .iter()
            .find(|(id, _)| Some(*id) == timed.player)
            .map(|(_, name)| name.clone());
        let player =
            name.or(timed.player.map(|player| player.to_string())).unwrap_or("-".to_owned());
        let kept = timed.action.undecoded().map(|undecoded| human::kept_bytes(&undecoded.bytes));
        let details = match kept.or_else(|| replay.describe(&timed.action)) {
            Some(details) => details,
            None => human::fields(&self.present(timed.action.fields()?, timed.action.name())),
        };
        self.line(
            [
                &format!("{}.{:03}", clock(time), time.subsec_millis()),
                &player,
                timed.action.name(),
                &details,
            ],
            console,
        )
    }

    fn present(&self, mut all: Value, action: &str) -> Value {
        if let (Some(keys), Some(fields)) = (all.as_object_mut(), self.fields.get(action)) {
            keys.retain(|key, _| fields.iter().any(|field| field.name == key));
        }
        all
    }

    fn line(&self, [time, player, action, details]: [&str; 4], console: &mut Console) -> Outcome {
        let player = pad_str(player, self.name_width, Alignment::Left, None);
        let line = format!("{time:>11}  {player}  {action:18}  {details}");
        Ok(writeln!(console, "{}", line.trim_end())?)
    }
}

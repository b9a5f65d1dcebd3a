use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use std::time::Duration;

use actionwire_formats::json::Rows;
use actionwire_formats::schema::model::{Field, Shape};
use actionwire_formats::{AnyAction, AnyReplay, Error, Limits, Participant, PlayerId, Timed};
use actionwire_tools::cli::{Console, Failure, Outcome, entries};
use console::{Alignment, measure_text_width, pad_str};
use serde_json::Value;

use super::filter::Filter;
use crate::batch::Batch;
use crate::human::{self, clock, parse_clock, short_name};
use crate::page::Page;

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
    stream: Option<super::streams::Stream>,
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
        self.batch.run(limits, console, |replay, page| self.show(replay, page))
    }

    fn show(&self, replay: &AnyReplay, page: &mut Page) -> Outcome {
        page.warn_of_all(replay.warnings());
        if page.is_one_of_many && !self.json {
            let file = page.name.clone();
            writeln!(page, "{file}")?;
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
            return stream.show(replay, &info.players, self.json, &filter, page);
        }
        let damage = self.list(replay, &info.players, &filter, page)?;
        page.report(&info.problems, damage)
    }

    /// Gives the damage at which the list ends, if any.
    fn list(
        &self,
        replay: &AnyReplay,
        known: &[Participant],
        filter: &Filter,
        page: &mut Page,
    ) -> Outcome<Option<Error>> {
        let selectors = filter.selectors(|action| replay.selector(action))?;
        let mut silent: BTreeSet<_> = filter.players.iter().copied().collect();
        let mut rows = Rows::new(replay, page.is_one_of_many.then(|| page.file_keys()));
        let table = (!self.json).then(|| Table::start(replay, known, page)).transpose()?;
        for (index, timed) in replay.actions().enumerate() {
            let timed = match timed {
                Ok(timed) => timed,
                Err(damage) => return Ok(Some(damage)),
            };
            timed.action.kept().into_iter().for_each(|kept| page.warn_of_kept(kept));
            if let Some(player) = timed.player {
                silent.remove(&player);
            }
            let is_wanted = filter.admits(replay.clock().at(timed.time), timed.player)
                && selectors.pick(timed.action.name(), || replay.id_of(&timed.action));
            match &table {
                _ if !is_wanted || page.is_closed() => {}
                Some(table) => table.row(replay, &timed, page)?,
                None => rows.write(page, index, &timed)?,
            }
        }
        for player in &silent {
            page.warn(format_args!("player {player} has no actions"));
        }
        Ok(None)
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
    fn start(replay: &AnyReplay, known: &[Participant], page: &mut Page) -> Outcome<Self> {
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
        table.line(["Time", "Player", "Action", "Details"], page).map(|()| table)
    }

    fn row(&self, replay: &AnyReplay, timed: &Timed<AnyAction>, page: &mut Page) -> Outcome {
        let time = replay.clock().at(timed.time);
        let name = self
            .names
            .iter()
            .find(|(id, _)| Some(*id) == timed.player)
            .map(|(_, name)| name.clone());
        let player =
            name.or(timed.player.map(|player| player.to_string())).unwrap_or("-".to_owned());
        let kept = timed.action.undecoded().map(|undecoded| human::kept_bytes(&undecoded.bytes));
        let details = kept.or_else(|| replay.describe(&timed.action));
        let details = details.map_or_else(|| self.details(replay, &timed.action), Ok)?;
        self.line(
            [
                &format!("{}.{:03}", clock(time), time.subsec_millis()),
                &player,
                timed.action.name(),
                &details,
            ],
            page,
        )
    }

    fn details(&self, replay: &AnyReplay, action: &AnyAction) -> Outcome<String> {
        let fields = human::fields(&self.present(action.fields()?, action.name()));
        let english = replay.name_of(action).and_then(|name| name.english);
        Ok(english.map(|name| format!("{name}: ")).unwrap_or_default() + &fields)
    }

    fn present(&self, mut all: Value, action: &str) -> Value {
        if let (Some(keys), Some(fields)) = (all.as_object_mut(), self.fields.get(action)) {
            keys.retain(|key, _| fields.iter().any(|field| field.name == key));
        }
        all
    }

    fn line(&self, [time, player, action, details]: [&str; 4], page: &mut Page) -> Outcome {
        let player = pad_str(player, self.name_width, Alignment::Left, None);
        let line = format!("{time:>11}  {player}  {action:18}  {details}");
        Ok(writeln!(page, "{}", line.trim_end())?)
    }
}

//! The actions as a table for people. It is printed as they come, so its widths are fixed first.

use std::collections::HashMap;
use std::io::Write;

use actionwire_formats::schema::model::{Field, Shape};
use actionwire_formats::summary::clock_text;
use actionwire_formats::{AnyAction, AnyReplay, Participant, PlayerId, Timed};
use actionwire_tools::cli::Outcome;
use console::{Alignment, measure_text_width, pad_str};

use crate::human::{self, short_name};
use crate::printout::Printout;

const WIDEST_NAME: usize = 32;
const HEADING: Row = Row { time: "Time", player: "Player", action: "Action", details: "Details" };

pub(super) struct Table {
    names: Vec<(PlayerId, String)>,
    name_width: usize,
    /// Each action's fields in the replay's version. The others would only show their defaults.
    fields: HashMap<&'static str, Vec<Field>>,
}

struct Row<'a> {
    time: &'a str,
    player: &'a str,
    action: &'a str,
    details: &'a str,
}

impl Table {
    /// Prints the heading.
    pub(super) fn start(
        replay: &AnyReplay,
        known: &[Participant],
        printout: &mut Printout,
    ) -> Outcome<Self> {
        let with_name = |player: &Participant| Some((player.id?, short_name(&player.name)?));
        let names: Vec<_> = known.iter().filter_map(with_name).collect();
        let widest = names.iter().map(|(_, name)| measure_text_width(name)).max().unwrap_or(0);
        let actions = replay.schema().actions;
        let fields = actions.into_iter().filter_map(|mut action| match action.forms.pop()?.shape {
            Shape::Layout { fields, .. } => Some((action.name, fields)),
            _ => None,
        });
        let name_width = widest.clamp(HEADING.player.len(), WIDEST_NAME);
        let table = Self { names, name_width, fields: fields.collect() };
        table.write(&HEADING, printout)?;
        Ok(table)
    }

    pub(super) fn row(
        &self,
        replay: &AnyReplay,
        timed: &Timed<AnyAction>,
        printout: &mut Printout,
    ) -> Outcome {
        let time = replay.clock().at(timed.time);
        let row = Row {
            time: &format!("{}.{:03}", clock_text(time), time.subsec_millis()),
            player: &timed.player.map_or("-".to_owned(), |player| self.name_or_number(player)),
            action: timed.action.name(),
            details: &self.details(replay, &timed.action)?,
        };
        self.write(&row, printout)
    }

    fn name_or_number(&self, player: PlayerId) -> String {
        match self.names.iter().find(|(id, _)| *id == player) {
            Some((_, name)) => name.clone(),
            None => player.to_string(),
        }
    }

    fn details(&self, replay: &AnyReplay, action: &AnyAction) -> Outcome<String> {
        if let Some(raw) = action.undecoded() {
            return Ok(human::raw_bytes(&raw.bytes));
        }
        if let Some(description) = replay.describe(action) {
            return Ok(description);
        }
        let mut values = action.fields()?;
        if let (Some(keys), Some(fields)) = (values.as_object_mut(), self.fields.get(action.name()))
        {
            keys.retain(|key, _| fields.iter().any(|field| field.name == key));
        }
        let fields = human::fields(&values);
        Ok(match replay.name_of(action).and_then(|name| name.english) {
            Some(subject) => format!("{subject}: {fields}"),
            None => fields,
        })
    }

    fn write(&self, row: &Row, printout: &mut Printout) -> Outcome {
        let Row { time, player, action, details } = row;
        let player = pad_str(player, self.name_width, Alignment::Left, None);
        let line = format!("{time:>11}  {player}  {action:18}  {details}");
        Ok(writeln!(printout, "{}", line.trim_end())?)
    }
}

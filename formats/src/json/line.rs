use std::io::{self, Write};

use actionwire_schema::{ActionId, Actions, SerializeFields};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::ser::Formatter;
use serde_json::{Map, Value};

use super::reader::{Object, Reader, syntax};
use crate::format::wire_id;
use crate::{Format, PlayerId, Result, Time, Timed};

/// An action line that was read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<A> {
    /// The line of the input on which it starts, counted from 1.
    pub number: usize,
    /// Its `time`, if it has one.
    pub time: Option<Time>,
    /// Its `player`, if it has one.
    pub player: Option<PlayerId>,
    /// The action.
    pub action: A,
    pub(crate) clock: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LineIn {
    time: Option<Time>,
    player: Option<PlayerId>,
    #[serde(rename = "id")]
    _id: Option<ActionId>,
    clock: Option<u32>,
    action: String,
    #[serde(default)]
    fields: Map<String, Value>,
}

impl Reader {
    /// The next action line, or `None` at the end.
    pub fn next_line<A: Actions + DeserializeOwned>(&mut self) -> Result<Option<Line<A>>> {
        self.next_object()?.map(Line::parse).transpose()
    }
}

impl<A: Actions + DeserializeOwned> Line<A> {
    pub(super) fn parse(object: Object) -> Result<Self> {
        let number = object.line;
        if object.keys.contains_key("format") && object.keys.contains_key("container") {
            let message = "this starts an unpacked document; `pack` takes one of those, and `encode` only action lines";
            return Err(syntax(message).on_line(number));
        }
        let LineIn { time, player, clock, action, fields, .. } = object.parse()?;
        let Some(&name) = A::NAMES.iter().find(|name| **name == action) else {
            let distance =
                |name: &&&str| strsim::osa_distance(&name.to_lowercase(), &action.to_lowercase());
            let nearest = A::NAMES.iter().filter(|_| action.len() < 100).min_by_key(distance);
            let advice =
                nearest.map(|nearest| format!("; the nearest is `{nearest}`")).unwrap_or_default();
            return Err(
                syntax(format!("this game has no action `{action}`{advice}")).on_line(number)
            );
        };
        let action = super::value::parse_variant(name, &Value::Object(fields))
            .map_err(|error| error.in_action(name).on_line(number))?;
        Ok(Self { number, time, player, action, clock })
    }
}

impl<A> Line<A> {
    /// The action at its time or, if the line gives none, at `previous`.
    pub fn into_timed(self, previous: Time) -> Timed<A> {
        Timed::new(self.time.unwrap_or(previous), self.player, self.action)
    }

    /// Refuses the key that only Age of Empires II has.
    #[cfg(any(feature = "warcraft3", feature = "starcraft2"))]
    pub(crate) fn check_no_clock(&self) -> Result<()> {
        self.clock.map_or(Ok(()), |_| {
            Err(syntax("this game's actions have no `clock`").on_line(self.number))
        })
    }

    /// Refuses a `time` or `player` that differs from what the line's place gives it.
    #[cfg(any(feature = "warcraft3", feature = "aoe2"))]
    pub(crate) fn check_place(
        &self,
        time: Time,
        player: Option<PlayerId>,
        advice: &str,
    ) -> Result<()> {
        let mistake = match (self.time, self.player) {
            (Some(stated), _) if stated != time => {
                syntax(format!("this place in the document is at {time}, not {stated}; move the line, or leave the key out"))
                    .in_field("time")
            }
            (_, Some(stated)) if Some(stated) != player => {
                let player = player.map_or("no player".to_owned(), |player| format!("player {player}"));
                syntax(format!("this action belongs to {player}, not to {stated}; {advice}")).in_field("player")
            }
            _ => return Ok(()),
        };
        Err(mistake.on_line(self.number))
    }
}

/// An action line to be written.
pub(crate) struct LineOut<'a, A> {
    pub(crate) time: Option<Time>,
    pub(crate) player: Option<PlayerId>,
    pub(crate) clock: Option<u32>,
    pub(crate) action: &'a A,
}

impl<A: Actions + SerializeFields> LineOut<'_, A> {
    pub(crate) fn write(&self, output: &mut impl Write, version: A::Version) -> Result<()> {
        // The keys and the name need no escaping.
        let mut put = |key: &[u8], value: Option<u64>| {
            output.write_all(key)?;
            serde_json::to_writer(&mut *output, &value).map_err(io::Error::from)
        };
        put(b"{\"time\":", self.time.map(|time| time.0))?;
        put(b",\"player\":", self.player.map(|player| player.0.into()))?;
        put(b",\"id\":", wire_id(self.action, version).map(|id| id.0.into()))?;
        if let Some(clock) = self.clock {
            put(b",\"clock\":", Some(clock.into()))?;
        }
        for part in [",\"action\":\"", self.action.name(), "\",\"fields\":"] {
            output.write_all(part.as_bytes())?;
        }
        let mut serializer = serde_json::Serializer::with_formatter(&mut *output, TerminalSafe);
        self.action.serialize_fields(&mut serializer).map_err(io::Error::from)?;
        Ok(output.write_all(b"}\n")?)
    }
}

/// Writes an action line. Without `with_time` its `time` is null, as for bytes outside a replay.
pub fn write_line<F: Format>(
    output: &mut impl Write,
    timed: &Timed<F::Action>,
    with_time: bool,
    version: F::Version,
) -> Result<()> {
    let Timed { time, player, action, .. } = timed;
    LineOut { time: with_time.then_some(*time), player: *player, clock: None, action }
        .write(output, version)
}

/// The `fields` of an action line.
pub fn fields<F: Format>(action: &F::Action) -> Result<Value> {
    Ok(action.serialize_fields(serde_json::value::Serializer).map_err(io::Error::from)?)
}

/// Writes any value as one line, with every control character escaped.
pub fn write_value(output: &mut impl Write, value: &impl Serialize) -> Result<()> {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *output, TerminalSafe);
    value.serialize(&mut serializer).map_err(io::Error::from)?;
    Ok(output.write_all(b"\n")?)
}

/// Also escapes what JSON allows raw but a terminal obeys: C1 controls and direction overrides.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte < 0x7F) {
            output.write_all(fragment.as_bytes())
        } else {
            write_escaped(output, fragment)
        }
    }
}

#[cold]
fn write_escaped<W: Write + ?Sized>(output: &mut W, fragment: &str) -> io::Result<()> {
    fragment.chars().try_for_each(|character| match character {
        '\u{7f}'..='\u{9f}'
        | '\u{61c}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}' => {
            write!(output, "\\u{:04x}", u32::from(character))
        }
        _ => write!(output, "{character}"),
    })
}

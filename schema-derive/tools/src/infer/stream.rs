//! For streams of bit-packed events: the first that fails, and the one width that mends most.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use actionwire_schema::model::{Shape, Width};
use actionwire_schema::{ActionId, Actions};

use super::report::{Change, Event, Inference, Kind, Stop, amount, excerpt};
use super::skim::{FieldName, Skimmer, Widening};
use crate::codec::Codec;

/// A wrong width can go unnoticed for so many events.
const SUSPECTS: usize = 32;
const WIDEST_CHANGE: i32 = 32;
/// A guess is first tried on so many events, from the first suspect on.
const TRIAL_EVENTS: usize = 1024;
const MOST_FINALISTS: usize = 96;
const MOST_ALTERNATIVES: usize = 4;

struct Failure<'a> {
    stream: &'a [u8],
    stop: Stop,
    /// The offset of the first event that may be the culprit.
    suspects: usize,
}

pub(super) fn infer<C: Codec>(streams: &[&[u8]], version: C::Version) -> Inference {
    let failures: Vec<_> = streams.iter().filter_map(|own| failure::<C>(own, version)).collect();
    let (failing_before, shape) = (failures.len(), C::line_shape(version));
    let Some(first) = failures.first() else { return Inference::default() };
    // More bytes may decode while more streams fail, and that is no mend.
    let found = widen(&shape, first, streams).filter(|(_, failing)| *failing <= failing_before);
    let failing_after = found.as_ref().map_or(failing_before, |(_, failing)| *failing);
    let evidence = failing_before.saturating_sub(failing_after);
    let changes = found.map(|(change, _)| Change { evidence, ..change }).into_iter().collect();
    let first_failure = Some(first.stop.clone());
    Inference { failing_before, failing_after, changes, first_failure, ..Inference::default() }
}

fn failure<C: Codec>(stream: &[u8], version: C::Version) -> Option<Failure<'_>> {
    let (mut rest, mut events) = (stream, Vec::new());
    loop {
        let offset = (!rest.is_empty()).then_some(stream.len() - rest.len())?;
        match C::decode_line(&mut rest, C::Stamp::default(), version) {
            Ok(line) => events.push((offset, line.action.name())),
            Err(error) => {
                let event = |action, start, end: usize| Event {
                    action,
                    offset: start,
                    bytes: excerpt(&stream[start..end.min(stream.len())]),
                };
                let stop = Stop {
                    event: event(error.action(), offset, offset + 24),
                    previous: events.last().map(|(start, name)| event(Some(*name), *start, offset)),
                    error: error.to_string(),
                };
                let suspects =
                    events.get(events.len().saturating_sub(SUSPECTS)).map_or(0, |own| own.0);
                return Some(Failure { stream, stop, suspects });
            }
        }
    }
}

/// The best change, and how many streams fail with it.
fn widen(shape: &Shape, first: &Failure, streams: &[&[u8]]) -> Option<(Change, usize)> {
    let tail = &first.stream[first.suspects..];
    let mut skimmer = Skimmer::new(tail, None);
    skimmer.seen = Some(Vec::new());
    let unchanged = skimmer.events(shape, SUSPECTS + 1);
    // Of fields that fit alike, the one nearest to the failure is named.
    let seen = skimmer.seen?.into_iter().enumerate();
    let fields: BTreeMap<FieldName, _> =
        seen.map(|(order, (field, width, arm))| (field, (order, width, arm))).collect();
    let changes = (-WIDEST_CHANGE..=WIDEST_CHANGE).filter(|by| *by != 0);
    let guesses =
        fields.keys().flat_map(|field| changes.clone().map(|by| Widening { field: *field, by }));
    let rank = |reach: usize, guess: Widening| {
        (Reverse(reach), guess.by.abs(), Reverse(fields[&guess.field].0), guess)
    };
    let mut ranked: Vec<_> = guesses
        .map(|guess| rank(Skimmer::new(tail, Some(guess)).events(shape, TRIAL_EVENTS), guess))
        .filter(|(Reverse(reach), ..)| *reach > unchanged)
        .collect();
    ranked.sort();
    let reach = |stream, guess| Skimmer::new(stream, guess).events(shape, usize::MAX);
    let total = |guess| streams.iter().map(|stream| reach(stream, guess)).sum::<usize>();
    let finalists = ranked.into_iter().take(MOST_FINALISTS);
    let mut ranked: Vec<_> = finalists.map(|(.., guess)| rank(total(Some(guess)), guess)).collect();
    ranked.sort();
    let (Reverse(best), .., guess) = *ranked.first()?;
    let (before, whole) = (total(None), streams.iter().map(|stream| stream.len()).sum::<usize>());
    // Any width slips past some events by luck.
    let gained = best.checked_sub(before)?;
    if gained < (whole - before).div_ceil(2) {
        return None;
    }
    let describe = |Widening { field, by }| {
        let (old, (layout, name)) = (fields[&field].1.bits, field);
        format!("`{layout}.{name}` has {}, not {old}", amount(old.saturating_add_signed(by), "bit"))
    };
    let (_, width, arm) = fields[&guess.field];
    let id = ActionId(arm.map_or(0, |arm| arm.id));
    let description = format!(
        "{}: {}% of the bytes then decode, against {}%",
        describe(guess),
        best * 100 / whole,
        before * 100 / whole
    );
    let rivals = ranked.iter().skip(1).take_while(|(Reverse(reach), ..)| *reach == best);
    let change = Change {
        was: Some(id),
        action: arm.map(|arm| arm.name),
        bits: guess.by.into(),
        field: Some(guess.field.1.into()),
        alternatives: rivals.take(MOST_ALTERNATIVES).map(|(.., rival)| describe(*rival)).collect(),
        paste: paste(guess, width),
        ..Change::new(id, if guess.by > 0 { Kind::Grown } else { Kind::Shrunk }, description)
    };
    Some((change, streams.iter().filter(|own| reach(own, Some(guess)) < own.len()).count()))
}

fn paste(Widening { field: (layout, name), by }: Widening, old: Width) -> String {
    let attribute = match old.bits.saturating_add_signed(by) {
        0 => "until = NEW, default".to_owned(),
        bits => format!("repr(..NEW => u{}, _ => u{bits})", old.bits),
    };
    format!("// On `{name}` of {layout}, or on its count or id:\n#[wire({attribute})]")
}

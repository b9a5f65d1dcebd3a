//! For streams of bit-packed events: the first that fails, and the one width that mends most.
//!
//! A stream has no boundaries to check against. After one field is read with the wrong width, the
//! reader is out of step, and fails some events later. So the fields of the last events before the
//! failure are the suspects. Each is given other widths, and a [`Skimmer`] measures the *reach*: how
//! many bytes can then be read. The guesses that reach furthest in a short trial are run over all
//! streams, and the best is proposed if it mends at least half of what was unreadable.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use actionwire_schema::model::Shape;
use actionwire_schema::{ActionId, Actions};

use super::report::{Change, Event, Inference, Kind, Stop, amount, excerpt};
use super::skim::{FieldName, SeenField, Skimmer, Widening};
use crate::codec::Codec;

/// A wrong width can go unnoticed for so many events.
const SUSPECT_EVENTS: usize = 32;
const WIDEST_CHANGE: i32 = 32;
/// A guess is first tried on so many events, from the first suspect on.
const TRIAL_EVENTS: usize = 1024;
const MOST_FINALISTS: usize = 96;
const MOST_ALTERNATIVES: usize = 4;
/// The end of an event that fails is not known, so this many bytes of it are shown.
const FAILING_BYTES_SHOWN: usize = 24;

struct StreamFailure<'a> {
    stop: Stop,
    /// The stream from the first event that may be the culprit.
    from_first_suspect: &'a [u8],
}

struct SoundEvent {
    offset: usize,
    name: &'static str,
}

/// A change, and how many streams still fail with it.
struct Mend {
    change: Change,
    failing: usize,
}

/// A guess and how far it gets. The lesser is the better: it reaches further, or else changes fewer
/// bits, or else is nearer to the failure.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Ranked {
    reach: Reverse<usize>,
    bits_changed: u32,
    last_met: Reverse<usize>,
    guess: Widening,
}

pub(super) fn infer<C: Codec>(streams: &[&[u8]], version: C::Version) -> Inference {
    let failures: Vec<_> =
        streams.iter().filter_map(|stream| find_failure::<C>(stream, version)).collect();
    let Some(first) = failures.first() else { return Inference::default() };
    let mut inference = Inference {
        failing_before: failures.len(),
        failing_after: failures.len(),
        first_failure: Some(first.stop.clone()),
        ..Inference::default()
    };
    // More bytes may decode while more streams fail, and that is no mend.
    if let Some(mend) = find_mend(&C::line_shape(version), first.from_first_suspect, streams)
        && mend.failing <= failures.len()
    {
        inference.failing_after = mend.failing;
        inference.changes.push(Change { evidence: failures.len() - mend.failing, ..mend.change });
    }
    inference
}

/// Reads `stream` with the real reader, up to the first event that fails.
fn find_failure<C: Codec>(stream: &[u8], version: C::Version) -> Option<StreamFailure<'_>> {
    let mut rest = stream;
    let mut events = Vec::new();
    while !rest.is_empty() {
        let offset = stream.len() - rest.len();
        let error = match C::decode_line(&mut rest, C::Stamp::default(), version) {
            Ok(line) => {
                events.push(SoundEvent { offset, name: line.action.name() });
                continue;
            }
            Err(error) => error,
        };
        let shown_end = stream.len().min(offset + FAILING_BYTES_SHOWN);
        let event =
            Event { action: error.action(), offset, bytes: excerpt(&stream[offset..shown_end]) };
        let previous = events.last().map(|previous| Event {
            action: Some(previous.name),
            offset: previous.offset,
            bytes: excerpt(&stream[previous.offset..offset]),
        });
        let first_suspect = events.get(events.len().saturating_sub(SUSPECT_EVENTS));
        return Some(StreamFailure {
            stop: Stop { event, previous, error: error.to_string() },
            from_first_suspect: &stream[first_suspect.map_or(0, |event| event.offset)..],
        });
    }
    None
}

/// The fields of the events that lead up to a failure.
struct Suspects<'a> {
    /// In the order in which they were met.
    seen: Vec<SeenField<'a>>,
    /// The last place of each field in `seen`.
    last_met: BTreeMap<FieldName, usize>,
}

impl<'a> Suspects<'a> {
    fn new(seen: Vec<SeenField<'a>>) -> Self {
        let last_met = seen.iter().enumerate().map(|(index, field)| (field.name, index)).collect();
        Self { seen, last_met }
    }

    fn field(&self, guess: Widening) -> &SeenField<'a> {
        &self.seen[self.last_met[&guess.field]]
    }

    fn guesses(&self) -> impl Iterator<Item = Widening> {
        self.last_met.keys().flat_map(|&field| {
            (-WIDEST_CHANGE..=WIDEST_CHANGE)
                .filter(|by| *by != 0)
                .map(move |by| Widening { field, by })
        })
    }

    /// The guesses, the best first.
    fn rank(
        &self,
        guesses: impl Iterator<Item = Widening>,
        reach_of: impl Fn(Widening) -> usize,
    ) -> Vec<Ranked> {
        let mut ranked: Vec<_> = guesses
            .map(|guess| Ranked {
                reach: Reverse(reach_of(guess)),
                bits_changed: guess.by.unsigned_abs(),
                last_met: Reverse(self.last_met[&guess.field]),
                guess,
            })
            .collect();
        ranked.sort();
        ranked
    }

    fn describe(&self, guess: Widening) -> String {
        let old_bits = self.field(guess).width.bits;
        let new_bits = amount(old_bits.saturating_add_signed(guess.by), "bit");
        format!("`{}.{}` has {new_bits}, not {old_bits}", guess.field.layout, guess.field.name)
    }

    fn paste(&self, guess: Widening) -> String {
        let old_bits = self.field(guess).width.bits;
        let attribute = match old_bits.saturating_add_signed(guess.by) {
            0 => "until = NEW, default".to_owned(),
            new_bits => format!("repr(..NEW => u{old_bits}, _ => u{new_bits})"),
        };
        let FieldName { layout, name } = guess.field;
        format!("// On `{name}` of {layout}, or on its count or id:\n#[wire({attribute})]")
    }
}

fn find_mend(shape: &Shape, from_first_suspect: &[u8], streams: &[&[u8]]) -> Option<Mend> {
    let mut recorder = Skimmer::recording(from_first_suspect);
    let unchanged_reach = recorder.reach(shape, SUSPECT_EVENTS + 1);
    let suspects = Suspects::new(recorder.into_seen());

    let trial = suspects.rank(suspects.guesses(), |guess| {
        Skimmer::new(from_first_suspect, Some(guess)).reach(shape, TRIAL_EVENTS)
    });
    let finalists =
        trial.iter().take_while(|ranked| ranked.reach.0 > unchanged_reach).take(MOST_FINALISTS);

    let reach = |stream, guess| Skimmer::new(stream, guess).reach(shape, usize::MAX);
    let total_reach = |guess| streams.iter().map(|stream| reach(stream, guess)).sum::<usize>();
    let ranking =
        suspects.rank(finalists.map(|ranked| ranked.guess), |guess| total_reach(Some(guess)));
    let (best, others) = ranking.split_first()?;
    let guess = best.guess;

    // Any width slips past some events by luck, so a small gain proves nothing.
    let all_bytes: usize = streams.iter().map(|stream| stream.len()).sum();
    let read_before = total_reach(None);
    let read_after = best.reach.0;
    if read_after.checked_sub(read_before)? < (all_bytes - read_before).div_ceil(2) {
        return None;
    }

    let description = format!(
        "{}: {}% of the bytes then decode, against {}%",
        suspects.describe(guess),
        read_after * 100 / all_bytes,
        read_before * 100 / all_bytes
    );
    let action = suspects.field(guess).action;
    let id = ActionId(action.map_or(0, |arm| arm.id));
    let kind = if guess.by > 0 { Kind::Grown } else { Kind::Shrunk };
    let rivals =
        others.iter().take_while(|rival| rival.reach == best.reach).take(MOST_ALTERNATIVES);
    let change = Change {
        was: Some(id),
        action: action.map(|arm| arm.name),
        bits: guess.by.into(),
        field: Some(guess.field.name.into()),
        alternatives: rivals.map(|rival| suspects.describe(rival.guess)).collect(),
        paste: suspects.paste(guess),
        ..Change::new(id, kind, description)
    };
    let failing = streams.iter().filter(|stream| reach(stream, Some(guess)) < stream.len()).count();
    Some(Mend { change, failing })
}

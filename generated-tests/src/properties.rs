//! What must hold of any input. The fuzz targets and the seeded property tests both call these.
//!
//! Each function panics if its property fails, and returns whether the input was accepted.

#![allow(clippy::missing_panics_doc, reason = "the module says it once")]

use std::time::Duration;

use actionwire_formats::prelude::*;
use actionwire_formats::schema::stream::Decoder;
use actionwire_formats::schema::{Layout, Unversioned};
use actionwire_formats::stats::PlayerStats;
use actionwire_formats::summary::Summarize;
use actionwire_formats::tools::infer::Samples;
use actionwire_formats::tools::json;
use actionwire_formats::verify::Fault;
use actionwire_formats::{
    AnyReplay, ErrorKind, Format, Limit, Limits, Options, Rewritten, Risk, Time,
};

/// Low enough that a decompression bomb does not slow the search.
fn limits() -> Limits {
    Limits::default().with(Limit::DecompressedSize, 1 << 18)
}

fn open<F: Format>(file: &[u8]) -> Option<F::Replay> {
    F::Replay::from_bytes_with(file, Options::default().with_limits(limits())).ok()
}

/// An action that decodes encodes to the same bytes, also by way of JSON. The first byte of `input`
/// picks the version.
pub fn action<F: Format>(input: &[u8]) -> bool {
    let Some((&choice, bytes)) = input.split_first() else { return false };
    let version = F::Version::ALL[usize::from(choice) % F::Version::ALL.len()];
    assert!(F::explain_line(bytes, version).length <= bytes.len());
    let mut rest = bytes;
    let Ok(line) = F::decode_line(&mut rest, F::Stamp::default(), version) else { return false };

    let mut text = Vec::new();
    json::write_line::<F>(&mut text, line.stamp, &line.action, version).unwrap();
    let object = json::Reader::new(&text[..], limits()).next().unwrap().unwrap();
    for value in [&line, &object.into_line::<F>(version).unwrap()] {
        let mut written = Vec::new();
        F::encode_line(value.as_ref(), F::Stamp::default(), &mut written, version).unwrap();
        assert_eq!(written, bytes[..bytes.len() - rest.len()], "{:?} in {version}", value.action);
    }
    line.action.undecoded().is_none()
}

/// A whole file that decodes encodes to the same bytes.
pub fn file<T: Layout<Version = Unversioned>>(input: &[u8]) -> bool {
    assert!(T::explain(input, Unversioned).length <= input.len());
    let Ok(value) = T::decode(input, Unversioned) else { return false };
    assert_eq!(value.encode(Unversioned).unwrap(), input, "{value:?}");
    true
}

/// A layout that decodes encodes to the same bytes, and a stream gives the same value from two
/// halves of them. The first byte of `input` picks the version.
pub fn layout<T: Layout>(input: &[u8]) -> bool {
    let Some((&choice, bytes)) = input.split_first() else { return false };
    let version = T::Version::ALL[usize::from(choice) % T::Version::ALL.len()];
    assert!(T::explain(bytes, version).length <= bytes.len());
    let mut rest = bytes;
    let Ok(value) = T::decode_next(&mut rest, version) else { return false };
    let taken = &bytes[..bytes.len() - rest.len()];
    assert_eq!(value.encode(version).unwrap(), taken, "{value:?} in {version}");

    let (mut decoder, (front, back)) =
        (Decoder::<T>::new(version), taken.split_at(taken.len() / 2));
    decoder.feed(front);
    assert!(decoder.next_message().unwrap().is_none(), "half of {value:?} was enough");
    decoder.feed(back);
    decoder.close();
    // Bytes are compared, since a float may be unequal to itself.
    assert_eq!(decoder.next_message().unwrap().unwrap().encode(version).unwrap(), taken);
    true
}

/// What `infer` proposes never leaves more runs unread. The first byte of `input` picks the
/// version, and the second is the mark between runs.
pub fn inference<F: Format>(input: &[u8]) -> bool {
    let [choice, mark, runs @ ..] = input else { return false };
    let version = F::Version::ALL[usize::from(*choice) % F::Version::ALL.len()];
    let samples: Samples = runs.split(|byte| byte == mark).collect();
    let found = samples.infer::<F>(version);
    assert!(found.failing_after <= found.failing_before, "{found:?}");
    !found.changes.is_empty()
}

/// A file that opens has a summary. If nothing is wrong with it, it can be cut and anonymised. Either
/// result opens, and has the orders that are due.
pub fn matches<F: Format<Replay: Summarize>>(file: &[u8]) -> bool {
    let Some(replay) = open::<F>(file) else { return false };
    let summary = replay.summary();
    json::write_value(&mut Vec::new(), &summary).unwrap();
    assert!(!summary.to_html().contains("<script"), "text from the replay became markup");
    let is_sound = summary.is_complete() && replay.warnings().is_empty();

    let end = replay.clock().start() + Duration::from_secs(4);
    match replay.cut(end) {
        Ok(opening) => {
            let opening = F::Replay::from_bytes(opening.file).unwrap();
            assert_eq!(orders(&opening, Duration::MAX), orders(&replay, end));
        }
        Err(error) => assert!(!is_sound, "a sound replay was not cut: {error}"),
    }
    match replay.anonymize_with(Risk::Accept) {
        Ok(anonymized) => {
            let public = F::Replay::from_bytes(anonymized.replay.file).unwrap();
            assert_eq!(orders(&public, Duration::MAX), orders(&replay, Duration::MAX));
        }
        Err(error) => assert!(!is_sound, "a sound replay was not anonymised: {error}"),
    }
    true
}

/// The time and the subject of each action that has one, up to a time on the game's clock.
fn orders(replay: &impl Summarize, end: Duration) -> Vec<(Time, String)> {
    let due = replay.actions().flatten().filter(|timed| replay.clock().at(timed.time) <= end);
    due.filter_map(|timed| Some((timed.time, replay.name_of(&timed.action)?.code))).collect()
}

/// A file that opens has no mismatch, counts each action once, and keeps its stream through a
/// document, which runs the writers.
pub fn replay<F: Format>(file: &[u8]) -> bool {
    let Some(replay) = open::<F>(file) else { return false };
    let report = replay.verify();
    assert_eq!(report.total(Fault::Mismatch).count, 0);
    let counted: u64 = replay.stats().players.iter().map(PlayerStats::total).sum();
    assert_eq!(counted, replay.actions().flatten().count() as u64);
    assert!(replay.edit().to_bytes().unwrap() == file, "saving changed the file");
    match replay.rewrite(Some) {
        Ok(rewritten) => assert!(rewritten.file == file, "rewriting changed the file"),
        Err(error) => assert!(report.error.is_some(), "no sign of: {error}"),
    }

    let mut text = Vec::new();
    if let Err(error) = replay.unpack(&mut text) {
        // An archive whose tables are damaged cannot be rewritten.
        assert!(!report.warnings.is_empty() || report.error.is_some(), "no sign of: {error}");
        return true;
    }
    match Rewritten::from_document(&text[..], limits()) {
        Ok(packed) => {
            assert!(
                open::<F>(&packed.file).unwrap().stream() == replay.stream(),
                "the stream changed"
            );
        }
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{error}"),
    }
    true
}

/// [`replay`] and [`matches()`] for a Warcraft III file with this stream, which compression hides from a fuzzer.
#[cfg(feature = "warcraft3")]
pub fn warcraft3_stream(stream: &[u8]) -> bool {
    use actionwire_formats::Undecoded;
    use actionwire_formats::warcraft3::{self, Patch, Record, Warcraft3};

    let mut document = warcraft3::Document::new(Patch::V1_14b, "", &[""]).unwrap();
    document.records = vec![Record::Undecoded(Undecoded::new(stream, None))];
    // A stream that reads as another era's is refused.
    document.to_bytes().is_ok_and(|file| replay::<Warcraft3>(&file) && matches::<Warcraft3>(&file))
}

/// [`matches()`] for an Age of Empires II file with this header, which is compressed too.
#[cfg(feature = "aoe2")]
pub fn aoe2_header(header: &[u8]) -> bool {
    let file = crate::made_up::aoe2::without_play(header, &[4, 500, 1, 1, 0, 0, 0]);
    matches::<actionwire_formats::aoe2::Aoe2>(&file)
}

/// A document that packs gives a replay that opens and has no mismatch.
pub fn document(text: &[u8]) -> bool {
    let Ok(packed) = Rewritten::from_document(text, limits()) else { return false };
    let report = AnyReplay::from_bytes(packed.file).unwrap().verify();
    assert_eq!(report.total(Fault::Mismatch).count, 0);
    true
}

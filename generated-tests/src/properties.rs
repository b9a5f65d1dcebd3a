//! What must hold of any input. The fuzz targets and the seeded property tests both call these.
//!
//! Each function panics if its property fails, and returns whether the input was accepted.

#![allow(clippy::missing_panics_doc, reason = "the module says it once")]

use actionwire_formats::json::{self, Reader};
use actionwire_formats::prelude::*;
use actionwire_formats::stats::{PlayerStats, Stats};
use actionwire_formats::verify::{Fault, Report};
use actionwire_formats::{ErrorKind, Format, Limits, Options, Time};

/// Low enough that a decompression bomb does not slow the search.
fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.decompressed_size = 1 << 18;
    limits
}

/// An action that decodes encodes to the same bytes, also by way of JSON. The first byte of `input`
/// picks the version.
pub fn action<F: Format>(input: &[u8]) -> bool {
    let Some((&choice, bytes)) = input.split_first() else { return false };
    let version = F::Version::ALL[usize::from(choice) % F::Version::ALL.len()];
    assert!(F::explain(bytes, version).length <= bytes.len());
    let mut rest = bytes;
    let Ok(timed) = F::decode_next(&mut rest, Time(0), version) else { return false };

    let mut line = Vec::new();
    json::write_line::<F>(&mut line, &timed, true, version).unwrap();
    let parsed = Reader::new(line, limits()).unwrap().next_line().unwrap().unwrap();
    for value in [&timed, &parsed.into_timed(Time(0))] {
        let mut written = Vec::new();
        F::encode_into(value, Time(0), &mut written, version).unwrap();
        assert_eq!(written, bytes[..bytes.len() - rest.len()], "{value:?} in {version}");
    }
    timed.action.undecoded().is_none()
}

/// A file that opens has no mismatch, counts each action once, and keeps its stream through a
/// document, which runs the writers.
pub fn replay<F: Format>(file: &[u8]) -> bool {
    let open =
        |file: &[u8]| F::Replay::from_bytes_with(file, Options::default().with_limits(limits()));
    let Ok(replay) = open(file) else { return false };
    let report = Report::of(&replay);
    assert_eq!(report.total(Fault::Mismatch), (0, 0));
    let counted: u64 = Stats::of(&replay).players.iter().map(PlayerStats::total).sum();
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
    match json::pack(Reader::new(text, limits()).unwrap()) {
        Ok(packed) => {
            assert!(open(&packed).unwrap().stream() == replay.stream(), "the stream has changed");
        }
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{error}"),
    }
    true
}

/// [`replay`] for a Warcraft III file with this stream, which compression hides from a fuzzer.
#[cfg(feature = "warcraft3")]
pub fn warcraft3_stream(stream: &[u8]) -> bool {
    use actionwire_formats::Undecoded;
    use actionwire_formats::warcraft3::{self, Patch, Record, Warcraft3};

    let mut document = warcraft3::Document::new(Patch::V1_14b, "", &[""]).unwrap();
    document.records = vec![Record::Undecoded(Undecoded::new(stream, None))];
    // A stream that reads as another era's is refused.
    document.to_bytes().is_ok_and(|file| replay::<Warcraft3>(&file))
}

/// A document that packs gives a replay that opens and has no mismatch.
pub fn document(text: &[u8]) -> bool {
    let Ok(file) = Reader::new(text, limits()).and_then(json::pack) else { return false };
    let report = Report::of_file(file, Limits::default()).unwrap();
    assert_eq!(report.total(Fault::Mismatch), (0, 0));
    true
}

//! Cut, altered and foreign files. The seeded searches check what the fuzz targets check.

use actionwire_formats::WarningKind;
use actionwire_formats::aoe2::Aoe2;
use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::Starcraft2;
use actionwire_formats::summary::Summarize;
use actionwire_formats::warcraft3::{self, Record, Warcraft3};
use actionwire_formats::{ErrorKind, Format, Game, Limits, Options, Undecoded};
use actionwire_generated_tests::made_up::aoe2;
use actionwire_generated_tests::properties;
use proptest::collection::vec;
use proptest::prelude::any;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{assert_error, assert_warns, bytes, document, file, open};

/// Tries `property` on copies of `original` with a few bytes changed. Some must be accepted.
fn search(original: &[u8], cases: u32, property: fn(&[u8]) -> bool) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let accepted = std::cell::Cell::new(0);
    let outcome = TestRunner::new(config).run(&vec(any::<(Index, u8)>(), 1..4), |changes| {
        let mut altered = original.to_vec();
        for (place, byte) in changes {
            *place.get_mut(&mut altered) = byte;
        }
        accepted.set(accepted.get() + u32::from(property(&altered)));
        Ok(())
    });
    outcome.unwrap();
    assert!(accepted.get() > 0, "every case was refused");
}

fn search_game<F: Format<Replay: Summarize>>() {
    let replay = open::<F>(file::<F>());
    let version = u8::try_from(replay.version().index()).unwrap();
    for timed in replay.actions().take(3).map(Result::unwrap) {
        let action = &replay.stream()[timed.offset..][..timed.length];
        search(&[&[version], action].concat(), 500, properties::action::<F>);
    }
    search(&file::<F>(), 600, properties::replay::<F>);
    search(&file::<F>(), 100, properties::matches::<F>);
    search(document::<F>().as_bytes(), 1000, properties::document);
}

#[test]
fn altered_warcraft3_input_holds_the_properties() {
    search_game::<Warcraft3>();
    search(open::<Warcraft3>(file::<Warcraft3>()).stream(), 400, properties::warcraft3_stream);
}

#[test]
fn altered_starcraft2_input_holds_the_properties() {
    search_game::<Starcraft2>();
}

#[test]
fn infer_proposes_no_width_that_breaks_more_streams() {
    let streams = bytes("05fe 160101006161616130 3f6262e00102 fe 1a1961616161623f6262e00102 fe");
    assert!(!properties::inference::<Starcraft2>(&streams));
}

#[test]
fn altered_aoe2_input_holds_the_properties() {
    search_game::<Aoe2>();
}

#[test]
fn altered_matches_hold_the_properties() {
    let [warcraft3, starcraft2, _, definitive] = crate::duels();
    search(open::<Warcraft3>(warcraft3).stream(), 200, properties::warcraft3_stream);
    search(&starcraft2, 300, properties::matches::<Starcraft2>);
    search(&definitive, 100, properties::matches::<Aoe2>);
    search(&aoe2::Game::duel(aoe2::Edition::UserPatch).header(), 100, properties::aoe2_header);
}

/// The actions that a file yields, and whether anything is said to be wrong with it.
fn salvage<F: Format>(file: &[u8]) -> (Vec<F::Action>, bool) {
    let Ok(replay) = F::Replay::from_bytes(file) else { return (Vec::new(), true) };
    let is_reported = !replay.warnings().is_empty() || replay.actions().any(|timed| timed.is_err());
    (replay.actions().flatten().map(|timed| timed.action).collect(), is_reported)
}

/// Returns the lengths at which a cut goes unreported, and the most actions that a reported one has.
fn cut_everywhere<F: Format>() -> (Vec<usize>, usize) {
    let file = file::<F>();
    let (whole, _) = salvage::<F>(&file);
    let (mut unreported, mut most) = (Vec::new(), 0);
    for length in 0..file.len() {
        let (actions, is_reported) = salvage::<F>(&file[..length]);
        assert!(whole.starts_with(&actions), "cut to {length}");
        properties::replay::<F>(&file[..length]);
        if is_reported { most = most.max(actions.len()) } else { unreported.push(length) }
    }
    (unreported, most)
}

#[test]
fn a_cut_is_reported_after_the_actions_before_it() {
    let (length, trailer) = (file::<Warcraft3>().len(), "a platform note".len());
    assert_eq!(cut_everywhere::<Warcraft3>(), ((length - trailer..length).collect(), 5));
    assert_eq!(cut_everywhere::<Starcraft2>(), (Vec::new(), 0));
    // The format has no end marker: a cut between operations, or in the summary, is a clean end.
    let (unreported, most) = cut_everywhere::<Aoe2>();
    assert_eq!((unreported.len(), most), (4 + "the end".len(), 7));
}

fn assert_no_silent_change<F: Format>() {
    let file = file::<F>();
    for place in 0..file.len() {
        let mut altered = file.clone();
        altered[place] ^= 0x10;
        let (actions, is_reported) = salvage::<F>(&altered);
        assert!(is_reported || actions == salvage::<F>(&file).0, "byte {place}");
    }
}

#[test]
fn no_change_is_silent_where_there_is_a_checksum() {
    assert_no_silent_change::<Warcraft3>();
    assert_no_silent_change::<Starcraft2>();
}

#[test]
fn a_wrong_or_unfinished_warcraft3_header_is_a_warning() {
    const SIZES: usize = 128 + 32;
    let mut file = file::<Warcraft3>();
    file.truncate(file.len() - "a platform note".len());
    file[SIZES + 28] ^= 1;
    assert_eq!(
        open::<Warcraft3>(file.clone()).warnings()[0].cause().unwrap().kind(),
        ErrorKind::Checksum
    );
    file[SIZES..SIZES + 36].fill(0);
    let replay = open::<Warcraft3>(file);
    assert!(replay.warnings().iter().any(|warning| warning.to_string().contains("never finished")));
    assert_eq!(replay.actions().map(Result::unwrap).count(), 5);
}

#[test]
fn a_trailer_after_an_empty_stream_is_not_taken_for_blocks() {
    let mut document = open::<Warcraft3>(file::<Warcraft3>()).edit();
    document.records = vec![Record::Undecoded(Undecoded::default())];
    let replay = open::<Warcraft3>(document.to_bytes().unwrap());
    assert_eq!((replay.stream(), replay.actions().count()), (&[][..], 0));
    assert_warns(replay.warnings(), WarningKind::Damage);
}

#[test]
fn a_foreign_file_is_told_what_it_is_not() {
    assert_error(Game::detect(b""), "the file is empty, not a replay");
    assert_error(Game::detect(b"PK\x03\x04...."), "it is a zip archive");
    assert_error(Game::detect(b"HM3W...."), "it is a Warcraft III map");
    assert_error(Game::detect(b"<!DOCTYPE html>"), "it is a web page");
    assert_error(Game::detect(document::<Aoe2>().as_bytes()), "has to be packed first");
    assert_error(Game::detect(b"MPQ\x1B....Heroes of the Storm replay"), "Heroes of the Storm");
    assert_error(crate::pack(file::<Aoe2>()), "it is a replay of Age of Empires II");
    assert_error(warcraft3::Replay::open("."), ".: this is a folder");
    assert_error(
        warcraft3::Replay::from_bytes(file::<Aoe2>()),
        "a replay of Age of Empires II, not of Warcraft III",
    );
}

fn assert_limited<F: Format>(file: Vec<u8>) {
    let mut limits = Limits::default();
    limits.decompressed_size = 20;
    let opened = F::Replay::from_bytes_with(file, Options::default().with_limits(limits));
    assert_error(opened, "the decompressed size limit of 20 bytes is exceeded");
}

#[test]
fn decompression_stops_at_the_limit() {
    assert_limited::<Warcraft3>(file::<Warcraft3>());
    assert_limited::<Starcraft2>(file::<Starcraft2>());
    // Only a file that does not say where its body starts has its whole header inflated.
    let mut recording = file::<Aoe2>();
    recording[..4].fill(0);
    assert_limited::<Aoe2>(recording);
}

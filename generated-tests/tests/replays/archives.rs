//! StarCraft II's archives as other tools repack them, and their checksums.

use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::{Action, Replay, Starcraft2};
use actionwire_formats::{Result, Time};

use crate::{assert_error, file, open, pack, timeline, unpack};

fn archive(name: &str) -> Vec<u8> {
    std::fs::read(format!("archives/{name}.SC2Replay")).unwrap()
}

#[test]
fn a_repacked_archive_is_read_and_rewritten() -> Result<()> {
    let original = open::<Starcraft2>(file::<Starcraft2>());
    for name in ["newest", "encrypted", "sectors", "untidy"] {
        let replay = Replay::from_bytes(archive(name))?;
        let packed = Replay::from_bytes(pack(unpack(&replay))?)?;
        for replay in [replay, packed] {
            assert_eq!(
                (replay.warnings(), replay.stream()),
                (&[][..], original.stream()),
                "{name}"
            );
            let [own, wanted] = [&replay, &original]
                .map(actionwire_formats::ReadReplay::info)
                .map(|info| (info.length, info.map, info.players));
            assert_eq!(own, wanted, "{name}");
        }
    }
    Ok(())
}

#[test]
fn bytes_after_the_archive_survive_a_rewrite() -> Result<()> {
    let mut document = Replay::from_bytes(archive("untidy"))?.edit();
    document.retain(|action| !matches!(action, Action::Cmd(_)));
    assert!(document.to_bytes()?.ends_with(b"a note after the archive"));
    Ok(())
}

#[test]
fn an_unsupported_compression_is_named() {
    assert_error(Replay::from_bytes(archive("imploded")), "PKWARE implode, which is not supported");
    assert_error(Replay::from_bytes(archive("lzma")), "LZMA, which is not supported");
}

/// The newest kind of archive has a checksum over each of its bytes.
#[test]
fn no_flipped_bit_passes_and_no_rewrite_hides_it() {
    const ARCHIVE_AT: usize = 512;
    let is_sound = |file: Vec<u8>| {
        Replay::from_bytes(file)
            .map(|replay| replay.verify())
            .is_ok_and(|report| report.warnings.is_empty() && report.error.is_none())
    };
    let original = archive("newest");
    let details = open::<Starcraft2>(original.clone()).info().players;
    for place in ARCHIVE_AT..original.len() {
        let mut altered = original.clone();
        altered[place] ^= 4;
        assert!(!is_sound(altered.clone()), "byte {place}");
        let Ok(mut document) = Replay::from_bytes(altered).map(|replay| replay.edit()) else {
            continue;
        };
        document.events.truncate(1);
        if let Some(rewritten) = document.to_bytes().ok().filter(|file| is_sound(file.clone())) {
            assert_eq!(open::<Starcraft2>(rewritten).info().players, details, "byte {place}");
        }
    }
}

#[test]
fn the_length_moves_only_with_the_last_event() -> Result<()> {
    let replay = open::<Starcraft2>(file::<Starcraft2>());
    let mut document = replay.edit();
    document.events.remove(1);
    assert_eq!(Replay::from_bytes(document.to_bytes()?)?.header().loops, replay.header().loops);
    document.events.truncate(2);
    let cut = Replay::from_bytes(document.to_bytes()?)?;
    assert_eq!((cut.header().loops, timeline(&cut)[1]), (Time(100), (100, "Cmd")));
    Ok(())
}

#[test]
fn damage_at_the_start_of_a_bzip2_block_spares_the_one_before() -> Result<()> {
    const BLOCK_MARK: u64 = 0x3141_5926_5359;
    const BLOCK_SIZE: usize = 899_000;
    let mut document = open::<Starcraft2>(file::<Starcraft2>()).edit();
    let mut sampler = actionwire_schema::Sampler::new(1);
    // Letters that never repeat, since runs are shortened before a block is measured.
    let letters =
        (0..BLOCK_SIZE + 9000).map(|place| b"aeimquAEIMQU"[place % 12] + sampler.bytes(1)[0] % 4);
    let mut last = document.events.last().unwrap().clone();
    last.action =
        Action::Undecoded(actionwire_schema::Undecoded::new(letters.collect::<Vec<_>>(), None));
    document.events.push(last);
    let mut file = document.to_bytes()?;
    let whole = open::<Starcraft2>(file.clone());

    let has_mark = |bytes: &[u8]| {
        let bits = u64::from_be_bytes(bytes.try_into().unwrap());
        (0..8).any(|shift| bits << shift >> 16 == BLOCK_MARK)
    };
    let marks: Vec<_> = (0..).zip(file.windows(8)).filter(|(_, own)| has_mark(own)).collect();
    let second = marks
        .windows(2)
        .map(|pair| [pair[0].0, pair[1].0])
        .find(|[first, second]: &[usize; 2]| second - first > 100_000)
        .unwrap()[1];
    file[second + 2] ^= 1;
    let damaged = open::<Starcraft2>(file);
    assert!(damaged.stream().len() >= BLOCK_SIZE && whole.stream().starts_with(damaged.stream()));
    assert!(damaged.stream().len() < whole.stream().len());
    Ok(())
}

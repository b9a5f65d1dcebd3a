//! What is saved of a damaged replay, and what is said of the rest.

use actionwire_formats::WarningKind;
use actionwire_formats::aoe2::{self, Aoe2};
use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{Document, Escape, Patch, Warcraft3};
use actionwire_formats::{Error, Format, PlayerId, Result, Time, Timed};

use crate::{assert_error, assert_warns, built, open, pack, unpack};

/// The names of the actions, and the error after them.
fn read<F: Format>(file: Vec<u8>) -> (Vec<&'static str>, Option<Error>) {
    let replay = open::<F>(file);
    let names = replay.actions().flatten().map(|timed| timed.action.name()).collect();
    (names, replay.actions().find_map(Result::err))
}

/// A sync and a house.
const TURN: usize = 8 + 12 + 36;

/// A recording of twenty turns, and where its first starts.
fn recording() -> (Vec<u8>, usize) {
    let one = built("aoe2-26.32");
    let (front, turn) = one.split_at(one.len() - TURN);
    ([front, &turn.repeat(20)].concat(), front.len())
}

#[test]
fn a_recording_resumes_after_bad_bytes() -> Result<()> {
    let (mut file, start) = recording();
    file.splice(start + 5 * TURN..start + 5 * TURN, *b"bad bytes");
    let (names, error) = read::<Aoe2>(file.clone());
    assert_eq!(names, [&["Build"; 5][..], &["Undecoded"], &["Build"; 15]].concat());
    assert!(error.unwrap().message().contains("unknown operation"));
    assert_eq!(pack(unpack(&open::<Aoe2>(file.clone())))?, file);
    Ok(())
}

#[test]
fn what_follows_the_end_is_kept_and_reported() {
    for tail in [&[0; 4000][..], b"<html><body>Not found</body></html>"] {
        let (names, error) = read::<Aoe2>([&recording().0, tail].concat());
        assert_eq!((names, error.is_some()), ([&["Build"; 20][..], &["Undecoded"]].concat(), true));
    }
}

#[test]
fn a_sync_that_looks_like_the_end_does_not_swallow_the_game() {
    let (mut file, start) = recording();
    file[start + 5 * TURN] = 6;
    let (names, error) = read::<Aoe2>(file);
    assert_eq!(names.iter().filter(|name| **name == "Build").count(), 20);
    assert!(error.unwrap().message().contains("in the middle of the game"));
}

#[test]
fn an_action_that_damage_would_hide_is_not_written() {
    let mut document = open::<Aoe2>(built("aoe2-26.32")).edit();
    let gap = actionwire_formats::Undecoded::new(vec![9; 3], None);
    document.operations.insert(1, aoe2::Operation::Undecoded(gap));
    assert_error(document.to_bytes(), "would not be read again");
}

#[test]
fn a_damaged_header_of_a_recording_is_a_warning() {
    let (mut file, start) = recording();
    file[start - 32 - 2..start - 32].fill(0xFF);
    assert_warns(open::<Aoe2>(file).warnings(), WarningKind::Damage);
}

const COUNT_AT: usize = 44;

/// A game of 5000 actions.
fn escapes() -> Result<Vec<u8>> {
    let mut document = Document::new(Patch::V1_14b, "", &["Ann"])?;
    for _ in 0..5000 {
        document.insert(Timed::new(Time(1), Some(PlayerId(1)), Escape::default().into()))?;
    }
    document.to_bytes()
}

#[test]
fn blocks_beyond_the_declared_size_or_count_are_read() -> Result<()> {
    const SIZE_AT: usize = 40;
    const CRC_AT: usize = 64;
    for at in [SIZE_AT, COUNT_AT] {
        let mut file = escapes()?;
        let halved = u32::from_le_bytes(*file[at..].first_chunk().unwrap()) / 2;
        file[at..][..4].copy_from_slice(&halved.to_le_bytes());
        file[CRC_AT..][..4].fill(0);
        let crc = crc32fast::hash(&file[..CRC_AT + 4]);
        file[CRC_AT..][..4].copy_from_slice(&crc.to_le_bytes());
        let replay = open::<Warcraft3>(file);
        assert_eq!(replay.actions().map(Result::unwrap).count(), 5000);
        assert_warns(replay.warnings(), WarningKind::Damage);
    }
    Ok(())
}

/// The first `kept` bytes of [`escapes`] as one block, with `tail` after them.
/// The checksums are wrong, which is only a warning.
fn in_one_block(kept: usize, tail: &[u8]) -> Result<Vec<u8>> {
    const BLOCKS_AT: usize = 68;
    const ZLIB_HEADER_AND_STORED_PIECE: [u8; 3] = [0x78, 0x01, 0x00];
    let mut file = escapes()?;
    let stream = open::<Warcraft3>(file.clone()).stream().to_vec();
    let size = |size: usize| u16::try_from(size).unwrap().to_le_bytes();
    let kept = &stream[..kept.min(stream.len())];
    let sizes = [size(kept.len()), size(kept.len()).map(|byte| !byte)].concat();
    let packed = [&ZLIB_HEADER_AND_STORED_PIECE[..], &sizes, kept, tail].concat();
    file.truncate(BLOCKS_AT);
    file[COUNT_AT..][..4].copy_from_slice(&1_u32.to_le_bytes());
    Ok([&file[..], &size(packed.len()), &size(stream.len()), &[0; 4], &packed].concat())
}

#[test]
fn a_block_far_longer_than_the_game_writes_is_read_whole() -> Result<()> {
    let (names, error) = read::<Warcraft3>(in_one_block(usize::MAX, &[])?);
    assert_eq!((names.len(), error.is_some()), (5000, false));
    Ok(())
}

#[test]
fn what_a_block_holds_before_a_fault_is_kept() -> Result<()> {
    const RESERVED_KIND_OF_PIECE: u8 = 0b110;
    let file = in_one_block(4000, &[RESERVED_KIND_OF_PIECE; 8])?;
    let whole = open::<Warcraft3>(escapes()?);
    assert_eq!(open::<Warcraft3>(file.clone()).stream(), &whole.stream()[..4000]);
    assert!(read::<Warcraft3>(file).1.unwrap().message().contains("does not decompress"));
    Ok(())
}

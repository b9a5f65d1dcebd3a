//! The generated reader against two other ways to write one, on common Warcraft III actions.

mod magic;
mod slices;

use std::io::Cursor;

use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{Action, Patch, Replay};
use binrw::BinRead;

use crate::race::{Figure, Sample, Target, consume, long_race, open, race};

const PATCH: Patch = Patch::V1_14b;

/// The bytes of every order, selection and group, back to back, and where each ends.
fn common_actions(samples: &[Sample]) -> (Vec<u8>, Vec<usize>) {
    let mut bytes = Vec::new();
    let mut ends = Vec::new();
    let replays = samples.iter().map(|sample| open::<Replay>(&sample.file));
    for replay in replays.filter(|replay| replay.version() >= PATCH) {
        for timed in replay.actions().flatten() {
            if timed.action.id(PATCH).is_some_and(|id| matches!(id.0, 0x10..=0x14 | 0x16..=0x1E)) {
                bytes.extend(&replay.stream()[timed.offset..][..timed.length]);
                ends.push(bytes.len());
            }
        }
    }
    (bytes, ends)
}

fn generated(bytes: &[u8], mut at_end: impl FnMut(usize)) {
    // The patch is known only at run time, as in a replay.
    let mut rest = bytes;
    let patch = std::hint::black_box(PATCH);
    while !rest.is_empty() {
        let action = Action::decode_next(&mut rest, patch);
        std::hint::black_box(&action).as_ref().expect("it decoded before");
        at_end(bytes.len() - rest.len());
    }
}

fn by_magic(bytes: &[u8], mut at_end: impl FnMut(usize)) {
    let mut cursor = Cursor::new(bytes);
    while let Ok(action) = magic::Action::read(&mut cursor) {
        consume(action);
        at_end(cursor.position() as usize);
    }
}

fn by_hand(bytes: &[u8], mut at_end: impl FnMut(usize)) {
    let mut rest = bytes;
    while !rest.is_empty() {
        let action = slices::action(&mut rest);
        std::hint::black_box(&action).as_ref().expect("it decoded before");
        at_end(bytes.len() - rest.len());
    }
}

pub fn figures(samples: &[Sample]) -> Vec<Figure> {
    let (bytes, ends) = common_actions(samples);
    let mut found = [const { Vec::new() }; 3];
    generated(&bytes, |end| found[0].push(end));
    by_magic(&bytes, |end| found[1].push(end));
    by_hand(&bytes, |end| found[2].push(end));
    assert!(found.iter().all(|found| *found == ends), "the decoders split the bytes differently");
    println!("\nThe toolkit, on {} common Warcraft III actions", ends.len());
    // The `magic` enum allocates for each variant that fails, which would stir the heap of the other two.
    let against_magic = [race([&mut || generated(&bytes, drop), &mut || by_magic(&bytes, drop)])];
    let against_slices =
        [long_race([&mut || generated(&bytes, drop), &mut || by_hand(&bytes, drop)])];
    vec![
        Figure::new(
            "times as fast as a binrw `magic` enum",
            Target::AtLeast(20.0),
            &against_magic,
            |[ours, magic]| magic / ours,
        ),
        Figure::new(
            "our time, over a slice decoder's",
            Target::AtMost(1.25),
            &against_slices,
            |[ours, hand]| ours / hand,
        ),
    ]
}

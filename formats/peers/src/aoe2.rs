//! Against aoe2rec.

use std::io::Cursor;

use actionwire_formats::aoe2::Replay;
use actionwire_formats::prelude::*;
use aoe2rec::{Operation, Savegame};
use binrw::BinRead;

use crate::race::{Figure, Sample, Target, comparable, consume, decode_all, long_race, open};

fn peer(file: &[u8]) -> Option<Savegame> {
    Savegame::from_bytes(file.to_vec().into()).ok()
}

fn peer_body(body: &[u8], major_version: u16) {
    let mut body = Cursor::new(body);
    while let Ok(operation) = Operation::read_le_args(&mut body, (major_version,)) {
        consume(operation);
    }
}

/// Each action's time and length.
fn theirs(file: &[u8]) -> Option<Vec<(u64, usize)>> {
    let mut time = 0;
    let mut seen = Vec::new();
    for operation in peer(file)?.operations() {
        match operation {
            Operation::Sync { time_increment, .. } => time += u64::from(*time_increment),
            Operation::Action { length, .. } => seen.push((time, *length as usize)),
            _ => {}
        }
    }
    Some(seen)
}

fn ours(file: &[u8]) -> Vec<(u64, usize)> {
    open::<Replay>(file).actions().flatten().map(|timed| (timed.time.0, timed.length)).collect()
}

pub fn figures(samples: &[Sample]) -> Vec<Figure> {
    let time = |Sample { file, .. }: &Sample| {
        let replay: Replay = open(file);
        let major_version = peer(file).and_then(|game| Some(game.header()?.version_major));
        let major_version = major_version.expect("it opened before");
        let header = &file[8..file.len() - replay.stream().len()];
        long_race([
            &mut || decode_all(&open::<Replay>(file)),
            &mut || consume(peer(file)),
            &mut || {
                let replay: Replay = open(file);
                // The clock lies in the header, so asking for it has all of that read.
                consume(replay.clock());
                decode_all(&replay);
            },
            &mut || decode_all(&replay),
            &mut || peer_body(replay.stream(), major_version),
            &mut || {
                consume(std::io::copy(
                    &mut flate2::read::DeflateDecoder::new(header),
                    &mut std::io::sink(),
                ))
            },
        ])
    };
    let samples = comparable(samples, "Age of Empires II against aoe2rec", theirs, ours);
    let races: Vec<_> = samples.into_iter().map(time).collect();
    vec![
        Figure::new(
            "whole file, times as fast",
            Target::AtLeast(100.0),
            &races,
            |[ours, peer, ..]| peer / ours,
        ),
        Figure::new(
            "the same with our header decoded",
            Target::AtLeast(4.0),
            &races,
            |[_, peer, ours, ..]| peer / ours,
        ),
        Figure::new(
            "the body, times as fast",
            Target::AtLeast(5.0),
            &races,
            |[.., ours, peer, _]| peer / ours,
        ),
        Figure::new(
            "inflating the header, share of the peer's",
            Target::None,
            &races,
            |[_, peer, .., floor]| floor / peer,
        ),
    ]
}

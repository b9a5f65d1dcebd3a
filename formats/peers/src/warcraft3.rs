//! Against w3grs, streaming.

use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{Patch, Replay};
use flate2::{Decompress, FlushDecompress};
use w3grs::game_data::{GameDataBlock, GameDataParser};
use w3grs::metadata::{MetadataParser, ReplayMetadata};
use w3grs::raw::{DataBlock, RawParser};

use crate::race::{Figure, Sample, Target, comparable, consume, decode_all, open, race};

/// Orders, selections and groups: w3grs passes over some of the others in silence.
const COMPARED: std::ops::RangeInclusive<u32> = 0x10..=0x1E;

fn peer_open(file: &[u8]) -> Option<ReplayMetadata> {
    MetadataParser::new().parse(&RawParser::new().parse(file).ok()?.blocks).ok()
}

fn peer_decode(replay: &ReplayMetadata, mut visit: impl FnMut(GameDataBlock)) -> Option<()> {
    let visit = |block| {
        visit(block);
        Ok(())
    };
    GameDataParser::new()
        .parse_with(&replay.game_data, replay.is_post_202_replay_format, visit)
        .ok()
}

fn theirs(file: &[u8]) -> Option<Vec<(u64, u8, u32)>> {
    let mut time = 0;
    let mut seen = Vec::new();
    peer_decode(&peer_open(file)?, |block| {
        let GameDataBlock::Timeslot(slot) = block else { return };
        time += u64::from(slot.time_increment);
        for block in slot.command_blocks {
            let ids = block.actions.iter().map(|action| action.id().into());
            seen.extend(
                ids.filter(|id| COMPARED.contains(id)).map(|id| (time, block.player_id, id)),
            );
        }
    })?;
    Some(seen)
}

fn ours(file: &[u8]) -> Vec<(u64, u8, u32)> {
    let replay: Replay = open(file);
    let seen = replay.actions().flatten().filter_map(|timed| {
        Some((timed.time.0, timed.player?.0, timed.action.id(Patch::V1_14b)?.0))
    });
    seen.filter(|(.., id)| COMPARED.contains(id)).collect()
}

fn zlib_alone(blocks: &[DataBlock]) {
    let mut state = Decompress::new(false);
    let mut plain = vec![0; 1 << 16];
    for block in blocks {
        state.reset(false);
        let deflate = block.block_content.get(2..).unwrap_or_default();
        consume(state.decompress(deflate, &mut plain, FlushDecompress::None));
    }
}

pub fn figures(samples: &[Sample]) -> Vec<Figure> {
    let time = |Sample { file, .. }: &Sample| {
        let replay = open::<Replay>(file);
        let peer = peer_open(file).expect("it opened before");
        let blocks = RawParser::new().parse(file).expect("it opened before").blocks;
        race([
            &mut || decode_all(&open::<Replay>(file)),
            &mut || consume(peer_open(file).and_then(|peer| peer_decode(&peer, consume))),
            &mut || decode_all(&replay),
            &mut || consume(peer_decode(&peer, consume)),
            &mut || zlib_alone(&blocks),
        ])
    };
    let samples = comparable(samples, "Warcraft III against w3grs", theirs, ours);
    let races: Vec<_> = samples.into_iter().map(time).collect();
    vec![
        Figure::new(
            "whole file, times as fast",
            Target::AtLeast(1.75),
            &races,
            |[ours, peer, ..]| peer / ours,
        ),
        Figure::new(
            "decode stage, times as fast",
            Target::AtLeast(2.5),
            &races,
            |[.., ours, peer, _]| peer / ours,
        ),
        Figure::new(
            "inflating alone, share of our time",
            Target::None,
            &races,
            |[ours, .., floor]| floor / ours,
        ),
        Figure::new(
            "inflating alone, share of the peer's",
            Target::None,
            &races,
            |[_, peer, .., floor]| floor / peer,
        ),
    ]
}

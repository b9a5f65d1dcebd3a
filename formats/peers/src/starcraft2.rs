//! Against s2protocol.

use std::io::Read;

use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::{Action, Replay};
use s2protocol::game_events::{GameEvent, ReplayGameEvent};

use crate::race::{Figure, Sample, Target, comparable, consume, decode_all, open, race};

/// The events that are compared: s2protocol decodes the rare ones, and then drops them.
#[derive(PartialEq)]
enum Kind {
    Command,
    Selection,
    Group,
    Camera,
}

fn peer(file: &[u8]) -> Option<Vec<GameEvent>> {
    let (_, archive) = nom_mpq::parser::parse(file).ok()?;
    s2protocol::read_game_events("", &archive, file).ok()
}

fn theirs(file: &[u8]) -> Option<Vec<(i64, Kind)>> {
    let seen = peer(file)?.into_iter().filter_map(|event| {
        let kind = match event.event {
            ReplayGameEvent::Cmd(_) => Kind::Command,
            ReplayGameEvent::SelectionDelta(_) => Kind::Selection,
            ReplayGameEvent::ControlGroupUpdate(_) => Kind::Group,
            ReplayGameEvent::CameraUpdate(_) => Kind::Camera,
            _ => return None,
        };
        Some((event.user_id, kind))
    });
    Some(seen.collect())
}

fn ours(file: &[u8]) -> Vec<(i64, Kind)> {
    let replay: Replay = open(file);
    let seen = replay.actions().flatten().filter_map(|timed| {
        let kind = match timed.action {
            Action::Cmd(_) => Kind::Command,
            Action::SelectionDelta(_) => Kind::Selection,
            Action::ControlGroupUpdate(_) => Kind::Group,
            Action::CameraUpdate(_) => Kind::Camera,
            _ => return None,
        };
        Some((timed.player?.0.into(), kind))
    });
    seen.collect()
}

pub fn figures(samples: &[Sample]) -> Vec<Figure> {
    let time = |Sample { file, .. }: &Sample| {
        // The game's own settings, so these are the bytes that the archive holds.
        let replay = open::<Replay>(file);
        let mut packed = Vec::new();
        let mut packer = bzip2::read::BzEncoder::new(replay.stream(), bzip2::Compression::best());
        packer.read_to_end(&mut packed).expect("memory does not fail");
        let mut plain = vec![0; replay.stream().len() + 1];
        race([&mut || decode_all(&open::<Replay>(file)), &mut || consume(peer(file)), &mut || {
            consume(bzip2::Decompress::new(false).decompress(&packed, &mut plain))
        }])
    };
    let samples = comparable(samples, "StarCraft II against s2protocol", theirs, ours);
    let races: Vec<_> = samples.into_iter().map(time).collect();
    vec![
        Figure::new(
            "whole file, times as fast",
            Target::AtLeast(1.3),
            &races,
            |[ours, peer, ..]| peer / ours,
        ),
        Figure::new(
            "our time, over bzip2's alone",
            Target::AtMost(1.4),
            &races,
            |[ours, _, floor]| ours / floor,
        ),
        Figure::new(
            "bzip2 alone, share of the peer's time",
            Target::None,
            &races,
            |[_, peer, floor]| floor / peer,
        ),
    ]
}

//! StarCraft II's members beside the game events.

use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::Replay;
use actionwire_formats::starcraft2::members::{
    Details, Lobby, MemberBuild, MessageEvent, TrackerEvent,
};
use actionwire_schema::Layout;

/// Decodes and encodes all that the member holds. Gives the number of values.
fn round_trip<T: Layout<Version = MemberBuild>>(replay: &Replay, name: &str) -> usize {
    let bytes = replay.member(name).unwrap_or_default();
    let build = replay.member_build().unwrap();
    let mut rest = &bytes[..];
    let mut written = Vec::new();
    let mut count = 0;
    while !rest.is_empty() {
        let value = T::decode_next(&mut rest, build)
            .unwrap_or_else(|error| panic!("{name} of {}: {error}", replay.release()));
        assert!(!format!("{value:?}").contains("Unrecognized"), "{value:?}");
        value.encode_into(&mut written, build).unwrap();
        count += 1;
    }
    assert!(written == bytes, "{name} of {}", replay.release());
    count
}

#[test]
#[ignore = "needs the corpus"]
fn members_come_back_the_same_with_no_unknown_tag() {
    let mut counts = [0; 4];
    for entry in std::fs::read_dir("../../shared/corpus/starcraft2").unwrap() {
        let Ok(replay) = Replay::open(entry.unwrap().path()) else { continue };
        for ending in ["", ".backup"] {
            counts[0] += round_trip::<Details>(&replay, &format!("replay.details{ending}"));
            counts[1] += round_trip::<Lobby>(&replay, &format!("replay.initData{ending}"));
        }
        counts[2] += round_trip::<MessageEvent>(&replay, "replay.message.events");
        counts[3] += round_trip::<TrackerEvent>(&replay, "replay.tracker.events");
    }
    println!("details, lobbies, messages and tracker events: {counts:?}");
    assert!(counts.iter().all(|count| *count > 30), "{counts:?}");
}

use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::{
    Action, Build, Delta, Event, PlayerLeave, Replay, Rotation, Starcraft2, UnitTag,
};
use actionwire_formats::{ErrorKind, PlayerId, Result, Time, Timed, Undecoded};

use crate::{assert_error, bytes, file, open, peers, timeline};

const BUILD: Build = Build::B19458;

fn leave(time: u64) -> Timed<Action> {
    Timed::new(Time(time), Some(PlayerId(1)), PlayerLeave::default().into())
}

#[test]
fn a_delta_takes_the_shortest_of_four_widths() -> Result<()> {
    for (loops, wire) in [
        (63, "fc 21 09"),
        (64, "01 40 21 09"),
        (1 << 14, "02 40 00 21 09"),
        (u32::MAX, "ff ff ff ff 07 19"),
    ] {
        let event = Event::default()
            .with_delta(Delta(loops))
            .with_sender(PlayerId(1))
            .with_action(leave(0).action);
        assert_eq!(event.encode(BUILD)?, bytes(wire));
        assert_eq!(Event::decode(&bytes(wire), BUILD)?, event);
    }
    Ok(())
}

#[test]
fn a_long_delta_and_set_padding_are_refused() {
    assert_error(Event::decode(&bytes("01 3f 21 09"), BUILD), "stored longer than it needs");
    assert_error(Event::decode(&bytes("fc 21 89"), BUILD), "padding bits are not zero");
}

#[test]
fn values_convert_exactly() {
    let degrees = [318, 1024, 1537].map(|steps| Rotation(steps).degrees().to_string());
    assert_eq!(degrees, ["-34.1015625", "90", "-179.82421875"]);
    assert!(
        (0..2048).map(Rotation).all(|angle| Rotation::from_degrees(angle.degrees()) == Some(angle))
    );
    assert_eq!((UnitTag(0x01D8_0001).index(), UnitTag(0x01D8_0001).recycle()), (118, 1));
    assert_eq!(UnitTag::from_parts(1 << 14, 0), None);
}

#[test]
fn an_edit_refreshes_the_archive_and_the_length() -> Result<()> {
    let mut document = open::<Starcraft2>(file::<Starcraft2>()).edit();
    document.retain(|action| !matches!(action, Action::SelectionDelta(_)));
    document.insert(leave(100_000))?;
    let edited = document.to_bytes()?;

    let replay = Replay::from_bytes(edited.clone())?;
    assert_eq!((replay.warnings(), replay.header().loops), (&[][..], Time(100_000)));
    assert_eq!(timeline(&replay)[1], (100, "Cmd"));
    assert_eq!(timeline(&replay).last(), Some(&(100_000, "PlayerLeave")));
    assert_eq!(replay.info().map, Some("Test Map".into()));
    assert_eq!(peers::mpq_reads(&edited, "replay.game.events").unwrap(), replay.stream());
    Ok(())
}

#[test]
fn time_cannot_run_backwards() {
    let mut document = open::<Starcraft2>(file::<Starcraft2>()).edit();
    document.events.push(leave(399));
    assert_error(document.to_bytes(), "time runs backwards, from 400 to 399");
}

#[test]
fn an_unknown_id_ends_the_stream_with_the_rest_kept() -> Result<()> {
    let mut document = open::<Starcraft2>(file::<Starcraft2>()).edit();
    let rest = Undecoded::new(bytes("00 e1 0f aa bb"), None);
    document.events.truncate(1);
    document.events.push(Timed::new(Time(0), None, Action::Undecoded(rest.clone())));

    let replay = Replay::from_bytes(document.to_bytes()?)?;
    let [Ok(_), Ok(kept), Err(error)] = &replay.actions().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((kept.action.undecoded(), error.kind()), (Some(&rest), ErrorKind::UnknownId));
    assert!(
        error.to_string().ends_with("at bit 37 (byte 4) of the game events (version 21029)"),
        "{error}"
    );
    Ok(())
}

#[test]
fn the_id_of_a_failing_event_is_known() {
    let id = |text| Event::decode(&bytes(text), BUILD).unwrap_err().id().map(|id| id.0);
    let [unknown, set_padding, cut] = ["00 e1 0f", "fc 21 89", "fc"].map(id);
    assert_eq!([unknown, set_padding, cut], [Some(127), Some(25), None]);
}

/// A replay's stream that ends with an unknown event and these bytes is packed, and comes back.
fn assert_unpacked_whole(after_event: impl Iterator<Item = u8>) -> Result<()> {
    let mut document = open::<Starcraft2>(file::<Starcraft2>()).edit();
    let mut rest = bytes("00 e1 0f");
    rest.extend(after_event);
    document.events.truncate(1);
    let kept = Action::Undecoded(Undecoded::new(rest.clone(), None));
    document.events.push(Timed::new(Time(0), None, kept));
    assert!(Replay::from_bytes(document.to_bytes()?)?.stream().ends_with(&rest));
    Ok(())
}

#[test]
fn a_stream_of_many_megabytes_is_unpacked_whole() -> Result<()> {
    assert_unpacked_whole((0..=250).flat_map(|byte| std::iter::repeat_n(byte, 20_000)))
}

#[test]
fn a_bzip2_block_that_is_larger_than_its_content_has_room() -> Result<()> {
    // Runs of four grow by a quarter, so these lie on both sides of the smallest size of a block.
    for size in [79_900, 80_100] {
        assert_unpacked_whole((0..=250).flat_map(|byte| [byte; 4]).cycle().take(size))?;
    }
    Ok(())
}

#[test]
fn a_self_describing_struct_keeps_any_order_of_its_tags() -> Result<()> {
    use actionwire_formats::starcraft2::members::{Color, MemberBuild};

    // Three fields, with the tags 2, 9 and 1. No build has a tag 9.
    let build = MemberBuild::B80949;
    let wire = bytes("05 06 04 0902 12 0904 02 0906");
    let color = Color::decode(&wire, build)?;
    assert_eq!([color.g, color.r].map(|part| part.unwrap()), [1, 3]);
    assert_eq!(color.encode(build)?, wire);
    assert_error(Color::decode(&bytes("05 04 04 0902 04 0902"), build), "tag 2 is repeated");
    Ok(())
}

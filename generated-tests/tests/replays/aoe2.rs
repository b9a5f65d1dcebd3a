use actionwire_formats::aoe2::{
    Action, Aoe2, Move, ObjectId, Operation, Replay, Resign, SaveVersion, Selection,
    SelectionMemory, Stamp, Stop,
};
use actionwire_formats::prelude::*;
use actionwire_formats::tools::{Codec, Line};
use actionwire_formats::{ErrorKind, PlayerId, Result, Time, Timed};

use crate::{assert_error, built, bytes, file, open, timeline};

fn decode(text: &str, version: SaveVersion) -> Action {
    Aoe2::decode_line(&mut &bytes(text)[..], Stamp::default(), version).unwrap().action
}

#[test]
fn a_move_is_the_same_value_in_every_edition() -> Result<()> {
    let order = Move::default().with_player(PlayerId(2)).with_units(vec![ObjectId(7)].into());
    for &version in SaveVersion::ALL {
        let action = Action::from(order.clone());
        assert_eq!(Action::decode(&action.encode(version)?, version)?, action);
    }
    Ok(())
}

#[test]
fn only_a_tail_that_the_edition_writes_is_a_tail() {
    let stop = |tail: usize, version| {
        decode(&format!("01 01 07000000 {}", "aa".repeat(tail)), version).name()
    };
    let versions =
        [SaveVersion::V11_76, SaveVersion::UserPatch, SaveVersion::V11_97, SaveVersion::V12_97];
    assert_eq!(versions.map(|version| stop(0, version)), ["Stop"; 4]);
    assert_eq!(
        versions.map(|version| stop(12, version)),
        ["Stop", "Unknown", "Unknown", "Unknown"]
    );
    assert_eq!(versions.map(|version| stop(8, version)), ["Unknown", "Unknown", "Stop", "Unknown"]);
}

#[test]
fn a_tail_blocks_a_conversion_until_it_is_dropped() -> Result<()> {
    let stop = decode("01 01 07000000 aaaaaaaaaaaaaaaaaaaaaaaa", SaveVersion::V11_76);
    assert_eq!(stop.encode(SaveVersion::V12_97).unwrap_err().kind(), ErrorKind::KeptBytes);
    assert_eq!(stop.without_kept().encode(SaveVersion::V12_97)?, bytes("01 01 07000000"));
    Ok(())
}

#[test]
fn a_list_too_long_for_its_count_is_refused() {
    let order = Action::from(Move::default().with_units(vec![ObjectId(7); 255].into()));
    assert_error(
        order.encode(SaveVersion::V11_76),
        "Move.units: a count of 255 would mean that no list follows",
    );
    assert!(order.encode(SaveVersion::V37).is_ok());
}

#[test]
fn reading_goes_on_after_an_unknown_action() {
    assert_eq!(timeline(&open::<Aoe2>(file::<Aoe2>()))[5..], [(550, "Unknown"), (550, "Resign")]);
}

#[test]
fn the_previous_units_are_the_same_players_last_listed_ones() {
    // Between player 1's move and waypoint come a move of player 2 and a stop.
    let replay = open::<Aoe2>(file::<Aoe2>());
    let resolved = SelectionMemory::resolving(replay.actions()).nth(3).unwrap().unwrap();
    let Action::Waypoint(waypoint) = resolved.action else { panic!("{resolved:?}") };
    assert_eq!(waypoint.units, Selection::Units(vec![ObjectId(7), ObjectId(8)]));
}

#[test]
fn an_edit_moves_the_chapter_and_gives_new_actions_a_clock() -> Result<()> {
    let mut document = open::<Aoe2>(file::<Aoe2>()).edit();
    document.retain(|action| !matches!(action, Action::Move(_)));
    document.chat_mut().for_each(|chat| chat.text = "a longer message\0".into());
    document.insert(Timed::new(Time(100), None, Stop::default().into()))?;
    assert_error(
        document.insert(Timed::new(Time(551), None, Stop::default().into())),
        "the game ends at 550",
    );

    let replay = Replay::from_bytes(document.to_bytes()?)?;
    let operations = replay.operations().collect::<Result<Vec<_>>>()?;
    assert!(matches!(&operations[2], Operation::Action(command) if command.clock == Some(250)));
    assert_eq!(
        operations.iter().filter(|operation| matches!(operation, Operation::Chapter(_))).count(),
        1
    );
    assert_eq!(timeline(&replay).last(), Some(&(550, "Resign")));
    assert_eq!(replay.edit().chat_mut().next().unwrap().text, "a longer message\0".into());
    Ok(())
}

#[test]
fn a_late_house_keeps_its_frame_in_an_early_save() -> Result<()> {
    let late =
        "66 03 2000 01000000 0000a041 0000f041 46000000 ffffffff ffffffff 02 000000 09000000";
    let early = decode(late, SaveVersion::V61_5).without_kept().encode(SaveVersion::V13_17)?;
    let Action::Build(build) = Action::decode(&early, SaveVersion::V13_17)? else { panic!() };
    assert_eq!((build.frame, build.kind.0), (2, 70));
    Ok(())
}

#[test]
fn a_game_command_belongs_to_its_sender_unless_it_names_another() {
    let sender = |kind: &str| {
        decode(&format!("67 {kind} 02 00 00000000 00000000 00000000"), SaveVersion::V11_76).player()
    };
    assert_eq!([sender("00"), sender("04")], [Some(PlayerId(2)), None]);
}

#[test]
fn an_unknown_action_has_its_id() {
    let unknown = decode("0f abcd", SaveVersion::V11_76);
    assert_eq!(Aoe2::id_of(&unknown, SaveVersion::V11_76).map(|id| id.0), Some(15));
}

#[test]
fn reading_goes_on_after_operation_5() -> Result<()> {
    let replay = open::<Aoe2>(built("aoe2-66.3"));
    assert_eq!(timeline(&replay), [(100, "Build"), (200, "AiOrder"), (400, "Build")]);
    assert_eq!(replay.operations().nth(5).unwrap()?, Operation::Unexplained([-1, 20]));
    Ok(())
}

#[test]
fn a_player_that_the_fields_contradict_is_refused() {
    let order = Action::from(Resign::default().with_player(PlayerId(2)));
    let mut line = Line::new(Stamp::default(), &order);
    line.stamp.player = Some(PlayerId(5));
    let written = Aoe2::encode_line(line, Stamp::default(), &mut Vec::new(), SaveVersion::V11_76);
    assert_eq!(written.unwrap_err().field(), Some("player"));
}

//! Warcraft III's standard APM, rule by rule.

use actionwire_formats::PlayerId;
use actionwire_formats::prelude::*;
use actionwire_formats::stats::Apm;
use actionwire_formats::warcraft3::{
    Action, CommandBlock, Document, Leave, Notice, Patch, Record, Replay, TimeSlot,
};

use crate::bytes;

const DESELECT: &str = "16 02 0000";
const SELECT: &str = "16 01 0000";

/// A slot with one block of player 1 for each list of actions.
fn slot(patch: Patch, increment_ms: u16, blocks: &[&[&str]]) -> Record {
    let block = |actions: &&[&str]| {
        let actions = actions.iter().map(|action| Action::decode(&bytes(action), patch).unwrap());
        CommandBlock::new(PlayerId(1), actions.collect())
    };
    Record::TimeSlot(TimeSlot::new(increment_ms, blocks.iter().map(block).collect()))
}

fn apm(patch: Patch, records: impl IntoIterator<Item = Record>) -> Vec<Apm> {
    let mut document = Document::new(patch, "", &["Ann", "Bo"]).unwrap();
    document.records.extend(records);
    Replay::from_bytes(document.to_bytes().unwrap()).unwrap().apm()
}

fn counted(patch: Patch, blocks: &[&[&str]]) -> u64 {
    apm(patch, [slot(patch, 100, blocks)])[0].actions
}

#[test]
fn a_select_after_a_deselect_counts_only_in_another_block() {
    assert_eq!(counted(Patch::V1_14b, &[&[DESELECT, SELECT]]), 1);
    assert_eq!(counted(Patch::V1_14b, &[&[DESELECT], &[SELECT]]), 2);
    assert_eq!(counted(Patch::V1_14b, &[&[SELECT, DESELECT]]), 2);
    assert_eq!(counted(Patch::V1_14b, &[&[DESELECT, "61", SELECT]]), 3);
}

#[test]
fn subgroups_count_before_1_14b_unless_the_game_chose_them() {
    assert_eq!(counted(Patch::V1_13, &[&["19 01"]]), 1);
    assert_eq!(counted(Patch::V1_13, &[&["19 00", "19 ff", "19 01"]]), 0);
    assert_eq!(counted(Patch::V1_14b, &[&["1a", "19 6f65706f 01000000 02000000"]]), 0);
}

#[test]
fn pauses_do_not_stack_and_each_player_has_an_own_time() {
    let patch = Patch::V1_14b;
    let leave = Record::Notice(Notice::Leave(Leave::default().with_player(PlayerId(2))));
    let figures = apm(
        patch,
        [
            slot(patch, 10_000, &[&["01", "61"]]),
            slot(patch, 7_000, &[&["01"]]),
            slot(patch, 9_000, &[&["02"]]),
            leave,
            slot(patch, 20_000, &[&["61"]]),
        ],
    );
    assert_eq!([figures[0].played.as_secs(), figures[1].played.as_secs()], [30, 10]);
    assert_eq!(figures[0].per_minute().to_string(), "4");
}

//! A cut has what came before its time, unchanged, and nothing that tells the result.

use std::time::Duration;

use actionwire_formats::AnyReplay;
use actionwire_formats::warcraft3::{CacheInteger, CacheKey, Escape};
use actionwire_generated_tests::made_up::aoe2::Edition;
use actionwire_generated_tests::made_up::{LOSER, WINNER, aoe2, starcraft2, warcraft3};
use serde_json::{Value, json};

use crate::summaries::{each, steps, summary};
use crate::{assert_error, duels, holds};

const PAST_THE_END: u64 = 100_000;

fn cut(file: Vec<u8>, seconds: u64) -> Vec<u8> {
    AnyReplay::from_bytes(file).unwrap().cut(Duration::from_secs(seconds)).unwrap().file
}

#[test]
fn an_opening_has_its_own_steps_and_length() {
    for duel in duels() {
        let mut expected = steps(&summary(duel.clone()), "time_ms");
        let opening = summary(cut(duel, 15));
        for build in expected.as_array_mut().unwrap() {
            build.as_array_mut().unwrap().retain(|time| time.as_u64() <= Some(15_000));
        }
        assert_eq!(steps(&opening, "time_ms"), expected);
        assert_eq!(each(&opening, "name"), json!([WINNER, LOSER]));
        assert_eq!([&opening["length_ms"], &opening["chat"]], [&json!(15_000), &json!([])]);
        assert_eq!(opening["complete"], true);
    }
}

#[test]
fn a_cut_past_the_end_loses_only_the_result() {
    for duel in duels() {
        let whole = summary(duel.clone());
        let after = summary(cut(duel, PAST_THE_END));
        assert_eq!(each(&after, "result"), json!([null, null]));
        assert_eq!(each(&after, "build"), each(&whole, "build"));
        assert_eq!([&after["length_ms"], &after["chat"]], [&whole["length_ms"], &whole["chat"]]);
    }
}

#[test]
fn the_mark_for_host_bots_goes() {
    let key = CacheKey::default().with_file("MMD.Dat".into()).with_key("FlagP 0 winner".into());
    let file = warcraft3::Game::duel().act(89_000, 1, CacheInteger::default().with_key(key)).file();
    assert!(holds(&file, "winner") && !holds(&cut(file, PAST_THE_END), "winner"));
}

#[test]
fn an_early_leaver_keeps_their_apm() {
    let mut game = warcraft3::Game::lobby("Map.w3x", &[WINNER, LOSER, "Third"]);
    game.act(1_000, 1, warcraft3::order("opeo")).act(6_000, 3, Escape::default());
    game.leave(3, warcraft3::LOST).act(600_000, 1, Escape::default()).leave(2, warcraft3::LOST);
    let after = summary(cut(game.file(), PAST_THE_END));
    assert_eq!(each(&after, "apm")[2], 10.0);
    assert_eq!(each(&after, "result"), json!([null, null, null]));
}

#[test]
fn a_resignation_stays_unless_it_decides() {
    let mut game = aoe2::Game::empty(Edition::UserPatch);
    game.join(WINNER, 1, 1).join(LOSER, 2, 2).join("Third", 3, 3);
    game.at(1_000).resign(3).at(2_000).resign(2);
    let after = AnyReplay::from_bytes(cut(game.file(), PAST_THE_END)).unwrap();
    let times: Vec<_> = after.actions().map(|timed| timed.unwrap().time.0).collect();
    assert_eq!(times, [1_000]);
}

#[test]
fn a_restored_game_is_cut_by_its_clock() {
    let mut game = aoe2::Game::duel(Edition::UserPatch);
    game.start_ms = 600_000;
    assert_eq!(steps(&summary(cut(game.file(), 610)), "time_ms"), json!([[602_000], [603_000]]));
    let too_early = AnyReplay::from_bytes(game.file()).unwrap().cut(Duration::from_mins(5));
    assert_error(too_early, "its recording begins after 10:00");
}

#[test]
fn figures_about_the_whole_game_go() {
    const METADATA: &str = "replay.gamemetadata.json";
    let mut game = starcraft2::Game::duel(starcraft2::LATE);
    let stated = json!({"Duration": 140, "Players": [{"PlayerID": 1, "APM": 77, "Result": "Win"}]});
    game.other_members.push((METADATA.into(), stated.to_string().into()));
    let Ok(AnyReplay::Starcraft2(after)) = AnyReplay::from_bytes(cut(game.file(), 10)) else {
        panic!()
    };
    let kept: Value = serde_json::from_slice(&after.member(METADATA).unwrap()).unwrap();
    assert_eq!(kept, json!({"Duration": 14, "Players": [{"PlayerID": 1, "Result": "Undecided"}]}));
}

use std::time::Duration;

use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{Action, Audience, Escape, Pause, Resume, Unfit};
use actionwire_formats::{Time, Undecoded};
use actionwire_generated_tests::made_up::warcraft3::{Game, LOST, WON, order, place};
use actionwire_generated_tests::made_up::{LOSER, TYPED, WINNER};
use serde_json::json;

use super::{assert_problem, column, each, steps, summary};

#[test]
fn a_duel() {
    let game = summary(Game::duel().file());
    assert_eq!([&game["map"], &game["length_ms"]], [&json!("Two Fords"), &json!(90_000)]);
    assert_eq!([&game["complete"], &game["result_inferred"]], [true, true]);
    assert_eq!(each(&game, "name"), json!([WINNER, LOSER]));
    assert_eq!(each(&game, "race"), json!(["Orc", "Human"]));
    assert_eq!(each(&game, "result"), json!(["win", "loss"]));
    assert_eq!(
        steps(&game, "name"),
        json!([["Peon", "Altar of Storms"], ["Peasant", "Altar of Kings"]])
    );
    assert_eq!(column(&game["chat"], "text"), json!([TYPED]));
}

#[test]
fn a_stated_win_counts_whoever_left_first() {
    let mut duel = Game::lobby("Map.w3x", &[WINNER, LOSER]);
    duel.act(1_000, 1, order("opeo")).leave(1, WON);
    let game = summary(duel.file());
    assert_eq!(each(&game, "result"), json!(["win", "loss"]));
    assert_eq!(game["result_inferred"], false);
}

#[test]
fn the_clock_stands_still_in_a_pause() {
    let mut duel = Game::duel();
    duel.act(10_000, 1, Pause::default()).act(40_000, 2, Resume::default());
    duel.act(50_000, 1, place("obar", 512.0));
    let game = summary(duel.file());
    assert_eq!(steps(&game, "time_ms")[0], json!([1_000, 5_000, 20_000]));
    let line = &game["chat"][0];
    assert_eq!([&game["length_ms"], &line["time_ms"], &line["time"]], [60_000, 60_000, 90_000]);

    let replay = duel.replay();
    assert_eq!(replay.clock().at(Time(25_000)), Duration::from_secs(10));
    let opening = summary(replay.cut(Duration::from_secs(20)).unwrap().file);
    assert_eq!([&opening["length_ms"], &steps(&opening, "time_ms")[0][2]], [20_000, 20_000]);
}

#[test]
fn of_clicks_that_cannot_all_have_worked_the_last_is_the_step() {
    let mut duel = Game::duel();
    // There is one altar wherever it is placed, and one of each hero.
    duel.act(7_000, 1, place("oalt", 900.0));
    duel.act(30_000, 1, order("Obla")).act(31_000, 1, order("Obla"));
    // Two burrows fit side by side, and workers can be queued.
    duel.act(40_000, 1, place("otrb", 0.0)).act(41_000, 1, place("otrb", 256.0));
    duel.act(50_000, 1, order("opeo")).act(50_100, 1, order("opeo"));
    let times = json!([1_000, 7_000, 31_000, 40_000, 41_000, 50_000, 50_100]);
    assert_eq!(steps(&summary(duel.file()), "time_ms")[0], times);
}

#[test]
fn a_custom_map_has_no_names_and_no_inferred_winner() {
    let mut custom = Game::duel();
    custom.act(8_000, 1, order("h00A"));
    let game = summary(custom.file());
    assert_eq!(steps(&game, "code")[0], json!(["opeo", "oalt", "h00A"]));
    assert_eq!(steps(&game, "name")[0], json!([null, null, null]));
    assert_eq!(each(&game, "result"), json!([null, null]));
    let name = custom.replay().name_of(&order("opeo").into()).unwrap();
    assert_eq!((name.code.as_str(), name.english), ("opeo", None));
}

#[test]
fn an_unknown_action_makes_the_result_incomplete() {
    let mut duel = Game::duel();
    duel.act(9_000, 1, Action::Undecoded(Undecoded::new(vec![0xF0, 1], None)));
    assert_problem(&summary(duel.file()), "0xF0");
}

#[test]
fn a_length_that_the_records_contradict_is_damage() {
    let mut duel = Game::lobby("Map.w3x", &[WINNER]);
    duel.act(1_000, 1, Escape::default());
    let mut document = duel.replay().edit();
    document.header.length_ms = u32::MAX;
    let game = summary(document.to_bytes().unwrap());
    assert_problem(&game, "the records end at 1000");
    assert_eq!(game["length_ms"], 1_000);
}

#[test]
fn a_name_beyond_the_limit_is_clipped_and_reported() {
    let game = summary(Game::lobby("Map.w3x", &[WINNER, &"n".repeat(5_000)]).file());
    assert_problem(&game, "more than 255 bytes");
    assert_eq!(each(&game, "name")[1], "n".repeat(255));
}

#[test]
fn the_lobby_tells_colours_and_drawn_races_and_no_date() {
    let mut duel = Game::duel();
    let night_elf_by_choice = 0x44;
    let slot = &mut duel.slots().slots[1];
    (slot.color, slot.race) = (23, night_elf_by_choice);
    let game = summary(duel.file());
    assert_eq!([&game["release"], &game["played_at"]], [&json!("2.0.2"), &json!(null)]);
    assert_eq!(each(&game, "colour"), json!(["red", "peanut"]));
    assert_eq!(each(&game, "random"), json!([true, false]));
    assert_eq!(each(&game, "economy"), json!([null, null]));
}

#[test]
fn an_account_is_a_whole_battle_tag() {
    // The lobby may have cut the third name, and a profile has the fourth in full.
    let mut lobby = Game::lobby("Map.w3x", &["Plain", "Ann#123", "Fifteen_By#1234", "Cut", "Bo"]);
    lobby.profile(4, "Cut_short#4567", "FERN").profile(5, "Bo#89", "clan");
    let game = summary(lobby.file());
    assert_eq!(each(&game, "account"), json!([null, "Ann#123", null, "Cut_short#4567", "Bo#89"]));
    assert_eq!(each(&game, "clan"), json!([null, null, null, "FERN", null]));
}

#[test]
fn the_id_follows_the_seed_and_the_sides_and_no_edit() {
    let id = |file| summary(file)["id"].clone();
    let duel = Game::duel();
    // People store ids, so this one may never change.
    assert_eq!(id(duel.file()), "b888cf8aa0162cce23ee1af806cab6de");
    assert_eq!(id(duel.replay().cut(Duration::from_secs(9)).unwrap().file), id(duel.file()));
    assert_eq!(id(duel.replay().convert("1.26", Unfit::Drop).unwrap().file), id(duel.file()));

    let mut reseeded = Game::duel();
    reseeded.slots().seed = 1;
    let mut recoloured = Game::duel();
    recoloured.slots().slots[0].color = 5;
    for other in [reseeded, recoloured] {
        assert_ne!(id(other.file()), id(duel.file()));
    }
}

#[test]
fn whoever_outstays_the_saver_has_not_left() {
    let mut game = Game::lobby("Map.w3x", &["First", "Saver", "Last"]);
    game.act(1_000, 1, Escape::default()).leave(1, LOST);
    game.act(5_000, 2, Escape::default()).close(&[3, 2]);
    assert_eq!(each(&summary(game.file()), "left_ms"), json!([1_000, 5_000, null]));
}

#[test]
fn chat_has_its_audience() {
    let mut duel = Game::duel();
    for audience in [Audience::ALLIES, Audience::OBSERVERS, Audience(4)] {
        duel.tell(1, audience, "hm");
    }
    let audiences = column(&summary(duel.file())["chat"], "audience");
    assert_eq!(audiences, json!(["all", "allies", "observers", "private"]));
}

//! Who played, who won and what they built, in made-up matches.

mod aoe2;
mod heroes;
mod pages;
mod starcraft2;
mod warcraft3;

use actionwire_formats::AnyReplay;
use serde_json::Value;

/// The summary of a file, as JSON.
pub(crate) fn summary(file: Vec<u8>) -> Value {
    serde_json::to_value(AnyReplay::from_bytes(file).unwrap().summary()).unwrap()
}

/// The value under `key` of each item of a list.
pub(crate) fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// The value under `key` of each player.
pub(crate) fn each(game: &Value, key: &str) -> Value {
    column(&game["players"], key)
}

/// The value under `key` of each step of each player.
pub(crate) fn steps(game: &Value, key: &str) -> Value {
    each(game, "build").as_array().unwrap().iter().map(|build| column(build, key)).collect()
}

#[track_caller]
fn assert_problem(game: &Value, expected: &str) {
    assert_eq!(game["complete"], false);
    assert!(game["problems"].to_string().contains(expected), "{}", game["problems"]);
}

#[test]
fn every_game_has_the_same_keys() {
    let keys = |object: &Value| object.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let shapes = crate::duels().map(summary).map(|game| {
        let player = &game["players"][0];
        [&game, player, &player["build"][0], &game["chat"][0]].map(keys)
    });
    assert!(shapes.iter().all(|shape| *shape == shapes[0]), "{shapes:?}");
}

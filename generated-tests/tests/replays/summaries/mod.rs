//! Who played, who won and what they built, in made-up matches.

mod aoe2;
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

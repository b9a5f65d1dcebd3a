//! Which part of `formats` may use which, as `docs/architecture.md` says.

use std::fs;
use std::path::Path;

const GAMES: [&str; 3] = ["warcraft3", "starcraft2", "aoe2"];

/// The text of all Rust files in a folder of `formats/src`, in lower case.
fn source(folder: &str) -> String {
    fn read(path: &Path, text: &mut String) {
        if path.is_dir() {
            for entry in path.read_dir().unwrap() {
                read(&entry.unwrap().path(), text);
            }
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            text.push_str(&fs::read_to_string(path).unwrap());
        }
    }
    let mut text = String::new();
    read(&Path::new("../formats/src").join(folder), &mut text);
    assert!(!text.is_empty(), "there is no {folder}");
    text.to_lowercase()
}

#[track_caller]
fn assert_never_says(folder: &str, words: impl IntoIterator<Item = String>) {
    let source = source(folder);
    for word in words {
        assert!(!source.contains(&word), "{folder} has `{word}`");
    }
}

#[test]
fn a_layer_uses_only_those_below_it() {
    let layers: [&[&str]; 5] =
        [&["game"], &["replay"], &["document", "summary", "migrate"], &GAMES, &["any"]];
    for (level, folders) in layers.iter().enumerate() {
        for folder in *folders {
            let not_below = layers[level..].concat().into_iter().filter(|other| other != folder);
            assert_never_says(folder, not_below.map(|other| format!("crate::{other}::")));
        }
    }
}

#[test]
fn a_room_of_a_game_uses_only_those_below_it() {
    let rooms = ["actions", "container", "summary", "edit"];
    for game in GAMES {
        for (level, room) in rooms.iter().enumerate() {
            let above = rooms[level + 1..].iter().map(|above| format!("crate::{game}::{above}::"));
            assert_never_says(&format!("{game}/{room}"), above);
        }
    }
}

#[test]
fn the_shared_layers_name_no_game() {
    for folder in ["replay", "document", "summary"] {
        assert_never_says(
            folder,
            ["warcraft", "starcraft", "aoe2", "age of empires"].map(String::from),
        );
    }
}

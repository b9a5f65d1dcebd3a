//! The three games through the library, on replays of our own making.

mod anonymizing;
mod any;
mod aoe2;
mod apm;
mod archives;
mod cutting;
mod damage;
mod documents;
mod files;
mod migrations;
mod peers;
mod recovery;
mod rewriting;
mod saving;
mod starcraft2;
mod stored;
mod summaries;
mod versions;
mod warcraft3;

use std::io::Read;

use actionwire_formats::prelude::*;
use actionwire_formats::schema::hex;
use actionwire_formats::{
    AnyReplay, Format, Limits, ReadReplay, Result, Rewritten, Warning, WarningKind,
};
use actionwire_generated_tests::made_up;

fn bytes(text: &str) -> Vec<u8> {
    hex::parse(text).unwrap()
}

/// A small document that has every kind of line.
fn document<F: Format>() -> String {
    let path = format!("stored/1/{}.jsonl", F::GAME.name());
    std::fs::read_to_string(path).unwrap().replace('\r', "")
}

/// A replay of our own making, of which `stored/` has a document in each format.
fn built(name: &str) -> Vec<u8> {
    std::fs::read(format!("stored/replays/{name}.bin")).unwrap()
}

fn unpack(replay: &impl ReadReplay) -> String {
    let mut text = Vec::new();
    replay.unpack(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// What is doubtful about a document.
fn doubts(text: impl Into<Vec<u8>>) -> Vec<Warning> {
    Rewritten::from_document(&text.into()[..], Limits::default()).unwrap().warnings
}

#[track_caller]
fn assert_warns(warnings: &[Warning], kind: WarningKind) {
    assert!(warnings.iter().any(|warning| warning.kind() == kind), "{warnings:?} lacks {kind:?}");
}

fn pack(text: impl Into<Vec<u8>>) -> Result<Vec<u8>> {
    Ok(Rewritten::from_document(&text.into()[..], Limits::default())?.file)
}

/// The replay that [`document`] describes.
fn file<F: Format>() -> Vec<u8> {
    pack(document::<F>()).unwrap()
}

fn open<F: Format>(file: Vec<u8>) -> F::Replay {
    F::Replay::from_bytes(file).unwrap()
}

/// Each action's time and name.
fn timeline(replay: &impl ReadReplay) -> Vec<(u64, &'static str)> {
    replay.actions().map(Result::unwrap).map(|timed| (timed.time.0, timed.action.name())).collect()
}

#[track_caller]
fn assert_error<T>(outcome: Result<T>, expected: &str) {
    let message = outcome.map(drop).unwrap_err().to_string();
    assert!(message.contains(expected), "`{message}` lacks `{expected}`");
}

/// The file of a duel in each game, and in each edition of Age of Empires II.
fn duels() -> [Vec<u8>; 4] {
    [
        made_up::warcraft3::Game::duel().file(),
        made_up::starcraft2::Game::duel(made_up::starcraft2::LATE).file(),
        made_up::aoe2::Game::duel(made_up::aoe2::Edition::UserPatch).file(),
        made_up::aoe2::Game::duel(made_up::aoe2::Edition::Definitive).file(),
    ]
}

/// Whether these bytes occur in a file, or in anything that it decompresses to.
fn holds(file: &[u8], sought: impl AsRef<[u8]>) -> bool {
    let replay = AnyReplay::from_bytes(file).unwrap();
    let mut content = [file, replay.stream()].concat();
    match &replay {
        AnyReplay::Starcraft2(replay) => {
            for name in String::from_utf8(replay.member("(listfile)").unwrap()).unwrap().lines() {
                content.extend(replay.member(name).unwrap());
            }
        }
        AnyReplay::Aoe2(_) => {
            flate2::read::DeflateDecoder::new(&file[8..]).read_to_end(&mut content).unwrap();
        }
        _ => {}
    }
    content.windows(sought.as_ref().len()).any(|window| window == sought.as_ref())
}

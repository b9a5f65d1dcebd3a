//! The three games through the library, on replays of our own making.

mod any;
mod aoe2;
mod apm;
mod archives;
mod damage;
mod documents;
mod files;
mod peers;
mod recovery;
mod rewriting;
mod saving;
mod starcraft2;
mod stored;
mod versions;
mod warcraft3;

use actionwire_formats::json::{self, Reader};
use actionwire_formats::prelude::*;
use actionwire_formats::schema::hex;
use actionwire_formats::{Error, Format, Limits, ReadReplay, Result};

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
fn doubts(text: impl Into<Vec<u8>>) -> Vec<Error> {
    actionwire_formats::Rewritten::from_document(&text.into()[..], Limits::default())
        .unwrap()
        .warnings
}

#[track_caller]
fn assert_warns(warnings: &[Error], expected: &str) {
    let is_there = warnings.iter().any(|warning| warning.to_string().contains(expected));
    assert!(is_there, "{warnings:?} lacks `{expected}`");
}

fn pack(text: impl Into<Vec<u8>>) -> Result<Vec<u8>> {
    json::pack(Reader::new(text, Limits::default())?)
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

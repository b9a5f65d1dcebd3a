//! Real replays, and what other parsers and the public descriptions say of them.
//!
//! That material is not part of the repository, so these tests are ignored unless asked for:
//! `cargo test --test corpus -- --ignored`. `docs/testing.md` says where it is expected.

mod aoe2;
mod edits;
mod examples;
mod layouts_txt;
mod members;
mod rewriting;
mod starcraft2;
mod warcraft3;

use std::fs;
use std::path::PathBuf;

use actionwire_formats::schema::hex::{self, Hex};
use actionwire_formats::{Format, Game, ReadReplay, Timed};
use serde_json::Value;
use sha2::{Digest, Sha256};

fn shared(path: &str) -> PathBuf {
    PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared")).join(path)
}

fn shared_text(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(shared(path)).expect(path)).into_owned()
}

/// A replay of the corpus.
struct Sample<F: Format> {
    name: String,
    /// Its entry in the manifest.
    expected: Value,
    file: Vec<u8>,
    replay: F::Replay,
}

fn samples<F: Format>() -> impl Iterator<Item = Sample<F>> {
    let folders = if F::GAME == Game::Starcraft2 { &["corpus"][..] } else { &["corpus", "more"] };
    folders.iter().flat_map(|folder| samples_in(format!("{folder}/{}", F::GAME.name())))
}

fn samples_in<F: Format>(folder: String) -> impl Iterator<Item = Sample<F>> {
    let manifest: Vec<Value> =
        serde_json::from_str(&shared_text(&format!("{folder}/manifest.json"))).unwrap();
    assert!(!manifest.is_empty());
    manifest.into_iter().map(move |expected| {
        let name = format!("{folder}/{}", expected["file"].as_str().unwrap());
        let file = fs::read(shared(&name)).unwrap();
        let replay = F::Replay::from_bytes(file.clone()).expect(&name);
        Sample { name, expected, file, replay }
    })
}

impl<F: Format> Sample<F> {
    fn actions(&self) -> Vec<Timed<F::Action>> {
        self.replay.actions().collect::<Result<_, _>>().expect(&self.name)
    }

    fn bytes_of(&self, timed: &Timed<F::Action>) -> &[u8] {
        &self.replay.stream()[timed.offset..][..timed.length]
    }

    /// The actions whose fields another parser has read, each with that parser's row.
    fn rows(&self) -> Vec<(Timed<F::Action>, Value)> {
        use actionwire_formats::prelude::*;
        let Ok(text) = fs::read_to_string(shared(&format!("{}.fields.jsonl", self.name))) else {
            return Vec::new();
        };
        let mut actions = self.actions();
        actions.retain(|timed| timed.action.undecoded().is_none());
        let rows = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let pair = |row: Value| {
            let timed = actions[usize::try_from(row["index"].as_u64().unwrap()).unwrap()].clone();
            let bytes = hex::parse(row["hex"].as_str().unwrap()).unwrap();
            assert_eq!(self.bytes_of(&timed), bytes, "{}: {row}", self.name);
            (timed, row)
        };
        rows.filter(|row| !row["fields"].is_null()).map(pair).collect()
    }

    #[track_caller]
    fn assert_stream(&self, stream: &[u8]) {
        assert_eq!(
            self.expected["stream_sha256"],
            Hex(&Sha256::digest(stream)).to_string(),
            "{}",
            self.name
        );
    }
}

/// Equality that takes 5 and 5.0 for the same number, as other parsers do.
fn agree(ours: &Value, theirs: &Value) -> bool {
    match (ours, theirs) {
        (Value::Number(ours), Value::Number(theirs)) => ours.as_f64() == theirs.as_f64(),
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(ours, theirs)| agree(ours, theirs))
        }
        _ => ours == theirs,
    }
}

/// Compares every field of `theirs` that the row does not flag as wrong. Returns how many.
fn compare(row: &Value, theirs: &Value, ours: impl Fn(&str) -> Value) -> usize {
    let flagged = ["disputed", "parser_wrong_on"].map(|key| row[key].as_array());
    let is_flagged = |key: &str| flagged.into_iter().flatten().flatten().any(|name| name == key);
    let fields = theirs.as_object().unwrap().iter().filter(|(key, _)| !is_flagged(key));
    let checked = fields.inspect(|(key, expected)| {
        let found = ours(key);
        assert!(agree(&found, expected), "`{key}` is {found} here, in {row}");
    });
    checked.count()
}

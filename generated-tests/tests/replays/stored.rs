//! What users stored with a release keeps its meaning. The files in `stored/` never change.

use actionwire_formats::aoe2::Aoe2;
use actionwire_formats::prelude::*;
use actionwire_formats::schema::hex::Hex;
use actionwire_formats::starcraft2::Starcraft2;
use actionwire_formats::tools::json::{self, Object};
use actionwire_formats::warcraft3::Warcraft3;
use actionwire_formats::{Format, Game, Options, Result};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{built, bytes, document, doubts, file, open, pack, unpack};

/// Whether `new` has all that `old` has. A later release may add keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

fn values(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn stored(format: u64, name: &str) -> String {
    std::fs::read_to_string(format!("stored/{format}/{name}.jsonl")).unwrap()
}

/// Holds each line of `old` against the same line of `new`, but for the format's number.
#[track_caller]
fn assert_kept(new: &str, old: &str) {
    let mut new = values(new);
    for mut old in values(old) {
        old.as_object_mut().unwrap().retain(|key, value| match key.as_str() {
            "format" | "eras" => false,
            "id" => !value.is_null(),
            _ => true,
        });
        // No version has a place for this key, so it is read and no longer written.
        if old.get("action").is_some_and(|action| action == "AiOrder") {
            old["fields"].as_object_mut().unwrap().remove("unknown");
        }
        let mut new = new.next().unwrap();
        // Their headers do not say who has which slot, so only the stored byte is known.
        if let Some(stored) = new.get("stored_player").cloned() {
            new["player"] = stored;
        }
        assert!(keeps(&new, &old), "{new}\n{old}");
    }
    assert!(new.all(|surplus| surplus == json!({"end": true})), "the new document has more lines");
}

fn check_document<F: Format>(stream_sha256: &str) {
    let replay = open::<F>(file::<F>());
    assert_eq!(Hex(&Sha256::digest(replay.stream())).to_string(), stream_sha256);
    assert_eq!(replay.warnings(), []);
    assert_kept(&unpack(&replay), &document::<F>());
    let second = stored(2, F::GAME.name());
    assert_kept(&unpack(&replay), &second);
    assert_eq!(open::<F>(pack(second).unwrap()).stream(), replay.stream());
}

/// Opens a replay with the layouts that its stored document names.
///
/// A replay that was newer than the writer knew got the last layouts of that time. Once the axis has
/// grown, it gets later ones by default, which its made-up bytes do not follow.
fn as_its_writer_read<F: Format>(name: &str, document: &str) -> F::Replay {
    let head = values(document).next().unwrap();
    let version = F::resolve(head["patch"].as_str().unwrap()).unwrap().version;
    let was_last = head["eras"] == version.index() + 1;
    let by_default = open::<F>(built(name));
    if was_last && by_default.version() > version {
        F::Replay::from_bytes_with(built(name), Options::default().with_version(version)).unwrap()
    } else {
        by_default
    }
}

/// These replays have what format 1 read wrongly, or are newer than its writer knew.
fn check_built<F: Format>(versions: &[&str]) {
    for version in versions {
        let name = format!("{}-{version}", F::GAME.name());
        let replay = open::<F>(built(&name));
        for format in [1, 2] {
            let packed = open::<F>(pack(stored(format, &name)).unwrap());
            assert_eq!(packed.stream(), replay.stream(), "{name} in format {format}");
            assert_eq!(packed.info(), replay.info(), "{name} in format {format}");
        }
        let document = stored(2, &name);
        assert_kept(&unpack(&as_its_writer_read::<F>(&name, &document)), &document);
    }
}

/// The actions whose lines of format 1 may name the wrong bytes, or a flag by its number.
fn is_migrated(game: Game, action: &str) -> bool {
    let actions: &[_] = match game {
        Game::Aoe2 => &["AiOrder", "AiWork", "Build", "Retreat"],
        Game::Warcraft3 => {
            &["ChangeAlliance", "Order", "PointOrder", "ObjectOrder", "GiveItem", "FoggedOrder"]
        }
        _ => &[],
    };
    actions.contains(&action)
}

/// Whether the row's line still gives its bytes, and reads as the same value as those do.
fn holds<F: Format>(row: &Value, version: F::Version) -> Result<bool> {
    let stored_bytes = bytes(row["hex"].as_str().unwrap());
    let stored_line = &row["line"];
    let read = Object::new(1, stored_line.as_object().unwrap().clone()).into_line::<F>(version)?;
    let mut written = Vec::new();
    F::encode_line(read.as_ref(), F::Stamp::default(), &mut written, version)?;

    let decoded = F::decode_line(&mut &stored_bytes[..], F::Stamp::default(), version)?;
    let mut new_line = Vec::new();
    json::write_line::<F>(&mut new_line, decoded.stamp, &decoded.action, version)?;
    // A float may be unequal to itself, so the values are compared as JSON.
    let is_same_value = decoded.action.name() == read.action.name()
        && json::fields(&decoded.action)? == json::fields(&read.action)?;
    let is_same_line = keeps(&serde_json::from_slice(&new_line).unwrap(), stored_line)
        || is_migrated(F::GAME, stored_line["action"].as_str().unwrap());
    Ok(written == stored_bytes && is_same_value && is_same_line)
}

/// There is a row for every action in every form that it had in that release.
fn check_lines<F: Format>() {
    let text = std::fs::read_to_string(format!("stored/1/{}.lines.jsonl", F::GAME.name())).unwrap();
    assert!(text.lines().count() > 50);
    let mut changed = Vec::new();
    for row in values(&text) {
        let versions =
            ["from", "through"].map(|key| F::resolve(row[key].as_str().unwrap()).unwrap().version);
        let broken = versions.iter().find(|version| holds::<F>(&row, **version) != Ok(true));
        changed.extend(broken.map(|version| format!("{} in {version}", row["line"]["action"])));
    }
    assert!(changed.is_empty(), "stored lines have changed their meaning: {}", changed.join(", "));
}

#[test]
fn warcraft3_format_1() {
    check_lines::<Warcraft3>();
    check_document::<Warcraft3>("489d78d89b802ea5913f566576d355956c3006e22ce1a3d56e9696a209aa0323");
}

#[test]
fn starcraft2_format_1() {
    check_lines::<Starcraft2>();
    check_document::<Starcraft2>(
        "3894e5e86c057b5148631c4706d34fa55a8731d907f4c37ac5e0faf377737223",
    );
}

#[test]
fn aoe2_format_1() {
    check_lines::<Aoe2>();
    check_document::<Aoe2>("0101486cc1d33edd55b9311687fd773ac852621bfda1d8837acae516d38adb04");
}

#[test]
fn a_document_packs_to_its_replay_whatever_was_learnt_since() {
    check_built::<Warcraft3>(&["1.26", "3.0"]);
    check_built::<Starcraft2>(&["98310"]);
    check_built::<Aoe2>(&["13.34", "26.32", "37", "60.1", "66.3", "68"]);
}

#[test]
fn a_sound_old_document_raises_no_doubt() {
    for name in ["aoe2-26.32", "aoe2-66.3", "aoe2-68", "starcraft2-98310"] {
        assert_eq!(doubts(stored(1, name)), [], "{name}");
    }
    let known_only = stored(1, "aoe2-60.1");
    let known_only: Vec<_> = known_only.lines().filter(|line| !line.contains("Unknown")).collect();
    assert_eq!(doubts(known_only.join("\n")), []);
}

#[test]
fn only_a_writer_that_knew_fewer_versions_is_trusted_with_an_older_patch() {
    let older = stored(2, "aoe2-60.1").replace(r#""patch":"60.1""#, r#""patch":"37""#);
    let head = older.lines().take(2).collect::<Vec<_>>().join("\n");
    let eras = <actionwire_formats::aoe2::SaveVersion as actionwire_schema::Version>::ALL.len();
    let current = head.replace(r#""eras":15"#, &format!(r#""eras":{eras}"#));
    crate::assert_error(pack(current), "would not be read as 37");
    assert!(pack(head.replace(r#""eras":15"#, r#""eras":14"#)).is_ok());
}

//! What users stored with a release keeps its meaning. The files in `stored/` never change.

use actionwire_formats::aoe2::Aoe2;
use actionwire_formats::json::{self, Reader};
use actionwire_formats::prelude::*;
use actionwire_formats::schema::hex::Hex;
use actionwire_formats::starcraft2::Starcraft2;
use actionwire_formats::warcraft3::Warcraft3;
use actionwire_formats::{Format, Limits, Result, Time};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{bytes, document, file, open};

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

fn check_document<F: Format>(stream_sha256: &str) {
    let (replay, mut unpacked) = (open::<F>(file::<F>()), Vec::new());
    assert_eq!(Hex(&Sha256::digest(replay.stream())).to_string(), stream_sha256);
    assert_eq!(replay.warnings(), []);
    replay.edit().unpack(&mut unpacked).unwrap();
    let (new, old) = (String::from_utf8(unpacked).unwrap(), document::<F>());
    assert_eq!(new.lines().count(), old.lines().count());
    values(&new)
        .zip(values(&old))
        .for_each(|(new, old)| assert!(keeps(&new, &old), "{new}\n{old}"));
}

/// Whether the row's line and its bytes still turn into each other.
fn holds<F: Format>(row: &Value, version: F::Version) -> Result<bool> {
    let (wire, mut written, mut line) =
        (bytes(row["hex"].as_str().unwrap()), Vec::new(), Vec::new());
    let read = Reader::new(row["line"].to_string(), Limits::default())?.next_line()?.unwrap();
    F::encode_into(&read.into_timed(Time(0)), Time(0), &mut written, version)?;
    let decoded = F::decode_next(&mut &wire[..], Time(0), version)?;
    json::write_line::<F>(&mut line, &decoded, F::TIMED, version)?;
    Ok(written == wire && keeps(&serde_json::from_slice(&line).unwrap(), &row["line"]))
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

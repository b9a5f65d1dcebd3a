use std::collections::BTreeMap;

use actionwire_formats::GameStamp;
use actionwire_formats::Text;
use actionwire_formats::prelude::*;
use actionwire_formats::schema::Wire;
use actionwire_formats::schema::hex::{self, Hex};
use actionwire_formats::schema::model::{Meaning, Named, Shape};
use actionwire_formats::starcraft2::{Action, Build, Event, Starcraft2, UnitMask};
use actionwire_formats::tools::json::fields;
use actionwire_formats::tools::{Encoder, Line};
use serde_json::{Value, json};

use crate::{agree, samples, shared_text};

#[test]
#[ignore = "needs the corpus"]
fn every_stream_encodes_to_its_digest() {
    for sample in samples::<Starcraft2>() {
        let mut encoder = Encoder::<Starcraft2>::new(sample.replay.version());
        let mut stream = Vec::new();
        for timed in sample.actions() {
            assert_eq!(timed.action.undecoded(), None, "{}", sample.name);
            stream.extend(
                encoder.encode(&Line::new(GameStamp::of(&timed), timed.action)).unwrap().bytes,
            );
        }
        sample.assert_stream(&stream);
    }
}

/// A field's name, in the one spelling to which ours and Blizzard's both lead.
pub(crate) fn plain_name(name: &str) -> String {
    match name.trim_start_matches("m_").replace('_', "").to_lowercase().as_str() {
        "type" => "kind".into(),
        "snapshotplayerid" => "snapshotcontrolplayerid".into(),
        other => other.into(),
    }
}

/// Each value under its path. Absent values, and structs that only one side has, leave no trace.
fn leaves(path: &str, value: &Value, found: &mut BTreeMap<String, Value>) {
    match value {
        Value::Null => {}
        Value::Object(keys) => {
            for (key, inner) in keys {
                let is_wrapper = ["m_delta", "m_syncInfo", "legacy", "Mask"]
                    .contains(&key.as_str())
                    && inner.is_object();
                let path =
                    if is_wrapper { path.into() } else { format!("{path}.{}", plain_name(key)) };
                leaves(&path, inner, found);
            }
        }
        Value::Array(items) => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| leaves(&format!("{path}[{index}]"), item, found));
        }
        _ if path.ends_with("mask.value") => {
            let digits = value.as_str().unwrap().trim_start_matches("0x");
            found.insert(
                path.into(),
                comparable_mask(digits, &found[&path.replace("value", "bits")]),
            );
        }
        _ => drop(found.insert(path.into(), value.clone())),
    }
}

/// Blizzard reads a mask as one number. Beyond 32 bits that shuffles them, by where the bytes end,
/// so there the number of set bits is compared.
fn comparable_mask(digits: &str, length: &Value) -> Value {
    let set: u32 = digits.chars().map(|digit| digit.to_digit(16).unwrap().count_ones()).sum();
    if length.as_u64().unwrap() > 32 {
        json!(set)
    } else {
        json!(u32::from_str_radix(digits, 16).unwrap())
    }
}

fn raw_mask(UnitMask { length, units }: UnitMask) -> Value {
    let flags: Vec<_> = (0..length).map(|unit| u8::from(units.contains(&unit))).collect();
    let high_first: Vec<_> = flags.chunks(8).flat_map(|group| group.iter().rev()).collect();
    let digit =
        |bits: &[&u8]| format!("{:x}", bits.iter().fold(0, |digit, bit| digit << 1 | **bit));
    json!({"bits": length, "value": format!("0{}", high_first.rchunks(4).rev().map(digit).collect::<String>())})
}

/// Turns our JSON back into the bare numbers that Blizzard's decoder gives.
fn raw(shape: &Shape, ours: &Value) -> Value {
    let number = |names: &[Named], name: &Value| {
        names.iter().find(|named| *name == named.name).map(|named| named.value)
    };
    match shape {
        _ if ours.is_null() => Value::Null,
        Shape::Integer { meaning: Meaning::Fixed { fraction_bits }, .. } => {
            json!(ours.as_f64().unwrap() * f64::from(1 << fraction_bits))
        }
        Shape::Integer { meaning: Meaning::Names(names), .. } => {
            number(names, ours).map_or(ours.clone(), |value| json!(value))
        }
        Shape::Integer { meaning: Meaning::Flags(names), .. } => {
            let bits =
                |part| number(names, part).map_or_else(|| part.as_u64().unwrap(), |bit| 1 << bit);
            json!(ours.as_array().unwrap().iter().map(bits).sum::<u64>())
        }
        Shape::Bytes { .. } => {
            let text: Text = serde_json::from_value(ours.clone()).unwrap();
            json!({"hex": Hex(text.as_bytes()).to_string()})
        }
        Shape::List { item, .. } => match ours.as_array() {
            Some(items) => items.iter().map(|ours| raw(item, ours)).collect(),
            None => {
                raw_mask(serde_json::from_value(ours.get("Mask").unwrap_or(ours).clone()).unwrap())
            }
        },
        Shape::Optional { inner } => raw(inner, ours),
        Shape::Layout { fields, .. } => {
            fields.iter().map(|field| (field.name, raw(&field.shape, &ours[field.name]))).collect()
        }
        Shape::Choice { arms, .. } => {
            let chosen = arms
                .iter()
                .filter_map(|arm| Some((arm.name, raw(arm.shape.as_ref()?, ours.get(arm.name)?))));
            chosen.collect()
        }
        _ => ours.clone(),
    }
}

#[test]
#[ignore = "needs the corpus"]
fn fields_are_those_that_s2protocol_reads() {
    let mut compared = 0;
    for sample in samples::<Starcraft2>() {
        let Shape::Choice { arms, .. } = Action::shape(sample.replay.version()) else { panic!() };
        for (timed, row) in sample.rows() {
            let head = json!([timed.time, timed.player, timed.action.name()]);
            assert_eq!(head, json!([row["gameloop"], row["player"], row["name"]]));
            let arm = arms.iter().find(|arm| arm.name == timed.action.name()).unwrap();
            let (mut ours, mut theirs) = (BTreeMap::new(), BTreeMap::new());
            leaves(
                "",
                &raw(arm.shape.as_ref().unwrap(), &fields(&timed.action).unwrap()),
                &mut ours,
            );
            leaves("", &row["fields"], &mut theirs);
            let same = ours.keys().eq(theirs.keys())
                && ours.values().zip(theirs.values()).all(|(ours, theirs)| agree(ours, theirs));
            assert!(same, "{}\n  ours: {ours:?}\ntheirs: {theirs:?}", sample.name);
            compared += theirs.len();
        }
    }
    println!("{compared} fields");
    assert!(compared > 1000);
}

#[test]
#[ignore = "needs the notes on the corpus"]
fn masks_name_the_units_that_were_seen_to_leave() {
    let notes = shared_text("starcraft2/FACTS.md");
    let rows = notes.lines().filter_map(|line| line.strip_prefix("| `")?.split_once(" ...` | "));
    let checked = rows.inspect(|(start, cells)| {
        let mut numbers = cells.split_whitespace().filter_map(|number| number.parse().ok());
        let expected = UnitMask { length: numbers.next().unwrap(), units: numbers.collect() };
        let bytes = [hex::parse(start).unwrap(), vec![0; 8]].concat();
        let spans = Event::explain(&bytes, Build::B19458).spans;
        let mask = spans.iter().find(|span| span.field.ends_with("remove_mask.Mask")).unwrap();
        assert_eq!(mask.value, format!("{expected:?}"));
    });
    assert_eq!(checked.count(), 2);
}

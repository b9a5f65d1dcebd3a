use actionwire_formats::Timed;
use actionwire_formats::aoe2::__private::{PostGameBlock, Section};
use actionwire_formats::aoe2::{Action, Aoe2, GarrisonKind, Operation, SaveVersion};
use actionwire_formats::prelude::*;
use actionwire_formats::schema::hex::Hex;
use actionwire_formats::tools::json::fields;
use serde_json::{Value, json};

use crate::{Sample, compare, samples};

#[test]
#[ignore = "needs the corpus"]
fn every_action_is_known_and_encodes_to_its_bytes() {
    for sample in samples::<Aoe2>() {
        sample.assert_stream(sample.replay.stream());
        let actions = sample.actions();
        assert_eq!(sample.expected["actions"], actions.len(), "{}", sample.name);
        for timed in actions {
            assert_eq!(timed.action.undecoded(), None, "{}", sample.name);
            let bytes = timed.action.encode(sample.replay.version()).unwrap();
            assert_eq!(bytes, sample.bytes_of(&timed), "{}", sample.name);
        }
    }
}

/// Our value for a field of mgz's fast parser. `bytes` are the action's.
fn as_mgz_fast(key: &str, action: &Action, bytes: &[u8]) -> Value {
    let ours = fields(action).unwrap();
    let first_of = |pointers: &[&str]| pointers.iter().find_map(|at| ours.pointer(at)).cloned();
    let found = match (key, action) {
        ("player_id", Action::GameCommand(command)) if command.player.is_none() => {
            Some(json!(command.a))
        }
        ("player_id", _) => Some(json!(action.player())),
        ("player_id_to", _) => first_of(&["/to"]),
        ("object_ids", Action::Research(research)) => Some(json!([research.building])),
        ("object_ids", _) if ours["units"] == "previous" => Some(json!([])),
        ("object_ids", _) => {
            first_of(&["/units"]).or_else(|| Some(json!([first_of(&["/object", "/building"])?])))
        }
        ("target_id", Action::Order(order)) => Some(json!(order.target.0.cast_unsigned())),
        ("target_id", _) => first_of(&["/target", "/release"]),
        ("x", _) => first_of(&["/at/x", "/from/x", "/xs/0"]),
        ("y", _) => first_of(&["/at/y", "/from/y", "/ys/0"]),
        ("x_end", _) => first_of(&["/to/x"]),
        ("y_end", _) => first_of(&["/to/y"]),
        ("building_id" | "unit_id", _) => first_of(&["/kind"]),
        ("technology_id", _) => first_of(&["/technology"]),
        ("formation_id", _) => first_of(&["/formation"]),
        ("slot_id", _) => first_of(&["/parameter"]),
        ("stance_id", Action::Stance(stance)) => Some(json!(stance.stance.0)),
        ("command_id", Action::GameCommand(command)) => Some(json!(command.kind.0)),
        ("order_id", Action::Garrison(garrison)) => Some(json!(garrison.kind.0)),
        ("resource_id", Action::Tribute(tribute)) => Some(json!(tribute.resource.0)),
        ("resource_id", Action::Sell(sell)) => Some(json!(sell.resource.0)),
        ("resource_id", Action::Buy(buy)) => Some(json!(buy.resource.0)),
        ("bytes", Action::PostGame(_)) => Some(json!(Hex(&bytes[1..]).to_string())),
        _ => ours.get(key).cloned(),
    };
    found.unwrap_or_else(|| panic!("no counterpart of `{key}` in {action:?}"))
}

/// Our value for a field of mgz's slower parser.
fn as_mgz_body(key: &str, action: &Action) -> Value {
    let ours = fields(action).unwrap();
    let units = ours["units"].as_array();
    match (key, action) {
        ("selected", _) => json!(units.map_or(255, Vec::len)),
        ("unit_ids" | "building_ids", _) => json!(units),
        ("x" | "y", _) => ours["at"][key].clone(),
        ("building_id", _) => ours["target"].clone(),
        ("cancel_order", _) => ours["parameter"].clone(),
        ("release_type", _) => ours["kind"].clone(),
        ("unit_id", _) => ours["monk"].clone(),
        ("release_id", Action::Ungarrison(ungarrison)) => {
            json!(ungarrison.release.0.cast_unsigned())
        }
        ("order_type", Action::Garrison(garrison)) => match garrison.kind {
            GarrisonKind::PACK => json!("packtreb"),
            GarrisonKind::GARRISON => json!("garrison"),
            other => json!(other.0),
        },
        _ => panic!("no counterpart of `{key}` in {action:?}"),
    }
}

#[test]
#[ignore = "needs the corpus"]
fn fields_are_those_that_mgz_reads() {
    let mut compared = 0;
    for sample in samples::<Aoe2>() {
        let clocks: Vec<_> = sample
            .replay
            .operations()
            .filter_map(|operation| {
                if let Ok(Operation::Action(command)) = operation { command.clock } else { None }
            })
            .collect();
        for (timed, row) in sample.rows() {
            compared += compare(&row, &row["fields"], |key| match key {
                "sequence" => {
                    json!(clocks[usize::try_from(row["index"].as_u64().unwrap()).unwrap()])
                }
                _ => as_mgz_fast(key, &timed.action, sample.bytes_of(&timed)),
            });
            if let Some(theirs) = row.get("fields_mgz_body") {
                compared += compare(&row, theirs, |key| as_mgz_body(key, &timed.action));
            }
        }
    }
    println!("{compared} fields");
    assert!(compared > 1000);
}

/// Whether a field has a value that a game could give it. One read from the wrong bytes would not.
fn is_plausible(action: &str, key: &str, value: &Value) -> bool {
    let within = |least: f64, greatest: f64| {
        value.as_f64().is_none_or(|number| (least..=greatest).contains(&number))
    };
    match (action, key, value) {
        (_, "at" | "from" | "to", Value::Object(place)) => {
            place.values().all(|value| is_plausible(action, "x", value))
        }
        (_, "units" | "buildings", Value::Array(ids)) => {
            ids.iter().all(|id| is_plausible(action, "target", id))
        }
        (_, "x", _) => within(-1.0, 480.0) && (within(0.0, 0.0) || !within(-1e-3, 1e-3)),
        (_, "target" | "building" | "object" | "first", _) => within(-1.0, 1e6),
        (_, "player", _) => within(0.0, 8.0),
        (_, "technology" | "kind", _) => within(-1.0, 3000.0),
        ("AiOrder", "order", _) => within(700.0, 740.0),
        ("AiOrder", "priority", _) => within(1.0, 100.0),
        ("AiOrder", "target_player", _) => within(-1.0, 8.0),
        ("AiOrder", "immediate" | "front", _) => within(0.0, 1.0),
        _ => true,
    }
}

#[test]
#[ignore = "needs the corpus"]
fn late_fields_have_plausible_values() {
    const HOUSE: i32 = 70;
    let mut houses = [0; 3];
    let mut implausible = std::collections::BTreeMap::new();
    for sample in samples::<Aoe2>().filter(|sample| sample.replay.version() >= SaveVersion::V37) {
        for Timed { action, .. } in sample.actions() {
            for (key, value) in fields(&action).unwrap().as_object().unwrap() {
                if !is_plausible(action.name(), key, value) {
                    implausible.insert(format!("{}.{key}", action.name()), value.to_string());
                }
            }
            if let Action::Build(build) = action
                && build.kind.0 == HOUSE
            {
                houses[usize::from(build.frame)] += 1;
            }
        }
    }
    assert!(implausible.is_empty(), "{implausible:#?}");
    assert!(houses.iter().all(|count| *count > 10), "houses have three pictures: {houses:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn every_post_game_block_has_the_length_and_the_ratings() {
    let mut blocks = 0;
    for sample in samples::<Aoe2>().filter(|sample| sample.replay.version() >= SaveVersion::V12_97)
    {
        let mut time_ms = 0;
        for operation in sample.replay.operations().flatten() {
            match operation {
                Operation::Sync(increment_ms) => time_ms += increment_ms,
                Operation::PostGame(bytes) => {
                    let backwards: Vec<u8> =
                        bytes.iter().rev().copied().chain([0, 0, 0, 6]).collect();
                    let block = PostGameBlock::decode(&backwards).expect(&sample.name);
                    let [
                        Section::Ratings { content: ratings },
                        Section::Length { content: length },
                    ] = &block.sections[..]
                    else {
                        panic!("{}: {block:?}", sample.name);
                    };
                    ratings.get().expect(&sample.name);
                    assert_eq!(length.get().unwrap().ms, time_ms, "{}", sample.name);
                    assert_eq!(block.encode().unwrap(), backwards, "{}", sample.name);
                    blocks += 1;
                }
                _ => {}
            }
        }
    }
    assert!(blocks > 5, "{blocks}");
}

#[test]
#[ignore = "needs the corpus"]
fn every_header_fits_its_layouts_and_comes_back_identical() {
    for Sample { name, replay, .. } in samples::<Aoe2>() {
        let (header, parts) = replay.__header_parts().expect(&name);
        assert_eq!(parts.last().map(|(place, _)| place.end), Some(header.len()), "{name}");
        for (place, bytes) in parts {
            assert!(header[place.clone()] == bytes, "{name} at {place:?}");
        }
    }
}

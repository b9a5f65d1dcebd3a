use actionwire_formats::prelude::*;
use actionwire_formats::schema::hex::{self, Hex};
use actionwire_formats::tools::json::fields;
use actionwire_formats::warcraft3::__private::File;
use actionwire_formats::warcraft3::{self, Action, ItemId, Order, Patch, Record, Warcraft3};
use serde_json::{Value, json};

use crate::{compare, samples, shared_text};

#[test]
#[ignore = "needs the corpus"]
fn every_command_block_encodes_to_its_bytes() {
    for sample in samples::<Warcraft3>() {
        sample.assert_stream(sample.replay.stream());
        let actions = sample.actions();
        let records = sample.replay.records().map(Result::unwrap);
        let slots =
            records.filter_map(
                |record| if let Record::TimeSlot(slot) = record { Some(slot) } else { None },
            );
        let mut blocks =
            slots.flat_map(|slot| slot.blocks).filter(|block| !block.actions.is_empty());
        for placed in actions.chunk_by(|left, right| left.block == right.block) {
            let first = &placed[0];
            let last = &placed[placed.len() - 1];
            let mut bytes = Vec::new();
            blocks.next().unwrap().encode_into(&mut bytes, sample.replay.version()).unwrap();
            // The player and the length lie before the first action.
            let original = &sample.replay.stream()[first.offset - 3..last.offset + last.length];
            assert_eq!(bytes, original, "{}", sample.name);
        }
        assert_eq!(blocks.next(), None, "{}", sample.name);
    }
}

fn order_of(action: &Action) -> &Order {
    match action {
        Action::Order(order) => order,
        Action::PointOrder(outer) => &outer.order,
        Action::ObjectOrder(outer) => &outer.order,
        Action::GiveItem(outer) => &outer.order,
        Action::FoggedOrder(outer) => &outer.order,
        other => panic!("{other:?} is no order"),
    }
}

fn item(value: &Value) -> ItemId {
    serde_json::from_value(value.clone()).unwrap()
}

fn point(value: &Value) -> Value {
    json!([value["x"], value["y"]])
}

/// Our value for a field of w3gjs.
fn as_w3gjs(key: &str, action: &Action, patch: Patch) -> Value {
    let ours = fields(action).unwrap();
    let target = &ours["target"];
    match (key, action) {
        ("id", _) => json!(action.id(Patch::V1_14b)),
        ("abilityFlags", _) => json!(order_of(action).flags.to_bits(patch).unwrap()),
        ("orderId" | "orderId1", _) => json!(order_of(action).item.0.to_le_bytes()),
        ("orderId2", _) => json!(item(&target["kind"]).0.to_le_bytes()),
        ("itemId", _) => json!(item(&ours["kind"]).0.to_le_bytes()),
        ("target" | "targetA" | "pos", _) => point(&ours["at"]),
        ("targetB", _) => point(&target["at"]),
        ("flags" | "category" | "owner", _) => target[key].clone(),
        ("object", Action::SelectSubgroup(select)) => json!(select.first),
        ("object", Action::SelectionEvent(event)) => json!(event.unit),
        ("object" | "unit", _) => target.clone(),
        ("selectMode", Action::ChangeSelection(change)) => json!(change.mode.0),
        ("numberUnits", _) => json!(ours["units"].as_array().unwrap().len()),
        ("groupNumber", _) => ours["group"].clone(),
        ("duration", _) => ours["seconds"].clone(),
        ("eventId", _) => ours["event"].clone(),
        ("identifier", _) => ours["prefix"].clone(),
        ("value", _) => ours["data"].clone(),
        ("val", _) => ours["value"].clone(),
        _ => ours[key].clone(),
    }
}

/// Our value for a field of scopatz/w3g.
fn as_w3g(key: &str, action: &Action, patch: Patch) -> Value {
    let ours = fields(action).unwrap();
    let ability =
        |item: ItemId| json!(Hex(&item.code().unwrap_or(item.0.to_le_bytes())).to_string());
    let object = |pair: &Value| {
        let words: [u32; 2] = serde_json::from_value(pair.clone()).unwrap();
        json!(Hex(words.map(u32::to_le_bytes).as_flattened()).to_string())
    };
    match (key, action) {
        ("flags", _) => json!(order_of(action).flags.to_bits(patch).unwrap()),
        ("ability" | "ability1", _) => ability(order_of(action).item),
        ("ability2", _) => ability(item(&ours["target"]["kind"])),
        ("loc" | "loc1", _) => point(&ours["at"]),
        ("loc2", _) => point(&ours["target"]["at"]),
        ("object", _) => object(&ours["target"]),
        ("objects", _) => ours["units"].as_array().unwrap().iter().map(object).collect(),
        ("mode", Action::ChangeSelection(change)) => json!(change.mode.0),
        ("hotkey", Action::AssignGroup(assign)) => json!(assign.group.key()),
        ("hotkey", Action::SelectGroup(select)) => json!(select.group.key()),
        ("subgroup", Action::SelectSubgroupByIndex(select)) => json!(select.index.0),
        ("type", _) => json!(match action.name() {
            "Order" => "Ability",
            "PointOrder" => "AbilityPosition",
            "ObjectOrder" => "AbilityPositionObject",
            "FoggedOrder" => "DoubleAbility",
            "AssignGroup" => "AssignGroupHotkey",
            "SelectGroup" => "SelectGroupHotkey",
            "SelectSubgroupByIndex" => "SelectSubgroup",
            "OpenSkillMenu" => "HeroSkillSubmenu",
            "OpenBuildMenu" => "BuildingSubmenu",
            same => same,
        }),
        _ => panic!("no counterpart of `{key}` in {action:?}"),
    }
}

#[test]
#[ignore = "needs the corpus"]
fn fields_are_those_that_other_parsers_read() {
    let mut compared = 0;
    for sample in samples::<Warcraft3>() {
        for (timed, row) in sample.rows() {
            let ours = if row["parser"] == "scopatz/w3g" { as_w3g } else { as_w3gjs };
            compared += compare(&row, &row["fields"], |key| {
                ours(key, &timed.action, sample.replay.version())
            });
        }
    }
    println!("{compared} fields");
    assert!(compared > 1000);
}

#[test]
#[ignore = "needs the corpus"]
fn each_early_era_variant_agrees_with_the_all_versions_type() {
    macro_rules! check {
        ($($patch:ident: $era:ident),*) => {$(
            let mut compared = 0;
            for sample in samples::<Warcraft3>().filter(|sample| sample.replay.version() == Patch::$patch) {
                for timed in sample.actions() {
                    let era = warcraft3::$era::Action::decode(sample.bytes_of(&timed)).unwrap();
                    assert_eq!(era.encode().unwrap(), sample.bytes_of(&timed));
                    assert_eq!(Action::from(era), timed.action);
                    compared += 1;
                }
            }
            assert!(compared > 1000, "{}", Patch::$patch);
        )*};
    }
    check!(V1_00: v1_00, V1_07: v1_07, V1_13: v1_13);
}

#[test]
#[ignore = "needs the description"]
fn every_order_of_the_description_has_a_name() {
    let description = shared_text("warcraft3/spec.txt");
    let order = |line: &str| {
        let (before, _) = line.split_once(" 0D 00 - ")?;
        let number = hex::parse(before.get(before.len().checked_sub(5)?..)?).ok()?;
        Some(u16::from_le_bytes(number.try_into().ok()?))
    };
    // The description's 0x01CF is a slip for 0x00CF.
    let orders = description
        .lines()
        .filter_map(order)
        .map(|order| if order == 0x1CF { 0xCF } else { order });
    let named = orders.inspect(|order| {
        assert!(ItemId::from_order(*order).order_name(Patch::V1_14b).is_some(), "{order:#x}");
    });
    assert_eq!(named.count(), 284);
}

#[test]
#[ignore = "needs the corpus"]
fn the_layout_of_a_file_gives_the_games_own_sizes_and_checksums() {
    const SIZE_AT: usize = 32;
    let mut files = 0;
    for sample in samples::<Warcraft3>() {
        // One file has no warning, though it states a size that its blocks do not have.
        let is_sound =
            sample.replay.warnings().is_empty() && !sample.name.ends_with("odd-sizes.w3g");
        if !is_sound || !sample.file.starts_with(b"Warcraft") {
            continue;
        }
        let has_product = sample.replay.header().product.is_some();
        let framing = if has_product { Patch::V1_07 } else { Patch::V1_00 };
        let size = u32::from_le_bytes(*sample.file[SIZE_AT..].first_chunk().unwrap());
        let without_trailer = &sample.file[..size as usize];
        let file = File::decode(without_trailer, framing).expect(&sample.name);
        assert!(file.encode(framing).unwrap() == without_trailer, "{}", sample.name);
        files += 1;
    }
    assert!(files > 50, "{files}");
}

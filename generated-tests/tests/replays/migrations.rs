//! A line of format 1 gives the right value in memory, and not only the right bytes.

use actionwire_formats::aoe2::{self, Aoe2, ObjectId, SaveVersion};
use actionwire_formats::prelude::*;
use actionwire_formats::tools::Codec;
use actionwire_formats::tools::json::{self, Object};
use actionwire_formats::warcraft3::{self, AbilityFlags, AllyFlags, Patch, Warcraft3};
use actionwire_formats::{Result, WarningKind};
use serde_json::{Value, json};

use crate::{assert_error, assert_warns, bytes, doubts};

fn read<C: Codec>(action: &str, fields: &Value, version: C::Version) -> Result<C::Action> {
    let Value::Object(keys) = json!({"action": action, "fields": fields}) else { unreachable!() };
    Ok(Object::new(1, keys).into_line::<C>(version)?.action)
}

fn house() -> Value {
    json!({"player": 3, "at": {"x": 2, "y": 3}, "kind": 70, "frame": 0, "flags": "02000001", "units": [9]})
}

#[test]
fn the_first_flag_byte_of_a_late_building_is_its_frame() -> Result<()> {
    let aoe2::Action::Build(build) = read::<Aoe2>("Build", &house(), SaveVersion::V63)? else {
        panic!()
    };
    assert_eq!((build.frame, &build.flags.0[..3]), (2, &[0, 0, 1][..]));
    Ok(())
}

#[test]
fn a_line_that_states_its_revision_is_taken_as_it_is() -> Result<()> {
    let mut fields = house();
    (fields["flags"], fields["revision"]) = (json!("020001"), json!(2));
    let action = read::<Aoe2>("Build", &fields, SaveVersion::V63)?;
    assert!(matches!(&action, aoe2::Action::Build(build) if build.frame == 0));

    let mut line = Vec::new();
    json::write_line::<Aoe2>(&mut line, aoe2::Stamp::default(), &action, SaveVersion::V63)?;
    assert!(line.ends_with(b",\"revision\":2}}\n"));
    fields["revision"] = json!(3);
    assert_error(read::<Aoe2>("Build", &fields, SaveVersion::V63), "revisions 1 to 2, not 3");
    Ok(())
}

#[test]
fn the_unknown_words_of_a_late_computer_order_are_its_fields() -> Result<()> {
    let fields = json!({
        "player": 2, "first": 0, "target": -1, "at": {"x": 1, "y": 2}, "height": 3, "range": 1,
        "immediate": 100, "front": 255, "pad3": "0100", "unknown": [7, 64, 0, 700], "units": null
    });
    let aoe2::Action::AiOrder(order) = read::<Aoe2>("AiOrder", &fields, SaveVersion::V66)? else {
        panic!()
    };
    assert_eq!((order.first, order.target, order.order), (ObjectId(7), ObjectId(64), 700));
    assert_eq!(
        (order.priority, order.target_player, order.immediate, order.front),
        (100, -1, 1, 0)
    );
    Ok(())
}

#[test]
fn old_bytes_that_no_layout_fits_are_an_unknown_action() -> Result<()> {
    let fields =
        json!({"player": 2, "target": 64, "at": {"x": 0, "y": 0}, "flags": "01", "units": []});
    let work = read::<Aoe2>("AiWork", &fields, SaveVersion::V37)?;
    let stored = bytes("02 02 1400 40000000 00000000 00000000 00000000 01000000");
    assert_eq!((work.name(), work.encode(SaveVersion::V37)?), ("Unknown", stored));
    assert_eq!(read::<Aoe2>("AiWork", &fields, SaveVersion::V60_1)?.name(), "AiWork");

    let fields =
        json!({"player": null, "at": {"x": 0, "y": 0}, "flags": "0100000009", "units": [10]});
    assert_eq!(read::<Aoe2>("Retreat", &fields, SaveVersion::V13_07)?.name(), "Retreat");
    assert_eq!(read::<Aoe2>("Retreat", &fields, SaveVersion::V13_17)?.name(), "Unknown");
    Ok(())
}

#[test]
fn a_flag_that_has_gained_a_name_answers_to_its_number() -> Result<()> {
    let fields =
        json!({"order": {"flags": ["queued", 32], "item": "opeo"}, "at": {"x": 0, "y": 0}});
    let warcraft3::Action::PointOrder(aimed) =
        read::<Warcraft3>("PointOrder", &fields, Patch::V1_14b)?
    else {
        panic!()
    };
    assert_eq!(aimed.order.flags, AbilityFlags::QUEUED | AbilityFlags::SUMMON);

    let fields = json!({"slot": 1, "flags": [896]});
    let warcraft3::Action::ChangeAlliance(change) =
        read::<Warcraft3>("ChangeAlliance", &fields, Patch::V1_14b)?
    else {
        panic!()
    };
    let named =
        AllyFlags::FULL_SHARED_CONTROL | AllyFlags::RESCUABLE | AllyFlags::FORCED_SHARED_VISION;
    assert_eq!(change.flags, named);
    Ok(())
}

#[test]
fn a_document_without_an_end_line_is_whole_once_its_increments_are() {
    let whole = crate::document::<Warcraft3>();
    assert!(doubts(whole.clone()).iter().all(|doubt| doubt.kind() != WarningKind::MayBeCut));
    let (start, _) = whole.rsplit_once(r#"{"slot""#).unwrap();
    assert_warns(&doubts(start), WarningKind::MayBeCut);
}

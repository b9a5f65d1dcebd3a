//! `decode`, `encode` and `schema`.

use serde_json::json;

use crate::{Folder, Run};

fn convert(game: &str, from: &str, to: &str, hex: &str) -> Run {
    let folder = Folder::new();
    let lines = folder.pipe(&format!("decode --game {game} --patch {from}"), hex).succeeds();
    folder.pipe(&format!("encode --game {game} --patch {to}"), lines)
}

#[test]
fn orders_a_queue_cancel_and_a_ping_convert_between_patches_and_back() {
    let early = "10406f65706f\n\
                 1104746c616f0000803f00000040\n\
                 120803000d000000803f000000400500000006000000\n\
                 1d006f65706f\n\
                 670000803f000000400000a040\n";
    let late = "1040006f65706fffffffffffffffff\n\
                110400746c616fffffffffffffffff0000803f00000040\n\
                12080003000d00ffffffffffffffff0000803f000000400500000006000000\n\
                1e006f65706f\n\
                680000803f000000400000a040\n";
    assert_eq!(convert("warcraft3", "1.06", "1.26", early).succeeds(), late);
    assert_eq!(convert("warcraft3", "1.26", "1.06", late).succeeds(), early);
}

#[test]
fn a_conversion_that_would_lose_something_fails() {
    let autocast = "100001ce000d00ffffffffffffffff";
    convert("warcraft3", "1.26", "1.12", autocast)
        .fails(1, "line 1: Order.flags: this version has no flag `autocast`");
    let with_tail = "010107000000aaaaaaaaaaaaaaaaaaaaaaaa";
    convert("aoe2", "11.76", "13", with_tail).fails(1, "--drop-kept");
    assert_eq!(convert("aoe2", "11.76", "13 --drop-kept", with_tail).succeeds(), "010107000000\n");
}

#[test]
fn starcraft2_events_carry_their_time_and_player() {
    let lines = Folder::new().pipe("decode --game sc2 --patch 1.4.3", "fc2109 fc2109").json();
    assert_eq!(
        lines[1],
        json!({"time": 126, "player": 1, "id": 25, "action": "PlayerLeave", "fields": {}})
    );
    assert_eq!(
        convert("starcraft2", "19679", "15405", "fc2109 fc2109").succeeds(),
        "fc2109\nfc2109\n"
    );
}

#[test]
fn each_line_of_aoe2_hex_is_one_action() {
    let run = Folder::new().pipe("decode --game aoe2 --patch 11.76", "01 00\r\n\r\n0f ab\r\n01 00");
    assert!(run.errors.contains("warning: 2 bytes are kept as Unknown"), "{run:?}");
    let names: Vec<_> = run.json().iter().map(|line| line["action"].clone()).collect();
    assert_eq!(names, ["Stop", "Unknown", "Stop"]);
}

#[test]
fn bad_bytes_fail_after_what_could_be_read() {
    let folder = Folder::new();
    let output = folder
        .run("decode --game warcraft3 --patch 1.06 61 10406f65")
        .fails(1, "Order.item: the input ends too early, at byte 3 of the input (version 1.06)");
    assert!(output.contains("Escape"));
    folder
        .run("decode --game warcraft3 --patch 1.06 61 1")
        .fails(1, "odd hex digit `1` at character 4");
    folder.run("decode --game warcraft3 --patch 1.2 61").fails(2, "ambiguous");
    folder
        .run("decode --game chess --patch 1 61")
        .fails(2, "the games are warcraft3, starcraft2, aoe2");
}

#[test]
fn explain_shows_fields_up_to_the_failure() {
    let output = Folder::new()
        .run("decode --game warcraft3 --patch 1.06 --explain 11406f65706f0000803f00")
        .fails(1, "PointOrder.at.y");
    let rows: Vec<_> =
        output.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "PointOrder, at byte 0",
        "0 11 id 17",
        "1 40 order.flags [subgroup]",
        "2 6f 65 70 6f order.item opeo",
        "6 00 00 80 3f at.x 1.0",
        "10 00 (not read)",
    ];
    assert_eq!(rows, expected);
}

#[test]
fn schema_shows_a_patch_and_a_difference() {
    let folder = Folder::new();
    let text = folder.run("schema --game warcraft3 --patch 1.06 --action give_item").succeeds();
    assert!(text.contains("id 0x13 (19), 30 bytes") && !text.contains("source"), "{text}");
    let schema = &folder.run("schema --game warcraft3 --patch 1.26 --action 0x13 --json").json()[0];
    assert_eq!(schema["actions"][0]["forms"][0]["bits"], 39 * 8);
    let changes = folder.run("schema --game warcraft3 --patch 1.13 --diff 1.14b").succeeds();
    assert!(changes.contains("Dequeue: id 0x1D → 0x1E\n"), "{changes}");
    let changes = folder.run("schema --game starcraft2 --patch 15405 --diff 5.0").succeeds();
    assert!(changes.contains("\nCmd: adds `abil.abil_link` (u16)\n"), "{changes}");
    assert!(changes.lines().all(|line| line.len() <= 120), "{changes}");
}

#[test]
fn hex_is_read_as_people_save_it() {
    let folder = Folder::new();
    assert_eq!(folder.pipe("decode --game aoe2 --patch 11.76", "0100\r0100\r").json().len(), 2);
    let decode = |hex| folder.pipe("decode --game warcraft3 --patch 1.26", hex);
    assert_eq!(decode("01\n02\n10zz\n").fails(1, "line 3").lines().count(), 2);
    decode("00000000: 10 01").fails(1, "offset of a hex dump");
}

#[test]
fn a_newer_patch_gets_the_newest_layouts_and_a_warning() {
    let lines =
        Folder::new().run("decode --game warcraft3 --patch 999.0 61").fails(0, "newer than");
    assert!(lines.contains("Escape"));
}

#[test]
fn kept_bytes_that_do_not_fit_name_the_flag() {
    let line = r#"{"action":"Move","fields":{"player":1,"at":{"x":0,"y":0},"flags":"0000000001","units":[]}}"#;
    Folder::new().pipe("encode --game aoe2 --patch 12.97", line).fails(1, "--drop-kept");
}

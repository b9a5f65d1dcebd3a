//! `infer`, and the lock and export of `schema`.

use crate::Folder;

#[test]
fn infer_finds_the_flags_that_grew_in_1_13() {
    let folder = Folder::new();
    let found = &folder.run("infer --patch 1.12 --json sample.w3g").json()[0];
    let changes = found["changes"].as_array().unwrap();
    assert!(changes.iter().any(|change| change["id"] == 0x11 && change["size"] == 23), "{found}");
    assert!(folder.run("infer --patch 1.26 sample.w3g").succeeds().contains("No change is needed"));
    folder.run("infer sample.w3g aoe2").fails(1, "the first is of Warcraft III");
}

#[test]
fn infer_lists_the_sizes_of_an_unknown_id() {
    let folder = Folder::new();
    let found = &folder.run("infer --patch 63 --json aoe2").json()[0];
    let change = &found["changes"][0];
    assert!(change["sizes"].is_object() && change["nearest"]["action"].is_string(), "{found}");
}

#[test]
fn a_lock_is_written_once_and_then_checked() {
    let folder = Folder::new();
    folder.run("schema --game warcraft3 --lock wire.lock").succeeds();
    folder.run("schema --game warcraft3 --lock wire.lock").fails(1, "--force");
    folder.run("schema --game warcraft3 --check wire.lock").succeeds();
    let text = String::from_utf8(folder.read("wire.lock")).unwrap();
    folder.write("wire.lock", text.replace("seconds: f32", "seconds: u32"));
    let report = folder.run("schema --game warcraft3 --check wire.lock").fails(1, "");
    assert!(report.contains("Ping: `seconds` was u32"), "{report}");
}

#[test]
fn kaitai_takes_one_version_of_a_byte_format() {
    let run = |arguments| Folder::new().run(&format!("schema --format kaitai --game {arguments}"));
    assert!(run("aoe2 --patch 66").succeeds().contains("if: size > 36"));
    run("aoe2").fails(2, "--patch");
    run("starcraft2 --patch 1.4.3").fails(1, "bit-packed");
}

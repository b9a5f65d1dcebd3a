//! `dump`, `info`, `stats`, `verify` and the help.

use serde_json::json;

use crate::{Folder, GAMES, document, in_repository};

#[test]
fn the_readme_shows_what_dump_prints() {
    let table = Folder::new().run("dump sample.w3g").succeeds();
    assert_eq!(table.lines().count(), 7);
    let readme = std::fs::read_to_string(in_repository("README.md")).unwrap();
    assert!(readme.replace('\r', "").contains(&table), "{table}");
}

#[test]
fn dump_prints_an_action_per_line_and_filters() {
    let folder = Folder::new();
    let fields = json!({"flags": [], "item": "opeo", "source": [u32::MAX, u32::MAX]});
    let order = json!({"time": 1500, "player": 1, "id": 16, "action": "Order", "fields": fields,
        "index": 1, "time_ms": 1500, "code": "opeo", "name": "Peon", "strings": {"item": "opeo"}});
    assert_eq!(folder.run("dump --json --action order sample.w3g").json(), [order]);
    for (filter, count) in
        [("--player human", 2), ("--action 0x11,Ping", 3), ("--from 2 --to 0:31", 3)]
    {
        assert_eq!(
            folder.run(&format!("dump --json {filter} sample.w3g")).json().len(),
            count,
            "{filter}"
        );
    }
    folder.run("dump --player nobody sample.w3g").fails(2, "the players are 1 Orc, 2 Human");
}

#[test]
fn the_table_leaves_out_fields_that_the_version_lacks() {
    let table = Folder::new().run("dump --action Cmd starcraft2").succeeds();
    assert!(
        table.ends_with("cmd_flags=[smart_click user] data=(TargetPoint=(x=33.5 y=18.25 z=12))\n"),
        "{table}"
    );
}

#[test]
fn a_warning_fails_only_when_strict() {
    let folder = Folder::new();
    folder.run("dump warcraft3").fails(0, "warning: warcraft3: 2 bytes are kept as Undecoded");
    folder.run("dump --strict warcraft3").fails(1, "kept as Undecoded");
}

#[test]
fn a_cut_file_prints_its_actions_and_then_fails() {
    let folder = Folder::new();
    let recording = folder.read("aoe2");
    folder.write("cut", &recording[..recording.len() - 13]);
    assert_eq!(
        folder.run("dump --json cut").fails(1, "cut inside an operation").lines().count(),
        6
    );
}

#[test]
fn a_file_is_known_by_its_content() {
    let folder = Folder::new();
    folder.write("Матч-一.SC2REPLAY", folder.read("warcraft3"));
    let lines = folder.run("info --json Матч-一.SC2REPLAY starcraft2 aoe2").json();
    assert!(lines.iter().map(|line| line["game"].as_str().unwrap()).eq(GAMES));
    assert_eq!(
        (&lines[0]["map"], &lines[1]["players"][1]["name"]),
        (&json!(r"Maps\Test.w3x"), &json!("Bo"))
    );
    assert!(folder.run("info missing sample.w3g").fails(1, "error: missing: ").contains("1.26"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    for command in ["dump", "info", "info --json", "stats", "stats --json", "unpack"] {
        let output = folder.run(&format!("{command} warcraft3")).succeeds();
        assert!(output.contains("[2J") && !output.contains('\x1b'), "{command}: {output}");
    }
}

#[test]
fn only_warcraft3_has_apm() {
    let folder = Folder::new();
    let first = &folder.run("stats --json sample.w3g").json()[0]["players"][0];
    assert_eq!(
        json!([first["actions"], first["total"], first["played_ms"], first["apm"]]),
        json!([3, 4, 62_500, 2.88])
    );
    let other = &folder.run("stats --json starcraft2").json()[0]["players"][1];
    assert_eq!((other.get("apm"), &other["by_action"]["CameraUpdate"]), (None, &json!(12)));
    assert!(folder.run("stats aoe2").succeeds().contains('█'));
}

#[test]
fn verify_goes_on_past_bad_files_and_groups_its_findings() {
    let folder = Folder::new();
    folder.write("again", folder.read("aoe2"));
    folder.write("notes.txt", "no replay");
    let text = folder.run("verify .").succeeds();
    assert!(text.contains("id 0x0F: Unknown × 2 (bytes: 6, files: 2)"), "{text}");
    assert!(
        text.contains("5 replays: 2 ok, 3 with warnings, 0 failed; 1 other files skipped"),
        "{text}"
    );

    folder.write("bad.W3G", "no replay");
    let lines = folder.run("verify --json .").fails(1, "");
    let sum = &lines.lines().last().unwrap().parse::<serde_json::Value>().unwrap()["summary"];
    assert_eq!(
        json!([sum["files"], sum["failed"], sum["mismatches"], sum["undecoded_bytes"]]),
        json!([6, 1, 0, 2])
    );
}

#[test]
fn every_command_has_an_example_and_completions() {
    let folder = Folder::new();
    let script = folder.run("completions bash").succeeds();
    for command in
        ["dump", "info", "stats", "decode", "encode", "unpack", "pack", "verify", "schema"]
    {
        assert!(
            folder.run(&format!("{command} --help")).succeeds().contains("Example"),
            "{command}"
        );
        assert!(script.contains(command), "{command}");
    }
}

#[test]
fn the_table_shows_any_name_and_any_text() {
    let folder = Folder::new();
    let chat = r#""action":"TriggerChat","fields":{"trigger":[1,2],"text":"None"}"#;
    let text = document("warcraft3")
        .replace(r#""action":"Escape","fields":{}"#, chat)
        .replace(r#""name":"Ann""#, r#""name":"""#)
        .replace(r"Bo\u001b[2J", &"B".repeat(10_000));
    folder.pipe("pack - -o odd", text).succeeds();
    let table = folder.run("dump odd").succeeds();
    let first: Vec<_> = table.lines().nth(1).unwrap().split_whitespace().collect();
    assert!(first[1] == "1" && table.contains("None") && table.len() < 1000, "{table}");
}

#[test]
fn filters_take_lists_and_the_ids_of_unknown_actions() {
    let folder = Folder::new();
    folder.run("dump --player 3 sample.w3g").fails(0, "player 3 has no actions");
    assert_eq!(folder.run("dump --json --action 15 aoe2").json()[0]["id"], 15);
}

#[test]
fn control_characters_in_arguments_are_escaped() {
    let folder = Folder::new();
    for arguments in ["dump a\x1b]0;b", "schema --game aoe2 a\x1b]0;b", "schema --game a\x1b]0;b"] {
        let errors = folder.run(arguments).errors;
        assert!(errors.contains("]0;b") && !errors.contains('\x1b'), "{errors}");
    }
}

#[cfg(unix)]
#[test]
fn verify_reads_a_file_once_however_many_links_lead_to_it() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("d0")).unwrap();
    for level in 1..=20 {
        std::fs::create_dir(folder.path(&format!("d{level}"))).unwrap();
        for name in ["a", "b"] {
            let link = folder.path(&format!("d{level}/{name}"));
            std::os::unix::fs::symlink(format!("../d{}", level - 1), link).unwrap();
        }
    }
    folder.write("d0/game.w3g", folder.read("sample.w3g"));
    assert!(folder.run("verify --jobs 100000 d20").succeeds().contains("1 replay"));
}

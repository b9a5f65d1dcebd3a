//! `summary`, many files at once, and `cut`, `anonymize` and `convert`.

use serde_json::json;

use crate::{Folder, GAMES};

/// The sample with a hostile name, a line of chat, and an end in which the second player gives up.
fn duel() -> Folder {
    let folder = Folder::new();
    let document = folder.run("unpack sample.w3g").succeeds().replace("\"Human\"", "\"<script>\"");
    let mut lines: Vec<_> = document.lines().collect();
    let end = lines.iter().rposition(|line| line.contains("\"action\"")).unwrap() + 1;
    let chat = r#"{"notice":{"chat":{"player":2,"flag":32,"audience":"all","text":"gg & <b>"}}}"#;
    lines.splice(
        end..end,
        [chat, r#"{"notice":{"leave":{"reason":1,"player":2,"result":7,"counter":0}}}"#],
    );
    folder.pipe("pack - -o duel.w3g", lines.join("\n")).succeeds();
    folder
}

#[test]
fn a_summary_has_result_builds_and_chat() {
    let game = &duel().run("summary --json duel.w3g").json()[0];
    let [winner, loser] = [0, 1].map(|place| &game["players"][place]);
    assert_eq!([&game["map"], &game["result_inferred"]], [&json!("Sample"), &json!(true)]);
    assert_eq!([&winner["result"], &winner["race"], &loser["result"]], ["win", "Orc", "loss"]);
    let altar = json!({"kind": "building", "name": "Altar of Kings", "code": "halt", "time_ms": 4750, "moment": "ordered", "supply": null, "amount": null});
    assert_eq!(loser["build"], json!([altar]));
    assert_eq!(
        [&game["chat"][0]["text"], &game["chat"][0]["time_ms"]],
        [&json!("gg & <b>"), &json!(62_500)]
    );
}

#[test]
fn damage_shows_in_the_json_the_text_and_the_page() {
    let folder = Folder::new();
    for command in ["summary", "stats"] {
        let row = &folder.run(&format!("{command} --json warcraft3")).json()[0];
        assert!(row["complete"] == false && row["problems"].to_string().contains("0xF0"), "{row}");
        folder.run(&format!("{command} --strict warcraft3")).fails(1, "0xF0");
    }
    assert!(folder.run("summary warcraft3").succeeds().contains("Incomplete"));
    folder.run("summary warcraft3 --html page.html").succeeds();
    assert!(String::from_utf8(folder.read("page.html")).unwrap().contains("Incomplete"));
    assert_eq!(folder.run("summary --json --strict sample.w3g").json()[0]["complete"], true);
}

#[test]
fn json_is_ascii_so_that_no_code_page_can_garble_it() {
    let folder = Folder::new();
    let document = folder.run("unpack sample.w3g").succeeds().replace("\"Human\"", "\"Лис\"");
    folder.pipe("pack - -o named.w3g", document).succeeds();
    assert!(folder.run("unpack named.w3g").succeeds().is_ascii());
    assert_eq!(folder.run("summary --json named.w3g").json()[0]["players"][1]["name"], "Лис");
}

#[test]
fn a_page_keeps_names_and_chat_as_text() {
    let folder = duel();
    folder.run("summary duel.w3g --html page.html").succeeds();
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert!(page.contains("&#60;script&#62;") && page.contains("gg &#38; &#60;b&#62;"));
    assert!(!page.contains("<script") && !page.contains("http"));
    folder.run("summary duel.w3g --html page.html").fails(1, "--force");
    folder.run("summary . --html other.html").fails(2, "one replay");
}

#[test]
fn many_files_keep_their_order_past_a_bad_one() {
    let folder = Folder::new();
    folder.write("bad.w3g", "no replay");
    for command in ["dump", "summary", "stats", "info"] {
        let run = |jobs| folder.run(&format!("{command} --json -j {jobs} .")).fails(1, "bad.w3g");
        let output = run(2);
        assert_eq!(output, run(1));
        let mut files: Vec<_> = output
            .lines()
            .map(|line| line.parse::<serde_json::Value>().unwrap()["file"].clone())
            .collect();
        files.dedup();
        assert_eq!(files.len(), 4, "{command}");
        assert!(files.is_sorted_by_key(ToString::to_string), "{command}");
    }
}

#[test]
fn encode_passes_over_the_added_keys() {
    let folder = Folder::new();
    let lines = folder.run("dump --json --action Order sample.w3g sample.w3g").succeeds();
    assert!(lines.contains("\"file\":\"sample.w3g\""));
    let hex = folder.pipe("encode --game warcraft3 --patch 1.26", lines).succeeds();
    assert_eq!(hex.replace(' ', ""), "1000006f65706fffffffffffffffff\n".repeat(2));
}

#[test]
fn a_cut_has_the_first_actions_and_no_result() {
    let folder = duel();
    for file in GAMES.into_iter().chain(["duel.w3g"]) {
        for time in ["0.4", "30"] {
            folder.run(&format!("cut {file} --to {time} --force -o cut")).succeeds();
            let mut wanted = folder.run(&format!("dump --json --to {time} {file}")).json();
            wanted.retain(|line| line["action"] != "Resign");
            assert_eq!(folder.run("dump --json cut").json(), wanted, "{file} to {time}");
        }
    }
    folder.run("cut duel.w3g --to 9:00:00 -o whole").succeeds();
    assert_eq!(folder.run("summary --json whole").json()[0]["players"][0]["result"], json!(null));
    folder.run("cut duel.w3g --to 1 -o duel.w3g --force").fails(2, "is the input too");
}

#[test]
fn damage_is_refused_unless_salvaged() {
    let folder = Folder::new();
    let file = folder.read("aoe2");
    folder.write("crashed", &file[..file.len() - 21]);
    folder.run("cut crashed --to 9:00:00 -o saved").fails(1, "--salvage");
    assert!(!folder.path("saved").exists());
    folder.run("cut crashed --salvage -o saved").succeeds();
    folder.run("verify saved").succeeds();
}

#[test]
fn anonymize_keeps_the_result_and_fails_where_it_finds_no_names() {
    let folder = duel();
    assert!(folder.run("anonymize duel.w3g -o clean").succeeds().contains("chat messages (1)"));
    let game = &folder.run("summary --json clean").json()[0];
    assert_eq!([&game["players"][1]["name"], &game["players"][1]["result"]], ["Player 2", "loss"]);
    assert!(!folder.run("unpack clean").succeeds().contains("script"));
    for game in ["aoe2", "starcraft2"] {
        folder.run(&format!("anonymize {game} -o other")).fails(1, "names cannot all be found");
        assert!(!folder.path("other").exists());
    }
    folder.run("anonymize warcraft3 -o other").fails(1, "`--accept-risk` keeps them");
    folder.run("anonymize warcraft3 --accept-risk -o other").fails(0, "personal data may remain");
}

#[test]
fn convert_names_what_the_target_cannot_hold() {
    let folder = duel();
    let actions = |file| {
        folder
            .run(&format!("dump --json {file}"))
            .json()
            .iter()
            .map(|line| line["fields"].clone())
            .collect::<Vec<_>>()
    };
    for patch in ["1.07", "1.13", "1.14b", "1.32", "2.0.2"] {
        folder.run(&format!("convert duel.w3g --to-patch {patch} --force -o new")).succeeds();
        assert_eq!(actions("new"), actions("duel.w3g"), "{patch}");
    }
    assert_eq!(folder.run("info --json new").json()[0]["patch"], "2.0.2");
    folder.run("convert duel.w3g --to-patch 1.06 -o old").fails(1, "the Chat at 62500 ms");
    folder.run("convert duel.w3g --to-patch 1.06 --drop -o old").succeeds();
    assert_eq!(actions("old"), actions("duel.w3g"));
    folder.run("convert aoe2 --to-patch 1.26 -o other").fails(1, "only those of Warcraft III");
}

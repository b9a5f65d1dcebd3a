//! `unpack` and `pack`.

use crate::{Folder, GAMES, document};

#[test]
fn deleting_a_line_removes_its_action() {
    let folder = Folder::new();
    for game in GAMES {
        let dump = |file: &str| {
            let mut lines = folder.run(&format!("dump --json {file}")).json();
            for line in &mut lines {
                line["index"].take();
            }
            lines
        };
        let before = dump(game);
        let unpacked = folder.run(&format!("unpack {game}")).succeeds();
        let first = unpacked.lines().find(|line| line.contains(r#""action":"#)).unwrap();
        folder.pipe("pack - -o edited --force", unpacked.replacen(first, "", 1)).succeeds();
        assert_eq!(dump("edited"), before[1..], "{game}");
    }
}

#[test]
fn an_existing_file_is_replaced_only_by_force_and_success() {
    let folder = Folder::new();
    folder.write("out", "precious");
    folder.pipe("pack - -o out", document("aoe2")).fails(1, "`--force` replaces it");
    folder.run("unpack sample.w3g -o out").fails(1, "`--force` replaces it");
    folder.pipe("pack - -o out --force", document("aoe2") + "{").fails(1, "line 17");
    assert_eq!(folder.read("out"), b"precious");
    folder.pipe("pack - -o out --force", document("aoe2")).succeeds();
    assert_eq!(folder.read("out"), folder.read("aoe2"));
}

#[test]
fn a_limit_is_named_and_has_a_flag() {
    let folder = Folder::new();
    folder.run("dump --max-file-size 100 sample.w3g").fails(1, "the file size limit of 100 bytes");
    folder
        .run("dump --max-decompressed-size 1KiB sample.w3g")
        .fails(1, "the decompressed size limit");
    folder
        .pipe("pack - -o out --max-line-length 10", document("aoe2"))
        .fails(1, "the line length limit");
    folder.run("dump --max-nesting 1 starcraft2").fails(1, "the nesting limit");
}

#[test]
fn a_run_that_fails_changes_no_file() {
    let folder = Folder::new();
    folder.write("out", "precious");
    folder.write("cut", &folder.read("sample.w3g")[..250]);
    folder.run("unpack cut -o out --force").fails(1, "nothing is written");
    folder.run("unpack --strict warcraft3 -o out --force").fails(1, "nothing is written");
    folder.pipe("pack --strict - -o out --force", document("aoe2")).fails(1, "nothing is written");
    assert_eq!(folder.read("out"), b"precious");
    folder.run("unpack aoe2 -o ./aoe2 --force").fails(2, "is the input too");
}

#[test]
fn an_error_names_the_version_in_use() {
    let folder = Folder::new();
    folder.run("dump --patch 1.06 sample.w3g").fails(0, "(version 1.06)");
    folder.run("verify --strict --patch 1.06 sample.w3g").fails(1, "");
    folder.run("dump warcraft3").fails(0, "(version 1.26)");
}

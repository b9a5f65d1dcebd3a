//! Folders and archives, as people have them.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Folder;

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn gzipped(content: &[u8]) -> Vec<u8> {
    let mut archive = GzEncoder::new(Vec::new(), Compression::fast());
    archive.write_all(content).unwrap();
    archive.finish().unwrap()
}

/// A working folder whose subfolder `in` has openings of the sample, by name and seconds.
fn with_games(games: &[(&str, u32)]) -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("in")).unwrap();
    for (name, seconds) in games {
        folder.run(&format!("cut sample.w3g --to {seconds} -o in/{name}")).succeeds();
    }
    folder
}

fn names_in(folder: &Folder, name: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn replays_in_archives_are_among_a_folders_results() {
    let folder = with_games(&[("a.w3g", 2)]);
    let sample = folder.read("sample.w3g");
    folder.write("in/b.w3g.gz", gzipped(&sample));
    let inner = zipped(&[("d.w3g", &sample)]);
    folder.write(
        "in/c.zip",
        zipped(&[("cup/c.w3g", &sample), ("notes.txt", b"hi"), ("more.zip", &inner)]),
    );
    for command in ["summary", "info", "stats"] {
        let rows = folder.run(&format!("{command} --json --strict in")).json();
        let files: Vec<_> =
            rows.iter().map(|row| row["file"].as_str().unwrap().replace('\\', "/")).collect();
        assert_eq!(
            files,
            ["in/a.w3g", "in/b.w3g.gz/b.w3g", "in/c.zip/cup/c.w3g", "in/c.zip/more.zip/d.w3g"]
        );
    }
    assert_eq!(folder.run("verify --json in").json().len(), 4 + 1);
}

#[test]
fn every_command_that_reads_takes_an_archive() {
    let folder = Folder::new();
    let sample = folder.read("sample.w3g");
    folder.write("one.zip", zipped(&[("game.w3g", &sample)]));
    folder.write("one.gz", gzipped(&sample));
    folder.write("two.zip", zipped(&[("a.w3g", &sample), ("b.w3g", &sample)]));
    let document = folder.run("unpack sample.w3g").succeeds();
    for file in ["one.zip", "one.gz", "two.zip/b.w3g"] {
        assert_eq!(folder.run(&format!("unpack {file}")).succeeds(), document);
        for command in ["cut --to 2", "anonymize", "convert --to-patch 2.0.2"] {
            folder.run(&format!("{command} {file} --force -o out.w3g")).succeeds();
        }
        folder.run(&format!("infer {file}")).succeeds();
    }
    assert_eq!(folder.pipe("unpack -", folder.read("one.gz")).succeeds(), document);
    folder.run("unpack two.zip").fails(1, "two.zip/a.w3g");
}

#[test]
fn an_archive_has_the_limits_of_a_file() {
    let folder = Folder::new();
    let padded = [folder.read("sample.w3g"), vec![0; 1 << 20]].concat();
    folder.write("bomb.gz", gzipped(&padded));
    folder.write("bomb.zip", zipped(&[("game.w3g", &padded)]));
    for file in ["bomb.gz", "bomb.zip"] {
        folder.run(&format!("info --max-file-size 100KiB {file}")).fails(1, "the file size limit");
    }
    folder.write("cut.zip", &zipped(&[("game.w3g", &padded)])[..200]);
    folder.run("info cut.zip").fails(1, "the archive cannot be read");
}

#[test]
fn numbered_files_have_nothing_of_the_old_names() {
    let folder = with_games(&[("Mr.Marigold", 2), ("final.W3G", 5)]);
    folder.run("anonymize in -o out").succeeds();
    assert_eq!(names_in(&folder, "out"), ["00001.w3g", "00002.w3g"]);
}

#[test]
fn a_second_run_adds_what_is_missing_and_no_duplicate() {
    let folder = with_games(&[("b.w3g", 2), ("c.w3g", 5)]);
    folder.run("anonymize in -o out").succeeds();
    let first = folder.read("out/00001.w3g");
    folder.run("cut sample.w3g --to 40 -o in/a.w3g").succeeds();
    folder.run("anonymize in -o out").succeeds();
    assert_eq!(names_in(&folder, "out"), ["00001.w3g", "00002.w3g", "00003.w3g"]);
    assert_eq!(folder.read("out/00001.w3g"), first);
    assert_eq!(folder.run("info --json out/00003.w3g").json()[0]["length_ms"], 31_000);
}

#[test]
fn a_refused_run_leaves_no_folder() {
    let folder = with_games(&[]);
    folder.write("in/a.mgx", folder.read("aoe2"));
    folder.run("anonymize in -o out/public").fails(1, "names cannot all be found");
    folder.run("anonymize in -o -").fails(2, "standard output");
    assert!(!folder.path("out").exists() && !folder.path("-").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn odd_entries_of_a_folder_stay_apart_and_fail_nothing() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = with_games(&[]);
    for name in [b"\xE0.w3g", b"\xE1.w3g"] {
        std::fs::copy(folder.path("sample.w3g"), folder.path("in").join(OsStr::from_bytes(name)))
            .unwrap();
    }
    std::os::unix::fs::symlink("nowhere", folder.path("in/link")).unwrap();
    let rows = folder.run("summary --json in").json();
    assert_eq!(
        [&rows[0]["file_hex"], &rows[1]["file_hex"]],
        ["696e2fe02e773367", "696e2fe12e773367"]
    );
}

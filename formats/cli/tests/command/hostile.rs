//! Bombs under a memory cap, a full disk and a closed pipe.

use std::process::Command;

use crate::{BINARY, Folder, Run, document};

/// Runs a shell script in which `$0` is the command, with 100 MB of address space.
fn capped(folder: &Folder, script: &str) -> Run {
    let script = format!("ulimit -v 100000; set -o pipefail; {script}");
    Run::of(Command::new("bash").current_dir(&folder.0).args(["-c", &script, BINARY]), b"")
}

#[test]
fn a_decompression_bomb_stops_at_the_limit() {
    const BLOCK_COUNT_AT: usize = 44;
    const BLOCKS_AT: usize = 68;
    let folder = Folder::new();
    let head = document("warcraft3").lines().next().unwrap().to_owned();
    folder.pipe("pack - -o zeros", head + r#"{"padding":8192}"#).fails(0, "lobby");
    // A gigabyte: the one block of zeros, over and over.
    let zeros = folder.read("zeros");
    let count = 1 << 17;
    let mut bomb = [&zeros[..BLOCKS_AT], &zeros[BLOCKS_AT..].repeat(count)].concat();
    let sizes = [1 << 30, count].map(|size| u32::try_from(size).unwrap().to_le_bytes());
    bomb[BLOCK_COUNT_AT - 4..BLOCK_COUNT_AT + 4].copy_from_slice(sizes.as_flattened());
    folder.write("bomb", bomb);
    capped(&folder, "$0 dump --max-decompressed-size 16MiB bomb")
        .fails(1, "the decompressed size limit");
}

#[test]
fn no_size_in_a_file_is_taken_on_trust() {
    let folder = Folder::new();
    for game in crate::GAMES {
        let file = folder.read(game);
        for place in 0..file.len() - 4 {
            let mut altered = file.clone();
            altered[place..place + 4].copy_from_slice(&[0xFF, 0xFF, 0xFF, 0x0E]);
            folder.write(&format!("{game}-{place}.w3g"), altered);
        }
    }
    let report = capped(&folder, "$0 verify --jobs 1 .").fails(1, "");
    assert!(report.ends_with(" 0 mismatches\n"), "{report}");
}

#[test]
fn a_huge_count_is_a_cut() {
    let folder = Folder::new();
    for hex in ["77 00000000 00000000 ffffffff", "6e 000000 00000000 ffffffff"] {
        capped(&folder, &format!("$0 decode --game warcraft3 --patch 1.26 {hex}"))
            .fails(1, "ends too early");
    }
    capped(&folder, "$0 decode --game aoe2 --patch 63 01 01 0400 ffffffff")
        .fails(0, "ends too early");
}

#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_none() {
    let folder = Folder::new();
    capped(&folder, "$0 dump sample.w3g > /dev/full").fails(1, "cannot write the output");
    let run = capped(&folder, "$0 schema --game starcraft2 --json | head -c 1");
    assert_eq!((run.status, &*run.output, &*run.errors), (Some(0), "{", ""));
}

#[test]
fn a_closed_pipe_does_not_hide_damage() {
    let folder = Folder::new();
    let head: Vec<_> = document("aoe2").lines().take(2).map(str::to_owned).collect();
    let stops = r#"{"action":"Stop","fields":{"units":[9]}}"#.repeat(20_000);
    folder.pipe("pack - -o long", head.concat() + &stops).succeeds();
    let long = folder.read("long");
    folder.write("cut", &long[..long.len() - 3]);
    for command in ["dump", "dump --json", "unpack"] {
        capped(&folder, &format!("$0 {command} cut | head -c 1")).fails(1, "cut inside");
    }
}

#[test]
fn standard_output_is_written_to_and_not_replaced() {
    let folder = Folder::new();
    folder.write("log", "first\n");
    capped(&folder, "$0 unpack sample.w3g -o /dev/stdout --force >> log").succeeds();
    assert!(folder.read("log").starts_with(b"first\n{"));
}

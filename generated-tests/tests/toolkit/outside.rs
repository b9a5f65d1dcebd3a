//! The tutorial, and the crate outside the workspace from which it is written.

use std::fs;
use std::process::Command;

#[test]
fn the_tutorial_crate_passes_its_tests() {
    let output = Command::new(env!("CARGO"))
        .args(["test", "--offline", "--manifest-path", "outside/lamp/Cargo.toml", "--target-dir"])
        .arg(concat!(env!("CARGO_TARGET_TMPDIR"), "/outside"))
        .output()
        .unwrap();
    let [printed, errors] =
        [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{printed}\n{errors}");
    assert!(printed.contains("test fade::v2 ... ok"), "{printed}");
}

#[test]
fn the_tutorial_quotes_that_crate() {
    let read = |path: &str| fs::read_to_string(path).unwrap().replace('\r', "");
    let files = ["src/lib.rs", "tests/generated.rs", "tests/usage.rs"];
    let source = files.map(|file| read(&format!("outside/lamp/{file}"))).concat();
    let tutorial = read("../docs/tutorial.md");
    let blocks: Vec<_> =
        tutorial.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(blocks.len() >= 5);
    for block in blocks {
        assert!(source.contains(block), "the crate does not have this:\n{block}");
    }
}

//! The tutorial, and the crate from which it is written.

use std::fs;

#[test]
fn the_tutorial_quotes_that_crate() {
    let read = |path: &str| fs::read_to_string(path).unwrap().replace('\r', "");
    let files = ["src/lib.rs", "src/main.rs", "tests/generated.rs", "tests/usage.rs"];
    let source = files.map(|file| read(&format!("outside/lamp/{file}"))).concat();
    let tutorial = read("../docs/tutorial.md");
    let blocks: Vec<_> =
        tutorial.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(blocks.len() >= 5);
    for block in blocks {
        assert!(source.contains(block), "the crate does not have this:\n{block}");
    }
}

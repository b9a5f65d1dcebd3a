//! The mod's command.

use std::process::Command;

#[test]
fn it_takes_the_games_patch_numbers() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warcraft3-mod"));
    let output = command.args(["decode", "--patch", "1.06", "F0 01 6F65706F 00"]).output().unwrap();
    let line = String::from_utf8(output.stdout).unwrap();
    assert!(line.starts_with(r#"{"id":240,"action":"Tour","fields":{"order":"#), "{line}");
}

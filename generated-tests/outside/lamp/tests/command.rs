//! The command that `main.rs` makes.

use std::io::Write;
use std::process::{Command, Stdio};

const FADE: &str =
    r#"{"id":256,"action":"Fade","fields":{"level":200,"style":["looping"],"bulbs":[]}}"#;

/// The exit status, and all that was printed.
fn lamp(arguments: &str, input: &[u8]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lamp"));
    command.args(arguments.split(' '));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[track_caller]
fn assert_says(arguments: &str, input: &str, status: i32, expected: &str) {
    let (found, text) = lamp(arguments, input.as_bytes());
    assert!(found == status && text.contains(expected), "{found}: {text}");
}

#[test]
fn bytes_become_lines_and_lines_another_versions_bytes() {
    assert_eq!(lamp("decode --patch 1.0 0100C802", b""), (0, format!("{FADE}\n")));
    assert_eq!(lamp("encode --patch 2.0", FADE.as_bytes()), (0, "010100c88000\n".into()));
}

#[test]
fn a_version_is_its_label_or_its_name() {
    for patch in ["1.0", "v1.0", "V1", "v1"] {
        assert_says(&format!("decode --patch {patch}"), "01 00 c8 02\r\n", 0, FADE);
    }
    assert_says("decode --patch 3", "", 2, "the versions are 1.0, 2.0");
}

#[test]
fn text_may_be_saved_in_any_usual_way() {
    let text = format!("\u{feff}\r\n{FADE}\r\n\r\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [text.as_bytes(), &utf16] {
        assert_eq!(lamp("encode --patch 1.0", input), (0, "0100c802\n".into()));
    }
}

#[test]
fn a_mistake_names_its_place() {
    let encode = "encode --patch 1.0";
    assert_says(encode, &FADE.replace("200", "300"), 1, "line 1: Fade.level: 300 is outside");
    assert_says(encode, &FADE.replace("Fade", "fad"), 1, "the nearest is `Fade`");
    assert_says(encode, &FADE.replace("\"id\"", "\"time\""), 1, "unknown field `time`");
    assert_says("decode --patch 1.0 0100C8020100", "", 1, "at byte 6 of the input");
    assert_says("encode --patch 1.0 --max-line-length 9", FADE, 1, "`--max-line-length` raises it");
}

#[test]
fn it_explains_and_describes() {
    assert_says("decode --patch 2.0 --explain 010103E8010204", "", 1, "1000");
    assert_says("schema --patch 1.0 --diff 2.0", "", 0, "Rename: ");
    assert_says("schema --action rename --json", "", 0, r#""name":"Rename""#);
}

#[test]
fn it_has_help_and_completions() {
    assert_says("decode --help", "", 0, "layouts change at 1.0, 2.0");
    assert_says("completions bash", "", 0, "--drop-kept");
}

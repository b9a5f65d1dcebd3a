//! Text, floats and hex, where a careless conversion would lose something.

use actionwire_schema::ErrorKind::{Truncated, Unrepresentable};
use actionwire_schema::{Layout, Text, hex, layout};

use crate::{Rev, assert_fails, bytes};

#[layout(Rev)]
struct Note {
    weight: f32,
    text: Text,
}

#[test]
fn json_keeps_nan_payloads_and_stray_bytes() {
    for (wire, json) in [
        ("0100c0ff ff00", r#"{"weight":"0xffc00001","text":{"hex":"ff"}}"#),
        ("00000080 c3a900", r#"{"weight":-0.0,"text":"é"}"#),
        ("cdcccc3d 00", r#"{"weight":0.1,"text":""}"#),
    ] {
        let note = Note::decode(&bytes(wire), Rev::A).unwrap();
        assert_eq!(serde_json::to_string(&note).unwrap(), json);
        assert_eq!(
            serde_json::from_str::<Note>(json).unwrap().encode(Rev::A).unwrap(),
            bytes(wire)
        );
    }
}

#[test]
fn the_float_that_rounds_twice_survives_json() {
    let note = Note::default().with_weight(f32::from_bits(0x15AE_43FD));
    let back: Note = serde_json::from_str(&serde_json::to_string(&note).unwrap()).unwrap();
    assert_eq!(back.weight.to_bits(), 0x15AE_43FD);
}

#[test]
fn text_needs_its_terminator_and_may_not_hold_one() {
    assert_fails(Note::decode(&bytes("00000000 61"), Rev::A), Truncated, "text");
    assert_fails(Note::default().with_text("a\0b".into()).encode(Rev::A), Unrepresentable, "text");
}

#[test]
fn displayed_text_cannot_steer_a_terminal() {
    let text = Text::from(&b"\x1b[2J\n\xc2\x9b\xe2\x80\xae\xff\xc3\xa9"[..]);
    assert_eq!(text.to_string(), r"\u{1b}[2J\n\u{9b}\u{202e}\xFFé");
}

#[test]
fn hex_is_taken_as_people_type_it() {
    for typed in ["0aff", "0A FF", "0x0a, 0XFF", r"\x0a\xff", "0a\r\nff\n", "0A-FF", "0x0aff"] {
        assert_eq!(hex::parse(typed).unwrap(), [0x0A, 0xFF], "{typed}");
    }
}

#[test]
fn a_mistake_in_hex_is_named_with_its_position() {
    for (typed, expected) in [
        ("0a f", "odd hex digit `f` at character 4"),
        ("0a f 0b", "odd hex digit `f` at character 4"),
        ("0a 0g", "'g' at character 5 is not a hex digit"),
        ("0x 0a", "no digits follow the prefix at character 1"),
    ] {
        let message = hex::parse(typed).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{typed}: {message}");
    }
}

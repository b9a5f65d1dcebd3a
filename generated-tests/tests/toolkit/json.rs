//! Layouts and actions as JSON.

use actionwire_schema::{Text, actions, layout};
use actionwire_tools::json;

use crate::Rev;

#[layout(Rev)]
struct Place {
    x: i16,
    #[wire(since = B, default = 1.5)]
    height: f32,
}

#[layout(Rev)]
struct Renamed {
    #[serde(rename = "where")]
    place: Place,
}

fn parse(text: &str) -> Result<Place, String> {
    serde_json::from_str(text).map_err(|error| error.to_string())
}

#[test]
fn a_layout_is_read_from_an_object_or_an_array() {
    assert_eq!(parse(r#"{"x":3}"#), Ok(Place { x: 3, height: 1.5 }));
    assert_eq!(parse("[3]"), Ok(Place { x: 3, height: 1.5 }));
}

#[test]
fn a_fault_has_the_words_of_serde() {
    for (text, expected) in [
        ("{}", "missing field `x`"),
        ("[]", "invalid length 0, expected struct Place with 2 elements"),
        (r#"{"y":1}"#, "unknown field `y`, expected `x` or `height`"),
        (r#"{"x":1,"x":1}"#, "duplicate field `x`"),
        ("7", "invalid type: integer `7`, expected struct Place"),
    ] {
        let message = parse(text).unwrap_err();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn the_attributes_of_serde_apply() {
    let text = serde_json::to_string(&Renamed::default()).unwrap();
    assert_eq!(text, r#"{"where":{"x":0,"height":1.5}}"#);
}

#[layout(Rev)]
struct Say {
    text: Text,
}

#[actions(Rev, id = u8)]
enum Chatter {
    #[id(1)]
    Say(Say),
}

#[test]
fn lines_and_values_escape_all_that_is_not_printable_ascii() {
    for (text, escaped) in [
        ("plain ~", "plain ~"),
        ("\u{7f}", r"\u007f"),
        ("\u{1b}é\"\u{202e}𝄞", r#"\u001b\u00e9\"\u202e\ud834\udd1e"#),
    ] {
        let say = Say { text: text.into() };
        let fields = format!(r#"{{"text":"{escaped}"}}"#);
        let mut output = Vec::new();
        json::write_value(&mut output, &say).unwrap();
        json::write_line::<Chatter>(&mut output, (), &say.into(), Rev::A).unwrap();
        let line = format!(r#"{{"id":1,"action":"Say","fields":{fields}}}"#);
        assert_eq!(String::from_utf8(output).unwrap(), format!("{fields}\n{line}\n"));
    }
}

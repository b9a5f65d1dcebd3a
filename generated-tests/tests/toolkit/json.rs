//! A layout's serde traits.

use actionwire_schema::layout;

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

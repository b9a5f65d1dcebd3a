//! Optional fields under a tag and a length.

use actionwire_schema::repr::Leb128;
use actionwire_schema::{ActionId, ErrorKind, Layout, Text, Unrecognized, layout};

use crate::{Rev, assert_fails, assert_wire, bytes};

#[layout(Rev)]
struct Profile {
    #[wire(tag = 5, since = C, repr(Blob<ToEnd>))]
    name: Option<Text>,
    age: u8,
    #[wire(tag = 1)]
    port: Option<u16>,
    #[wire(since = B, tags(u8, Leb128<u32>, u8))]
    unknown: Vec<Unrecognized>,
}

#[layout(serde)]
struct ToTheEnd {
    #[wire(tags(ToEnd, u8, u16))]
    unknown: Vec<Unrecognized>,
    #[wire(tag = 0)]
    ratio: Option<f32>,
}

actionwire_schema::generated_tests!(layouts(Profile, ToTheEnd));

fn unknown(id: u32, text: &str) -> Unrecognized {
    Unrecognized { id: ActionId(id), bytes: bytes(text).into() }
}

#[test]
fn known_and_unknown_tags_lie_in_one_order() {
    let profile =
        Profile { name: Some("a".into()), age: 9, port: Some(80), unknown: vec![unknown(3, "ee")] };
    let text = "09 03 01 02 5000 03 01 ee 05 01 61";
    assert_wire(&profile, Rev::C, text);
    // B does not know the name yet, and keeps it.
    let older = profile.with_name(None).with_unknown(vec![unknown(3, "ee"), unknown(5, "61")]);
    assert_wire(&older, Rev::B, text);
    assert_fails(older.encode(Rev::C), ErrorKind::Unrepresentable, "unknown");
    assert_fails(older.clone().with_port(None).encode(Rev::A), ErrorKind::KeptBytes, "unknown");
    assert_fails(older.without_kept().encode(Rev::A), ErrorKind::Unrepresentable, "port");
}

#[test]
fn tags_that_would_not_be_written_back_are_refused() {
    let decode = |text| Profile::decode(&bytes(text), Rev::C);
    assert_fails(decode("09 02 03 00 02 00"), ErrorKind::Invalid, "unknown[1]");
    assert_fails(decode("09 02 03 00 03 00"), ErrorKind::Invalid, "unknown[1]");
    assert_fails(decode("09 01 01 01 50 00"), ErrorKind::Invalid, "unknown[0].port");
    assert_fails(decode("09 01 01 03 5000 00"), ErrorKind::TrailingBytes, "unknown[0]");
}

//! What the macros cannot see of a type, and what an author can say instead.

use actionwire_schema::model::Shape;
use actionwire_schema::{Layout, Result, Sink, Source, Wire, layout, open_enum};

use crate::{Rev, assert_wire, bytes};

type Coordinate = f32;
type Perhaps = Option<u8>;

#[layout(Rev)]
struct Aliased {
    #[wire(float)]
    x: Coordinate,
    #[wire(optional, since = B)]
    level: Perhaps,
}

#[test]
fn a_marker_says_what_an_alias_hides() {
    let nan = Aliased::decode(&bytes("0100c07f"), Rev::A).unwrap();
    assert_eq!(serde_json::to_string(&nan).unwrap(), r#"{"x":"0x7fc00001","level":null}"#);
    assert_wire(&Aliased { x: 1.0, level: Some(3) }, Rev::B, "0000803f 03");
}

open_enum! {
    #![no_serde]
    struct Speed(u8) { SLOW = 1 }
}

impl serde::Serialize for Speed {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(self.0)
    }
}

#[test]
fn an_open_enum_can_leave_serde_to_its_author() {
    assert_eq!(serde_json::to_string(&Speed::SLOW).unwrap(), "1");
}

/// It has no way to invent a value.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Plain(u8);

impl Wire<Rev> for Plain {
    fn read(source: &mut impl Source, version: Rev) -> Result<Self> {
        u8::read(source, version).map(Self)
    }

    fn write(&self, sink: &mut impl Sink, version: Rev) -> Result<()> {
        self.0.write(sink, version)
    }

    fn shape(version: Rev) -> Shape {
        u8::shape(version)
    }
}

#[layout(Rev)]
#[example(A, "07", Self { plain: Plain(7) })]
struct ByExample {
    plain: Plain,
}

actionwire_schema::generated_tests!(layouts(Aliased, ByExample));

/// A field's bare name is its value, a derived field's type can be a width, and `=` takes any form.
#[layout(bits = MsbFirst)]
struct Terse {
    #[wire(constant = 5)]
    mark: u3,
    has_level: bool,
    #[wire(repr = u4)]
    count: u8,
    #[wire(count = count)]
    items: Vec<u8>,
    #[wire(when = has_level, repr = List<u4, u4>, default)]
    levels: Vec<u8>,
    #[wire(checksum_of = items, with = |bytes| bytes.iter().copied().map(u16::from).sum())]
    sum: u12,
}

#[test]
fn the_short_ways_to_write_a_key_mean_the_same() {
    let terse = Terse { has_level: true, count: 2, items: vec![0xFF, 3], levels: vec![7] };
    assert_wire(&terse, actionwire_schema::Unversioned, "b2 ff03 17 1020");
    assert!(Terse::decode(&bytes("92 ff03 17 1020")).is_err());
}

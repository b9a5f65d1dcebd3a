//! The field types that binrw reads with no directive, held against binrw's own derive.

use std::io::Cursor;
use std::marker::PhantomData;
use std::num::{NonZero, NonZeroI32, NonZeroU8, NonZeroU128};

use actionwire_schema::binrw::{self, BinRead, BinWrite, Endian, NullString, NullWideString};
use actionwire_schema::model::Shape;
use actionwire_schema::visit::{Content, Visit};
use actionwire_schema::{
    ByteArray, Bytes, Error, ErrorKind, Layout, Sampler, Unversioned, Wire, choice, layout,
    versions,
};
use serde_json::json;

use crate::{Rev, assert_fails, assert_wire, bytes};

const LONG: usize = 33;

/// Declares the same fields as a layout and as a struct of binrw's, with a test that compares them.
macro_rules! twins {
    ($test:ident: $name:ident { $($field:ident: $ty:ty $(= $default:expr)?),* $(,)? }) => {
        #[layout(serde, visit)]
        struct $name { $($(#[wire(default = $default)])? $field: $ty),* }

        #[test]
        fn $test() {
            #[binrw::binrw]
            #[derive(Debug)]
            struct $name { $($field: $ty),* }

            assert_same_as_binrw::<self::$name, $name>();
        }
    };
}

twins!(strings_are_read_as_in_binrw: Strings {
    narrow: NullString,
    wide: NullWideString,
    pair: [binrw::NullString; 2],
    boxed: Box<NullWideString>,
    optional: Option<NullString>,
});

twins!(numbers_are_read_as_in_binrw: Numbers {
    unsigned: u128,
    signed: i128,
    small: NonZeroU8 = NonZeroU8::MIN,
    middle: NonZeroI32 = NonZeroI32::MIN,
    large: NonZeroU128 = NonZeroU128::MIN,
    generic: NonZero<i128> = NonZero::<i128>::MIN,
    without_default: [NonZeroU8; 2] = [NonZeroU8::MIN; 2],
});

twins!(tuples_are_read_as_in_binrw: Tuples {
    nothing: (),
    marker: PhantomData<String>,
    single: (u16,),
    optional: (Option<u8>, [Option<f32>; 2]),
    mixed: (f32, u8, (NullString, f64)),
    longest: (u8, i8, u16, i16, u32, i32, u64, i64, u8, u8, u8, f32),
});

twins!(long_arrays_are_read_as_in_binrw: Arrays {
    literal: [u8; 40] = [0; 40],
    floats: [f32; LONG] = [0.0; LONG],
    pairs: [(u8, f32); LONG] = [(0, 0.0); LONG],
    nested: [[u16; LONG]; 2] = [[0; LONG]; 2],
});

/// Both accept the same of some random inputs, read the same values from them, and write them back.
fn assert_same_as_binrw<Ours, Theirs>()
where
    Ours: Wire<Unversioned>,
    Theirs: for<'a> BinRead<Args<'a> = ()> + std::fmt::Debug,
    Ours: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()>,
{
    let mut accepted = 0;
    for seed in 0..200 {
        let mut sampler = Sampler::new(seed);
        let length = sampler.below(1000);
        let mut input = sampler.bytes(length);
        for byte in &mut input {
            if sampler.below(4) == 0 {
                *byte = 0;
            }
        }
        let endian = if sampler.flag() { Endian::Big } else { Endian::Little };
        let mut their_input = Cursor::new(&input);
        let theirs = Theirs::read_options(&mut their_input, endian, ());
        match (Ours::read_options(&mut Cursor::new(&input), endian, ()), theirs) {
            (Ok(ours), Ok(theirs)) => {
                assert_eq!(format!("{ours:?}"), format!("{theirs:?}"));
                let mut output = Cursor::new(Vec::new());
                ours.write_options(&mut output, endian, ()).unwrap();
                let end = usize::try_from(their_input.position()).unwrap();
                assert_eq!(output.into_inner(), input[..end]);
                accepted += 1;
            }
            (Err(ours), Err(theirs)) => assert_eq!(ours.is_eof(), theirs.is_eof(), "{ours}"),
            (ours, theirs) => panic!("we read {ours:?}, and binrw {theirs:?}"),
        }
    }
    assert!((20..200).contains(&accepted), "{accepted} inputs were accepted");
}

#[layout(Rev, big)]
struct Named {
    name: NullString,
    wide: NullWideString,
    id: u128,
    place: (u8, f32),
}

#[layout(Rev, bits = MsbFirst)]
struct Packed {
    flags: (bool, (), bool),
    wide: i128,
    #[wire(repr(Framed<u8>))]
    framed: (bool, u16),
}

#[layout(Rev)]
struct Tree {
    #[wire(repr(List<u8>))]
    branches: Vec<(f32, Tree)>,
}

#[choice(Rev, id = u8)]
enum Label {
    #[id(0)]
    Name(NullString),
    #[id(1)]
    Key([u8; LONG]),
}

#[layout(Rev)]
struct Row<T: Wire<Rev> + Clone + PartialEq + Default + 'static> {
    cells: (T, f32),
}

#[layout(Rev)]
struct Holder {
    label: Label,
    row: Row<u16>,
}

actionwire_schema::generated_tests!(layouts(
    Strings, Numbers, Tuples, Arrays, Named, Packed, Tree, Holder
));

#[test]
fn a_zero_is_refused_where_it_cannot_be() {
    let narrow = Named::default().with_name("a\0b".into());
    assert_fails(narrow.encode(Rev::A), ErrorKind::Unrepresentable, "name");
    let wide = Named::default().with_wide("a\0b".into());
    assert_fails(wide.encode(Rev::A), ErrorKind::Unrepresentable, "wide");
    assert_fails(Numbers::decode(&[0; 80]), ErrorKind::Invalid, "small");
}

#[test]
fn the_types_have_their_forms_among_bits() {
    let packed = Packed { flags: (true, (), false), wide: 1, framed: (true, 2) };
    assert_wire(&packed, Rev::A, "80000000 00000000 00000000 00000000 40c0 01 0002");
}

#[test]
fn the_model_knows_the_types() {
    let Shape::Layout { fields, .. } = Named::shape(Rev::A) else { panic!("it is a layout") };
    let forms: Vec<_> = fields.iter().map(|field| field.shape.to_string()).collect();
    assert_eq!(forms, ["bytes[to a zero]", "u16[to the u16 0]", "u128", "tuple"]);
    assert_eq!(fields[3].shape.bits(false), Some(40));
    // The way up from the inner tree leads through the tuple.
    assert!(format!("{:?}", Tree::shape(Rev::A)).contains(r#"Reference { name: "Tree", up: 1 }"#));
}

#[test]
fn json_has_text_and_numbers_where_they_lose_nothing() {
    let plain = Named { name: "é".into(), wide: "𝄞".into(), id: 7, place: (1, 1.5) };
    let odd = Named {
        name: NullString(vec![0xFF]),
        wide: NullWideString(vec![0x61, 0xD800]),
        id: 1 << 64,
        place: (1, f32::INFINITY),
    };
    let plain_json = json!({"name": "é", "wide": "𝄞", "id": 7, "place": [1, 1.5]});
    let odd_json = json!({
        "name": {"hex": "ff"},
        "wide": {"hex": "0061d800"},
        "id": "18446744073709551616",
        "place": [1, "0x7f800000"],
    });
    for (value, json) in [(plain, plain_json), (odd, odd_json)] {
        assert_eq!(serde_json::to_value(&value).unwrap(), json);
        assert_eq!(serde_json::from_value::<Named>(json).unwrap(), value);
    }
}

#[test]
fn json_that_does_not_fit_is_refused() {
    for (json, expected) in [
        (r#"{"large":0}"#, "must not be 0"),
        (r#"{"unsigned":-1}"#, "an integer in range"),
        (r#"{"unsigned":18446744073709551617}"#, "as a string"),
    ] {
        let message = serde_json::from_str::<Numbers>(json).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
    let short = serde_json::from_str::<Arrays>(r#"{"literal":[1]}"#).unwrap_err();
    assert!(short.to_string().contains("expected 40 items, found 1"), "{short}");
    let half = serde_json::from_str::<Named>(r#"{"wide":{"hex":"61"}}"#).unwrap_err();
    assert!(half.to_string().contains("four hex digits"), "{half}");
}

#[test]
fn a_visit_changes_only_the_text_that_it_replaces() {
    let half_a_pair = NullWideString(vec![0xD800]);
    let mut strings = Strings::default()
        .with_narrow("ann".into())
        .with_wide("ann".into())
        .with_boxed(half_a_pair.into());
    let expected = strings.clone().with_narrow("bö".into()).with_wide("bö".into());
    strings.visit(&mut |_, content| {
        if let Content::Text(text) = content
            && text.as_bytes() == b"ann"
        {
            *text = "bö".into();
        }
    });
    assert_eq!(strings, expected);
}

#[test]
fn bytes_have_an_order() {
    assert!(ByteArray([1, 2]) < ByteArray([2, 1]));
    assert!(Bytes(vec![1, 2]) < Bytes(vec![2]));
}

#[layout(Rev)]
struct Point {
    x: u8,
    y: u16,
}

#[binrw::binread]
#[br(little)]
struct Path {
    #[br(parse_with = binrw::helpers::until_eof, args(Rev::A))]
    points: Vec<Point>,
}

#[test]
fn binrw_sees_the_end_of_the_input_in_a_layout() {
    let path = Path::read(&mut Cursor::new(bytes("01 0200 03 0400"))).unwrap();
    assert_eq!(path.points, [Point { x: 1, y: 2 }, Point { x: 3, y: 4 }]);

    let ours = Point::decode(&[1, 2], Rev::A).unwrap_err();
    assert_eq!((ours.kind(), ours.field()), (ErrorKind::Truncated, Some("y")));
    let theirs = binrw::Error::from(ours.clone());
    assert!(theirs.is_eof());
    assert_eq!(Error::from(theirs), ours);
}

#[versions(big, 0..=2, serde)]
enum Api {}

#[layout(Api)]
struct Port {
    number: u16,
}

#[test]
fn the_range_of_an_axis_may_follow_its_byte_order() {
    assert_wire(&Port { number: 80 }, Api::V2, "0050");
}

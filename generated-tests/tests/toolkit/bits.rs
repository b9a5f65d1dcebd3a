//! Bit-packed layouts.

use std::io::Cursor;

use actionwire_schema::ErrorKind::{Invalid, UnknownId, Unrepresentable};
use actionwire_schema::binrw::{BinRead, BinWrite};
use actionwire_schema::{Fixed, Layout, Text, actions, choice, layout};

use crate::{Rev, assert_fails, assert_wire, bytes};

macro_rules! bit_order {
    ($test:ident, $order:ident, $first:literal, $middle:literal, $last:literal) => {
        #[test]
        fn $test() {
            #[layout(Rev, bits = $order)]
            struct Split {
                #[wire(repr(u4))]
                first: u8,
                middle: u16,
                #[wire(repr(u4))]
                last: u8,
            }
            assert_wire(&Split { first: $first, middle: $middle, last: $last }, Rev::A, "d6 34 12");
        }
    };
}

bit_order!(most_significant_first, MsbFirst, 0xD, 0x6341, 0x2);
bit_order!(least_significant_first, LsbFirst, 0x6, 0x234D, 0x1);
bit_order!(low_bits_first_with_high_pieces_first, LsbFirstBigEndian, 0x6, 0xD342, 0x1);

#[layout(Rev, bits = MsbFirst)]
struct Numbers {
    #[wire(repr(i3))]
    signed: i8,
    #[wire(repr(s3))]
    centred: i8,
    #[wire(repr(A => Offset<u2, 1>, _ => Offset<u10, 1>))]
    from_one: u16,
    #[wire(repr(u8))]
    scaled: Fixed<4>,
}

#[choice(Rev, id = u2, bits = MsbFirst)]
enum Target {
    #[id(0)]
    Nothing,
    #[id(1)]
    #[wire(repr(u6))]
    Slot(u8),
    #[id(B.. => 2)]
    Everyone,
}

#[layout(Rev, bits = MsbFirst)]
#[wire(order(C => [target, turns_optional]))]
struct Aimed {
    #[wire(repr(A => u7, _ => Maybe<u7>))]
    turns_optional: Option<u8>,
    target: Target,
}

#[layout(Rev, bits = MsbFirst)]
struct Lists {
    #[wire(repr(List<u3>))]
    switches: Vec<bool>,
    #[wire(repr(Blob<u3>))]
    name: Text,
    #[wire(count_of = values, repr(u2))]
    count: u8,
    #[wire(repr(Aligned))]
    whole: u8,
    #[wire(repr(u4))]
    values: Vec<u8>,
}

#[layout(Rev)]
struct InBytes {
    aimed: Aimed,
    after: u16,
}

#[actions(Rev, id = u4, bits = MsbFirst)]
enum Packed {
    #[id(1)]
    Numbers(Numbers),
    #[id(2)]
    Aimed(Aimed),
    #[id(3)]
    Lists(Lists),
    #[id(4)]
    InBytes(InBytes),
}

actionwire_schema::generated_tests!(Packed);

#[test]
fn integers_take_any_width_sign_offset_and_scale() {
    let numbers =
        Numbers { signed: -1, centred: -1, from_one: 4, scaled: Fixed::exact(1.5).unwrap() };
    // 111 011 11, 0001 1000
    assert_wire(&numbers, Rev::A, "ef 18");
    assert_wire(&numbers, Rev::B, "ec 03 18");
    assert_fails(numbers.clone().with_signed(4).encode(Rev::A), Unrepresentable, "signed");
    assert_fails(numbers.clone().with_from_one(0).encode(Rev::A), Unrepresentable, "from_one");
    assert_fails(numbers.with_from_one(5).encode(Rev::A), Unrepresentable, "from_one");
}

#[test]
fn fields_turn_optional_and_change_places() {
    let aimed = Aimed { turns_optional: Some(1), target: Target::Slot(3) };
    assert_wire(&aimed, Rev::A, "02 86");
    assert_wire(&aimed, Rev::B, "81 43");
    assert_wire(&aimed, Rev::C, "43 81");
    assert_fails(aimed.with_turns_optional(None).encode(Rev::A), Unrepresentable, "turns_optional");
}

#[test]
fn a_choice_has_the_arms_of_its_version() {
    assert_wire(&Target::Everyone, Rev::B, "80");
    assert_fails(Target::Everyone.encode(Rev::A), Unrepresentable, "");
    assert_fails(Target::decode(&[0x80], Rev::A), UnknownId, "");
}

#[test]
fn blobs_are_aligned_and_padding_must_be_zero() {
    let lists =
        Lists { switches: vec![true, false, true], name: "a".into(), whole: 7, values: vec![1, 2] };
    // 011 101 00|1 and padding, "a", 10 and padding, 7, 0001 0010
    assert_wire(&lists, Rev::A, "74 80 61 80 07 12");
    assert_fails(Lists::decode(&bytes("74 81 61 80 07 12"), Rev::A), Invalid, "name");
    assert_fails(Target::decode(&[0x01], Rev::A), Invalid, "");
}

#[test]
fn bits_nest_in_bytes() {
    assert_wire(&InBytes { aimed: Aimed::default(), after: 0x0102 }, Rev::B, "00 0201");
}

#[test]
fn a_whole_value_is_a_binrw_type() {
    let mut input = Cursor::new(bytes("81 43 ff"));
    let mut output = Cursor::new(Vec::new());
    Aimed::read_args(&mut input, (Rev::B,)).unwrap().write_args(&mut output, (Rev::C,)).unwrap();
    assert_eq!((input.position(), output.into_inner()), (2, bytes("43 81")));
}

#[test]
fn borrowed_fields_are_written_as_the_value_would_be() {
    #[layout(Rev, bits = MsbFirst)]
    #[wire(borrowed)]
    struct Lent {
        #[wire(repr(u6))]
        turns: u8,
        target: Target,
    }
    let mut written = vec![0xFF];
    Lent::encode_borrowed((&3, &Target::Slot(5)), &mut written, Rev::A).unwrap();
    assert_eq!(written, bytes("ff 0d 14"));
    let refusal = Lent::encode_borrowed((&3, &Target::Everyone), &mut written, Rev::A);
    let owned = Lent { turns: 3, target: Target::Everyone }.encode(Rev::A);
    assert_eq!((refusal.unwrap_err(), written), (owned.unwrap_err(), bytes("ff 0d 14")));
}

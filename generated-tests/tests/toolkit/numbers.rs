//! Integer encodings, against the examples of the specifications that define them.

use actionwire_schema::repr::{Leb128, Nullable, Shortest, SignedLeb128, Vlq, Zigzag};
use actionwire_schema::{ErrorKind, Layout, Text, Unversioned, choice, layout};

use crate::{assert_fails, assert_wire, bytes};

macro_rules! values {
    ($($name:ident: $ty:ty as $form:ty;)*) => {$(
        #[layout(serde, bits = MsbFirst)]
        struct $name {
            #[wire(repr($form))]
            value: $ty,
        }
    )*};
}

values! {
    Unsigned: u64 as Leb128<u64>;
    Minecraft: i32 as Leb128<i32>;
    Dwarf: i32 as SignedLeb128<i32>;
    Protobuf: i64 as Zigzag<i64>;
}

#[layout(serde)]
struct Midi {
    #[wire(repr(Vlq<u28>))]
    value: u32,
}

#[layout(serde, bits = MsbFirst)]
struct Quic {
    #[wire(repr(Shortest<u2, (u6, u14, u30, u62)>))]
    value: u64,
}

#[choice(serde, id(Leb128<u32>))]
enum Packet {
    #[id(300)]
    Far(Everywhere),
}

/// One encoding as a count, a length and, around it, an id.
#[layout(serde)]
struct Everywhere {
    #[wire(count_of = list)]
    count: Offset<Leb128<u16>, -1>,
    #[wire(length_of = name)]
    length: Zigzag<i16>,
    list: Vec<u8>,
    #[wire(repr(Blob<ToEnd>))]
    name: Text,
    #[wire(repr(Nullable<u8, 255>))]
    slot: Option<u8>,
}

actionwire_schema::generated_tests!(layouts(
    Unsigned, Minecraft, Dwarf, Protobuf, Midi, Quic, Packet
));

#[test]
fn each_encoding_has_its_specifications_bytes() {
    for (value, text) in
        [(0, "00"), (127, "7f"), (624_485, "e58e26"), (u64::MAX, "ffffffffffffffffff01")]
    {
        assert_wire(&Unsigned { value }, Unversioned, text);
    }
    for (value, text) in [(25565, "ddc701"), (-1, "ffffffff0f"), (i32::MIN, "8080808008")] {
        assert_wire(&Minecraft { value }, Unversioned, text);
    }
    for (value, text) in
        [(2, "02"), (-2, "7e"), (127, "ff00"), (-128, "807f"), (-123_456, "c0bb78")]
    {
        assert_wire(&Dwarf { value }, Unversioned, text);
    }
    for (value, text) in
        [(-1, "01"), (1, "02"), (-64, "7f"), (64, "8001"), (i64::MIN, "ffffffffffffffffff01")]
    {
        assert_wire(&Protobuf { value }, Unversioned, text);
    }
    for (value, text) in
        [(0x7F, "7f"), (0x2000, "c000"), (0x4000, "818000"), (0x0FFF_FFFF, "ffffff7f")]
    {
        assert_wire(&Midi { value }, Unversioned, text);
    }
    for (value, text) in [(37, "25"), (15293, "7bbd"), (494_878_333, "9d7f3e7d")] {
        assert_wire(&Quic { value }, Unversioned, text);
    }
}

#[test]
fn an_overlong_or_oversized_number_is_refused() {
    fn refuses<T: Layout<Version = Unversioned>>(text: &str) {
        assert_fails(T::decode(&bytes(text), Unversioned), ErrorKind::Invalid, "value");
    }
    refuses::<Unsigned>("8000");
    refuses::<Unsigned>("ffffffffffffffffff02");
    refuses::<Minecraft>("ffffffff1f");
    refuses::<Minecraft>("808080808000");
    refuses::<Dwarf>("ff7f");
    refuses::<Dwarf>("8080808008");
    refuses::<Midi>("807f");
    refuses::<Quic>("4025");
    assert_fails(Midi { value: 1 << 28 }.encode(), ErrorKind::Unrepresentable, "value");
}

#[test]
fn an_encoding_serves_as_id_count_and_length() {
    let fields = Everywhere { list: vec![7], name: "ab".into(), slot: None };
    assert_wire(&Packet::Far(fields.clone()), Unversioned, "ac02 02 04 07 6162 ff");
    assert_fails(fields.with_slot(Some(255)).encode(), ErrorKind::Unrepresentable, "slot");
}

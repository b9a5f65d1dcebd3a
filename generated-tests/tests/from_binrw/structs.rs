//! The directives of structs that go into the model.

use actionwire_schema::ErrorKind::{Invalid, Unrepresentable};

crate::twice! {
    [
        Header, Pair, Marker, Counted, SharedCount, Sized, Optional, Bounded, Packed, Ordered, Rest,
        Named, Tagged, Summed, Reserved, Chained, Wrapped, Placed, Doubled,
    ]

    #[item]
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, PartialOrd, Ord)]
    #[brw(big, magic = b"HD")]
    pub struct Header {
        #[brw(magic = 0x0102u16)]
        pub size: u16,
        #[brw(little, magic = 1.5f32)]
        pub version: u32,
    }

    #[item]
    #[derive(Debug)]
    pub struct Pair(
        #[br(temp)] #[bw(calc = self_1.len() as u8)] u8,
        #[br(count = self_0)] pub Vec<u16>,
        #[brw(big)] pub u16,
    );

    #[item]
    #[derive(Debug)]
    #[brw(magic = b'!')]
    pub struct Marker;

    #[item]
    #[derive(Debug)]
    pub struct Counted {
        #[bw(try_calc(u8::try_from(units.len())))]
        count: u8,
        #[br(count = count)]
        pub units: Vec<Header>,
        #[br(count = 2)]
        pub two: Vec<i16>,
    }

    #[item]
    #[derive(Debug)]
    pub struct SharedCount {
        #[br(temp)]
        #[bw(calc = self.keys.len() as u8)]
        count: u8,
        #[br(count = count as usize)]
        pub keys: Vec<u8>,
        #[br(args { count: usize::from(count), inner: () })]
        pub values: Vec<u16>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Sized {
        #[br(temp)]
        #[bw(calc = words.len() as u8 * 2 + 4)]
        length: u8,
        #[br(count = (length - 4) / 2)]
        pub words: Vec<u16>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Optional {
        pub flags: u16,
        #[br(if(flags & 0x100 != 0))]
        pub extra: Option<u16>,
        #[br(if(flags & 1 != 0, 7))]
        #[bw(if(flags & 1 != 0))]
        pub level: u8,
        #[br(if(extra.is_some()), count = flags & 6)]
        pub list: Option<Vec<u8>>,
        #[br(temp)]
        #[bw(calc = name.is_some().into())]
        has_name: u8,
        #[br(if(has_name == 1))]
        pub name: Option<NullString>,
    }

    #[item]
    #[derive(Debug)]
    #[br(assert(low <= high, "{low} is above {}", high))]
    #[bw(assert(self.high != 3))]
    pub struct Bounded {
        #[br(assert(low < 100))]
        pub low: u32,
        pub high: u32,
        #[br(assert(&tag == b"RIFF" || &tag == b"LIST"))]
        pub tag: [u8; 4],
        #[br(assert(kind == 0x8100, std::io::Error::other("wrong kind")))]
        pub kind: u16,
    }

    #[item]
    #[derive(Debug)]
    pub struct Packed {
        #[br(temp)]
        #[bw(calc = (high << 4) | (low & 7))]
        both: u8,
        #[br(calc = both >> 4)]
        #[bw(ignore)]
        pub high: u8,
        #[br(calc = both & 7)]
        #[bw(ignore)]
        pub low: u8,
        #[br(count = low)]
        pub items: Vec<u8>,
        #[brw(ignore)]
        pub cache: Option<String>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Ordered {
        pub mark: u8,
        #[br(is_little = mark == b'I')]
        #[bw(is_little = *mark == b'I')]
        #[brw(magic = 42u16)]
        pub counted: (u16, [u32; 2]),
    }

    #[item]
    #[derive(Debug)]
    pub struct Rest {
        pub first: u8,
        #[br(parse_with = until_eof)]
        pub others: Vec<u16>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Named {
        #[br(assert(name.len() < 20))]
        pub name: NullString,
        #[br(if(name.as_slice() == b"long"))]
        pub wide: Option<NullWideString>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Tagged {
        pub version: u8,
        #[br(if(version >= 2))]
        pub r#type: Option<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Summed {
        pub bytes: [u8; 2],
        #[br(temp, assert(sum == bytes[0] ^ bytes[1]))]
        #[bw(calc = bytes[0] ^ bytes[1])]
        sum: u8,
        #[br(try_calc = u8::try_from(u16::from(bytes[0]) + u16::from(bytes[1])))]
        #[bw(ignore)]
        pub total: u8,
    }

    #[item]
    #[derive(Debug)]
    pub struct Reserved {
        #[br(temp)]
        #[bw(calc = [0; 2])]
        _reserved: [u8; 2],
        pub value: f32,
    }

    #[item]
    #[derive(Debug)]
    pub struct Chained {
        pub more: u8,
        #[br(if(more != 0))]
        pub next: Option<Box<Chained>>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Generic<T>
    where
        T: for<'a> BinRead<Args<'a> = ()> + for<'a> BinWrite<Args<'a> = ()> + 'static,
    {
        #[bw(calc = items.len() as u8)]
        count: u8,
        #[br(count = count)]
        pub items: Vec<T>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Wrapped(pub Generic<Marker>, pub Generic<u16>);

    #[item]
    #[derive(Debug)]
    #[brw(stream = s)]
    pub struct Placed {
        pub name: NullString,
        #[br(temp)]
        #[bw(calc = s.stream_position()? as u8)]
        offset: u8,
    }

    #[item]
    #[derive(Debug)]
    pub struct Doubled {
        pub width: u8,
        pub height: u8,
        #[br(count = width * height, err_context("in {} rows", height))]
        pub cells: Vec<u8>,
    }
}

#[test]
fn a_count_that_does_not_fit_is_refused() {
    let error = ours::Pair(vec![0; 256], 0).encode().unwrap_err();
    assert_eq!((error.kind(), error.field()), (Unrepresentable, Some("1")));
    let error = ours::Sized { words: vec![0; 126] }.encode().unwrap_err();
    assert_eq!((error.kind(), error.field()), (Unrepresentable, Some("length")));
}

#[test]
fn an_overflow_is_an_error() {
    let error = ours::Sized::decode(&[3]).unwrap_err();
    assert_eq!((error.kind(), error.field()), (Invalid, Some("words")));
    assert_eq!(ours::Doubled::decode(&[16, 16]).unwrap_err().kind(), Invalid);
}

#[test]
fn an_assertion_of_either_side_holds_on_both() {
    let bounded = ours::Bounded { low: 1, high: 2, tag: *b"RIFF", kind: 0x8100 };
    assert_eq!(bounded.encode().unwrap(), b"\x01\0\0\0\x02\0\0\0RIFF\0\x81");
    let error = bounded.clone().with_low(5).encode().unwrap_err();
    assert_eq!((error.kind(), error.message()), (Unrepresentable, "5 is above 2"));
    assert_eq!(bounded.with_low(100).with_high(200).encode().unwrap_err().field(), Some("low"));
    assert!(ours::Bounded::decode(b"\x01\0\0\0\x03\0\0\0RIFF\0\x81").is_err());
}

#[test]
fn a_value_that_its_calc_would_cut_is_refused() {
    let packed = ours::Packed { high: 2, low: 1, items: vec![9], cache: Some("stale".into()) };
    assert_eq!(packed.encode().unwrap(), [0x21, 9]);
    assert_eq!(packed.with_low(9).encode().unwrap_err().field(), Some("low"));
    assert_eq!(ours::Packed::decode(&[0x08]).unwrap_err().field(), Some("both"));
}

#[test]
fn a_value_that_its_condition_would_drop_is_refused() {
    let plain = ours::Optional::default().with_level(7);
    assert_eq!(plain.encode().unwrap(), [0, 0, 0]);
    assert_eq!(plain.clone().with_level(8).encode().unwrap_err().field(), Some("level"));
    assert_eq!(plain.clone().with_extra(Some(1)).encode().unwrap_err().field(), Some("extra"));
    let without_list = plain.with_flags(0x100).with_extra(Some(1));
    assert_eq!(without_list.encode().unwrap_err().field(), Some("list"));
}

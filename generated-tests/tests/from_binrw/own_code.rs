//! `map`, `parse_with` and their kin.

use actionwire_schema::ErrorKind::{Invalid, Unrepresentable};

crate::twice! {
    [Switch, Text, Fixed, Narrow, Flags, Half, Kind, Converted, Split, Until, Masked, Streamed]

    #[item]
    #[derive(Debug)]
    pub struct Switch {
        #[br(map = |byte: u8| byte != 0)]
        #[bw(map = |on: &bool| *on as u8)]
        pub on: bool,
        #[br(if(on), try_map = |code: u32| char::try_from(code))]
        #[bw(if(self.on), map = |letter| u32::from(*letter))]
        pub letter: char,
    }

    #[item]
    #[derive(Debug)]
    pub struct Text {
        #[bw(calc = text.len() as u8)]
        length: u8,
        #[br(count = length, try_map = String::from_utf8)]
        #[bw(map = String::as_bytes)]
        pub text: String,
        #[br(map = |name: NullString| name.to_string())]
        #[bw(map = |name: &String| NullString::from(name.as_str()))]
        pub name: String,
    }

    #[item]
    #[derive(Debug)]
    pub struct Fixed {
        #[br(count = 6, map = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).trim_end_matches('\0').into())]
        #[bw(map = |name: &String| name.as_bytes().to_vec(), pad_size_to = 6)]
        pub name: String,
        pub level: u8,
    }

    #[item]
    #[derive(Debug)]
    pub struct Narrow {
        #[br(parse_with = read_u24)]
        #[bw(write_with = write_u24)]
        pub wide: u32,
        #[br(parse_with = scaled, args(2))]
        #[bw(write_with = |value: &u32, writer, endian, ()| ((*value / 2) as u16).write_options(writer, endian, ()))]
        pub even: u32,
    }

    #[binrw::parser(reader, endian)]
    fn scaled(factor: u32) -> BinResult<u32> {
        Ok(u32::from(u16::read_options(reader, endian, ())?) * factor)
    }

    #[item]
    #[derive(Debug)]
    #[br(map = |bits: u8| Self { is_on: bits & 1 == 1, level: bits >> 1 })]
    #[bw(map = |flags: &Self| u8::from(flags.is_on) | flags.level << 1)]
    pub struct Flags {
        pub is_on: bool,
        pub level: u8,
    }

    #[item]
    #[derive(Debug)]
    #[br(map = |bytes: [u8; 2]| Self(bytes[0], bytes[1]))]
    pub struct Half(pub u8, pub u8);

    #[item]
    #[derive(Debug, Clone, PartialEq)]
    #[brw(repr = u8)]
    pub enum Kind {
        Zero,
        Other(u8),
    }

    impl From<u8> for Kind {
        fn from(number: u8) -> Self {
            if number == 0 { Self::Zero } else { Self::Other(number) }
        }
    }

    impl From<&Kind> for u8 {
        fn from(kind: &Kind) -> Self {
            if let Kind::Other(number) = kind { *number } else { 0 }
        }
    }

    #[item]
    #[derive(Debug)]
    pub struct Converted {
        #[brw(repr = u8)]
        pub kind: Kind,
        pub flags: Flags,
    }

    #[item]
    #[derive(Debug)]
    pub struct Split {
        #[br(temp)]
        #[bw(ignore)]
        both: [u8; 2],
        #[br(calc = both[0])]
        pub first: u8,
        #[br(calc = both[1] & 0x7F)]
        pub second: u8,
    }

    #[item]
    #[derive(Debug)]
    pub struct Until {
        #[br(parse_with = until(|byte: &u8| *byte == 0))]
        pub bytes: Vec<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Masked {
        pub key: u8,
        #[br(map = |byte: u8| byte ^ key)]
        #[bw(map = |byte| byte ^ key)]
        pub secret: u8,
    }

    #[item]
    #[derive(Debug)]
    pub struct Streamed {
        #[bw(calc = words.len() as u8 * 2)]
        length: u8,
        #[br(map_stream = |stream| io::TakeSeekExt::take_seek(stream, length.into()), parse_with = until_eof)]
        pub words: Vec<u16>,
        pub last: u8,
    }
}

#[test]
fn a_mapping_may_not_lose_bits() {
    let error = ours::Switch::decode(&[2]).unwrap_err();
    assert_eq!((error.kind(), error.field()), (Invalid, Some("on")));
    let error = ours::Flags { is_on: false, level: 200 }.encode().unwrap_err();
    assert_eq!(error.kind(), Unrepresentable);
    assert_eq!(ours::Kind::Other(0).encode().unwrap_err().kind(), Unrepresentable);
}

#[test]
fn an_opaque_field_is_held_to_its_bytes_and_its_value() {
    let error = ours::Fixed::decode(b"a\xFF\0\0\0\0\x01").unwrap_err();
    assert_eq!((error.kind(), error.field()), (Invalid, Some("name")));
    let error = ours::Narrow { wide: 1, even: 3 }.encode().unwrap_err();
    assert_eq!((error.kind(), error.field()), (Unrepresentable, Some("even")));
    assert_eq!(
        ours::Fixed { name: "seventy".into(), level: 1 }.encode().unwrap_err().kind(),
        Unrepresentable
    );
}

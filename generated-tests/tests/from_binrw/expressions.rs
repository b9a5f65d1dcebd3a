//! Arithmetic and expressions of many spellings.

crate::twice! {
    [Body, Clamped, Scaled, Either, Shadowed, Deep, Flagged, Stamped, Wrapped, Sentence, Choosy, Conf, Big, Version, Guessed, Unitless]

    #[item]
    #[derive(Debug, Clone, Copy, Default, PartialEq)]
    pub struct Head {
        pub size: u32,
        pub stride: u16,
        pub flags: u32,
    }

    #[item]
    #[derive(Debug)]
    pub struct Body {
        pub head: Head,
        #[br(count = (head.size - 12) / u32::from(head.stride))]
        pub items: Vec<u16>,
        #[br(if(head.flags & (1 << head.stride) != 0))]
        pub extra: Option<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Clamped {
        pub size: u8,
        #[br(count = if size > 200 { size + 10 } else { (size - 1).min(5) })]
        pub items: Vec<u16>,
        #[br(count = 2 * items.len() - 1)]
        pub gaps: Vec<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Scaled {
        pub factor: f32,
        pub seconds: u8,
        #[br(calc = factor * 2.0 - 1.0)]
        #[bw(ignore)]
        pub double: f32,
        #[br(calc = std::time::Duration::from_secs(seconds.into()) * 2)]
        #[bw(ignore)]
        pub time: std::time::Duration,
        #[br(calc = String::from("a") + &seconds.to_string())]
        #[bw(ignore)]
        pub label: String,
    }

    #[item]
    #[derive(Debug)]
    pub enum Either {
        #[br(assert(marker == 0x40))]
        Long { marker: u8, #[br(temp)] #[bw(calc = text.len() as u16 + 4)] length: u16, #[br(count = length.saturating_sub(4))] text: Vec<u8> },
        Short { #[br(assert(header & 1 == 1))] header: u8, #[br(count = (header >> 1) - 1)] text: Vec<u8> },
    }

    #[item]
    #[derive(Debug)]
    pub struct Shadowed {
        pub len: u8,
        pub x: u8,
        #[br(count = len, assert(items.iter().all(|x| *x != 7)))]
        pub items: Vec<u8>,
        #[br(calc = Head { size: len.into(), stride: x as u16, flags: items.len() as u32 })]
        #[bw(ignore)]
        pub size: Head,
        #[br(count = match x { 0 => 1, 1..=3 => len as usize, _ => 0 })]
        pub stride: Vec<u8>,
    }

    #[item]
    #[derive(Debug)]
    #[br(import(head: &Head))]
    pub struct Inner {
        #[br(if(head.flags == 0x1234_5678))]
        pub rare: Option<u8>,
        #[br(count = head.stride, pad_after = head.size % 4)]
        #[bw(pad_after = 0)]
        pub bytes: Vec<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Deep {
        pub head: Head,
        #[br(count = 2, args { inner: (&head,) })]
        pub inner: Vec<Inner>,
    }

    #[derive(Debug, Clone, Copy, PartialEq, Default)]
    pub struct Bits(u32);

    impl Bits {
        const WIDE: Self = Self(0x4000);
        fn contains(self, other: Self) -> bool {
            self.0 & other.0 == other.0
        }
    }

    #[item]
    #[derive(Debug)]
    pub struct Flagged {
        #[br(map = Bits)]
        #[bw(map = |bits| bits.0)]
        pub bits: Bits,
        #[br(if(bits.contains(Bits::WIDE)))]
        pub wide: Option<u64>,
        #[br(map = |raw: i32| (raw != -1).then_some(raw))]
        #[bw(map = |index| index.unwrap_or(-1))]
        pub index: Option<i32>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Stamped {
        #[br(map = |raw: u32| std::net::Ipv4Addr::from(raw))]
        #[bw(map = |address| u32::from(*address))]
        pub address: std::net::Ipv4Addr,
        #[br(map = |raw: [u8; 4]| String::from_utf8_lossy(&raw).into_owned())]
        #[bw(map = |code| code.as_bytes().to_vec())]
        pub code: String,
        #[br(count = 600, try_map = String::from_utf8)]
        #[bw(map = |text| text.as_bytes())]
        pub long: String,
    }

    #[item]
    #[derive(Debug)]
    pub struct Wrapped {
        #[br(map = |byte: u8| byte != 0)]
        #[bw(map = |on| *on as u8)]
        pub a: bool,
        #[br(map = |raw: u32| raw == 1)]
        #[bw(map = |on| if *on { 1u32 } else { 0 })]
        pub b: bool,
        #[br(map = |raw: u32| raw & 0xFF)]
        pub masked: u32,
    }

    #[item]
    #[derive(Debug)]
    pub struct Sentence {
        #[br(parse_with = until(|word: &NullString| word.is_empty()))]
        pub words: Vec<NullString>,
        #[br(temp)]
        #[bw(calc = 0)]
        _pad: u16,
    }

    #[item]
    #[derive(Debug)]
    #[br(import(kind: &str))]
    pub enum Value {
        #[br(pre_assert(kind == "IntProperty"))]
        Int(i32),
        #[br(pre_assert(kind == "StrProperty"))]
        Text(NullString),
    }

    #[item]
    #[derive(Debug)]
    pub struct Choosy {
        #[br(map = |name: NullString| name.to_string())]
        #[bw(map = |name| NullString::from(name.as_str()))]
        pub kind: String,
        #[br(args(&kind))]
        pub value: Value,
    }

    #[item]
    #[derive(Debug)]
    #[br(import(id: [u8; 4]))]
    pub enum Chunk {
        #[br(pre_assert(id == *b"fmt "))]
        Format(u16),
        #[br(pre_assert(&id == b"data"))]
        Data(u32),
    }

    #[item]
    #[derive(Debug)]
    pub struct Conf {
        pub id: [u8; 4],
        #[br(args(id))]
        pub chunk: Chunk,
    }

    #[item]
    #[derive(Debug)]
    pub struct Big {
        #[br(assert(size >= 0x40 && size <= 0x1000))]
        pub size: u32,
        #[br(count = size - 0x40)]
        pub rest: Vec<u8>,
        #[br(assert(a == 1))] pub a: u32,
        #[br(assert(b == 20))] pub b: u32,
        #[br(assert(c == 300))] pub c: u32,
        #[br(assert(d == [1, 2, 3, 400, 5, 60]))] pub d: [u16; 6],
        #[br(assert(e == 1.0))] pub e: f32,
    }

    #[item]
    #[derive(Debug)]
    #[br(assert(a == 10 && b == 20 && c == 30 && d == 40 && e == 50 && f == 60))]
    pub struct Version { pub a: u16, pub b: u16, pub c: u16, pub d: u16, pub e: u16, pub f: u16 }

    #[item]
    #[derive(Debug)]
    pub enum Guessed {
        Known(Level),
        Unknown(u16),
    }

    #[item]
    #[derive(Debug)]
    #[brw(repr = u16)]
    pub enum Level { Low = 5, High = 900 }

    #[item]
    #[derive(Debug)]
    pub struct Unitless {
        #[br(temp)]
        #[bw(calc = (name.len() as u32).to_be_bytes())]
        length: [u8; 4],
        #[br(count = u32::from_be_bytes(length))]
        pub name: Vec<u16>,
        #[br(count = 2)]
        pub two: Vec<u8>,
    }
}

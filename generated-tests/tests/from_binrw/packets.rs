//! Items in the style of a game's network protocol.

crate::twice! {
    [Login, Segment, Actor, Chat, Inventory, Control, Position, Roster, Hello, Reply, Stats]

    const NAME_LENGTH: usize = 32;
    const SLOTS: usize = 3;

    fn read_flag<T: From<u8> + PartialEq>(number: T) -> bool {
        number == T::from(1)
    }

    fn write_flag<T: From<u8>>(flag: &bool) -> T {
        T::from(u8::from(*flag))
    }

    fn read_text(bytes: Vec<u8>) -> String {
        String::from_utf8_lossy(&bytes).trim_matches('\0').to_owned()
    }

    fn write_text(text: &String) -> Vec<u8> {
        [text.as_bytes(), &[0]].concat()
    }

    #[item]
    #[derive(Debug, Clone, Default)]
    pub struct Login {
        #[brw(pad_before = 4)]
        pub sequence: u64,
        #[br(map = read_flag::<u8>)]
        #[bw(map = write_flag::<u8>)]
        #[brw(pad_after = 3)]
        pub is_new: bool,
        #[br(count = NAME_LENGTH, map = read_text)]
        #[bw(map = write_text)]
        #[brw(pad_size_to = NAME_LENGTH)]
        pub name: String,
    }

    #[item]
    #[brw(repr = u16)]
    #[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
    pub enum Kind {
        #[default]
        None = 0,
        Open = 1,
        Data = 3,
        Alive = 0x707,
    }

    #[item]
    #[br(import(kind: Kind, size: u32))]
    #[derive(Debug, Clone)]
    pub enum Payload {
        #[br(pre_assert(kind == Kind::Open))]
        Open { #[brw(pad_after = 4)] id: u32 },
        #[br(pre_assert(kind == Kind::Alive))]
        Alive { id: u32, time: u32 },
        #[br(pre_assert(kind == Kind::None))]
        None(),
        Unknown { #[br(count = size - 6)] bytes: Vec<u8> },
    }

    impl Payload {
        fn size(&self) -> u32 {
            match self {
                Self::None() => 0,
                Self::Unknown { bytes } => bytes.len() as u32,
                _ => 8,
            }
        }
    }

    #[item]
    #[derive(Debug, Clone)]
    pub struct Segment {
        #[bw(calc = self.payload.size() + 6)]
        pub size: u32,
        pub kind: Kind,
        #[br(args(kind, size))]
        pub payload: Payload,
    }

    #[item]
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Id(pub u32);

    #[item]
    #[derive(Debug, Clone, Default)]
    pub struct Actor {
        pub id: Id,
        #[br(map = |turn: u16| f32::from(turn) / 4.0)]
        #[bw(map = |turn| (turn * 4.0) as u16)]
        pub rotation: f32,
        pub models: [u32; 10],
        #[br(count = SLOTS)]
        #[brw(pad_size_to = SLOTS * 4)]
        pub friends: Vec<Id>,
    }

    #[item]
    #[derive(Debug, Clone)]
    pub struct Chat {
        #[br(temp)]
        #[bw(calc = text.len() as u32 + 1)]
        length: u32,
        #[br(count = length, map = read_text)]
        #[bw(map = write_text)]
        pub text: String,
    }

    #[item]
    #[derive(Debug, Clone)]
    pub struct Inventory {
        pub used: u32,
        pub capacity: i32,
        #[br(count = used)]
        pub items: Vec<Id>,
        #[br(count = capacity)]
        pub marks: Vec<[u8; 2]>,
        #[br(count = 1024)]
        pub blob: Vec<u8>,
    }

    #[item]
    #[derive(Debug, Clone, PartialEq)]
    pub enum Category {
        #[brw(magic = 0x02u16)]
        Toggle {
            #[brw(pad_before = 2)]
            #[br(map = read_flag::<u32>)]
            #[bw(map = write_flag::<u32>)]
            on: bool,
        },
        #[brw(magic = 0xC8u16)]
        Zone { #[brw(pad_before = 2)] first: u32, second: u32 },
        #[brw(magic = 0x260u16)]
        Idle {},
        Unknown { category: u16, #[brw(pad_before = 2)] values: [u32; 2] },
    }

    #[item]
    #[derive(Debug, Clone)]
    pub struct Control {
        #[brw(pad_after = 4, pad_size_to = 12)]
        pub category: Category,
    }

    #[item]
    #[derive(Debug, Clone, Copy, Default)]
    pub struct Position {
        pub x: f32,
        #[br(assert(y.is_finite() && y >= 0.0))]
        pub y: f32,
        #[br(if(x > 0.5))]
        pub z: Option<f32>,
    }

    #[item]
    #[derive(Debug, Clone)]
    pub struct Roster {
        #[br(temp)]
        #[bw(calc = members.len() as u8)]
        #[br(assert(count <= 4))]
        count: u8,
        #[br(count = count)]
        #[brw(pad_size_to = 4 * Self::MEMBER_SIZE)]
        pub members: Vec<Id>,
    }

    impl Roster {
        const MEMBER_SIZE: usize = 4;
    }

    #[item]
    #[derive(Debug, PartialEq, Eq)]
    #[brw(little, magic(b"\xfeHEL"))]
    pub struct Hello {
        #[bw(calc = 64)]
        #[br(assert(_structure_size == 64))]
        _structure_size: u16,
        #[bw(calc = 0)]
        _reserved: u32,
        #[bw(try_calc(dialects.len().try_into()))]
        dialect_count: u16,
        #[bw(calc = contexts.as_ref().map(|list| list.len() as u16).unwrap_or(0))]
        context_count: u16,
        pub guid: u128,
        #[br(count = dialect_count)]
        pub dialects: Vec<Kind>,
        #[brw(align_before = 8)]
        #[br(if(dialects.contains(&Kind::Alive)), count = context_count)]
        pub contexts: Option<Vec<u16>>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Reply {
        #[br(assert(status == 0 || status == 0xC000_0022, "status {:#x}", status))]
        pub status: u32,
        #[br(if(status == 0))]
        #[bw(assert(body.is_some() == (*status == 0)))]
        pub body: Option<Id>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Stats {
        pub size: u16,
        pub value: u8,
        pub reader: u8,
        pub writer: u8,
        pub endian: u8,
        pub args: u8,
        pub source: u8,
        pub error: u8,
        pub found: u8,
        pub magic: u8,
        #[br(count = error & found & 3)]
        pub generate: Vec<u8>,
    }
}

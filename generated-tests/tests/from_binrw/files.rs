//! Items in the style of asset files and databases.

crate::twice! {
    [
        Archive, Image, Section, Track, Strings, Pool, Dated, Checked, Page, Row, Wide, Levels,
        Blocks, Tail, Keyed, Node, Palette, Sparse,
    ]

    #[item]
    #[derive(Debug)]
    #[brw(little)]
    #[br(assert(header_size == 16 && version == 10001))]
    pub struct Archive {
        pub header_size: u32,
        pub version: u32,
        #[br(assert(unknown == [0; 4]))]
        pub unknown: [u32; 4],
        #[br(assert(marker == [0xDE, 0xAD, 0xBE]))]
        pub marker: [u8; 3],
        #[br(assert(size % 512 == 0))]
        pub size: u32,
    }

    #[item]
    #[derive(Debug)]
    pub struct Image {
        pub width: u32,
        pub height: u32,
        pub depth: u16,
        #[br(count = width as usize * height as usize * (depth as usize / 8))]
        pub pixels: Vec<u8>,
    }

    #[item]
    #[derive(Debug, PartialEq, Eq, Clone)]
    #[brw(big)]
    pub enum Tag {
        #[brw(magic = b"PATH")]
        Path,
        #[brw(magic = b"BEAT")]
        Beats,
        Unknown([u8; 4]),
    }

    #[item]
    #[derive(Debug, PartialEq, Eq, Clone)]
    #[brw(big)]
    pub struct Head {
        pub tag: Tag,
        pub size: u32,
        pub total: u32,
    }

    impl Head {
        fn content_size(&self) -> u32 {
            self.total.saturating_sub(self.size)
        }
    }

    #[item]
    #[derive(Debug, PartialEq, Eq)]
    #[br(import(head: Head))]
    pub enum Content {
        #[br(pre_assert(head.tag == Tag::Path))]
        Path(NullWideString),
        #[br(pre_assert(head.tag == Tag::Beats))]
        Beats(u32),
        #[br(pre_assert(matches!(head.tag, Tag::Unknown(_))))]
        Unknown(#[br(count = head.content_size())] Vec<u8>),
    }

    #[item]
    #[derive(Debug, PartialEq, Eq)]
    pub struct Section {
        pub head: Head,
        #[br(args(head.clone()))]
        pub content: Content,
    }

    #[item]
    #[derive(Debug)]
    pub struct Track {
        #[br(temp)]
        #[bw(calc = ((title.len() + 1) * 2) as u32)]
        length: u32,
        #[br(assert((title.len() as u32 + 1) * 2 == length))]
        pub title: NullWideString,
    }

    #[item]
    #[derive(Debug)]
    pub struct Strings {
        #[br(temp)]
        #[bw(calc = names.len() as u16)]
        count: u16,
        #[br(count = count, map = |names: Vec<NullString>| names.into_iter().map(|name| name.to_string()).collect())]
        #[bw(map = |names: &Vec<String>| names.iter().map(|name| NullString::from(name.clone())).collect::<Vec<_>>())]
        pub names: Vec<String>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Pool {
        pub size: u32,
        #[br(count = size / 4)]
        pub words: Vec<u32>,
        #[br(count = words.iter().filter(|word| **word > 5).count())]
        pub extras: Vec<u8>,
        #[br(count = (size + 7) >> 3)]
        pub mask: Vec<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Dated {
        pub major: u16,
        pub minor: u16,
        #[br(if((major, minor) >= (3, 7)))]
        pub late: Option<u32>,
        #[br(if(major == 61 && minor == 5))]
        pub odd: Option<u8>,
        pub save: f32,
        #[br(if(save >= 25.06 && save < 26.16))]
        pub between: Option<u8>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Checked {
        pub length: u32,
        #[br(assert(copy == length))]
        pub copy: u32,
        #[br(assert(inverse == !length))]
        pub inverse: u32,
    }

    #[item]
    #[derive(Debug)]
    #[br(import { size: u32 })]
    #[bw(import { size: u32 })]
    pub struct Heap {
        #[brw(pad_size_to = size)]
        pub used: u16,
    }

    #[item]
    #[derive(Debug)]
    pub struct Page {
        pub size: u32,
        #[br(args { size })]
        #[bw(args { size: *size })]
        pub heap: Heap,
    }

    #[item]
    #[derive(Debug)]
    pub struct Row {
        pub columns: u8,
        #[br(parse_with = count(columns as usize))]
        pub cells: Vec<u16>,
        #[br(parse_with = until_exclusive(|word: &u16| *word == 0xFFFF))]
        #[bw(write_with = terminated)]
        pub others: Vec<u16>,
    }

    #[binrw::writer(writer, endian)]
    fn terminated(words: &Vec<u16>) -> BinResult<()> {
        words.write_options(writer, endian, ())?;
        0xFFFFu16.write_options(writer, endian, ())
    }

    #[item]
    #[derive(Debug)]
    pub struct Wide {
        pub matrix: [[f32; 4]; 4],
        pub table: [u16; 40],
        pub pair: (u8, i64),
        #[br(args { count: 2, inner: binrw::args! { count: 3 } })]
        pub grid: Vec<Vec<u8>>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Levels {
        #[bw(calc = levels.len() as u64)]
        count: u64,
        #[br(count = count)]
        pub levels: Vec<Option<u8>>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Blocks {
        #[br(parse_with = until(|tag: &Tag| *tag == Tag::Beats))]
        pub tags: Vec<Tag>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Tail {
        pub kind: u8,
        #[br(parse_with = until_eof, try_map = |bytes: Vec<u8>| String::from_utf8(bytes))]
        #[bw(map = |text| text.as_bytes())]
        pub text: String,
    }

    #[item]
    #[derive(Debug)]
    pub struct Keyed {
        #[bw(calc = entries.len() as u8)]
        count: u8,
        #[br(count = count, map = |pairs: Vec<(u8, u16)>| pairs.into_iter().collect())]
        #[bw(map = |entries| entries.clone().into_iter().collect::<Vec<_>>())]
        pub entries: std::collections::BTreeMap<u8, u16>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Node {
        pub name: NullString,
        pub count: u16,
        #[br(count = count)]
        pub children: Vec<Node>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Palette {
        pub bits: u8,
        #[br(count = 1usize << bits)]
        pub colours: Vec<[u8; 3]>,
    }

    #[item]
    #[derive(Debug)]
    pub struct Sparse {
        pub mask: u32,
        #[br(count = mask.count_ones())]
        pub values: Vec<u8>,
        pub last: i16,
        #[br(if(last != -1), count = last + 1)]
        pub list: Vec<u8>,
    }
}

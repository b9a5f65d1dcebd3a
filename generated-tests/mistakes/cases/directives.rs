use actionwire_schema::{binrw, layout, versions};

#[versions(1..=2)]
enum Rev {}

#[layout]
struct Unsupported {
    #[br(restore_position)]
    peeked: u8,
    #[br(try)]
    tried: Option<u8>,
    #[br(seek_before = std::io::SeekFrom::Start(8))]
    far: u8,
    pointed: binrw::FilePtr32<u8>,
}

#[layout]
#[br(map_stream = |stream| stream)]
struct Streamed(u8);

#[layout]
struct Misspelt {
    #[br(pad_afer = 2)]
    level: u8,
    #[brw(big)]
    #[br(big)]
    size: u16,
}

#[layout]
struct OnlyWritten {
    #[bw(magic = b"L")]
    level: u8,
    #[bw(big)]
    size: u16,
    #[bw(align_after = 4)]
    kind: u8,
}

#[layout(Rev)]
struct Magics {
    #[brw(magic = 7)]
    level: u8,
    #[brw(magic(V1 => b"A", _ => b"AB"))]
    kind: u8,
}

#[layout]
struct Unwritten {
    #[br(temp)]
    reserved: u8,
    #[bw(ignore)]
    level: u8,
}

#[layout]
struct Unseen {
    #[br(assert(self.level > 0))]
    level: u8,
    #[bw(calc = late + 1)]
    early: u8,
    #[bw(calc = *level)]
    late: u8,
}

#[layout(bits = MsbFirst)]
struct Packed {
    #[br(parse_with = binrw::helpers::read_u24)]
    #[bw(write_with = binrw::helpers::write_u24)]
    wide: u32,
    #[brw(big)]
    size: u16,
}

#[layout(bits = MsbFirst)]
#[brw(big)]
struct OrderedBits(u8);

#[layout]
#[br(map = Self)]
struct Mapped(#[brw(big)] u16);

#[layout]
#[wire(manual(Hash))]
struct Manual(u8);

#[layout]
struct Followed {
    #[br(parse_with = binrw::helpers::until_eof, try_map = String::from_utf8)]
    #[bw(map = String::as_bytes)]
    text: String,
    last: u8,
}

fn main() {}

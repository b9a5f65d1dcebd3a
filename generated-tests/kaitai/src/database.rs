//! Like Postgres: a letter, a length that counts itself, and lists with an end mark.

use actionwire_schema::{Bytes, Text, Unrecognized, actions, choice, layout, versions};

#[versions(big, serde)]
pub enum Protocol {
    V3,
}

#[layout(Protocol, actions = body)]
pub struct Message {
    #[wire(id_of = body)]
    letter: u8,
    #[wire(length_of(length..=body))]
    length: i32,
    body: Body,
}

#[actions(Protocol, id = u8)]
pub enum Body {
    #[id(b'E')]
    Failure(Failure),
    #[id(b'D')]
    Row(Row),
    #[id(b'M')]
    Marks(Marks),
    #[id(b'C')]
    Copied(Copied),
    #[id(b'F')]
    Archive(Archive),
    #[id(b'X')]
    #[sub_id(7)]
    Leave(Note),
    #[id(_)]
    Other(Unrecognized),
}

#[layout(Protocol)]
pub struct Failure {
    #[wire(repr(EndedBy<u8, 0>))]
    notes: Vec<Note>,
    #[wire(repr(EndedBy<u8, 0>))]
    mechanisms: Vec<Text>,
}

#[layout(Protocol)]
pub struct Note {
    code: u8,
    text: Text,
}

#[layout(Protocol)]
pub struct Row {
    #[wire(repr(List<i16, Nullable<Blob<i32>>>))]
    columns: Vec<Option<Bytes>>,
    #[wire(sample = |_, _| 1)]
    width: u8,
    #[wire(repr(Offset<u8, -255>))]
    depth: i16,
    #[wire(when = *depth == -255, default)]
    floor: u8,
    #[wire(count = usize::from(*width) * 2, sample = |_, _| vec![true, false])]
    cells: Vec<bool>,
}

/// Marks of each kind of form.
#[layout(Protocol)]
pub struct Marks {
    #[wire(repr(EndedBy<i16, -2>))]
    short: Vec<u8>,
    #[wire(repr(EndedBy<u64, 0xFFFF_FFFF_FFFF_FFFE>))]
    wide: Vec<u64>,
    #[wire(repr(EndedBy<Leb128<i32>, -1, Leb128<i32>>))]
    leb: Vec<i32>,
    #[wire(repr(EndedBy<Zigzag<i32>, -65>))]
    zigzag: Vec<u8>,
    #[wire(repr(EndedBy<SignedLeb128<i32>, 64>))]
    signed: Vec<u8>,
    #[wire(repr(EndedBy<Offset<Vlq<u28>, 1>, 300>))]
    vlq: Vec<u8>,
    #[wire(repr(Maybe<EndedBy<u8, 255, EndedBy<u8, 254>>>))]
    rows: Option<Vec<Vec<u8>>>,
    #[wire(repr(Utf8<EndedBy<u8, 10>>))]
    line: String,
    #[wire(repr(Utf16<EndedBy<u16, 0>>))]
    title: String,
    #[wire(repr(Utf16<Padded<3>>))]
    code: String,
}

/// Two lengths up front, one that counts what varies, and padding.
#[layout(Protocol)]
pub struct Copied {
    #[wire(length_of = head)]
    head_length: u8,
    #[wire(length_of = rest)]
    rest_length: u8,
    #[wire(repr(Blob<ToEnd>))]
    head: Bytes,
    #[wire(repr(Blob<ToEnd>))]
    rest: Bytes,
    mode: u8,
    is_hinted: bool,
    table: Text,
    #[wire(length_of(table..=data))]
    length: u16,
    #[wire(count_of = checks)]
    check_count: u8,
    #[wire(length_of(hint..=data))]
    data_length: u8,
    #[wire(when = *mode < 128 && *is_hinted, default)]
    hint: u8,
    #[wire(repr(Blob<ToEnd>))]
    data: Bytes,
    #[wire(padding_of(table..=data), to = 4)]
    pad: (),
    checks: Vec<u8>,
}

#[layout(Protocol)]
pub struct Archive {
    #[wire(repr(UntilLast))]
    chunks: Vec<Chunk>,
    #[wire(repr(UntilLast<Framed<u8>>))]
    framed: Vec<Piece>,
}

#[layout(Protocol)]
pub struct Chunk {
    #[wire(length_of = piece)]
    length: u32,
    #[wire(id_of = piece)]
    name: [u8; 4],
    piece: Piece,
}

#[choice(Protocol, id = [u8; 4])]
pub enum Piece {
    #[id(b"DATA")]
    #[wire(repr(Blob<ToEnd>))]
    Data(Bytes),
    #[id(b"\xF0\x9F\x98\x80")]
    Smile(u8),
    #[id(b"DONE")]
    #[wire(last)]
    Done,
}

use actionwire_schema::{Bytes, choice, layout, versions};

#[versions]
enum Rev {
    A,
    B,
}

#[layout]
struct Rest {
    #[wire(repr(Blob<ToEnd>))]
    bytes: Bytes,
}

#[layout]
struct Nothing {}

#[choice(id = u8)]
enum MaybeRest {
    #[id(0)]
    No,
    #[id(1)]
    Yes(Box<Rest>),
}

#[layout]
struct OpenEndInTheMiddle {
    choice: MaybeRest,
    last: u8,
}

#[layout(Rev)]
struct OpenEndInOneVersion {
    rest: Rest,
    #[wire(since = B, default)]
    last: u8,
}

#[layout]
struct OpenEndInsideItsFrame {
    #[wire(length_of(rest..))]
    length: u8,
    rest: Rest,
    last: u8,
}

#[layout]
struct OpenItems {
    #[wire(count_of = items)]
    count: u8,
    items: Vec<Rest>,
}

#[layout]
struct OpenItemsOfAnArray {
    items: [Rest; 2],
}

#[layout]
struct EmptyItems {
    #[wire(repr(List<ToEnd>))]
    items: Vec<Nothing>,
}

#[layout(bits = MsbFirst)]
struct BitsBeforePadding {
    #[wire(repr(List<ToEnd, u3>))]
    items: Vec<u8>,
}

#[layout(bits = MsbFirst)]
struct EndMarkAmongBits {
    #[wire(repr(EndedBy<u8, 0>))]
    items: Vec<u8>,
}

#[layout(bits = MsbFirst)]
struct BitsInAFrame {
    #[wire(repr(Framed<u8, u3>))]
    level: u8,
}

#[layout]
struct ChecksumOfAnySize {
    level: u8,
    #[wire(checksum_of(level), with = |bytes| u32::from(bytes[0]), repr(Leb128<u32>))]
    sum: u32,
}

#[choice(id = u8)]
enum InAVariant {
    #[id(0)]
    #[wire(repr(List<u8>))]
    Items(Vec<Rest>),
}

fn main() {}

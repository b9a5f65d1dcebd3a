use actionwire_schema::{Bytes, layout};

#[layout]
struct TwoBounds {
    #[wire(length = 2, leaves = 1)]
    data: Bytes,
}

#[layout]
struct NoBytes {
    #[br(calc = 1)]
    #[wire(leaves = 1)]
    calculated: u8,
}

#[layout]
struct Trailing {
    flag: bool,
    #[wire(if_more)]
    needed: u8,
    #[wire(if_more, when = *flag)]
    conditional: Option<u8>,
    #[wire(if_more, length = 1)]
    bounded: Option<u8>,
    #[wire(if_more)]
    #[brw(pad_before = 1)]
    padded: Option<u8>,
}

#[layout]
struct SometimesLeaves {
    flag: bool,
    #[wire(leaves = 1, when = *flag)]
    data: Option<Bytes>,
    end: u8,
}

#[layout]
struct LeavesPadding {
    #[wire(leaves = 1)]
    data: Bytes,
    #[wire(padding_of = data, to = 2)]
    padding: (),
}

#[layout]
struct LateLength {
    #[wire(length = *size)]
    data: Bytes,
    size: u8,
}

#[layout]
enum Ranges {
    #[wire(ids(1..4))]
    HalfOpen(u8),
    #[wire(ids(4..=7))]
    NoField,
}

#[layout]
enum Unnumbered {
    #[wire(ids(8..=9))]
    NoInteger(Bytes),
}

#[layout]
enum MarkedTwice {
    #[brw(magic = 1u8)]
    #[wire(ids(2..=3))]
    Both(u8),
}

fn main() {}

use actionwire_schema::repr::Leb128;
use actionwire_schema::{Bytes, Unrecognized, choice, layout};

#[layout]
struct Runs {
    #[wire(length_of(b..=a))]
    backwards: u8,
    #[wire(length_of = missing)]
    misspelt: u8,
    #[wire(checksum_of = a)]
    no_function: u8,
    #[wire(padding_of = a, to = 2)]
    early: (),
    #[wire(length_of = a, constant = 1)]
    both: u8,
    a: u8,
    b: u8,
}

#[layout]
struct Crossing {
    #[wire(length_of(a..=b))]
    first: u8,
    #[wire(length_of(b..=c))]
    second: u8,
    a: u8,
    b: u8,
    c: u8,
}

#[layout]
struct CountsItself {
    #[wire(length_of(..))]
    length: Leb128<u32>,
    a: u8,
}

#[layout]
struct Tags {
    #[wire(tag = 1)]
    needed: u8,
    #[wire(tag = 2)]
    first: Option<u8>,
    #[wire(tag = 2)]
    second: Option<u8>,
    #[wire(tags(u8, u8))]
    unknown: Vec<Unrecognized>,
}

#[layout]
struct Late {
    #[wire(count = *size)]
    cells: Bytes,
    size: u8,
    #[wire(tag = 1)]
    homeless: Option<u8>,
    body: Letters,
    #[wire(id_of = body)]
    id: u8,
}

#[choice(id = u32)]
enum Letters {
    #[id(b"IHDR")]
    Header,
    #[id("IEND")]
    End,
    #[id(_)]
    Other,
}

fn main() {}

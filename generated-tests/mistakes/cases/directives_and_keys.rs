use actionwire_schema::{Unrecognized, layout};

#[layout]
struct SaidTwice {
    flag: bool,
    #[br(if(flag))]
    #[wire(when = *flag)]
    extra: Option<u8>,
    #[br(count = 2)]
    #[wire(count = 2)]
    items: Vec<u8>,
    #[br(parse_with = binrw::helpers::read_u24)]
    #[wire(repr(u24))]
    wide: u32,
}

#[layout]
struct Derived {
    flag: bool,
    #[br(assert(count < 5))]
    #[wire(count_of = items)]
    count: u8,
    items: Vec<u8>,
    #[br(if(flag))]
    #[wire(constant = 7)]
    mark: u8,
}

#[layout]
struct Tagged {
    flag: bool,
    #[wire(tags(u8, u8, u16))]
    unknown: Vec<Unrecognized>,
    #[wire(tag = 1)]
    #[brw(pad_after = 1)]
    level: Option<u8>,
    #[wire(tag = 2)]
    #[br(is_big = flag)]
    score: Option<u16>,
}

#[layout]
#[wire(borrowed)]
struct Borrowed {
    #[bw(calc = self.level)]
    copy: u8,
    level: u8,
}

fn main() {}

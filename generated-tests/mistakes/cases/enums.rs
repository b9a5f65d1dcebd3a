use actionwire_schema::{layout, versions};

#[versions(1..=2)]
enum Rev {}

#[layout]
enum Empty {}

#[layout]
enum Unmarked {
    Low,
    High,
}

#[layout]
enum Forgetful {
    #[brw(magic = 1u8)]
    Known,
    Unknown,
}

#[layout]
#[brw(repr = u8)]
enum Twice {
    #[brw(magic = 1u8)]
    Marked,
}

#[layout]
#[brw(repr = u8)]
enum Narrow {
    Large = 256,
}

#[layout(Rev)]
enum Never {
    #[brw(magic = 1u8)]
    Always,
    #[wire(since = V2)]
    #[brw(magic(V1 => 2u8))]
    Nowhere,
}

#[layout]
#[br(import(is_big: bool))]
enum Ordered {
    #[br(is_big = is_big)]
    Word(u16),
}

#[layout(bits = MsbFirst)]
enum Packed {
    #[brw(magic = 1u8)]
    Known,
    #[brw(big)]
    Other(u8),
}

#[layout]
#[br(map = |_: u8| Self::Only)]
enum OneWay {
    Only,
}

#[layout]
#[wire(borrowed)]
enum Borrowed {
    Only(u8),
}

#[layout]
union Overlaid {
    byte: u8,
}

fn main() {}

use actionwire_schema::{layout, versions};

#[versions(eras, serde)]
enum Rev {
    V1_00,
    V1_07,
    V2_00,
}

#[layout(Rev)]
struct Order {
    #[brw(pad_after = 2)]
    padded: u8,
    #[br(restore_position)]
    peeked: u8,
    #[br(try)]
    tried: Option<u8>,
}

#[layout(Rev, bits = MsbFirst)]
struct Packed {
    #[br(map = |byte: u8| byte / 2)]
    mapped: u8,
}

#[layout(Rev)]
struct Marked {
    #[wire(since = V1_07, default)]
    #[brw(magic = b"L")]
    level: u8,
}

#[layout]
#[br(import(wide: bool))]
#[size(1)]
struct Untested {
    #[br(if(wide))]
    high: Option<u8>,
}

fn main() {}

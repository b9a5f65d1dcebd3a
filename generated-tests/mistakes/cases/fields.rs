use actionwire_schema::{layout, versions};

#[versions(eras, serde)]
enum Rev {
    V1_00,
    V1_07,
    V2_00,
}

#[layout(Rev)]
struct Order {
    #[wire(since = V1_07)]
    without_default: u8,
    #[wire(count_of = unit)]
    count: u8,
    units: Vec<u8>,
    #[wire(repr(u4))]
    half_a_byte: u8,
}

#[layout(Rev)]
struct Late {
    units: Vec<u8>,
    #[wire(count_of = units)]
    count: u8,
}

#[layout(Rev)]
struct Conditional {
    #[wire(when = *later)]
    early: Option<u8>,
    later: bool,
    #[wire(when = *later)]
    without_default: u8,
}

fn main() {}

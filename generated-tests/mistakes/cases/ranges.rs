use actionwire_schema::{layout, versions};

#[versions(eras, serde)]
enum Rev {
    V1_00,
    V1_07,
    V2_00,
}

#[layout(Rev)]
struct Order {
    #[wire(since = V2_00, until = V1_07, default)]
    never: u8,
    #[wire(repr(V1_07..V1_07 => u8, _ => u16))]
    empty: u16,
    #[wire(repr(..V2_00 => u8, V1_07.. => u16))]
    overlapping: u16,
    #[wire(repr(..V1_07 => u8, V2_00 => u16))]
    without_width: u16,
    #[wire(only(V1_00..=V1_07), default)]
    closed: u8,
}

fn main() {}

use actionwire_schema::{actions, layout, versions};

#[versions(eras, serde)]
enum Rev {
    V1_00,
    V1_07,
    V2_00,
}

#[layout(Rev)]
struct Order {
    name: String,
    units: Vec<u8>,
    #[wire(repr(u16))]
    narrow: u8,
}

#[actions(Rev, id = u8)]
enum Action {
    #[id(1)]
    Order(Order),
}

fn main() {}

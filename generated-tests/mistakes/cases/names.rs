use actionwire_schema::{actions, layout, versions};

#[versions(eras, serde)]
enum Rev {
    V1_00,
    V1_07,
    V2_00,
}

#[layout(Rev)]
#[sise(3)]
struct Order {
    #[wire(since = V1_7, default)]
    flags: u8,
    #[wire(untill = V2_00)]
    item: u8,
    #[br(cuont = 2)]
    rest: u8,
}

// A faulty layout causes no errors where it is used.
#[layout(Rev)]
struct Outer {
    order: Order,
}

#[actions(Rev, id = u8)]
enum Action {
    #[id(1)]
    Order(Order),
    #[id(2)]
    Outer(Outer),
}

fn main() {}

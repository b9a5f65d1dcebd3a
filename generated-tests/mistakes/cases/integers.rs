use actionwire_schema::{actions, layout, versions};

#[versions]
enum Rev {
    V1,
}

#[layout(Rev)]
struct Counted {
    #[wire(count_of = units)]
    count: f32,
    units: Vec<u8>,
}

#[layout(Rev)]
struct Bare;

#[actions(Rev, id = i8)]
enum Signed {
    #[id(1)]
    First(Bare),
}

#[actions(Rev, id(Offset<u8, 1>))]
enum FromOne {
    #[id(0)]
    First(Bare),
}

fn main() {}

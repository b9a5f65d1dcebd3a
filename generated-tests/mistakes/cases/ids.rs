use actionwire_schema::{actions, flags, layout, versions};

#[versions(eras, serde)]
enum Rev {
    V1_00,
    V1_07,
    V2_00,
}

#[layout(Rev)]
struct Bare;

#[actions(Rev, id = u8)]
enum Action {
    #[id(..V2_00 => 1, _ => 2)]
    First(Bare),
    #[id(V1_07.. => 1)]
    Second(Bare),
    #[id(256)]
    TooWide(Bare),
    Forgotten(Bare),
}

#[flags(Rev, u8)]
enum Mode {
    #[bit(0)]
    First,
    #[bit(..V2_00 => 1, _ => 0)]
    Second,
    #[bit(8)]
    Third,
}

fn main() {}

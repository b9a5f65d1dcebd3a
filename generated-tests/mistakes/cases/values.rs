use actionwire_schema::{Bytes, Text, actions, flags, layout, versions};

#[versions]
enum Rev {
    V1,
    V2,
}

struct Cost(u8);

#[layout(Rev)]
#[meta(Cost(50))]
#[unconfirmed]
struct Bare;

#[actions(Rev, id = u8)]
enum Action {
    #[id(1..=63)]
    Range(Bare),
    #[id(64 | 65)]
    Either(Bare),
    #[id(V1 => PING, _ => 2)]
    Named(Bare),
    #[id(-1)]
    Negative(Bare),
}

#[flags(Rev, u8)]
enum Mode {
    #[bit(1 << 3)]
    Mask,
}

#[layout(Rev)]
struct Quoted {
    #[wire(repr = "u24")]
    size: u32,
    #[wire(since = "V2", default)]
    level: u8,
    #[wire(count_of = "items")]
    count: u8,
    items: Vec<u8>,
}

#[layout(Rev)]
struct Versions {
    #[wire(repr(Rev::V1 => u8, _ => u16))]
    path: u16,
    #[wire(only(V1, V2), default)]
    listed: u8,
    #[wire(repr(u8, u16))]
    two_forms: u16,
    #[wire(repr(Blob<4>))]
    fixed: Bytes,
}

#[layout(Rev, serde, big = false)]
struct Habits {
    #[wire(bits = 3)]
    narrow: u8,
    #[wire(magic = 7)]
    mark: u8,
    #[repr(u24)]
    outside: u32,
    #[wire(kept = false)]
    wanted: u8,
    #[wire(when = self.mark == 1, default)]
    through_self: u8,
}

#[layout(Rev)]
struct Expressions {
    name: Text,
    kind: u8,
    #[wire(count = name.clone())]
    items: Vec<u8>,
    #[wire(when = kind == 1, default)]
    level: u8,
}

fn main() {}

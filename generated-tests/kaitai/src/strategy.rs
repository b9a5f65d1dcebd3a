//! Like Brood War, and then some: bits from the low end, which go on through choices and lists.

use actionwire_schema::{Fixed, Text, actions, choice, flags, layout, versions};

#[versions(bits = LsbFirst, serde)]
pub enum Patch {
    V1,
}

#[actions(Patch, id = u8, little)]
pub enum Command {
    #[id(0x09)]
    Select(Select),
    #[id(0x13)]
    Group(Group),
    #[id(0x13)]
    #[sub_id(0xFF)]
    Ungroup(Ungroup),
    #[id(0x14)]
    Route(Route),
    #[id(0x5C)]
    Chat(Chat),
}

#[layout(Patch, little)]
pub struct Select {
    #[wire(repr(List<u8>))]
    units: Vec<Unit>,
    #[wire(id_of = target)]
    kind: u8,
    target: Target,
    after: u8,
}

#[layout(Patch)]
pub struct Unit {
    #[wire(repr(u11))]
    index: u16,
    #[wire(repr(u5))]
    generation: u8,
}

#[flags(Patch, u8)]
pub enum Keys {
    #[bit(0)]
    Shift,
    #[bit(2)]
    Control,
}

#[layout(Patch)]
pub struct Group {
    #[wire(repr(u3))]
    keys: Keys,
    #[wire(constant = 300, repr(u9))]
    check: u16,
    leader: Unit,
    #[wire(count_of = marked)]
    count: u3,
    #[wire(repr(u1))]
    side: u8,
    marked: Vec<bool>,
    other_order: Backwards,
    #[wire(repr(List<u2, u3>))]
    slots: Vec<u8>,
    #[wire(repr(Maybe<u6>))]
    rank: Option<u8>,
    #[wire(repr(Maybe<Aligned<u7>>))]
    badge: Option<u8>,
    pair: [Target; 2],
}

#[layout(Patch, bits = MsbFirst)]
pub struct Backwards {
    #[wire(repr(u10))]
    number: u16,
}

#[layout(Patch)]
pub struct Ungroup {}

#[choice(Patch, id = u2)]
pub enum Target {
    #[id(0)]
    #[wire(last)]
    Nothing,
    #[id(1)]
    Unit(Unit),
    #[id(2)]
    #[wire(repr(s13))]
    Height(Fixed<4>),
    #[id(3)]
    #[wire(repr(UntilLast))]
    Many(Vec<Target>),
}

#[layout(Patch)]
pub struct Route {
    queued: bool,
    #[wire(repr(UntilLast))]
    stops: Vec<Target>,
    #[wire(repr(u3))]
    pace: u8,
    #[wire(repr(Framed<u8>))]
    port: u16,
    #[wire(repr(Aligned))]
    angle: f32,
}

#[layout(Patch)]
pub struct Chat {
    #[wire(repr(u3))]
    player: u8,
    #[wire(repr(Padded<6>))]
    name: Text,
    private: bool,
    text: Text,
    loud: bool,
    code: [u8; 2],
}

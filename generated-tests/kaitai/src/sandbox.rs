//! Like Minecraft: varints, a position in bit fields, and trees whose branches have an end mark.

use actionwire_schema::{Fixed, actions, choice, layout, versions};

#[versions(big, serde)]
pub enum Release {
    V1,
}

#[layout(Release, actions = body)]
pub struct Packet {
    #[wire(length_of_rest)]
    length: Leb128<i32>,
    body: Body,
}

#[actions(Release, id(Leb128<u32>))]
pub enum Body {
    #[id(9)]
    Block(Block),
    #[id(300)]
    Entity(Entity),
    #[id(0x8000_0001)]
    Tree(Tree),
    #[id(2)]
    Outline(Outline),
}

#[layout(Release)]
pub struct Block {
    at: Position,
    #[wire(repr(Leb128<i32>))]
    state: i32,
    #[wire(repr(Leb128<i64>))]
    age: i64,
    height: Fixed<5>,
}

#[layout(Release, bits = MsbFirst)]
pub struct Position {
    #[wire(repr(i26))]
    x: i32,
    #[wire(repr(i26))]
    z: i32,
    #[wire(repr(i12))]
    y: i16,
}

#[layout(Release)]
pub struct Entity {
    #[wire(repr(EndedBy<u8, 0xFF>))]
    facts: Vec<Fact>,
    #[wire(repr(Maybe))]
    home: Option<Position>,
    speed: f64,
}

#[layout(Release)]
pub struct Fact {
    index: u8,
    #[wire(repr(Utf8<Blob<Leb128<i32>>>))]
    text: String,
}

#[layout(Release)]
pub struct Tree {
    root: Named,
}

#[layout(Release)]
pub struct Named {
    #[wire(id_of = tag)]
    kind: u8,
    key: u8,
    tag: Tag,
}

#[choice(Release, id = u8)]
pub enum Tag {
    #[id(0)]
    #[wire(last)]
    End,
    #[id(4)]
    Long(i64),
    #[id(9)]
    #[wire(repr(UntilLast))]
    List(Vec<Tag>),
    #[id(10)]
    #[wire(repr(UntilLast))]
    Compound(Vec<Named>),
}

#[layout(Release)]
pub struct Outline {
    depth: u8,
    #[wire(repr(EndedBy<u8, 0>))]
    children: Vec<Outline>,
}

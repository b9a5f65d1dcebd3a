//! Names that some language reserves, or that the export would give to something else.

use actionwire_schema::{Bytes, actions, choice, layout};

#[actions(id = u8, serde)]
pub enum Statement {
    #[id(1)]
    Words(Names),
    #[id(2)]
    Clashes(Integer),
    #[id(3)]
    Kaitai(U1),
    #[id(4)]
    Earlier(Area),
}

/// The format has this name too.
#[layout(serde)]
pub struct Names {
    class: u8,
    from: u8,
    r#type: u8,
    #[wire(when = *r#type != 0 || *class < 9, default)]
    default: u8,
    r#match: u8,
    register: u8,
    wait: u8,
    hash_code: u8,
    not: u8,
    on: u8,
    new_: u8,
    function: u8,
    n: u8,
    value: u8,
    read: u8,
    id: u8,
}

#[layout(serde)]
pub struct Integer {
    #[wire(repr(Maybe))]
    cover: Option<u8>,
    has_cover: u8,
    #[wire(repr(Blob<u8>))]
    text: Bytes,
    len_text: u16,
    list: List,
    #[wire(repr(Blob<Leb128<u32>>))]
    body: Bytes,
    #[wire(id_of = size)]
    unit: Leb128<u32>,
    size: Size,
}

#[choice(id = u8, serde)]
pub enum Size {
    #[id(1)]
    Small(u8),
}

#[layout(serde)]
pub struct List {
    #[wire(repr(List<u8>))]
    items: Vec<Str>,
}

#[layout(serde)]
pub struct Str {
    number: u16,
}

#[layout(serde)]
pub struct U1 {
    body: u16,
}

/// Its type sorts first, so Rust's generator finds this `size` before the choice of that name.
#[layout(serde)]
pub struct Area {
    size: u8,
}

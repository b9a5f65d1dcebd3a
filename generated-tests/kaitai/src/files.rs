//! Files with offsets, and fields that a length or the end of their frame bounds.

use actionwire_schema::{Bytes, Text, actions, layout};

#[layout(serde)]
#[brw(magic = b"N")]
pub struct Name {
    pub kind: u8,
    #[wire(offset_of = text, from = Self)]
    text_offset: i32,
    #[wire(offset_of = alias, from = here, null = 0)]
    alias_offset: i32,
    pub text: Text,
    pub alias: Option<Text>,
}

#[layout(serde)]
pub enum Link {
    #[brw(magic = 1u8)]
    Near {
        #[wire(offset_of = target, from = Self)]
        offset: i32,
        target: u16,
    },
    #[brw(magic = 2u8)]
    Nowhere,
}

#[layout(file, serde, big)]
pub struct Archive {
    #[wire(repr(List<u8>))]
    pub names: Vec<Name>,
    pub link: Link,
    #[wire(offset_of = data, unit = 4)]
    data_offset: u32,
    #[wire(length_of = data)]
    length: u32,
    pub data: Bytes,
    #[wire(count_of = words)]
    count: u8,
    #[wire(offset_of = words, from = 3)]
    words_offset: u32,
    pub words: Vec<u16>,
    pub flags: u8,
    #[wire(offset_of = extra)]
    extra_offset: u32,
    #[br(if(flags & 1 == 1))]
    pub extra: Option<u32>,
    #[wire(offset_of = notes)]
    notes_offset: u32,
    #[wire(repr(List<u8>))]
    pub notes: Vec<u16>,
}

#[layout(serde)]
pub struct Parcel {
    #[wire(length_of = archive)]
    length: u32,
    pub archive: Archive,
    pub end: u8,
}

#[layout(serde)]
pub struct Bounded {
    #[bw(try_calc = u16::try_from(name.len() + 2))]
    size: u16,
    #[wire(length = *size - 2)]
    pub name: Bytes,
    #[wire(leaves = 2)]
    pub body: Bytes,
    pub end: u16,
}

#[layout(serde)]
pub struct Extended {
    #[wire(length_of(level..=tags))]
    length: u16,
    pub level: u8,
    #[wire(if_more)]
    pub limit: Option<u16>,
    #[wire(if_more, repr(List<u8>))]
    pub tags: Option<Vec<u8>>,
    pub end: u8,
}

#[layout(serde)]
pub enum Event {
    #[wire(ids(0x80..=0xBF | 3))]
    Note { status: u8, key: u8 },
    #[brw(magic = 0xF0u8)]
    Dump(u32),
    #[wire(ids(0x10..=0x7F))]
    Short { status: u8 },
}

#[layout(serde)]
pub struct Track {
    pub event: Event,
}

#[actions(id = u8, serde)]
pub enum Part {
    #[id(1)]
    Archive(Archive),
    #[id(2)]
    Parcel(Parcel),
    #[id(3)]
    Bounded(Bounded),
    #[id(4)]
    Extended(Extended),
    #[id(5)]
    Track(Track),
}

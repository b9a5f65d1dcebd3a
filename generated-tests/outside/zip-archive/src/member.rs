//! A member where it lies in the file: its local header, its data and perhaps a descriptor.

use actionwire_schema::{Bytes, Text, flags, layout};

use crate::{Data, Method, Summary};

/// How a member is stored.
#[flags(u16, serde)]
pub enum Flags {
    /// A password is needed for the data.
    #[bit(0)]
    Encrypted,
    /// The sizes and the checksum follow the data, since its writer could not go back.
    #[bit(3)]
    Streamed,
    /// The name and the comment are in UTF-8, and not in code page 437.
    #[bit(11)]
    Utf8,
}

/// A local time in the way of MS-DOS.
#[layout(serde, bits = LsbFirst)]
#[derive(Copy)]
#[size(4)]
pub struct Timestamp {
    /// Half the number of seconds.
    #[wire(repr(u5))]
    pub second_pairs: u8,
    /// From 0 to 59.
    #[wire(repr(u6))]
    pub minute: u8,
    /// From 0 to 23.
    #[wire(repr(u5))]
    pub hour: u8,
    /// From 1.
    #[wire(repr(u5))]
    pub day: u8,
    /// From 1.
    #[wire(repr(u4))]
    pub month: u8,
    /// The years since 1980.
    #[wire(repr(u7))]
    pub year: u8,
}

/// A file in an archive. The directory passes it the method and the summary, and they must agree.
#[layout(serde)]
#[brw(magic = b"PK\x03\x04", import(listed_method: Method, listed: Summary))]
pub struct Member {
    /// The version that a reader needs, in tenths.
    pub version_needed: u16,
    /// How it is stored.
    pub flags: Flags,
    #[bw(calc = listed_method)]
    method: Method,
    /// When it was last changed.
    pub modified: Timestamp,
    #[br(if(!flags.contains(Flags::STREAMED)))]
    #[bw(calc = listed)]
    summary: Summary,
    /// What a streaming writer knew before the data. Each number is either 0 or right.
    #[br(if(flags.contains(Flags::STREAMED)), assert(forecast.is_part_of(listed)))]
    #[wire(sample = |_, _| Summary::default())]
    pub forecast: Summary,
    #[wire(length_of = name)]
    name_length: u16,
    #[wire(length_of = extra)]
    extra_length: u16,
    /// Its path, with `/` between folders.
    #[wire(repr(Blob<ToEnd>))]
    pub name: Text,
    /// Extensions, each with an id and a length.
    #[wire(repr(Blob<ToEnd>))]
    pub extra: Bytes,
    /// Its content.
    #[br(args(method, listed, flags.contains(Flags::ENCRYPTED)))]
    #[wire(length = listed.stored_size)]
    pub data: Data,
    /// The summary, if it is streamed.
    #[br(if(flags.contains(Flags::STREAMED)))]
    #[brw(args(listed))]
    pub descriptor: Option<Descriptor>,
}

/// The summary of a streamed member, after its data.
#[layout(serde)]
#[brw(import(listed: Summary))]
pub enum Descriptor {
    /// It starts with a signature, as most programs write it.
    #[brw(magic = b"PK\x07\x08")]
    Signed {
        #[bw(calc = listed)]
        summary: Summary,
    },
    /// It has none.
    Bare {
        #[bw(calc = listed)]
        summary: Summary,
    },
}

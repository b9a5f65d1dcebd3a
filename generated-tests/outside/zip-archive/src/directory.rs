//! The end of an archive, which lists its members.

use actionwire_schema::{Bytes, Text, layout};

use crate::{Flags, Member, Method, Summary, Timestamp};

/// A whole file. A program in front of the members, which unpacks them, is kept among the gaps.
#[layout(file, serde)]
#[example("504B0506 0000 0000 0000 0000 00000000 00000000 0000", Self::default())]
pub struct Archive {
    /// The record that leads to all else.
    #[wire(at_end)]
    pub end: End,
}

/// The end of central directory record.
#[layout(serde)]
#[brw(magic = b"PK\x05\x06")]
pub struct End {
    #[wire(constant = 0)]
    disk: u16,
    #[wire(constant = 0)]
    directory_disk: u16,
    #[bw(try_calc = u16::try_from(entries.len()))]
    count_on_disk: u16,
    #[bw(calc = count_on_disk)]
    count: u16,
    #[wire(length_of = entries)]
    directory_length: u32,
    #[wire(offset_of = entries)]
    directory_offset: u32,
    /// The central directory.
    #[wire(right_before, repr(List<ToEnd>))]
    pub entries: Vec<Entry>,
    /// A remark about the archive.
    #[wire(repr(Blob<u16>))]
    pub comment: Text,
}

/// What the directory says of a member.
///
/// It has a version, flags and a time of its own, because some programs write other ones here than in
/// the member.
#[layout(serde)]
#[brw(magic = b"PK\x01\x02")]
pub struct Entry {
    /// The format's version in the program that wrote it, in tenths.
    pub version_made_by: u8,
    /// The system whose attributes it has: 0 is MS-DOS, and 3 is Unix.
    pub system: u8,
    /// The version that a reader needs, in tenths.
    pub version_needed: u16,
    /// How the member is stored.
    pub flags: Flags,
    #[bw(calc = member.data.method())]
    method: Method,
    /// When the member was last changed.
    pub modified: Timestamp,
    #[bw(try_calc = member.data.summary())]
    summary: Summary,
    #[wire(length_of = name)]
    name_length: u16,
    #[wire(length_of = extra)]
    extra_length: u16,
    #[wire(length_of = comment)]
    comment_length: u16,
    #[wire(constant = 0)]
    disk: u16,
    /// Bit 0 says that the content is text.
    pub internal_attributes: u16,
    /// The attributes of the file in its system.
    pub external_attributes: u32,
    #[wire(offset_of = member)]
    member_offset: u32,
    #[bw(calc = member.name.clone())]
    #[wire(repr(Blob<ToEnd>))]
    name: Text,
    /// Extensions, each with an id and a length.
    #[wire(repr(Blob<ToEnd>))]
    pub extra: Bytes,
    /// A remark about the member.
    #[wire(repr(Blob<ToEnd>))]
    pub comment: Text,
    /// The member itself.
    #[brw(args(method, summary))]
    pub member: Member,
}

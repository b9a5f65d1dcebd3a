use std::io::{self, Write};

use actionwire_schema::repr::Leb128;
use actionwire_schema::{Bytes, Packed, layout};

fn copy(from: &[u8], to: &mut impl Write) -> io::Result<()> {
    to.write_all(from)
}

#[layout]
struct FollowedOption {
    #[wire(if_more)]
    reason: Option<u8>,
    end: u8,
}

#[layout]
struct FollowedTransform {
    #[wire(decode = copy, encode = copy)]
    data: Packed<u8>,
    end: u8,
}

#[layout]
struct Trailer {
    #[wire(leaves = 1)]
    data: Bytes,
    end: u8,
}

#[layout]
struct FollowedTrailer {
    trailer: Trailer,
    more: u8,
}

#[layout(file)]
struct EndlessTarget {
    #[wire(offset_of = data)]
    offset: u8,
    #[wire(repr(Blob<ToEnd>))]
    data: Bytes,
}

#[layout(file)]
struct File {
    #[wire(offset_of = number)]
    offset: u8,
    number: u8,
}

#[layout]
struct FollowedFile {
    file: File,
    end: u8,
}

#[layout(file)]
struct MovedOffset {
    #[wire(length_of = offset)]
    length: Leb128<u32>,
    #[wire(offset_of = number, from = here)]
    offset: u8,
    number: u8,
}

#[layout]
#[wire(origin)]
struct Section {
    #[wire(offset_of = number, from = origin)]
    offset: u8,
    number: u8,
}

#[layout(file)]
struct MovedOrigin {
    #[wire(repr(Framed<Leb128<u32>>))]
    section: Section,
}

#[layout(file)]
struct EndlessHead {
    #[wire(offset_of = number)]
    offset: u8,
    number: u8,
    #[wire(repr(Blob<ToEnd>))]
    rest: Bytes,
}

#[layout]
struct Entry {
    #[wire(offset_of = number)]
    offset: u8,
    number: u8,
}

#[layout(file)]
struct EndlessDirectory {
    #[wire(repr(List<ToEnd>))]
    entries: Vec<Entry>,
}

#[layout(file)]
struct OptionBeforeTargets {
    #[wire(repr(Framed<u8>))]
    entry: Entry,
    #[wire(if_more)]
    flags: Option<u8>,
}

#[actionwire_schema::versions(1..=2)]
enum Rev {}

#[layout(Rev)]
struct Relative {
    #[wire(offset_of = number, from = Self)]
    offset: u8,
    number: u8,
}

#[layout(file)]
struct MovedInAnotherVersion {
    #[wire(length_of = relative)]
    length: Leb128<u32>,
    #[wire(version = Rev::V2)]
    relative: Relative,
}

fn main() {}

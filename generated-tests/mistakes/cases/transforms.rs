use std::io::{self, Write};

use actionwire_schema::{Bytes, Packed, layout};

fn copy(from: &[u8], to: &mut impl Write) -> io::Result<()> {
    to.write_all(from)
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

#[layout]
struct Halves {
    #[wire(decode = copy)]
    only_read: Packed<u8>,
    #[wire(encode = copy)]
    only_written: Packed<u8>,
    #[wire(plain_length = 1)]
    measured: u8,
    #[wire(plain_checksum = 1, with = sum)]
    summed: u8,
    #[wire(with = sum)]
    idle: u8,
}

#[layout]
struct NoFunction {
    #[wire(plain_checksum_of = data)]
    sum: u8,
    #[wire(decode = copy, encode = copy, plain_checksum = 1)]
    data: Packed<Bytes>,
}

#[layout]
struct NoTransform {
    #[wire(plain_length_of = data)]
    size: u8,
    #[wire(plain_checksum_of = data, with = sum)]
    check: u8,
    data: u8,
}

#[layout]
struct Twice {
    #[wire(plain_length_of = data)]
    size: u8,
    #[wire(plain_checksum_of = data, with = sum)]
    check: u8,
    #[wire(decode = copy, encode = copy, plain_length = 1, plain_checksum = 1, with = sum)]
    data: Packed<Bytes>,
}

#[layout]
struct Directed {
    #[wire(decode = copy, encode = copy)]
    #[br(count = 2)]
    data: Packed<Vec<u8>>,
}

#[layout]
struct LateKey {
    #[wire(length = 1, decode = |stored, plain| copy(&stored[usize::from(*key)..], plain), encode = copy)]
    data: Packed<u8>,
    key: u8,
}

fn main() {}

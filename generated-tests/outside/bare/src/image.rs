//! A file, and layouts whose readers have to know what lies around them.

use alloc::boxed::Box;
use alloc::vec::Vec;

use actionwire_schema::binrw::io::{self, Write};
use actionwire_schema::binrw::{BinRead, BinResult, BinWrite, Endian};
use actionwire_schema::{Lazy, Packed, Text, layout};

/// Swaps the halves of each byte, which also undoes that.
fn scramble(from: &[u8], to: &mut impl Write) -> io::Result<()> {
    from.iter().try_for_each(|byte| to.write_all(&[byte.rotate_left(4)]))
}

#[layout(serde)]
pub struct Section {
    #[wire(offset_of = name)]
    offset: u8,
    pub name: Text,
}

#[layout(file, serde)]
pub struct Image {
    #[wire(repr(List<u8>))]
    pub sections: Vec<Section>,
    #[wire(length = 2, decode = scramble, encode = scramble)]
    pub key: Packed<u16>,
    #[wire(length = 1, decode = scramble, encode = scramble)]
    pub secret: Lazy<u8>,
}

#[layout]
pub enum Chain {
    #[brw(magic = 0u8)]
    End,
    #[brw(magic = 1u8)]
    Link(Box<Chain>),
    /// Its link is read through binrw, which hands on nothing but a stream.
    #[brw(magic = 2u8)]
    Detour(
        #[br(parse_with = read_link)]
        #[bw(write_with = write_link)]
        Box<Chain>,
    ),
}

fn read_link(
    reader: &mut (impl io::Read + io::Seek),
    order: Endian,
    (): (),
) -> BinResult<Box<Chain>> {
    Chain::read_options(reader, order, ()).map(Box::new)
}

#[allow(clippy::borrowed_box, reason = "binrw passes the field as it is")]
fn write_link(
    link: &Box<Chain>,
    writer: &mut (impl Write + io::Seek),
    order: Endian,
    (): (),
) -> BinResult<()> {
    link.write_options(writer, order, ())
}

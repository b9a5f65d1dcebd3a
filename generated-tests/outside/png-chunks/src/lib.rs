//! The chunks of a PNG file, after the W3C's specification. The format has one version, and so no axis.

mod latin1;

use actionwire_schema::repr::{Own, UntilLast};
use actionwire_schema::{Bytes, Unrecognized, actions, layout, open_enum};

use crate::latin1::Latin1;

/// A whole file.
#[layout(big, serde)]
pub struct Png {
    #[wire(constant = b"\x89PNG\r\n\x1A\n")]
    signature: [u8; 8],
    /// Every chunk up to and including the [`End`].
    #[wire(repr(UntilLast))]
    pub chunks: Vec<Chunk>,
}

/// What every chunk has around its data.
#[layout(big, serde, actions = data)]
#[example("00000000 49454E44 AE426082", Self { data: Data::End(End {}) })]
pub struct Chunk {
    #[wire(length_of = data)]
    length: u32,
    #[wire(id_of = data)]
    kind: [u8; 4],
    /// What the chunk says.
    pub data: Data,
    #[wire(checksum_of(kind..=data), with = crc32fast::hash)]
    crc: u32,
}

/// The kinds of chunk.
#[actions(big, serde, id = [u8; 4])]
pub enum Data {
    #[id(b"IHDR")]
    Header(Header),
    #[id(b"PLTE")]
    Palette(Palette),
    #[id(b"tEXt")]
    Note(Note),
    #[id(b"pHYs")]
    Density(Density),
    #[id(b"IDAT")]
    Image(Image),
    #[id(b"IEND")]
    #[wire(last)]
    End(End),
    /// Any other chunk, as it is.
    #[id(_)]
    Other(Unrecognized),
}

open_enum! {
    /// What a pixel holds.
    pub struct ColorType(u8) {
        /// A shade of grey.
        GREY = 0,
        /// Red, green and blue.
        RGB = 2,
        /// A place in the [`Palette`].
        INDEXED = 3,
        /// Grey and opacity.
        GREY_ALPHA = 4,
        /// Red, green, blue and opacity.
        RGBA = 6,
    }
}

/// The image's size and how its pixels are stored. It is the first chunk.
#[layout(big, serde)]
#[size(17)]
#[example("49484452 00000280 000001E0 08 06 00 00 00", Self::default().with_width(640).with_height(480).with_bit_depth(8).with_color(ColorType::RGBA))]
pub struct Header {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The bits of one sample, or of one place in the palette.
    pub bit_depth: u8,
    /// What a pixel holds.
    pub color: ColorType,
    /// 0 is deflate, the only method.
    pub compression: u8,
    /// 0 is a filter per row, the only method.
    pub filter: u8,
    /// Whether the pixels come in Adam7's seven passes.
    pub interlaced: bool,
}

/// The colours of an indexed image.
#[layout(big, serde)]
#[example("504C5445 FF0000 0000FF", Self { colors: vec![[255, 0, 0], [0, 0, 255]] })]
pub struct Palette {
    /// Red, green and blue of each.
    #[wire(repr(List<ToEnd>))]
    pub colors: Vec<[u8; 3]>,
}

/// A remark about the image, in Latin-1.
#[layout(big, serde)]
#[example("74455874 5469746C65 00 4869", Self { keyword: "Title".into(), text: "Hi".into() })]
#[example("74455874 417574686F72 00 5A6FEB", Self { keyword: "Author".into(), text: "Zoë".into() })]
pub struct Note {
    /// What it is about, such as `Author`.
    #[wire(repr(Latin1<Own>))]
    pub keyword: String,
    /// What it says.
    #[wire(repr(Latin1<Blob<ToEnd>>))]
    pub text: String,
}

/// How large a pixel is.
#[layout(big, serde)]
#[size(13)]
#[example("70485973 00000B13 00000B13 01", Self { across: 2835, down: 2835, per_metre: true })]
pub struct Density {
    /// Pixels to the unit, from left to right.
    pub across: u32,
    /// Pixels to the unit, from top to bottom.
    pub down: u32,
    /// Whether the unit is the metre. If not, only the ratio of the two counts.
    pub per_metre: bool,
}

/// A piece of the pixels.
#[layout(big, serde)]
pub struct Image {
    /// The pieces of all such chunks make one zlib stream.
    #[wire(repr(Blob<ToEnd>))]
    pub compressed: Bytes,
}

/// The end of the file.
#[layout(big, serde)]
#[size(4)]
pub struct End {}

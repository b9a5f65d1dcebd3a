//! A member's content, and the numbers that follow from it.

use std::io::{self, Read, Write};

use actionwire_schema::{Bytes, Error, Lazy, Plain, Result, layout, open_enum};
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

open_enum! {
    /// How a member is compressed.
    pub struct Method(u16) {
        /// Not at all.
        STORED = 0,
        /// By deflate.
        DEFLATED = 8,
    }
}

/// The checksum and the sizes of a member.
#[layout(serde)]
#[derive(Copy)]
#[size(12)]
pub struct Summary {
    /// The CRC-32 of the content.
    pub crc: u32,
    /// The bytes that the data takes in the archive.
    pub stored_size: u32,
    /// The bytes of the content.
    pub size: u32,
}

impl Summary {
    /// Whether each number is 0, or that of `whole`.
    pub(crate) fn is_part_of(self, whole: Self) -> bool {
        [(self.crc, whole.crc), (self.stored_size, whole.stored_size), (self.size, whole.size)]
            .into_iter()
            .all(|(number, right)| number == 0 || number == right)
    }
}

/// A member's content. It is inflated, and held against its checksum, when it is first asked for.
#[layout(serde)]
#[br(import(method: Method, listed: Summary, is_encrypted: bool))]
pub enum Data {
    /// It is not compressed.
    #[br(pre_assert(method == Method::STORED && !is_encrypted))]
    Stored(
        #[wire(decode = copy, encode = copy)]
        #[wire(plain_length = listed.size, plain_checksum = listed.crc, with = crc32fast::hash)]
        Lazy<Bytes>,
    ),
    /// It is compressed by deflate.
    #[br(pre_assert(method == Method::DEFLATED && !is_encrypted))]
    Deflated(
        #[wire(decode = inflate, encode = deflate)]
        #[wire(plain_length = listed.size, plain_checksum = listed.crc, with = crc32fast::hash)]
        Lazy<Bytes>,
    ),
    /// It is encrypted or has another method, and stays as it is.
    Other {
        /// How it is compressed.
        #[br(calc = method)]
        compression: Method,
        /// The checksum that the archive states.
        #[br(calc = listed.crc)]
        crc: u32,
        /// The size of the content that the archive states.
        #[br(calc = listed.size)]
        size: u32,
        /// The bytes in the archive.
        #[wire(repr(Blob<ToEnd>))]
        stored: Bytes,
    },
}

fn copy(from: &[u8], to: &mut impl Write) -> io::Result<()> {
    to.write_all(from)
}

fn inflate(stored: &[u8], plain: &mut Plain) -> io::Result<()> {
    plain.fill_from(DeflateDecoder::new(stored))
}

fn deflate(plain: &[u8], stored: &mut Vec<u8>) -> io::Result<usize> {
    DeflateEncoder::new(plain, Compression::default()).read_to_end(stored)
}

impl Default for Data {
    fn default() -> Self {
        Self::Stored(Lazy::default())
    }
}

impl Data {
    /// How it is compressed.
    #[must_use]
    pub fn method(&self) -> Method {
        match self {
            Self::Stored(_) => Method::STORED,
            Self::Deflated(_) => Method::DEFLATED,
            Self::Other { compression, .. } => *compression,
        }
    }

    /// Its checksum and its sizes. Unless the content has changed, nothing is inflated for them.
    ///
    /// # Errors
    ///
    /// If a size is 4 GiB or more.
    pub fn summary(&self) -> Result<Summary> {
        let sealed = match self {
            Self::Stored(content) => content.sealed(copy, copy, crc32fast::hash)?,
            Self::Deflated(content) => content.sealed(inflate, deflate, crc32fast::hash)?,
            Self::Other { crc, size, stored, .. } => {
                return Ok(Summary { crc: *crc, stored_size: narrow(stored.len())?, size: *size });
            }
        };
        Ok(Summary {
            crc: narrow(sealed.plain_checksum)?,
            stored_size: narrow(sealed.stored.len())?,
            size: narrow(sealed.plain_length)?,
        })
    }
}

fn narrow(number: impl TryInto<u32>) -> Result<u32> {
    number.try_into().map_err(|_| Error::unrepresentable("a member of 4 GiB needs ZIP64"))
}

//! The record batch of version 2. Compressed records are kept as their bytes.

use actionwire_schema::repr::{Nullable, Utf8, Zigzag};
use actionwire_schema::{Bytes, layout};

/// The bits of a batch's attributes that name its codec: 1 is gzip, 2 Snappy, 3 LZ4 and 4 Zstandard.
pub const COMPRESSION: u16 = 0b111;

/// Records that were written together.
#[layout(big, serde)]
pub struct Batch {
    /// The offset of its first record.
    pub base_offset: i64,
    #[wire(length_of(partition_leader_epoch..))]
    length: i32,
    /// The broker sets it, so the checksum leaves it out.
    pub partition_leader_epoch: i32,
    #[wire(constant = 2)]
    magic: i8,
    #[wire(checksum_of(attributes..), with = crc32c::crc32c)]
    crc: u32,
    /// Bits 0 to 2 are the compression, 3 the kind of timestamp, 4 a transaction and 5 a control batch.
    pub attributes: u16,
    /// How far its last offset lies after the first.
    pub last_offset_delta: i32,
    /// In milliseconds since 1970.
    pub base_timestamp: i64,
    /// The latest among its records.
    pub max_timestamp: i64,
    /// -1 unless the producer is idempotent.
    pub producer_id: i64,
    /// It rises when the producer restarts.
    pub producer_epoch: i16,
    /// The producer's count of its first record.
    pub base_sequence: i32,
    /// In the order of their offsets. It is empty if they are compressed.
    #[wire(when = *attributes & COMPRESSION == 0, repr(List<i32>), default)]
    pub records: Vec<Record>,
    /// The records, if the attributes name a codec.
    #[wire(when = *attributes & COMPRESSION != 0)]
    pub compressed: Option<Compressed>,
}

/// The records of a batch that has a codec.
#[layout(big, serde)]
pub struct Compressed {
    /// How many there are. This number is not compressed.
    pub count: i32,
    /// What the codec has made of one [`Record`] after the other.
    #[wire(repr(Blob<ToEnd>))]
    pub bytes: Bytes,
}

/// One message.
#[layout(big, serde)]
#[example("10 00 01 02 01 04 6869 00", Self::default().with_timestamp_delta(-1).with_offset_delta(1).with_value(Some(b"hi".to_vec().into())))]
pub struct Record {
    #[wire(length_of(attributes..))]
    length: Zigzag<i32>,
    /// No bit has a meaning yet.
    pub attributes: u8,
    /// From the batch's base.
    #[wire(repr(Zigzag<i64>))]
    pub timestamp_delta: i64,
    /// From the batch's base.
    #[wire(repr(Zigzag<i32>))]
    pub offset_delta: i32,
    /// What picks its partition, and what compaction goes by.
    #[wire(repr(Nullable<Blob<Zigzag<i32>>>))]
    pub key: Option<Bytes>,
    /// `None` deletes the key from a compacted log.
    #[wire(repr(Nullable<Blob<Zigzag<i32>>>))]
    pub value: Option<Bytes>,
    /// What the application says about it.
    #[wire(repr(List<Zigzag<i32>>))]
    pub headers: Vec<Header>,
}

/// A remark on a record.
#[layout(big, serde)]
pub struct Header {
    /// It may occur more than once.
    #[wire(repr(Utf8<Blob<Zigzag<i32>>>))]
    pub key: String,
    /// Anything.
    #[wire(repr(Nullable<Blob<Zigzag<i32>>>))]
    pub value: Option<Bytes>,
}

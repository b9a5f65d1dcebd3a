//! `Metadata`, in versions 0 to 12.

use actionwire_schema::repr::{Blob, Leb128, List, Nullable, Offset, Switch, Utf8};
use actionwire_schema::{ByteArray, Unrecognized, layout, versions};

use crate::RequestHeader;

/// From 9 on, lengths are compact and every structure ends with tagged fields.
#[versions(0..=12, big, serde)]
#[common {
    /// Tagged fields, of which these versions define none.
    #[wire(since = 9, tags(Leb128<u32>, Leb128<u32>, Leb128<u32>))]
    pub tags: Vec<Unrecognized>,
}]
pub enum Version {}

type Compact = Offset<Leb128<u32>, -1>;
type Str = Utf8<Switch<9, Blob<i16>, Blob<Compact>>>;
type Array = Switch<9, List<i32>, List<Compact>>;

/// Stands in for authorised operations that were not asked for.
const NOT_ASKED: i32 = i32::MIN;

/// A request, from its header on.
#[layout(Version)]
#[example(0, "00000001 FFFF 00000001 0001 61", Self {
    header: RequestHeader::default().with_correlation_id(1),
    topics: Some(vec![Wanted::default().with_name(Some("a".into()))]),
})]
#[example(12, "00000000 FFFF 00 00 01 00 00", Self::default())]
pub struct Request {
    /// Who asks.
    pub header: RequestHeader,
    /// The header's own tagged fields.
    #[wire(since = 9, tags(Leb128<u32>, Leb128<u32>, Leb128<u32>))]
    pub header_tags: Vec<Unrecognized>,
    /// `None` asks for all. In version 0, an empty list does.
    #[wire(repr(0 => Array, _ => Nullable<Array>))]
    pub topics: Option<Vec<Wanted>>,
    /// Whether the broker may create those that do not exist.
    #[wire(since = 4, default = true)]
    pub allow_auto_topic_creation: bool,
    /// Whether to say what the client may do to the cluster.
    #[wire(only(8..11), default)]
    pub include_cluster_authorized_operations: bool,
    /// Whether to say what it may do to each topic.
    #[wire(since = 8, default)]
    pub include_topic_authorized_operations: bool,
    pub tags: _,
}

/// A topic that is asked for.
#[layout(Version)]
pub struct Wanted {
    /// Its UUID, or zeros.
    #[wire(since = 10, default)]
    pub topic_id: ByteArray<16>,
    /// `None` if the id says which.
    #[wire(repr(..10 => Str, _ => Nullable<Str>))]
    pub name: Option<String>,
    pub tags: _,
}

/// A response as it is sent, in the version of its request.
#[layout(Version)]
pub struct Response<Body> {
    #[wire(length_of(correlation_id..))]
    size: i32,
    /// That of the request.
    pub correlation_id: i32,
    pub tags: _,
    /// The answer.
    pub body: Body,
}

/// The answer to a [`Request`].
#[layout(Version)]
#[example(0, "00000000 00000000", Self { brokers: vec![], topics: vec![] })]
#[example(12, "00000000 01 00 FFFFFFFF 01 00", Self::default())]
pub struct Cluster {
    /// How long a quota has held the request back.
    #[wire(since = 3, default)]
    pub throttle_time_ms: i32,
    /// Those that are alive.
    #[wire(repr(Array))]
    pub brokers: Vec<Broker>,
    /// The same from every broker of the cluster.
    #[wire(since = 2, repr(Nullable<Str>))]
    pub cluster_id: Option<String>,
    /// The broker that controls the others, or -1.
    #[wire(since = 1, default = -1)]
    pub controller_id: i32,
    /// Those that were asked for.
    #[wire(repr(Array))]
    pub topics: Vec<Topic>,
    /// A bit for each operation that the client may do.
    #[wire(only(8..11), default = NOT_ASKED)]
    pub cluster_authorized_operations: i32,
    pub tags: _,
}

/// A server of the cluster.
#[layout(Version)]
#[example(9, "00000001 02 68 00002384 00 00", Self::default().with_node_id(1).with_host("h".into()).with_port(9092))]
pub struct Broker {
    /// What partitions call it.
    pub node_id: i32,
    /// Where clients reach it.
    #[wire(repr(Str))]
    pub host: String,
    /// The TCP port there.
    pub port: i32,
    /// The rack that it stands in, if it was told.
    #[wire(since = 1, repr(Nullable<Str>))]
    pub rack: Option<String>,
    pub tags: _,
}

/// A topic, and where it is kept.
#[layout(Version)]
pub struct Topic {
    /// 0 if all is well.
    pub error_code: i16,
    /// `None` if it was asked for by an id that does not exist.
    #[wire(repr(..12 => Str, _ => Nullable<Str>))]
    pub name: Option<String>,
    /// Its UUID, or zeros.
    #[wire(since = 10, default)]
    pub topic_id: ByteArray<16>,
    /// Whether Kafka keeps it for itself.
    #[wire(since = 1, default)]
    pub is_internal: bool,
    /// Its logs.
    #[wire(repr(Array))]
    pub partitions: Vec<Partition>,
    /// A bit for each operation that the client may do.
    #[wire(since = 8, default = NOT_ASKED)]
    pub topic_authorized_operations: i32,
    pub tags: _,
}

/// One log of a topic.
#[layout(Version)]
pub struct Partition {
    /// 0 if all is well.
    pub error_code: i16,
    /// Its place in the topic, from 0.
    pub partition_index: i32,
    /// The broker that takes its writes.
    pub leader_id: i32,
    /// It rises with each new leader; -1 if unknown.
    #[wire(since = 7, default = -1)]
    pub leader_epoch: i32,
    /// The brokers that keep a copy.
    #[wire(repr(Array))]
    pub replica_nodes: Vec<i32>,
    /// Those whose copy is up to date.
    #[wire(repr(Array))]
    pub isr_nodes: Vec<i32>,
    /// Those that are down.
    #[wire(since = 5, default, repr(Array))]
    pub offline_replicas: Vec<i32>,
    pub tags: _,
}

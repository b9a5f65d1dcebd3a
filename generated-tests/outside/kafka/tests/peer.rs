//! Seeded messages that the `kafka-protocol` crate writes: we read the same values, and write the
//! same bytes.

use std::collections::BTreeMap;
use std::fmt::Debug;

use actionwire_schema::repr::Versioned;
use actionwire_schema::stream::Reader;
use actionwire_schema::{
    ErrorKind, Layout, Sampler, Unrecognized, Unversioned, Version as _, Wire,
};
use bytes::Bytes;
use flate2::read::GzDecoder;
use kafka::metadata::{self, Cluster, Response, Version};
use kafka::records::{Batch, COMPRESSION, Header, Record};
use kafka::{Api, Metadata, Request};
use kafka_protocol::messages::metadata_request::MetadataRequestTopic;
use kafka_protocol::messages::metadata_response::{
    MetadataResponseBroker, MetadataResponsePartition, MetadataResponseTopic,
};
use kafka_protocol::messages::{
    BrokerId, MetadataRequest, MetadataResponse, RequestHeader, ResponseHeader, TopicName,
};
use kafka_protocol::protocol::{Encodable, HeaderVersion, StrBytes};
use kafka_protocol::records::{
    self, Compression, RecordBatchDecoder, RecordBatchEncoder, RecordEncodeOptions, TimestampType,
};
use uuid::Uuid;

const SEEDS: u64 = 100;
const METADATA_API_KEY: i16 = 3;

fn text(text: &str) -> StrBytes {
    StrBytes::from_string(text.to_owned())
}

/// The peer's tags are signed, and it sorts them so.
fn tags(ours: &[Unrecognized]) -> BTreeMap<i32, Bytes> {
    ours.iter().map(|tag| (tag.id.0.cast_signed(), tag.bytes.to_vec().into())).collect()
}

fn brokers(ids: &[i32]) -> Vec<BrokerId> {
    ids.iter().copied().map(BrokerId).collect()
}

/// A size, and then a header and a body as the peer writes them.
fn frame<B: Encodable + HeaderVersion>(header: &impl Encodable, body: &B, version: i16) -> Vec<u8> {
    let mut bytes = Vec::new();
    header.encode(&mut bytes, B::header_version(version)).unwrap();
    body.encode(&mut bytes, version).unwrap();
    [&u32::try_from(bytes.len()).unwrap().to_be_bytes()[..], &bytes].concat()
}

/// An invented value, and its version both as an entry of the axis and as Kafka numbers it.
struct Sample<T> {
    value: T,
    version: Version,
    number: i16,
}

/// Whether any tag in the value needs more than 31 bits.
fn has_wide_tag(value: &impl Debug) -> bool {
    let shown = format!("{value:?}");
    let mut ids = shown.split("ActionId(").skip(1).filter_map(|rest| rest.split(')').next());
    ids.any(|id| id.parse::<i32>().is_err())
}

/// As many values for each version as there are seeds. The peer sorts tags as signed numbers, so
/// values with a wide tag are passed over.
fn samples<T: Wire<Version>>() -> Vec<Sample<T>> {
    let mut samples = Vec::new();
    for (&version, number) in Version::ALL.iter().zip(0..) {
        let values = (0..).map(|seed| T::sample(&mut Sampler::new(seed), version).unwrap());
        for value in values.filter(|value| !has_wide_tag(value)).take(SEEDS.try_into().unwrap()) {
            samples.push(Sample { value, version, number });
        }
    }
    samples
}

fn their_request(ours: &metadata::Request, version: i16) -> Vec<u8> {
    let header = RequestHeader::default()
        .with_request_api_key(METADATA_API_KEY)
        .with_request_api_version(version)
        .with_correlation_id(ours.header.correlation_id)
        .with_client_id(ours.header.client_id.as_deref().map(text))
        .with_unknown_tagged_fields(tags(&ours.header_tags));
    let topic = |ours: &metadata::Wanted| {
        MetadataRequestTopic::default()
            .with_topic_id(Uuid::from_bytes(ours.topic_id.0))
            .with_name(ours.name.as_deref().map(text).map(TopicName))
            .with_unknown_tagged_fields(tags(&ours.tags))
    };
    let body = MetadataRequest::default()
        .with_topics(ours.topics.as_ref().map(|topics| topics.iter().map(topic).collect()))
        .with_allow_auto_topic_creation(ours.allow_auto_topic_creation)
        .with_include_cluster_authorized_operations(ours.include_cluster_authorized_operations)
        .with_include_topic_authorized_operations(ours.include_topic_authorized_operations)
        .with_unknown_tagged_fields(tags(&ours.tags));
    frame(&header, &body, version)
}

#[test]
fn requests_agree_in_every_version() {
    let mut stream = Vec::new();
    let mut sent = Vec::new();
    for Sample { value, number, .. } in samples::<metadata::Request>() {
        let theirs = their_request(&value, number);
        let request = Versioned { version: number.unsigned_abs().into(), value };
        let ours =
            Request::default().with_api(Api::Metadata(Metadata::default().with_request(request)));
        assert_eq!(ours.encode().unwrap(), theirs);
        stream.extend(theirs);
        sent.push(Ok(ours));
    }
    assert_eq!(sent.len(), 1300);
    assert!(Reader::<Request, _>::new(&stream[..], Unversioned).eq(sent));
}

#[test]
fn a_version_beyond_those_known_is_refused() {
    let error = Request::decode(b"\0\0\0\x04\0\x03\0\x0D").unwrap_err();
    assert_eq!(
        (error.kind(), error.to_string().as_str()),
        (
            ErrorKind::Unsupported,
            "Metadata.request.version: the version is 13, and those known are 0 to 12, at byte 6"
        )
    );
}

fn their_topic(ours: &metadata::Topic) -> MetadataResponseTopic {
    let partition = |ours: &metadata::Partition| {
        MetadataResponsePartition::default()
            .with_error_code(ours.error_code)
            .with_partition_index(ours.partition_index)
            .with_leader_id(BrokerId(ours.leader_id))
            .with_leader_epoch(ours.leader_epoch)
            .with_replica_nodes(brokers(&ours.replica_nodes))
            .with_isr_nodes(brokers(&ours.isr_nodes))
            .with_offline_replicas(brokers(&ours.offline_replicas))
            .with_unknown_tagged_fields(tags(&ours.tags))
    };
    MetadataResponseTopic::default()
        .with_error_code(ours.error_code)
        .with_name(ours.name.as_deref().map(text).map(TopicName))
        .with_topic_id(Uuid::from_bytes(ours.topic_id.0))
        .with_is_internal(ours.is_internal)
        .with_partitions(ours.partitions.iter().map(partition).collect())
        .with_topic_authorized_operations(ours.topic_authorized_operations)
        .with_unknown_tagged_fields(tags(&ours.tags))
}

#[test]
fn responses_agree_in_every_version() {
    let broker = |ours: &metadata::Broker| {
        MetadataResponseBroker::default()
            .with_node_id(BrokerId(ours.node_id))
            .with_host(text(&ours.host))
            .with_port(ours.port)
            .with_rack(ours.rack.as_deref().map(text))
            .with_unknown_tagged_fields(tags(&ours.tags))
    };
    for Sample { value: ours, version, number } in samples::<Response<Cluster>>() {
        let header = ResponseHeader::default()
            .with_correlation_id(ours.correlation_id)
            .with_unknown_tagged_fields(tags(&ours.tags));
        let body = MetadataResponse::default()
            .with_throttle_time_ms(ours.body.throttle_time_ms)
            .with_brokers(ours.body.brokers.iter().map(broker).collect())
            .with_cluster_id(ours.body.cluster_id.as_deref().map(text))
            .with_controller_id(BrokerId(ours.body.controller_id))
            .with_topics(ours.body.topics.iter().map(their_topic).collect())
            .with_cluster_authorized_operations(ours.body.cluster_authorized_operations)
            .with_unknown_tagged_fields(tags(&ours.body.tags));
        let theirs = frame(&header, &body, number);
        assert_eq!(Response::decode(&theirs, version).as_ref(), Ok(&ours));
        assert_eq!(ours.encode(version).unwrap(), theirs);
    }
}

/// Records whose offsets and times rise from the batch's, as the peer works the batch's out from them.
fn batch(seed: u64) -> Batch {
    let mut random = Sampler::new(seed);
    let record = |offset: i32| {
        let mut record = Record::sample(&mut random, Unversioned).unwrap();
        // The peer keeps headers in a map.
        for (index, header) in record.headers.iter_mut().enumerate() {
            header.key += &index.to_string();
        }
        record
            .with_attributes(0)
            .with_offset_delta(offset)
            .with_timestamp_delta(i64::from(offset) * 70_000)
    };
    let last = i32::try_from(seed % 5).unwrap();
    let records = (0..=last).map(record).collect();
    // Offsets and times have 64 bits, so the base is one that needs more than 32.
    let base = seed.cast_signed() << 33;
    Batch::default()
        .with_base_offset(base)
        .with_partition_leader_epoch(4)
        .with_last_offset_delta(last)
        .with_base_timestamp(base + 1)
        .with_max_timestamp(base + 1 + i64::from(last) * 70_000)
        .with_producer_id(77)
        .with_producer_epoch(3)
        .with_base_sequence(500)
        .with_records(records)
}

/// The peer's records for those of a batch, and the bytes that it makes of them.
fn their_batch(ours: &Batch, compression: Compression) -> (Vec<records::Record>, Vec<u8>) {
    let bytes = |ours: &Option<actionwire_schema::Bytes>| {
        ours.as_ref().map(|bytes| Bytes::from(bytes.to_vec()))
    };
    let record = |record: &Record| records::Record {
        transactional: false,
        control: false,
        delete_horizon: false,
        partition_leader_epoch: ours.partition_leader_epoch,
        producer_id: ours.producer_id,
        producer_epoch: ours.producer_epoch,
        timestamp_type: TimestampType::Creation,
        offset: ours.base_offset + i64::from(record.offset_delta),
        sequence: ours.base_sequence + record.offset_delta,
        timestamp: ours.base_timestamp + record.timestamp_delta,
        key: bytes(&record.key),
        value: bytes(&record.value),
        headers: record
            .headers
            .iter()
            .map(|Header { key, value, .. }| (text(key), bytes(value)))
            .collect(),
    };
    let records: Vec<_> = ours.records.iter().map(record).collect();
    let mut encoded = Vec::new();
    let options = RecordEncodeOptions { version: 2, compression };
    RecordBatchEncoder::encode(&mut encoded, &records, &options).unwrap();
    (records, encoded)
}

#[test]
fn record_batches_agree() {
    for ours in (0..SEEDS).map(batch) {
        let (_, mut theirs) = their_batch(&ours, Compression::None);
        assert_eq!(Batch::decode(&theirs).as_ref(), Ok(&ours));
        assert_eq!(ours.encode().unwrap(), theirs);

        // Byte 30 is part of the base timestamp, which the checksum at byte 17 covers.
        theirs[30] ^= 1;
        let error = Batch::decode(&theirs).unwrap_err();
        assert_eq!((error.kind(), error.offset().unwrap().byte()), (ErrorKind::Checksum, 17));
    }
}

#[test]
fn a_compressed_batch_keeps_its_bytes() {
    for plain in (0..SEEDS).map(batch) {
        let (their_records, theirs) = their_batch(&plain, Compression::Gzip);
        let ours = Batch::decode(&theirs).unwrap();
        assert_eq!((ours.attributes & COMPRESSION, &ours.records[..]), (1, &[][..]));
        assert_eq!(ours.encode().unwrap(), theirs);

        let compressed = ours.compressed.as_ref().unwrap();
        assert_eq!(usize::try_from(compressed.count), Ok(plain.records.len()));
        let inflated = Reader::<Record, _>::new(GzDecoder::new(&compressed.bytes[..]), Unversioned);
        assert_eq!(inflated.collect::<Result<Vec<_>, _>>().as_ref(), Ok(&plain.records));

        // The checksum covers the producer, so the peer takes the edit only with a new one.
        let edited = ours.with_producer_id(78).encode().unwrap();
        let read = RecordBatchDecoder::decode(&mut Bytes::from(edited)).unwrap();
        let expected =
            their_records.into_iter().map(|record| records::Record { producer_id: 78, ..record });
        assert_eq!(read.records, expected.collect::<Vec<_>>());
    }
}

#[test]
fn plain_records_are_refused_under_any_codec() {
    for codec in 1..=COMPRESSION {
        let error = batch(1).with_attributes(codec).encode().unwrap_err();
        assert_eq!((error.kind(), error.field()), (ErrorKind::Unrepresentable, Some("records")));
    }
}

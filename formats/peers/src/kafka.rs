//! A format of a user's own, against kafka-protocol, whose code is generated from Kafka's schemas.

use actionwire_formats::prelude::*;
use bytes::{BufMut, Bytes, BytesMut};
use kafka::metadata::{Broker, Cluster, Partition, Response, Topic, Version};
use kafka_protocol::messages::{MetadataResponse, ResponseHeader};
use kafka_protocol::protocol::{Decodable, Encodable, HeaderVersion};

use crate::race::{Figure, Target, consume, race};

/// Brokers, topics, and partitions to a topic.
const CLUSTERS: [[i32; 3]; 3] = [[3, 1, 1], [6, 40, 12], [30, 500, 24]];
const SIZE_BYTES: usize = 4;
/// A lap of the smallest answer would be too short for the clock.
const LEAST_LAP_BYTES: usize = 1 << 16;

fn response([brokers, topics, partitions]: [i32; 3]) -> Response<Cluster> {
    let broker = |id| {
        let host = format!("broker-{id}.example.org");
        Broker::default().with_node_id(id).with_host(host).with_port(9092)
    };
    let partition = |index| {
        let replicas: Vec<_> = (index..index + 3).map(|id| id % brokers).collect();
        Partition::default()
            .with_partition_index(index)
            .with_leader_id(index % brokers)
            .with_isr_nodes(replicas.clone())
            .with_replica_nodes(replicas)
    };
    let topic = |index| {
        Topic::default()
            .with_name(Some(format!("orders.region-{index}")))
            .with_partitions((0..partitions).map(partition).collect())
    };
    let cluster = Cluster::default()
        .with_brokers((0..brokers).map(broker).collect())
        .with_topics((0..topics).map(topic).collect());
    Response::default().with_body(cluster)
}

/// The peer leaves the size in front to its caller.
fn peer_decode(frame: &Bytes, version: i16) -> (ResponseHeader, MetadataResponse) {
    let mut rest = frame.slice(SIZE_BYTES..);
    let header = ResponseHeader::decode(&mut rest, MetadataResponse::header_version(version));
    let body = MetadataResponse::decode(&mut rest, version);
    (header.expect("the peer reads our header"), body.expect("the peer reads our answer"))
}

fn time(ours: &Response<Cluster>, version: Version, number: i16) -> [f64; 4] {
    let frame = Bytes::from(ours.encode(version).expect("every version holds it"));
    // Each encodes what it has decoded, so that their values lie alike in memory.
    let (header, body) = peer_decode(&frame, number);
    let decoded = Response::<Cluster>::decode(&frame, version).expect("we read our own answer");
    let mut our_bytes = Vec::new();
    let mut their_bytes = BytesMut::new();
    let laps = || 0..LEAST_LAP_BYTES.div_ceil(frame.len());
    let times = race([
        &mut || laps().for_each(|_| consume(Response::<Cluster>::decode(&frame, version))),
        &mut || laps().for_each(|_| consume(peer_decode(&frame, number))),
        &mut || {
            for _ in laps() {
                our_bytes.clear();
                consume(decoded.encode_into(&mut our_bytes, version));
            }
        },
        &mut || {
            for _ in laps() {
                their_bytes.clear();
                their_bytes.put_i32(0);
                consume(header.encode(&mut their_bytes, MetadataResponse::header_version(number)));
                consume(body.encode(&mut their_bytes, number));
                let (mut size, rest) = their_bytes.split_at_mut(SIZE_BYTES);
                size.put_i32(rest.len() as i32);
            }
        },
    ]);
    assert_eq!(our_bytes, their_bytes, "both write the same answer");
    assert_eq!(&decoded, ours);
    times
}

pub fn figures() -> Vec<Figure> {
    let in_each_version = |ours: Response<Cluster>| {
        Version::ALL.iter().zip(0..).map(move |(version, number)| time(&ours, *version, number))
    };
    let races: Vec<_> = CLUSTERS.map(response).into_iter().flat_map(in_each_version).collect();
    println!("\nKafka against kafka-protocol, on {} `Metadata` responses", races.len());
    vec![
        Figure::new(
            "decoding, times as fast",
            Target::AtLeast(1.05),
            &races,
            |[ours, peer, ..]| peer / ours,
        ),
        Figure::new(
            "encoding, times as fast",
            Target::AtLeast(1.25),
            &races,
            |[.., ours, peer]| peer / ours,
        ),
    ]
}

//! Seeded packets, each built once with our types and once with those of the `rumqttc` crate. Both
//! sides write the same bytes, and read their own value from them.

mod v3;
mod v5;

use std::collections::BTreeSet;

use actionwire_schema::stream::Decoder;
use actionwire_schema::{Actions, ErrorKind, Layout, Sampler};
use mqtt::{Ack, Connect, Delivery, Packet, Property, Publish, Qos, Version, Will};

const SEEDS: u64 = 100;

fn number(random: &mut Sampler) -> u16 {
    (1 + random.below(u16::MAX.into())).try_into().unwrap()
}

/// It is never empty, since the peer takes an empty name or password for none.
fn text(random: &mut Sampler) -> String {
    let letters = ['a', 'b', '/', 'é', '€'];
    (0..=random.below(12)).map(|_| pick(random, &letters)).collect()
}

/// They are often enough to need a second byte of length.
fn binary(random: &mut Sampler) -> Vec<u8> {
    let length = random.below(200);
    random.bytes(length)
}

fn pick<T: Copy>(random: &mut Sampler, values: &[T]) -> T {
    values[random.below(values.len())]
}

fn maybe<T>(random: &mut Sampler, make: impl FnOnce(&mut Sampler) -> T) -> Option<T> {
    random.flag().then(|| make(random))
}

fn some<T>(random: &mut Sampler, mut make: impl FnMut(&mut Sampler) -> T) -> Vec<T> {
    (0..=random.below(3)).map(|_| make(random)).collect()
}

fn qos(random: &mut Sampler) -> Qos {
    pick(random, &[Qos::AtMostOnce, Qos::AtLeastOnce, Qos::ExactlyOnce])
}

/// A packet with no more than both versions have.
fn connect(random: &mut Sampler) -> Connect {
    let will = |random: &mut Sampler| {
        Will::default()
            .with_qos(qos(random))
            .with_retain(random.flag())
            .with_topic(text(random))
            .with_payload(binary(random).into())
    };
    Connect::default()
        .with_clean_start(random.flag())
        .with_keep_alive(number(random))
        .with_client_id(text(random))
        .with_will(maybe(random, will))
        .with_user_name(maybe(random, text))
        .with_password(maybe(random, |random| text(random).into_bytes().into()))
}

/// The name and the password as the peer has them.
fn login(connect: &Connect) -> Option<(String, String)> {
    if connect.user_name.is_none() && connect.password.is_none() {
        return None;
    }
    let password = connect.password.clone().unwrap_or_default().to_vec();
    Some((connect.user_name.clone().unwrap_or_default(), String::from_utf8(password).unwrap()))
}

/// A packet with no more than both versions have, and its quality of service and id.
fn publish(random: &mut Sampler) -> (Publish, Qos, u16) {
    let qos = qos(random);
    let id = if qos == Qos::AtMostOnce { 0 } else { number(random) };
    let delivery = match qos {
        Qos::AtMostOnce => Delivery::AtMostOnce,
        Qos::AtLeastOnce => Delivery::AtLeastOnce(id),
        _ => Delivery::ExactlyOnce(id),
    };
    let publish = Publish::default()
        .with_duplicate(random.flag())
        .with_retain(random.flag())
        .with_topic(text(random))
        .with_delivery(delivery)
        .with_payload(binary(random).into());
    (publish, qos, id)
}

#[track_caller]
fn assert_is(ours: &Packet, bytes: &[u8], version: Version) {
    assert_eq!(ours.encode(version).unwrap(), bytes, "{ours:?}");
    assert_eq!(&Packet::decode(bytes, version).unwrap(), ours);
}

/// Feeds all the packets to a decoder, in pieces that end anywhere. Returns how many kinds there were.
fn kinds_in_a_stream(packets: &[Packet], version: Version) -> usize {
    let bytes: Vec<_> = packets.iter().flat_map(|packet| packet.encode(version).unwrap()).collect();
    let mut decoder = Decoder::<Packet>::new(version);
    let mut read = Vec::new();
    for piece in bytes.chunks(61) {
        decoder.feed(piece);
        while let Some(packet) = decoder.next_message().unwrap() {
            read.push(packet);
        }
    }
    assert_eq!(read, packets);
    read.iter().map(Actions::name).collect::<BTreeSet<_>>().len()
}

#[test]
fn the_flags_of_a_connect_follow_its_fields() {
    let flags =
        |connect: &Connect| Packet::Connect(connect.clone()).encode(Version::V3).unwrap()[9];
    let mut connect = Connect::default();
    assert_eq!(flags(&connect), 0);
    connect.will = Some(Will::default().with_qos(Qos::ExactlyOnce).with_retain(true));
    connect.password = Some(vec![0xFF].into());
    assert_eq!(flags(&connect), 0b0111_0100);
    connect.will = None;
    assert_eq!(flags(&connect), 0b0100_0000);
}

#[test]
fn the_flags_of_a_will_are_refused_without_one() {
    let mut bytes = Packet::Connect(Connect::default()).encode(Version::V3).unwrap();
    bytes[9] = 0b0010_0000;
    let error = Packet::decode(&bytes, Version::V3).unwrap_err();
    assert_eq!((error.kind(), error.field()), (ErrorKind::Invalid, Some("will_retain")));
}

#[test]
fn what_a_version_cannot_say_is_refused() {
    let refusal = |packet: Packet, version| {
        let error = packet.encode(version).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unrepresentable);
        error.field().map(str::to_owned)
    };
    let properties = vec![Property::TopicAlias(1)];
    let publish = Publish::default().with_properties(properties.clone());
    assert_eq!(refusal(Packet::Publish(publish), Version::V3).unwrap(), "properties");
    let without_reason = Ack::default().with_properties(Some(properties));
    assert_eq!(refusal(Packet::PubAck(without_reason), Version::V5).unwrap(), "properties");
}

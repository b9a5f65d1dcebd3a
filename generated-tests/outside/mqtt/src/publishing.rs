//! A message, and the packets that acknowledge it.

use actionwire_schema::{Bytes, choice, layout};

use crate::{Properties, Property, Reason, Str, Varint, Version};

/// A message, on its way to the server or from it.
#[layout(Version)]
#[example(V3, "31 05 0001 74 6869", Self::default().with_retain(true).with_topic("t".into()).with_payload(b"hi".to_vec().into()))]
#[example(V5, "3A 06 0001 74 0007 00", Self::default().with_duplicate(true).with_topic("t".into()).with_delivery(Delivery::AtLeastOnce(7)))]
pub struct Publish {
    /// Whether it may have been sent before.
    pub duplicate: bool,
    #[wire(id_of = delivery)]
    qos: u2,
    /// Whether the server keeps it for later subscribers.
    pub retain: bool,
    #[wire(length_of(topic..))]
    length: Varint,
    /// Where it goes.
    #[wire(repr(Str))]
    pub topic: String,
    /// How often it may arrive.
    pub delivery: Delivery,
    pub properties: _,
    /// What it says.
    #[wire(repr(Blob<ToEnd>))]
    pub payload: Bytes,
}

/// A message's quality of service, with the packet id that its acknowledgements repeat.
#[choice(Version, id = u2)]
#[derive(Copy, Eq)]
pub enum Delivery {
    /// Nothing answers it.
    #[id(0)]
    AtMostOnce,
    /// A `PubAck` answers it.
    #[id(1)]
    AtLeastOnce(u16),
    /// A `PubRec`, a `PubRel` and a `PubComp` follow it.
    #[id(2)]
    ExactlyOnce(u16),
}

/// The receiver's answer to a [`Publish`] or a [`Release`].
#[layout(Version)]
#[example(V3.., "40 02 0007", Self::default().with_packet_id(7))]
#[example(V5, "50 03 0007 10", Self::default().with_packet_id(7).with_reason(Some(Reason::NO_MATCHING_SUBSCRIBERS)))]
pub struct Ack {
    #[wire(constant = 0)]
    flags: u4,
    #[wire(length_of(packet_id..))]
    length: Varint,
    /// That of the message.
    pub packet_id: u16,
    /// How it went. `None` means success.
    #[wire(since = V5, if_more)]
    pub reason: Option<Reason>,
    /// What else the sender says. They can only follow a reason.
    #[wire(since = V5, if_more, repr(Properties))]
    pub properties: Option<Vec<Property>>,
}

/// The sender's answer to a `PubRec`: it will not send that message again.
#[layout(Version)]
#[example(V3.., "62 02 0007", Self::default().with_packet_id(7))]
pub struct Release {
    #[wire(constant = 2)]
    flags: u4,
    #[wire(length_of(packet_id..))]
    length: Varint,
    /// That of the message.
    pub packet_id: u16,
    /// How it went. `None` means success.
    #[wire(since = V5, if_more)]
    pub reason: Option<Reason>,
    /// What else the sender says. They can only follow a reason.
    #[wire(since = V5, if_more, repr(Properties))]
    pub properties: Option<Vec<Property>>,
}

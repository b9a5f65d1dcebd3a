//! Like MQTT: an id and flags that share a byte, a varint length, and flags that decide what follows.

use actionwire_schema::{Bytes, Text, actions, choice, layout};

#[layout(bits = MsbFirst, serde, actions = body)]
pub struct Packet {
    #[wire(id_of = body)]
    kind: u4,
    duplicate: bool,
    #[wire(repr(u2))]
    quality: u8,
    retain: bool,
    #[wire(length_of = body)]
    length: Leb128<u28>,
    body: Body,
}

#[actions(id = u4, bits = MsbFirst, serde)]
pub enum Body {
    #[id(1)]
    Connect(Connect),
    #[id(3)]
    Publish(Publish),
    #[id(8)]
    Subscribe(Subscribe),
    #[id(12)]
    Ping(Ping),
    #[id(13)]
    Tunnel(Tunnel),
}

#[layout(bits = MsbFirst, serde)]
pub struct Connect {
    #[wire(constant = b"MQ")]
    protocol: [u8; 2],
    has_user: bool,
    #[wire(repr(u2))]
    will_quality: u8,
    anonymous: bool,
    #[wire(constant = 5, repr(u3))]
    revision: u8,
    #[wire(repr(Maybe<u16>))]
    keep_alive: Option<u16>,
    #[wire(when = *has_user && !*anonymous, default, repr(Blob<u16>))]
    user: Text,
    #[wire(when = *will_quality > 0, default)]
    will: Topic,
    #[wire(repr(Nullable<Blob<i5>>))]
    password: Option<Bytes>,
    #[wire(repr(u3))]
    tail: u8,
}

#[layout(big, serde)]
pub struct Topic {
    #[wire(repr(Utf8<Blob<u16>>))]
    name: String,
}

#[layout(big, serde)]
pub struct Publish {
    topic: Topic,
    #[wire(repr(Framed<Leb128<u28>, List<ToEnd>>))]
    properties: Vec<Property>,
    #[wire(repr(Blob<ToEnd>))]
    payload: Bytes,
}

#[choice(id = u8, big, serde)]
pub enum Property {
    #[id(1)]
    IsText(bool),
    #[id(2)]
    Expiry(u32),
    #[id(11)]
    #[wire(repr(Leb128<u28>))]
    Subscription(u32),
}

#[layout(big, serde)]
pub struct Subscribe {
    token: u16,
    #[wire(repr(List<ToEnd>))]
    filters: Vec<Filter>,
}

/// Among bytes, each of these is padded.
#[layout(bits = MsbFirst, serde)]
pub struct Filter {
    topic: Topic,
    local: bool,
    #[wire(repr(u2))]
    quality: u8,
}

#[layout(bits = MsbFirst, serde)]
pub struct Ping {}

#[layout(bits = MsbFirst, serde)]
pub struct Tunnel {
    inner: Inner,
}

/// The other way to write a header: the flags are the start of each payload.
#[choice(id = u4, bits = MsbFirst, serde)]
pub enum Inner {
    #[id(0)]
    Nothing,
    #[id(4)]
    Acknowledge(Acknowledge),
    #[id(5)]
    Topic(Topic),
    #[id(6)]
    #[wire(repr(Framed<u8>))]
    Port(u16),
    #[id(7)]
    Level(Level),
}

#[layout(bits = MsbFirst, serde)]
pub struct Acknowledge {
    #[wire(repr(u3))]
    flags: u8,
    #[wire(length_of(token..=reasons))]
    length: u7,
    #[wire(repr(u5))]
    token: u8,
    #[wire(repr(List<ToEnd, u9>))]
    reasons: Vec<u16>,
    urgent: bool,
}

#[layout(bits = MsbFirst, serde)]
pub struct Level {
    #[wire(repr(u4))]
    unit: u8,
    level: f32,
}

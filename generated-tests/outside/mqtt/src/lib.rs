//! The packets of MQTT 3.1.1 and 5, after the OASIS standards.
//!
//! A packet starts with four bits of type and four of flags, and then the length of the rest. The
//! layouts say what can be on the wire. Rules of the session, such as which packet may have which
//! property, are left to the program.

mod connection;
mod property;
mod publishing;
mod reason;
mod subscribing;

use actionwire_schema::repr::{Blob, Framed, Int, Leb128, List, ToEnd, Utf8};
use actionwire_schema::{actions, choice, versions};

pub use crate::connection::{Auth, ConnAck, Connect, Disconnect, Ping, Will};
pub use crate::property::Property;
pub use crate::publishing::{Ack, Delivery, Publish, Release};
pub use crate::reason::{Reason, ReturnCode};
pub use crate::subscribing::{
    RetainHandling, SubAck, Subscribe, Subscription, UnsubAck, Unsubscribe,
};

/// The version that a connection speaks. Its first packet names it.
#[versions(bits = MsbFirst, serde)]
#[common {
    /// What else the sender says, in the order in which it said it.
    #[wire(since = V5, default, repr(Properties))]
    pub properties: Vec<Property>,
}]
pub enum Version {
    /// Protocol level 4.
    #[label("3.1.1")]
    V3,
    /// Protocol level 5, which adds properties and reasons.
    #[label("5")]
    V5,
}

type Varint = Leb128<Int<28>>;
type Binary = Blob<u16>;
type Str = Utf8<Binary>;
type Properties = Framed<Varint, List<ToEnd>>;

/// A control packet.
#[actions(Version, id = u4)]
pub enum Packet {
    #[id(1)]
    Connect(Connect),
    #[id(2)]
    ConnAck(ConnAck),
    #[id(3)]
    Publish(Publish),
    #[id(4)]
    PubAck(Ack),
    #[id(5)]
    PubRec(Ack),
    #[id(6)]
    PubRel(Release),
    #[id(7)]
    PubComp(Ack),
    #[id(8)]
    Subscribe(Subscribe),
    #[id(9)]
    SubAck(SubAck),
    #[id(10)]
    Unsubscribe(Unsubscribe),
    #[id(11)]
    UnsubAck(UnsubAck),
    #[id(12)]
    PingReq(Ping),
    #[id(13)]
    PingResp(Ping),
    #[id(14)]
    Disconnect(Disconnect),
    #[id(V5 => 15)]
    Auth(Auth),
}

/// The quality of service: how often a message may arrive.
#[choice(Version, id = u2)]
#[derive(Copy, Eq)]
pub enum Qos {
    /// It may be lost.
    #[id(0)]
    AtMostOnce,
    /// It may be repeated.
    #[id(1)]
    AtLeastOnce,
    /// It is neither lost nor repeated.
    #[id(2)]
    ExactlyOnce,
}

//! The properties of MQTT 5.

use actionwire_schema::{Bytes, layout};

use crate::{Binary, Str, Varint};

/// One property. The standard makes its id a varint, and has none that needs a second byte.
#[layout(big, serde)]
pub enum Property {
    /// Whether the payload is UTF-8.
    #[brw(magic = 0x01u8)]
    PayloadIsText(bool),
    /// For how many seconds the message is worth delivering.
    #[brw(magic = 0x02u8)]
    MessageExpiry(u32),
    /// What the payload is, such as a MIME type.
    #[brw(magic = 0x03u8)]
    ContentType(#[wire(repr(Str))] String),
    /// Where a reply is to go.
    #[brw(magic = 0x08u8)]
    ResponseTopic(#[wire(repr(Str))] String),
    /// What a reply repeats, to show which request it answers.
    #[brw(magic = 0x09u8)]
    CorrelationData(#[wire(repr(Binary))] Bytes),
    /// The client's number for a subscription, which comes back with the messages that match it.
    #[brw(magic = 0x0Bu8)]
    SubscriptionId(#[wire(repr(Varint))] u32),
    /// For how many seconds the session outlasts the connection.
    #[brw(magic = 0x11u8)]
    SessionExpiry(u32),
    /// The id that the server has picked for a client that gave none.
    #[brw(magic = 0x12u8)]
    AssignedClientId(#[wire(repr(Str))] String),
    /// The seconds that replace the client's `keep_alive`.
    #[brw(magic = 0x13u8)]
    ServerKeepAlive(u16),
    /// The name of a way to authenticate.
    #[brw(magic = 0x15u8)]
    AuthenticationMethod(#[wire(repr(Str))] String),
    /// What that method has to send.
    #[brw(magic = 0x16u8)]
    AuthenticationData(#[wire(repr(Binary))] Bytes),
    /// Whether the client wants failures explained in any packet.
    #[brw(magic = 0x17u8)]
    RequestProblemInformation(bool),
    /// For how many seconds the server holds the will back.
    #[brw(magic = 0x18u8)]
    WillDelay(u32),
    /// Whether the client wants `ResponseInformation`.
    #[brw(magic = 0x19u8)]
    RequestResponseInformation(bool),
    /// What the client can build its response topics from.
    #[brw(magic = 0x1Au8)]
    ResponseInformation(#[wire(repr(Str))] String),
    /// Another server to use.
    #[brw(magic = 0x1Cu8)]
    ServerReference(#[wire(repr(Str))] String),
    /// The reason, in words for people.
    #[brw(magic = 0x1Fu8)]
    ReasonString(#[wire(repr(Str))] String),
    /// How many unacknowledged messages the sender takes at a time.
    #[brw(magic = 0x21u8)]
    ReceiveMaximum(u16),
    /// The highest `TopicAlias` that the sender takes.
    #[brw(magic = 0x22u8)]
    TopicAliasMaximum(u16),
    /// A number that stands for the topic on this connection.
    #[brw(magic = 0x23u8)]
    TopicAlias(u16),
    /// The highest quality of service that the server has, if that is 0 or 1.
    #[brw(magic = 0x24u8)]
    MaximumQos(u8),
    /// Whether the server retains messages.
    #[brw(magic = 0x25u8)]
    RetainAvailable(bool),
    /// Something of the application's own. A name may occur more than once.
    #[brw(magic = 0x26u8)]
    User {
        /// What it is about.
        #[wire(repr(Str))]
        name: String,
        /// What it says.
        #[wire(repr(Str))]
        value: String,
    },
    /// The largest packet that the sender takes, in bytes.
    #[brw(magic = 0x27u8)]
    MaximumPacketSize(u32),
    /// Whether the server takes filters with wildcards.
    #[brw(magic = 0x28u8)]
    WildcardsAvailable(bool),
    /// Whether the server takes a `SubscriptionId`.
    #[brw(magic = 0x29u8)]
    SubscriptionIdsAvailable(bool),
    /// Whether clients can share a subscription.
    #[brw(magic = 0x2Au8)]
    SharedSubscriptionsAvailable(bool),
}

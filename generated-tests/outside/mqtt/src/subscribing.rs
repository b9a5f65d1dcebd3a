//! The packets that start and end subscriptions.

use actionwire_schema::{choice, layout};

use crate::{Properties, Property, Qos, Reason, Str, Varint, Version};

/// Asks for the messages of some topics.
#[layout(Version)]
#[example(V3, "82 06 0007 0001 23 01", Self { packet_id: 7, subscriptions: vec![Subscription::default().with_filter("#".into()).with_qos(Qos::AtLeastOnce)] })]
pub struct Subscribe {
    #[wire(constant = 2)]
    flags: u4,
    #[wire(length_of(packet_id..))]
    length: Varint,
    /// The answer repeats it.
    pub packet_id: u16,
    pub properties: _,
    /// What is asked for.
    #[wire(repr(List<ToEnd>))]
    pub subscriptions: Vec<Subscription>,
}

/// Some topics, and how their messages are to come.
#[layout(Version)]
#[example(V5, "0001 23 26", Self::default().with_filter("#".into()).with_retain_handling(RetainHandling::Never).with_no_local(true).with_qos(Qos::ExactlyOnce))]
pub struct Subscription {
    /// A topic, in which `+` stands for any one level and `#` for all the rest.
    #[wire(repr(Str))]
    pub filter: String,
    #[wire(constant = 0, repr(V3 => u6, V5 => u2))]
    reserved: u8,
    /// When the messages that the server has retained are sent.
    #[wire(since = V5, default)]
    pub retain_handling: RetainHandling,
    /// Whether messages keep their `retain` flag on the way to this client.
    #[wire(since = V5, default)]
    pub retain_as_published: bool,
    /// Whether the client's own messages are left out.
    #[wire(since = V5, default)]
    pub no_local: bool,
    /// The highest that the client wants.
    pub qos: Qos,
}

/// When a subscriber gets the messages that the server has retained.
#[choice(Version, id = u2)]
#[derive(Copy, Eq)]
pub enum RetainHandling {
    /// Each time that it subscribes.
    #[id(0)]
    Always,
    /// Only if it did not have the subscription yet.
    #[id(1)]
    IfNew,
    /// Not at all.
    #[id(2)]
    Never,
}

/// The server's answer to a [`Subscribe`].
#[layout(Version)]
pub struct SubAck {
    #[wire(constant = 0)]
    flags: u4,
    #[wire(length_of(packet_id..))]
    length: Varint,
    /// That of the request.
    pub packet_id: u16,
    pub properties: _,
    /// What each subscription was granted, or why it failed.
    #[wire(repr(List<ToEnd>))]
    pub reasons: Vec<Reason>,
}

/// Ends subscriptions.
#[layout(Version)]
pub struct Unsubscribe {
    #[wire(constant = 2)]
    flags: u4,
    #[wire(length_of(packet_id..))]
    length: Varint,
    /// The answer repeats it.
    pub packet_id: u16,
    pub properties: _,
    /// The filter of each, exactly as it was subscribed to.
    #[wire(repr(List<ToEnd, Str>))]
    pub filters: Vec<String>,
}

/// The server's answer to an [`Unsubscribe`].
#[layout(Version)]
pub struct UnsubAck {
    #[wire(constant = 0)]
    flags: u4,
    #[wire(length_of(packet_id..))]
    length: Varint,
    /// That of the request.
    pub packet_id: u16,
    pub properties: _,
    /// How it went for each filter.
    #[wire(since = V5, default, repr(List<ToEnd>))]
    pub reasons: Vec<Reason>,
}

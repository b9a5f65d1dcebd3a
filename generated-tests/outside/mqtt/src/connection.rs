//! The packets that open a connection, keep it up and end it.

use actionwire_schema::{Bytes, layout};

use crate::{Binary, Properties, Property, Qos, Reason, ReturnCode, Str, Varint, Version};

/// A client's first packet.
#[layout(Version)]
#[example(V3, "10 10 0004 4D515454 04 82 003C 0001 61 0001 75", Self::default().with_clean_start(true).with_keep_alive(60).with_client_id("a".into()).with_user_name(Some("u".into())))]
#[example(V5, "10 13 0004 4D515454 05 2C 0000 00 0000 00 0001 74 0000", Self::default().with_will(Some(Will::default().with_qos(Qos::AtLeastOnce).with_retain(true).with_topic("t".into()))))]
pub struct Connect {
    #[wire(constant = 0)]
    flags: u4,
    #[wire(length_of(protocol..))]
    length: Varint,
    #[wire(constant = b"\0\x04MQTT")]
    protocol: [u8; 6],
    #[wire(constant(V3 => 4, V5 => 5))]
    level: u8,
    #[bw(calc = user_name.is_some())]
    has_user_name: bool,
    #[bw(calc = password.is_some())]
    has_password: bool,
    #[bw(calc = will.as_ref().is_some_and(|will| will.retain))]
    will_retain: bool,
    #[bw(calc = will.as_ref().map_or(Qos::AtMostOnce, |will| will.qos))]
    will_qos: Qos,
    #[bw(calc = will.is_some())]
    has_will: bool,
    /// Whether the server is to forget an earlier session.
    pub clean_start: bool,
    #[wire(constant = 0)]
    reserved: u1,
    /// The most seconds between two packets of the client, or 0 for no limit.
    pub keep_alive: u16,
    pub properties: _,
    /// It names the session. If it is empty, the server picks one.
    #[wire(repr(Str))]
    pub client_id: String,
    /// What the server publishes if the connection is lost.
    #[br(if(has_will), args(will_qos, will_retain))]
    pub will: Option<Will>,
    /// Who logs in.
    #[br(if(has_user_name))]
    #[wire(repr(Str))]
    pub user_name: Option<String>,
    /// Their password, or any other proof.
    #[br(if(has_password))]
    #[wire(repr(Binary))]
    pub password: Option<Bytes>,
}

/// A client's last message. Its first two fields lie among the flags of the [`Connect`].
#[layout(Version)]
#[br(import(will_qos: Qos, will_retain: bool))]
pub struct Will {
    /// How often it may arrive.
    #[br(calc = will_qos)]
    #[bw(ignore)]
    pub qos: Qos,
    /// Whether the server keeps it for later subscribers.
    #[br(calc = will_retain)]
    #[bw(ignore)]
    pub retain: bool,
    pub properties: _,
    /// Where it goes.
    #[wire(repr(Str))]
    pub topic: String,
    /// What it says.
    #[wire(repr(Binary))]
    pub payload: Bytes,
}

/// The server's answer to a [`Connect`].
#[layout(Version)]
#[example(V3, "20 02 00 05", Self::default().with_return_code(ReturnCode::NOT_AUTHORIZED))]
#[example(V5, "20 06 01 00 03 21 000A", Self::default().with_session_present(true).with_properties(vec![Property::ReceiveMaximum(10)]))]
pub struct ConnAck {
    #[wire(constant = 0)]
    flags: u4,
    #[wire(length_of(reserved..))]
    length: Varint,
    #[wire(constant = 0)]
    reserved: u7,
    /// Whether the server has taken up an earlier session.
    pub session_present: bool,
    /// Whether the client is connected.
    #[wire(only(V3), default)]
    pub return_code: ReturnCode,
    /// Whether the client is connected.
    #[wire(since = V5, default)]
    pub reason: Reason,
    pub properties: _,
}

/// Asks whether the other side is there, or says that this one is.
#[layout(Version)]
#[size(2)]
pub struct Ping {
    #[wire(constant = 0)]
    flags: u4,
    #[wire(constant = 0)]
    length: u8,
}

/// The last packet of a connection.
#[layout(Version)]
#[example(V3.., "E0 00", Self::default())]
#[example(V5, "E0 01 8B", Self::default().with_reason(Some(Reason::SERVER_SHUTTING_DOWN)))]
pub struct Disconnect {
    #[wire(constant = 0)]
    flags: u4,
    #[wire(length_of(reason..))]
    length: Varint,
    /// Why it ends. `None` means success.
    #[wire(since = V5, if_more)]
    pub reason: Option<Reason>,
    /// What else the sender says. They can only follow a reason.
    #[wire(since = V5, if_more, repr(Properties))]
    pub properties: Option<Vec<Property>>,
}

/// One step of an authentication that takes several.
#[layout(Version)]
#[example(V5, "F0 00", Self::default())]
#[example(V5, "F0 06 18 04 15 0001 6D", Self { reason: Some(Reason::CONTINUE_AUTHENTICATION), properties: Some(vec![Property::AuthenticationMethod("m".into())]) })]
pub struct Auth {
    #[wire(constant = 0)]
    flags: u4,
    #[wire(length_of(reason..))]
    length: Varint,
    /// Which step it is. `None` means success.
    #[wire(if_more)]
    pub reason: Option<Reason>,
    /// The method and its data. They can only follow a reason.
    #[wire(if_more, repr(Properties))]
    pub properties: Option<Vec<Property>>,
}

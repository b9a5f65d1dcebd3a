//! Version 5.

mod properties;

use std::collections::HashSet;
use std::mem::discriminant;

use actionwire_schema::{Layout, Sampler};
use bytes::BytesMut;
use mqtt::{
    Ack, Auth, ConnAck, Disconnect, Packet, Ping, Property, Qos, Reason, Release, RetainHandling,
    SubAck, Subscribe, Subscription, UnsubAck, Unsubscribe, Version,
};
use rumqttc::v5::mqttbytes::QoS;
use rumqttc::v5::mqttbytes::v5::{
    self as peer, ConnectReturnCode, DisconnectReasonCode, RetainForwardRule, SubscribeReasonCode,
    UnsubAckReason,
};

use self::properties::invent;
use crate::{SEEDS, assert_is, kinds_in_a_stream, login, number, pick, qos, some, text};

type Pair = (Packet, peer::Packet);

fn their_qos(qos: Qos) -> QoS {
    rumqttc::v5::mqttbytes::qos(qos as u8).unwrap()
}

fn connect(random: &mut Sampler) -> Pair {
    let mut ours = crate::connect(random);
    let properties;
    (ours.properties, properties) = invent(random, properties::of_connect);
    let theirs = peer::Connect {
        keep_alive: ours.keep_alive,
        client_id: ours.client_id.clone(),
        clean_start: ours.clean_start,
        properties,
    };
    let will = ours.will.as_mut().map(|will| {
        let properties;
        (will.properties, properties) = invent(random, properties::of_will);
        let (payload, qos) = (will.payload.to_vec(), their_qos(will.qos));
        peer::LastWill::new(&will.topic, payload, qos, will.retain, properties)
    });
    let login = login(&ours).map(|(name, password)| peer::Login::new(name, password));
    (Packet::Connect(ours), peer::Packet::Connect(theirs, will, login))
}

fn conn_ack(random: &mut Sampler) -> Pair {
    let codes = [
        (Reason::SUCCESS, ConnectReturnCode::Success),
        (Reason::BANNED, ConnectReturnCode::Banned),
        (Reason::SERVER_MOVED, ConnectReturnCode::ServerMoved),
    ];
    let (reason, code) = pick(random, &codes);
    let (list, properties) = invent(random, properties::of_conn_ack);
    let session_present = random.flag();
    let ours = ConnAck::default().with_session_present(session_present).with_reason(reason);
    let theirs = peer::ConnAck { session_present, code, properties };
    (Packet::ConnAck(ours.with_properties(list)), peer::Packet::ConnAck(theirs))
}

fn publish(random: &mut Sampler) -> Pair {
    let (ours, qos, pkid) = crate::publish(random);
    let (list, properties) = invent(random, properties::of_publish);
    let theirs = peer::Publish {
        dup: ours.duplicate,
        qos: their_qos(qos),
        retain: ours.retain,
        topic: ours.topic.clone().into(),
        pkid,
        payload: ours.payload.to_vec().into(),
        properties,
    };
    (Packet::Publish(ours.with_properties(list)), peer::Packet::Publish(theirs))
}

/// The peer has three types of its own for each of the four acknowledgements.
macro_rules! acknowledgement {
    ($random:ident, $kind:ident($layout:ident), $properties:ident, $ours:ident = $reason:ident::$theirs:ident) => {{
        let reasons =
            [(Reason::SUCCESS, peer::$reason::Success), (Reason::$ours, peer::$reason::$theirs)];
        let (our_reason, reason) = pick($random, &reasons);
        let (list, properties) = invent($random, |list| peer::$properties {
            reason_string: list.text(Property::ReasonString),
            user_properties: list.users(),
        });
        let pkid = number($random);
        let mut ours = $layout::default().with_packet_id(pkid);
        // The peer writes the short form whenever that says the same.
        if our_reason != Reason::SUCCESS || properties.is_some() {
            ours = ours.with_reason(Some(our_reason)).with_properties(Some(list));
        }
        (Packet::$kind(ours), peer::Packet::$kind(peer::$kind { pkid, reason, properties }))
    }};
}

fn subscription(random: &mut Sampler) -> (Subscription, peer::Filter) {
    let ours = Subscription::default()
        .with_filter(text(random))
        .with_retain_as_published(random.flag())
        .with_no_local(random.flag())
        .with_qos(qos(random));
    let (handling, retain_forward_rule) = match random.below(3) {
        0 => (RetainHandling::Always, RetainForwardRule::OnEverySubscribe),
        1 => (RetainHandling::IfNew, RetainForwardRule::OnNewSubscribe),
        _ => (RetainHandling::Never, RetainForwardRule::Never),
    };
    let theirs = peer::Filter {
        path: ours.filter.clone(),
        qos: their_qos(ours.qos),
        nolocal: ours.no_local,
        preserve_retain: ours.retain_as_published,
        retain_forward_rule,
    };
    (ours.with_retain_handling(handling), theirs)
}

fn subscribe(random: &mut Sampler) -> Pair {
    let (subscriptions, filters) = some(random, subscription).into_iter().unzip();
    let (list, properties) = invent(random, |list| peer::SubscribeProperties {
        id: list.subscription_id(),
        user_properties: list.users(),
    });
    let pkid = number(random);
    let ours = Subscribe::default().with_packet_id(pkid).with_subscriptions(subscriptions);
    let theirs = peer::Subscribe { pkid, filters, properties };
    (Packet::Subscribe(ours.with_properties(list)), peer::Packet::Subscribe(theirs))
}

fn sub_ack(random: &mut Sampler) -> Pair {
    let codes = [
        (Reason::SUCCESS, SubscribeReasonCode::Success(QoS::AtMostOnce)),
        (Reason::GRANTED_QOS_2, SubscribeReasonCode::Success(QoS::ExactlyOnce)),
        (Reason::TOPIC_FILTER_INVALID, SubscribeReasonCode::TopicFilterInvalid),
    ];
    let (reasons, return_codes) = some(random, |random| pick(random, &codes)).into_iter().unzip();
    let (list, properties) = invent(random, |list| peer::SubAckProperties {
        reason_string: list.text(Property::ReasonString),
        user_properties: list.users(),
    });
    let pkid = number(random);
    let ours = SubAck::default().with_packet_id(pkid).with_properties(list).with_reasons(reasons);
    (Packet::SubAck(ours), peer::Packet::SubAck(peer::SubAck { pkid, return_codes, properties }))
}

fn unsubscribe(random: &mut Sampler) -> Pair {
    let (list, properties) =
        invent(random, |list| peer::UnsubscribeProperties { user_properties: list.users() });
    let (pkid, filters) = (number(random), some(random, text));
    let ours = Unsubscribe::default().with_packet_id(pkid).with_filters(filters.clone());
    let theirs = peer::Unsubscribe { pkid, filters, properties };
    (Packet::Unsubscribe(ours.with_properties(list)), peer::Packet::Unsubscribe(theirs))
}

fn unsub_ack(random: &mut Sampler) -> Pair {
    let codes = [
        (Reason::SUCCESS, UnsubAckReason::Success),
        (Reason::NO_SUBSCRIPTION_EXISTED, UnsubAckReason::NoSubscriptionExisted),
    ];
    let (our_reasons, reasons) = some(random, |random| pick(random, &codes)).into_iter().unzip();
    let (list, properties) = invent(random, |list| peer::UnsubAckProperties {
        reason_string: list.text(Property::ReasonString),
        user_properties: list.users(),
    });
    let pkid = number(random);
    let ours = UnsubAck::default().with_packet_id(pkid).with_reasons(our_reasons);
    let theirs = peer::UnsubAck { pkid, reasons, properties };
    (Packet::UnsubAck(ours.with_properties(list)), peer::Packet::UnsubAck(theirs))
}

fn disconnect(random: &mut Sampler) -> Pair {
    let codes = [
        (Reason::SUCCESS, DisconnectReasonCode::NormalDisconnection),
        (Reason::KEEP_ALIVE_TIMEOUT, DisconnectReasonCode::KeepAliveTimeout),
    ];
    let (reason, reason_code) = pick(random, &codes);
    // Without properties, the peer writes a length that is one too small.
    let mut attempts = std::iter::repeat_with(|| invent(random, properties::of_disconnect));
    let (list, properties) = attempts.find(|(list, _)| !list.is_empty()).unwrap();
    let ours = Disconnect::default().with_reason(Some(reason)).with_properties(Some(list));
    let theirs = peer::Disconnect { reason_code, properties };
    (Packet::Disconnect(ours), peer::Packet::Disconnect(theirs))
}

/// All but `Auth`.
fn one_of_each(random: &mut Sampler) -> [Pair; 14] {
    [
        connect(random),
        conn_ack(random),
        publish(random),
        acknowledgement! { random, PubAck(Ack), PubAckProperties, QUOTA_EXCEEDED = PubAckReason::QuotaExceeded },
        acknowledgement! { random, PubRec(Ack), PubRecProperties, NOT_AUTHORIZED = PubRecReason::NotAuthorized },
        acknowledgement! { random, PubRel(Release), PubRelProperties, PACKET_ID_NOT_FOUND = PubRelReason::PacketIdentifierNotFound },
        acknowledgement! { random, PubComp(Ack), PubCompProperties, PACKET_ID_NOT_FOUND = PubCompReason::PacketIdentifierNotFound },
        subscribe(random),
        sub_ack(random),
        unsubscribe(random),
        unsub_ack(random),
        (Packet::PingReq(Ping::default()), peer::Packet::PingReq(peer::PingReq)),
        (Packet::PingResp(Ping::default()), peer::Packet::PingResp(peer::PingResp)),
        disconnect(random),
    ]
}

fn pairs() -> impl Iterator<Item = Pair> {
    (0..SEEDS).flat_map(|seed| one_of_each(&mut Sampler::new(seed)))
}

fn their_bytes(theirs: &peer::Packet) -> BytesMut {
    let mut bytes = BytesMut::new();
    theirs.write(&mut bytes, None).unwrap();
    bytes
}

#[test]
fn every_packet_agrees() {
    let mut packets = Vec::new();
    for (ours, theirs) in pairs() {
        let mut bytes = their_bytes(&theirs);
        assert_is(&ours, &bytes, Version::V5);
        assert_eq!(peer::Packet::read(&mut bytes, None).unwrap(), theirs);
        packets.push(ours);
    }
    assert_eq!(kinds_in_a_stream(&packets, Version::V5), 14);
}

#[test]
fn those_packets_have_every_property() {
    let properties = pairs().flat_map(|(ours, _)| match ours {
        Packet::Connect(connect) => {
            [connect.properties, connect.will.unwrap_or_default().properties].concat()
        }
        Packet::ConnAck(conn_ack) => conn_ack.properties,
        Packet::Publish(publish) => publish.properties,
        _ => Vec::new(),
    });
    assert_eq!(
        properties.map(|property| discriminant(&property)).collect::<HashSet<_>>().len(),
        27
    );
}

#[test]
fn the_short_forms_agree() {
    let theirs = peer::Disconnect::new(DisconnectReasonCode::NormalDisconnection);
    let bytes = their_bytes(&peer::Packet::Disconnect(theirs));
    assert_is(&Packet::Disconnect(Disconnect::default()), &bytes, Version::V5);

    let ours = Ack::default().with_packet_id(7).with_reason(Some(Reason::QUOTA_EXCEEDED));
    let bytes = Packet::PubAck(ours).encode(Version::V5).unwrap();
    let theirs =
        peer::PubAck { pkid: 7, reason: peer::PubAckReason::QuotaExceeded, properties: None };
    let read = peer::Packet::read(&mut bytes[..].into(), None).unwrap();
    assert_eq!(read, peer::Packet::PubAck(theirs));
}

/// The peer's `Packet` does not read an `Auth`. Its `Auth` writes a wrong length for any property, and
/// miscounts a method or a reason string when reading, so those two are left to the other packets.
#[test]
fn an_auth_agrees() {
    let their_auth = |ours: &Auth| {
        let bytes = Packet::Auth(ours.clone()).encode(Version::V5).unwrap();
        peer::Auth::read(peer::check(bytes.iter(), None).unwrap(), bytes.into()).unwrap()
    };
    for reason in [Reason::SUCCESS, Reason::CONTINUE_AUTHENTICATION, Reason::REAUTHENTICATE] {
        let ours = Auth::default().with_reason(Some(reason)).with_properties(Some(Vec::new()));
        let bytes = their_bytes(&peer::Packet::Auth(their_auth(&ours)));
        assert_is(&Packet::Auth(ours), &bytes, Version::V5);
    }

    let ours = Auth::default().with_reason(Some(Reason::SUCCESS)).with_properties(Some(vec![
        Property::AuthenticationData(vec![1, 2].into()),
        Property::User { name: "a".into(), value: "b".into() },
    ]));
    let theirs = their_auth(&ours).properties.unwrap();
    assert_eq!(theirs.data.unwrap(), [1, 2][..]);
    assert_eq!(theirs.user_properties, [("a".into(), "b".into())]);
}

#[test]
fn a_reason_has_a_name_if_the_peer_takes_it_in_any_packet() {
    for code in 0..=u8::MAX {
        let packets: [&[u8]; 6] = [
            &[0x20, 3, 0, code, 0],
            &[0x40, 3, 0, 1, code],
            &[0x62, 3, 0, 1, code],
            &[0x90, 4, 0, 1, 0, code],
            &[0xB0, 4, 0, 1, 0, code],
            &[0xE0, 2, code, 0],
        ];
        let is_taken = |bytes: &[u8]| peer::Packet::read(&mut bytes.into(), None).is_ok();
        let reason = Reason(code);
        let is_of_auth = matches!(reason, Reason::CONTINUE_AUTHENTICATION | Reason::REAUTHENTICATE);
        assert_eq!(
            reason.name().is_some(),
            is_of_auth || packets.into_iter().any(is_taken),
            "{code}"
        );
    }
}

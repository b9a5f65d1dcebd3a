//! Version 3.1.1.

use actionwire_schema::Sampler;
use bytes::BytesMut;
use mqtt::{
    Ack, ConnAck, Disconnect, Packet, Ping, Qos, Reason, Release, ReturnCode, SubAck, Subscribe,
    Subscription, UnsubAck, Unsubscribe, Version,
};
use rumqttc::mqttbytes::v4::{self as peer, ConnectReturnCode, SubscribeReasonCode};
use rumqttc::mqttbytes::{Protocol, QoS};

use crate::{SEEDS, assert_is, kinds_in_a_stream, login, number, pick, qos, some, text};

type Pair = (Packet, peer::Packet);

fn their_qos(qos: Qos) -> QoS {
    rumqttc::mqttbytes::qos(qos as u8).unwrap()
}

fn connect(random: &mut Sampler) -> Pair {
    let ours = crate::connect(random);
    let theirs = peer::Connect {
        protocol: Protocol::V4,
        keep_alive: ours.keep_alive,
        client_id: ours.client_id.clone(),
        clean_session: ours.clean_start,
        last_will: ours.will.as_ref().map(|will| {
            peer::LastWill::new(
                &will.topic,
                will.payload.to_vec(),
                their_qos(will.qos),
                will.retain,
            )
        }),
        login: login(&ours).map(|(name, password)| peer::Login::new(name, password)),
    };
    (Packet::Connect(ours), peer::Packet::Connect(theirs))
}

fn conn_ack(random: &mut Sampler) -> Pair {
    let codes = [
        (ReturnCode::ACCEPTED, ConnectReturnCode::Success),
        (ReturnCode::UNSUPPORTED_PROTOCOL_VERSION, ConnectReturnCode::RefusedProtocolVersion),
        (ReturnCode::CLIENT_ID_NOT_VALID, ConnectReturnCode::BadClientId),
        (ReturnCode::SERVER_UNAVAILABLE, ConnectReturnCode::ServiceUnavailable),
        (ReturnCode::BAD_USER_NAME_OR_PASSWORD, ConnectReturnCode::BadUserNamePassword),
        (ReturnCode::NOT_AUTHORIZED, ConnectReturnCode::NotAuthorized),
    ];
    let (our_code, code) = pick(random, &codes);
    let session_present = random.flag();
    let ours = ConnAck::default().with_session_present(session_present).with_return_code(our_code);
    (Packet::ConnAck(ours), peer::Packet::ConnAck(peer::ConnAck { session_present, code }))
}

fn publish(random: &mut Sampler) -> Pair {
    let (ours, qos, pkid) = crate::publish(random);
    let theirs = peer::Publish {
        dup: ours.duplicate,
        qos: their_qos(qos),
        retain: ours.retain,
        topic: ours.topic.clone(),
        pkid,
        payload: ours.payload.to_vec().into(),
    };
    (Packet::Publish(ours), peer::Packet::Publish(theirs))
}

fn subscribe(random: &mut Sampler) -> Pair {
    let subscription = |random: &mut Sampler| {
        let (path, qos) = (text(random), qos(random));
        let ours = Subscription::default().with_filter(path.clone()).with_qos(qos);
        (ours, peer::SubscribeFilter { path, qos: their_qos(qos) })
    };
    let (subscriptions, filters) = some(random, subscription).into_iter().unzip();
    let pkid = number(random);
    let ours = Subscribe::default().with_packet_id(pkid).with_subscriptions(subscriptions);
    (Packet::Subscribe(ours), peer::Packet::Subscribe(peer::Subscribe { pkid, filters }))
}

fn sub_ack(random: &mut Sampler) -> Pair {
    let codes = [
        (Reason::SUCCESS, SubscribeReasonCode::Success(QoS::AtMostOnce)),
        (Reason::GRANTED_QOS_1, SubscribeReasonCode::Success(QoS::AtLeastOnce)),
        (Reason::GRANTED_QOS_2, SubscribeReasonCode::Success(QoS::ExactlyOnce)),
        (Reason::UNSPECIFIED_ERROR, SubscribeReasonCode::Failure),
    ];
    let (reasons, return_codes) = some(random, |random| pick(random, &codes)).into_iter().unzip();
    let pkid = number(random);
    let ours = SubAck::default().with_packet_id(pkid).with_reasons(reasons);
    (Packet::SubAck(ours), peer::Packet::SubAck(peer::SubAck { pkid, return_codes }))
}

fn one_of_each(random: &mut Sampler) -> [Pair; 14] {
    let (pkid, topics) = (number(random), some(random, text));
    let ack = Ack::default().with_packet_id(pkid);
    let release = Release::default().with_packet_id(pkid);
    let unsubscribe = Unsubscribe::default().with_packet_id(pkid).with_filters(topics.clone());
    let unsub_ack = UnsubAck::default().with_packet_id(pkid);
    [
        connect(random),
        conn_ack(random),
        publish(random),
        (Packet::PubAck(ack.clone()), peer::Packet::PubAck(peer::PubAck { pkid })),
        (Packet::PubRec(ack.clone()), peer::Packet::PubRec(peer::PubRec { pkid })),
        (Packet::PubRel(release), peer::Packet::PubRel(peer::PubRel { pkid })),
        (Packet::PubComp(ack), peer::Packet::PubComp(peer::PubComp { pkid })),
        subscribe(random),
        sub_ack(random),
        (
            Packet::Unsubscribe(unsubscribe),
            peer::Packet::Unsubscribe(peer::Unsubscribe { pkid, topics }),
        ),
        (Packet::UnsubAck(unsub_ack), peer::Packet::UnsubAck(peer::UnsubAck { pkid })),
        (Packet::PingReq(Ping::default()), peer::Packet::PingReq),
        (Packet::PingResp(Ping::default()), peer::Packet::PingResp),
        (Packet::Disconnect(Disconnect::default()), peer::Packet::Disconnect),
    ]
}

#[test]
fn every_packet_agrees() {
    let mut packets = Vec::new();
    for (ours, theirs) in (0..SEEDS).flat_map(|seed| one_of_each(&mut Sampler::new(seed))) {
        let mut bytes = BytesMut::new();
        theirs.write(&mut bytes, usize::MAX).unwrap();
        assert_is(&ours, &bytes, Version::V3);
        assert_eq!(peer::Packet::read(&mut bytes, usize::MAX).unwrap(), theirs);
        packets.push(ours);
    }
    assert_eq!(kinds_in_a_stream(&packets, Version::V3), 14);
}

//! Properties, of which we have a list and the peer a struct for each packet. The fields of those
//! structs are given here in the order in which the peer writes them.

use actionwire_schema::Sampler;
use bytes::Bytes;
use mqtt::Property;
use rumqttc::v5::mqttbytes::v5 as peer;

use crate::{binary, maybe, number, text};

/// Each method may add a property to our list, and returns the value for the peer's field.
pub struct List<'a> {
    random: &'a mut Sampler,
    ours: Vec<Property>,
}

/// Our list and the peer's struct, which is `None` where the list is empty.
pub fn invent<T>(random: &mut Sampler, theirs: fn(&mut List) -> T) -> (Vec<Property>, Option<T>) {
    if random.below(4) == 0 {
        return (Vec::new(), None);
    }
    let mut list = List { random, ours: Vec::new() };
    let theirs = theirs(&mut list);
    let theirs = (!list.ours.is_empty()).then_some(theirs);
    (list.ours, theirs)
}

impl List<'_> {
    fn add<T: Clone>(
        &mut self,
        value: impl FnOnce(&mut Sampler) -> T,
        property: impl FnOnce(T) -> Property,
    ) -> Option<T> {
        let value = maybe(self.random, value)?;
        self.ours.push(property(value.clone()));
        Some(value)
    }

    fn flag(&mut self, property: fn(bool) -> Property) -> Option<u8> {
        self.add(Sampler::flag, property).map(u8::from)
    }

    fn short(&mut self, property: fn(u16) -> Property) -> Option<u16> {
        self.add(number, property)
    }

    fn long(&mut self, property: fn(u32) -> Property) -> Option<u32> {
        self.add(|random| u32::from(number(random)) * u32::from(number(random)), property)
    }

    pub fn text(&mut self, property: fn(String) -> Property) -> Option<String> {
        self.add(text, property)
    }

    fn binary(&mut self, property: fn(actionwire_schema::Bytes) -> Property) -> Option<Bytes> {
        self.add(binary, |bytes| property(bytes.into())).map(Bytes::from)
    }

    /// It takes from one to four bytes.
    pub fn subscription_id(&mut self) -> Option<usize> {
        let id = |random: &mut Sampler| {
            let bits = 7 * (1 + random.below(4));
            random.below(1 << bits)
        };
        self.add(id, |id| Property::SubscriptionId(id.try_into().unwrap()))
    }

    pub fn users(&mut self) -> Vec<(String, String)> {
        let pair = |random: &mut Sampler| (text(random), text(random));
        (0..2)
            .filter_map(|_| self.add(pair, |(name, value)| Property::User { name, value }))
            .collect()
    }
}

pub fn of_connect(list: &mut List) -> peer::ConnectProperties {
    peer::ConnectProperties {
        session_expiry_interval: list.long(Property::SessionExpiry),
        receive_maximum: list.short(Property::ReceiveMaximum),
        max_packet_size: list.long(Property::MaximumPacketSize),
        topic_alias_max: list.short(Property::TopicAliasMaximum),
        request_response_info: list.flag(Property::RequestResponseInformation),
        request_problem_info: list.flag(Property::RequestProblemInformation),
        user_properties: list.users(),
        authentication_method: list.text(Property::AuthenticationMethod),
        authentication_data: list.binary(Property::AuthenticationData),
    }
}

pub fn of_will(list: &mut List) -> peer::LastWillProperties {
    peer::LastWillProperties {
        delay_interval: list.long(Property::WillDelay),
        payload_format_indicator: list.flag(Property::PayloadIsText),
        message_expiry_interval: list.long(Property::MessageExpiry),
        content_type: list.text(Property::ContentType),
        response_topic: list.text(Property::ResponseTopic),
        correlation_data: list.binary(Property::CorrelationData),
        user_properties: list.users(),
    }
}

pub fn of_conn_ack(list: &mut List) -> peer::ConnAckProperties {
    peer::ConnAckProperties {
        session_expiry_interval: list.long(Property::SessionExpiry),
        receive_max: list.short(Property::ReceiveMaximum),
        max_qos: list.add(|random| random.flag().into(), Property::MaximumQos),
        retain_available: list.flag(Property::RetainAvailable),
        max_packet_size: list.long(Property::MaximumPacketSize),
        assigned_client_identifier: list.text(Property::AssignedClientId),
        topic_alias_max: list.short(Property::TopicAliasMaximum),
        reason_string: list.text(Property::ReasonString),
        user_properties: list.users(),
        wildcard_subscription_available: list.flag(Property::WildcardsAvailable),
        subscription_identifiers_available: list.flag(Property::SubscriptionIdsAvailable),
        shared_subscription_available: list.flag(Property::SharedSubscriptionsAvailable),
        server_keep_alive: list.short(Property::ServerKeepAlive),
        response_information: list.text(Property::ResponseInformation),
        server_reference: list.text(Property::ServerReference),
        authentication_method: list.text(Property::AuthenticationMethod),
        authentication_data: list.binary(Property::AuthenticationData),
    }
}

pub fn of_publish(list: &mut List) -> peer::PublishProperties {
    peer::PublishProperties {
        payload_format_indicator: list.flag(Property::PayloadIsText),
        message_expiry_interval: list.long(Property::MessageExpiry),
        topic_alias: list.short(Property::TopicAlias),
        response_topic: list.text(Property::ResponseTopic),
        correlation_data: list.binary(Property::CorrelationData),
        user_properties: list.users(),
        subscription_identifiers: (0..2).filter_map(|_| list.subscription_id()).collect(),
        content_type: list.text(Property::ContentType),
    }
}

pub fn of_disconnect(list: &mut List) -> peer::DisconnectProperties {
    peer::DisconnectProperties {
        session_expiry_interval: list.long(Property::SessionExpiry),
        reason_string: list.text(Property::ReasonString),
        user_properties: list.users(),
        server_reference: list.text(Property::ServerReference),
    }
}

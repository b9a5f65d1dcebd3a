//! The codes that say how a request went.

use actionwire_schema::open_enum;

open_enum! {
    /// How a request went. From 0x80 on, it has failed.
    pub struct Reason(u8) {
        /// All is well. For a subscription, it grants the quality of service 0.
        SUCCESS = 0x00,
        /// The subscription has the quality of service 1.
        GRANTED_QOS_1 = 0x01,
        /// The subscription has the quality of service 2.
        GRANTED_QOS_2 = 0x02,
        /// The client leaves, and wants its will published.
        DISCONNECT_WITH_WILL = 0x04,
        /// The message was taken, and nobody wants it.
        NO_MATCHING_SUBSCRIBERS = 0x10,
        /// There was no such subscription to end.
        NO_SUBSCRIPTION_EXISTED = 0x11,
        /// The method needs another step.
        CONTINUE_AUTHENTICATION = 0x18,
        /// The client starts to authenticate anew.
        REAUTHENTICATE = 0x19,
        /// The sender does not say what failed. It is the only failure of a subscription in 3.1.1.
        UNSPECIFIED_ERROR = 0x80,
        /// A packet could not be read.
        MALFORMED_PACKET = 0x81,
        /// A packet broke a rule.
        PROTOCOL_ERROR = 0x82,
        /// The packet is valid, and this receiver does not take it.
        IMPLEMENTATION_SPECIFIC_ERROR = 0x83,
        /// The server does not speak this version.
        UNSUPPORTED_PROTOCOL_VERSION = 0x84,
        /// The server does not allow this id.
        CLIENT_ID_NOT_VALID = 0x85,
        /// The login is wrong.
        BAD_USER_NAME_OR_PASSWORD = 0x86,
        /// The client may not do this.
        NOT_AUTHORIZED = 0x87,
        /// The service is down.
        SERVER_UNAVAILABLE = 0x88,
        /// The client should try later.
        SERVER_BUSY = 0x89,
        /// The client is shut out.
        BANNED = 0x8A,
        /// The server is about to stop.
        SERVER_SHUTTING_DOWN = 0x8B,
        /// The method is unknown, or not the one in use.
        BAD_AUTHENTICATION_METHOD = 0x8C,
        /// The client was silent for too long.
        KEEP_ALIVE_TIMEOUT = 0x8D,
        /// Another connection has the same client id.
        SESSION_TAKEN_OVER = 0x8E,
        /// The server does not allow this filter.
        TOPIC_FILTER_INVALID = 0x8F,
        /// The receiver does not allow this topic.
        TOPIC_NAME_INVALID = 0x90,
        /// An unfinished exchange has this id.
        PACKET_ID_IN_USE = 0x91,
        /// No exchange has this id.
        PACKET_ID_NOT_FOUND = 0x92,
        /// Too many messages were unacknowledged.
        RECEIVE_MAXIMUM_EXCEEDED = 0x93,
        /// The alias is 0, or above the maximum.
        TOPIC_ALIAS_INVALID = 0x94,
        /// A packet was above the maximum size.
        PACKET_TOO_LARGE = 0x95,
        /// Messages came too fast.
        MESSAGE_RATE_TOO_HIGH = 0x96,
        /// A limit of the receiver's was reached.
        QUOTA_EXCEEDED = 0x97,
        /// An operator has ended the connection.
        ADMINISTRATIVE_ACTION = 0x98,
        /// The payload is not the text that it claims to be.
        PAYLOAD_FORMAT_INVALID = 0x99,
        /// The server retains no messages.
        RETAIN_NOT_SUPPORTED = 0x9A,
        /// The server lacks this quality of service.
        QOS_NOT_SUPPORTED = 0x9B,
        /// The client should go elsewhere for now.
        USE_ANOTHER_SERVER = 0x9C,
        /// The client should go elsewhere for good.
        SERVER_MOVED = 0x9D,
        /// The server lets no clients share a subscription.
        SHARED_SUBSCRIPTIONS_NOT_SUPPORTED = 0x9E,
        /// Connections came too fast.
        CONNECTION_RATE_EXCEEDED = 0x9F,
        /// The connection has lasted as long as it may.
        MAXIMUM_CONNECT_TIME = 0xA0,
        /// The server takes no ids for subscriptions.
        SUBSCRIPTION_IDS_NOT_SUPPORTED = 0xA1,
        /// The server takes no filters with wildcards.
        WILDCARDS_NOT_SUPPORTED = 0xA2,
    }
}

open_enum! {
    /// How a `Connect` went in 3.1.1, whose numbers are not those of a [`Reason`].
    pub struct ReturnCode(u8) {
        /// The client is connected.
        ACCEPTED = 0x00,
        /// The server does not speak this version.
        UNSUPPORTED_PROTOCOL_VERSION = 0x01,
        /// The server does not allow this id.
        CLIENT_ID_NOT_VALID = 0x02,
        /// The service is down.
        SERVER_UNAVAILABLE = 0x03,
        /// The login is wrong.
        BAD_USER_NAME_OR_PASSWORD = 0x04,
        /// The client may not connect.
        NOT_AUTHORIZED = 0x05,
    }
}

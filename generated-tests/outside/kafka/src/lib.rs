//! Part of Kafka's protocol, after the Apache project's guide: the request frame, the `Metadata`
//! messages and the record batch.

pub mod metadata;
pub mod records;

use actionwire_schema::repr::{Nullable, Utf8, Versioned, WithVersion};
use actionwire_schema::{Unrecognized, actions, layout};

/// A request as it is sent.
#[layout(big, serde, actions = api)]
pub struct Request {
    #[wire(length_of = api)]
    size: i32,
    /// What is asked.
    pub api: Api,
}

/// The kinds of request, by their API key.
#[actions(big, serde, id = u16)]
pub enum Api {
    #[id(3)]
    Metadata(Metadata),
    /// Any other request, as it is.
    #[id(_)]
    Other(Unrecognized),
}

/// Asks for the brokers, and where the partitions of topics are.
#[layout(big, serde)]
pub struct Metadata {
    /// Each kind of request has versions of its own.
    #[wire(repr(WithVersion<i16>))]
    pub request: Versioned<metadata::Request>,
}

/// What every request has after its key and version. It is never compact.
#[layout(big, serde)]
#[example("00000007 0002 6D65", Self { correlation_id: 7, client_id: Some("me".into()) })]
#[example("00000007 FFFF", Self { correlation_id: 7, client_id: None })]
pub struct RequestHeader {
    /// The response repeats it.
    pub correlation_id: i32,
    /// A name for the broker's logs and quotas.
    #[wire(repr(Nullable<Utf8<Blob<i16>>>))]
    pub client_id: Option<String>,
}

//! DNS messages, after RFC 1035. The format has one version, and so no axis.
//!
//! A name may end in the offset of an earlier one. Those offsets count from the start of the
//! message, which makes a message a file.

mod name;
mod record;

use actionwire_schema::{Shared, layout, open_enum};

pub use crate::name::{Name, ParseNameError};
pub use crate::record::{
    Class, Data, EdnsOption, MailExchange, MailboxInfo, Record, RecordType, Service,
    StartOfAuthority,
};

use crate::name::Compressed;

/// A query or a response.
#[layout(file, big, serde)]
pub struct Message {
    /// A response repeats that of its query.
    pub id: u16,
    /// What kind of message it is, and how the query went.
    pub flags: Flags,
    #[wire(count_of = questions)]
    question_count: u16,
    #[wire(count_of = answers)]
    answer_count: u16,
    #[wire(count_of = authorities)]
    authority_count: u16,
    #[wire(count_of = additionals)]
    additional_count: u16,
    /// What is asked. There is nearly always one.
    pub questions: Vec<Question>,
    /// The records that were asked for.
    pub answers: Vec<Record>,
    /// Records that say who has the zone.
    pub authorities: Vec<Record>,
    /// Records that may save another query, and the options of EDNS.
    pub additionals: Vec<Record>,
}

/// The second word of the header.
#[layout(bits = MsbFirst, serde)]
#[size(2)]
#[example("8183", Self::default().with_is_response(true).with_recursion_desired(true).with_recursion_available(true).with_response_code(ResponseCode::NAME_ERROR))]
#[allow(clippy::struct_excessive_bools, reason = "the header has these bits")]
pub struct Flags {
    /// If not, it is a query.
    pub is_response: bool,
    /// What the server is to do.
    #[wire(repr(u4))]
    pub opcode: Opcode,
    /// Whether the answer comes from a server that has the zone.
    pub authoritative: bool,
    /// Whether records were left out for lack of room.
    pub truncated: bool,
    /// Whether the server is to ask others.
    pub recursion_desired: bool,
    /// Whether it would.
    pub recursion_available: bool,
    /// It has no meaning yet.
    #[wire(kept)]
    pub reserved: bool,
    /// Whether the server has checked the signatures.
    pub authentic_data: bool,
    /// Whether it is to answer without checking them.
    pub checking_disabled: bool,
    /// How the query went.
    #[wire(repr(u4))]
    pub response_code: ResponseCode,
}

open_enum! {
    /// What a server is to do.
    pub struct Opcode(u8) {
        /// Answer the questions.
        QUERY = 0,
        /// Report its state.
        STATUS = 2,
        /// Note that a zone has changed.
        NOTIFY = 4,
    }
}

open_enum! {
    /// How a query went.
    pub struct ResponseCode(u8) {
        /// It was answered.
        NO_ERROR = 0,
        /// The server could not read it.
        FORMAT_ERROR = 1,
        /// The server has a fault of its own.
        SERVER_FAILURE = 2,
        /// The name does not exist.
        NAME_ERROR = 3,
        /// The server does not know this kind of query.
        NOT_IMPLEMENTED = 4,
        /// The server will not answer it.
        REFUSED = 5,
    }
}

/// Asks for the records of one name.
#[layout(big, serde)]
pub struct Question {
    /// Whose records are wanted.
    #[wire(repr(Compressed))]
    pub name: Shared<Name>,
    /// Which of them.
    pub record_type: RecordType,
    /// In which network.
    pub class: Class,
}

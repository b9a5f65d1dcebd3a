//! Resource records.

use actionwire_schema::{Bytes, Shared, Text, Unrecognized, choice, layout, open_enum};

use crate::name::{Compressed, Name};

/// One fact about a name.
#[layout(big, serde)]
pub struct Record {
    /// Whom it is about.
    #[wire(repr(Compressed))]
    pub name: Shared<Name>,
    #[wire(id_of = data)]
    record_type: u16,
    /// The network. With `Opt`, it is the largest message that the sender takes.
    pub class: Class,
    /// For how many seconds it may be cached. With `Opt`, it holds the version and flags of EDNS.
    pub ttl: u32,
    #[wire(length_of = data)]
    length: u16,
    /// What it says.
    pub data: Data,
}

/// What a record says, by its type.
///
/// Only the types of RFC 1035 may compress the names in them. All of those that have a name are here,
/// even the disused ones, since an offset in the bytes of `Other` would not follow an edit.
#[choice(big, serde, id = u16)]
pub enum Data {
    /// An IPv4 address.
    #[id(1)]
    A([u8; 4]),
    /// A server that has the zone.
    #[id(2)]
    #[wire(repr(Compressed))]
    Ns(Shared<Name>),
    /// A host that delivers mail. `Mx` has replaced it.
    #[id(3)]
    #[wire(repr(Compressed))]
    Md(Shared<Name>),
    /// A host that forwards mail. `Mx` has replaced it.
    #[id(4)]
    #[wire(repr(Compressed))]
    Mf(Shared<Name>),
    /// The name for which this one is an alias.
    #[id(5)]
    #[wire(repr(Compressed))]
    Cname(Shared<Name>),
    /// The start of a zone.
    #[id(6)]
    Soa(StartOfAuthority),
    /// The host of a mailbox.
    #[id(7)]
    #[wire(repr(Compressed))]
    Mb(Shared<Name>),
    /// A member of a mailing list.
    #[id(8)]
    #[wire(repr(Compressed))]
    Mg(Shared<Name>),
    /// The new name of a mailbox.
    #[id(9)]
    #[wire(repr(Compressed))]
    Mr(Shared<Name>),
    /// Another name, such as that of an address.
    #[id(12)]
    #[wire(repr(Compressed))]
    Ptr(Shared<Name>),
    /// Who looks after a mailing list.
    #[id(14)]
    Minfo(MailboxInfo),
    /// A host that takes mail.
    #[id(15)]
    Mx(MailExchange),
    /// Pieces of text.
    #[id(16)]
    #[wire(repr(List<ToEnd, Blob<u8>>))]
    Txt(Vec<Text>),
    /// An IPv6 address.
    #[id(28)]
    Aaaa([u8; 16]),
    /// Where a service is offered.
    #[id(33)]
    Srv(Service),
    /// The options of EDNS, which concern the message and no name.
    #[id(41)]
    #[wire(repr(List<ToEnd>))]
    Opt(Vec<EdnsOption>),
    /// Any other type, as it is.
    #[id(_)]
    Other(Unrecognized),
}

/// Who keeps a zone, and how its copies stay fresh. Times are in seconds.
#[layout(big, serde)]
pub struct StartOfAuthority {
    /// The server that has the original.
    #[wire(repr(Compressed))]
    pub primary: Shared<Name>,
    /// The keeper's mailbox. The first label is the part before the `@`.
    #[wire(repr(Compressed))]
    pub mailbox: Shared<Name>,
    /// It rises with each change.
    pub serial: u32,
    /// How often a copy is checked.
    pub refresh: i32,
    /// How soon a failed check is repeated.
    pub retry: i32,
    /// How long a copy holds without a check.
    pub expire: i32,
    /// How long the lack of a name may be cached.
    pub minimum: u32,
}

/// The mailboxes behind a mailing list.
#[layout(big, serde)]
pub struct MailboxInfo {
    /// That of its keeper.
    #[wire(repr(Compressed))]
    pub keeper: Shared<Name>,
    /// That for reports of errors.
    #[wire(repr(Compressed))]
    pub errors: Shared<Name>,
}

/// A host that takes the mail of a domain.
#[layout(big, serde)]
pub struct MailExchange {
    /// The lowest is tried first.
    pub preference: u16,
    /// Its name.
    #[wire(repr(Compressed))]
    pub host: Shared<Name>,
}

/// A host that offers a service.
#[layout(big, serde)]
pub struct Service {
    /// The lowest is tried first.
    pub priority: u16,
    /// Its share among those of one priority.
    pub weight: u16,
    /// Where it listens.
    pub port: u16,
    /// Its name. Multicast DNS compresses it, and other senders should not.
    #[wire(repr(Compressed))]
    pub host: Shared<Name>,
}

/// One option of EDNS.
#[layout(big, serde)]
#[example("000C 0002 0000", Self { code: 12, value: vec![0, 0].into() })]
pub struct EdnsOption {
    /// Which it is, such as 10 for a cookie or 12 for padding.
    pub code: u16,
    /// What it says.
    #[wire(repr(Blob<u16>))]
    pub value: Bytes,
}

open_enum! {
    /// The type of record that a question asks for.
    pub struct RecordType(u16) {
        /// IPv4 addresses.
        A = 1,
        /// The servers of a zone.
        NS = 2,
        /// The name behind an alias.
        CNAME = 5,
        /// The start of a zone.
        SOA = 6,
        /// The name of an address.
        PTR = 12,
        /// Hosts that take mail.
        MX = 15,
        /// Text.
        TXT = 16,
        /// IPv6 addresses.
        AAAA = 28,
        /// Hosts that offer a service.
        SRV = 33,
        /// Whatever the server has.
        ANY = 255,
    }
}

open_enum! {
    /// The network that a name belongs to.
    pub struct Class(u16) {
        /// The internet.
        INTERNET = 1,
        /// Chaosnet, whose class servers now use to tell about themselves.
        CHAOS = 3,
        /// Any, in a question.
        ANY = 255,
    }
}

//! Messages that the `hickory-proto` crate writes and reads.

use actionwire_schema::{Layout, Sampler, Shared};
use dns::{Data, Message, Name, Record};
use hickory_proto::op::{self, Edns, MessageType, OpCode, Query, ResponseCode};
use hickory_proto::rr::rdata::opt::EdnsOption;
use hickory_proto::rr::rdata::{A, AAAA, CNAME, HTTPS, MX, NS, NULL, PTR, SOA, SRV, SVCB, TXT};
use hickory_proto::rr::{self, RData, RecordType};

const SEEDS: u64 = 50;
const PRIVATE_TYPE: u16 = 0xFF00;

fn short(random: &mut Sampler) -> u16 {
    random.below(1 << 16).try_into().unwrap()
}

/// There are few labels, so that names often end alike.
fn name(random: &mut Sampler) -> rr::Name {
    let hosts = ["", "www.", "mail.", "a.b.", "_sip._udp."];
    let zones = ["example.org.", "example.net.", "test.example.org."];
    let text = [hosts[random.below(hosts.len())], zones[random.below(zones.len())]].concat();
    rr::Name::from_ascii(text).unwrap()
}

fn txt(pieces: &[impl AsRef<[u8]>]) -> RData {
    RData::TXT(TXT::try_new(pieces.iter().map(|piece| piece.as_ref().to_vec())).unwrap())
}

fn record(random: &mut Sampler) -> rr::Record {
    let (host, number) = (name(random), short(random));
    let data = match random.below(11) {
        0 => RData::A(A(<[u8; 4]>::try_from(random.bytes(4)).unwrap().into())),
        1 => RData::AAAA(AAAA(<[u8; 16]>::try_from(random.bytes(16)).unwrap().into())),
        2 => RData::NS(NS(host)),
        3 => RData::CNAME(CNAME(host)),
        4 => RData::PTR(PTR(host)),
        5 => RData::MX(MX::new(number, host)),
        6 => RData::SOA(SOA::new(host, name(random), number.into(), 7200, 900, 86400, 60)),
        7 => txt(&[random.bytes(20), Vec::new(), b"text".to_vec()]),
        8 => RData::SRV(SRV::new(1, 2, number, host)),
        // We keep this type as bytes, and the peer lets later names refer to the name in them.
        9 => RData::HTTPS(HTTPS(SVCB::new(1, host, Vec::new()))),
        _ => RData::Unknown { code: PRIVATE_TYPE.into(), rdata: NULL::with(random.bytes(9)) },
    };
    rr::Record::from_rdata(name(random), short(random).into(), data)
}

fn message(seed: u64) -> op::Message {
    let random = &mut Sampler::new(seed);
    let kind = if random.flag() { MessageType::Response } else { MessageType::Query };
    let opcode = if random.flag() { OpCode::Query } else { OpCode::Notify };
    let mut message = op::Message::new(short(random), kind, opcode);
    let header = &mut message.metadata;
    header.authoritative = random.flag();
    header.truncation = random.flag();
    header.recursion_desired = random.flag();
    header.recursion_available = random.flag();
    header.authentic_data = random.flag();
    header.checking_disabled = random.flag();
    header.response_code = ResponseCode::from_low(random.below(6).try_into().unwrap());

    message.add_query(Query::query(name(random), RecordType::MX));
    for section in [&mut message.answers, &mut message.authorities, &mut message.additionals] {
        section.extend((0..=random.below(4)).map(|_| record(random)));
    }
    if random.flag() {
        let mut edns = Edns::new();
        edns.set_max_payload(1232);
        edns.options_mut().insert(EdnsOption::Unknown(65001, random.bytes(8)));
        message.set_edns(edns);
    }
    message
}

/// The same message as we read it and as the peer has it.
fn both(seed: u64) -> (Message, op::Message) {
    let theirs = message(seed);
    (Message::decode(&theirs.to_vec().unwrap()).unwrap(), theirs)
}

fn their_name(ours: &Name) -> rr::Name {
    rr::Name::from_ascii(ours.to_string()).unwrap()
}

/// `None` for the types that we keep as bytes.
fn their_data(ours: &Data) -> Option<RData> {
    Some(match ours {
        Data::A(address) => RData::A(A((*address).into())),
        Data::Aaaa(address) => RData::AAAA(AAAA((*address).into())),
        Data::Ns(name) => RData::NS(NS(their_name(name))),
        Data::Cname(name) => RData::CNAME(CNAME(their_name(name))),
        Data::Ptr(name) => RData::PTR(PTR(their_name(name))),
        Data::Mx(mx) => RData::MX(MX::new(mx.preference, their_name(&mx.host))),
        Data::Soa(soa) => RData::SOA(SOA::new(
            their_name(&soa.primary),
            their_name(&soa.mailbox),
            soa.serial,
            soa.refresh,
            soa.retry,
            soa.expire,
            soa.minimum,
        )),
        Data::Txt(texts) => txt(texts),
        Data::Srv(srv) => {
            RData::SRV(SRV::new(srv.priority, srv.weight, srv.port, their_name(&srv.host)))
        }
        _ => return None,
    })
}

/// The peer reads its own value from our bytes, and we read ours.
#[track_caller]
fn assert_agree(ours: &Message, theirs: &op::Message) {
    let bytes = ours.encode().unwrap();
    // The peer's equality leaves out the time to live, and its bytes do not.
    let read = op::Message::from_vec(&bytes).unwrap();
    assert_eq!(&read, theirs);
    assert_eq!(read.to_vec().unwrap(), theirs.to_vec().unwrap());
    assert_eq!(&Message::decode(&bytes).unwrap(), ours);
}

#[test]
fn its_messages_come_back_identical() {
    for seed in 0..SEEDS {
        let bytes = message(seed).to_vec().unwrap();
        let ours = Message::decode(&bytes).unwrap();
        assert_eq!(ours.encode().unwrap(), bytes);
        let json = serde_json::to_string(&ours).unwrap();
        assert_eq!(serde_json::from_str::<Message>(&json).unwrap().encode().unwrap(), bytes);
    }
}

#[test]
fn we_read_its_header_and_question() {
    for (ours, theirs) in (0..SEEDS).map(both) {
        let (flags, header) = (&ours.flags, &theirs.metadata);
        assert_eq!(ours.id, header.id);
        assert_eq!(flags.is_response, header.message_type == MessageType::Response);
        assert_eq!(flags.opcode.0, u8::from(header.op_code));
        assert_eq!(flags.authoritative, header.authoritative);
        assert_eq!(flags.truncated, header.truncation);
        assert_eq!(flags.recursion_desired, header.recursion_desired);
        assert_eq!(flags.recursion_available, header.recursion_available);
        assert_eq!(flags.authentic_data, header.authentic_data);
        assert_eq!(flags.checking_disabled, header.checking_disabled);
        assert_eq!(flags.response_code.0, header.response_code.low());
        let [question] = &ours.questions[..] else { panic!("{ours:?}") };
        assert_eq!(their_name(&question.name), theirs.queries[0].name);
        assert_eq!(question.record_type, dns::RecordType::MX);
        assert_eq!(question.class, dns::Class::INTERNET);
    }
}

#[test]
fn we_read_its_records() {
    for (mut ours, theirs) in (0..SEEDS).map(both) {
        if let Some(edns) = &theirs.edns {
            let record = ours.additionals.pop().unwrap();
            let Data::Opt(options) = record.data else { panic!("{record:?}") };
            let option = EdnsOption::Unknown(options[0].code, options[0].value.to_vec());
            assert_eq!((record.class.0, &option), (1232, &edns.options().options[0].1));
        }
        let records = [ours.answers, ours.authorities, ours.additionals].concat();
        assert_eq!(records.len(), theirs.all_sections().count());
        for (ours, theirs) in records.iter().zip(theirs.all_sections()) {
            assert_eq!((&their_name(&ours.name), ours.ttl), (&theirs.name, theirs.ttl));
            match &ours.data {
                Data::Other(other) => {
                    assert_eq!(other.id.0, u32::from(u16::from(theirs.record_type())));
                }
                data => assert_eq!(their_data(data).unwrap(), theirs.data),
            }
        }
    }
}

#[test]
fn it_reads_a_message_without_compression() {
    for (ours, theirs) in (0..SEEDS).map(both) {
        assert_agree(&ours.without_kept(), &theirs);
    }
}

#[test]
fn it_reads_a_message_whose_first_name_has_another_label() {
    for (mut ours, mut theirs) in (0..SEEDS).map(both) {
        let length = ours.encode().unwrap().len();
        let name = &mut ours.questions[0].name;
        *name = Name::Label { text: "longer".into(), parent: name.clone() }.into();
        theirs.queries[0].name = their_name(name);
        assert_agree(&ours, &theirs);
        // Every other name is still compressed, unless it referred to one in bytes that we keep.
        if theirs.all_sections().all(|record| record.record_type() != RecordType::HTTPS) {
            assert_eq!(ours.encode().unwrap().len(), length + ".longer".len());
        }
    }
}

#[test]
fn it_reads_a_message_in_which_any_one_name_was_replaced() {
    let longer: Shared<Name> = "a-much-longer-name.example.com".parse().unwrap();
    for (ours, theirs) in (0..SEEDS).map(both) {
        for index in 0..ours.answers.len() {
            let (mut ours, mut theirs) = (ours.clone(), theirs.clone());
            ours.answers[index].name = longer.clone();
            theirs.answers[index].name = their_name(&longer);
            assert_agree(&ours, &theirs);
        }
    }
}

#[test]
fn to_lengthen_a_label_changes_no_name_that_referred_to_it() {
    for (mut ours, mut theirs) in (0..SEEDS).map(both) {
        let name = &mut *ours.questions[0].name;
        let Name::Label { text, .. } = name else { panic!("{name}") };
        *text = format!("{text}-and-more").into();
        theirs.queries[0].name = their_name(name);
        assert_agree(&ours, &theirs);
    }
}

#[test]
fn it_reads_a_message_that_has_lost_a_record() {
    for (mut ours, mut theirs) in (0..SEEDS).map(both) {
        while !ours.answers.is_empty() {
            ours.answers.remove(0);
            theirs.answers.remove(0);
            assert_agree(&ours, &theirs);
        }
    }
}

#[test]
fn it_reads_a_message_that_has_gained_records() {
    for seed in 0..SEEDS {
        let (mut ours, mut theirs) = both(seed);
        let alias: Name = "alias.example.org".parse().unwrap();
        let new = Record::default()
            .with_name(alias.clone().into())
            .with_class(dns::Class::INTERNET)
            .with_ttl(60)
            .with_data(Data::Cname(ours.questions[0].name.clone()));
        let data = their_data(&new.data).unwrap();
        ours.answers.insert(0, new);
        theirs.answers.insert(0, rr::Record::from_rdata(their_name(&alias), 60, data));
        assert_agree(&ours, &theirs);

        // The offsets in this one were those of another message.
        let (our_other, their_other) = both(SEEDS + seed);
        ours.answers.insert(1, our_other.authorities[0].clone());
        theirs.answers.insert(1, their_other.authorities[0].clone());
        assert_agree(&ours, &theirs);
    }
}

#[test]
fn a_name_that_is_pushed_beyond_the_reach_of_an_offset_is_repeated() {
    for (mut ours, mut theirs) in (0..10).map(both) {
        let texts = Data::Txt(vec![vec![b'x'; 255].into(); 64]);
        let data = their_data(&texts).unwrap();
        ours.answers.insert(0, Record::default().with_class(dns::Class::INTERNET).with_data(texts));
        theirs.answers.insert(0, rr::Record::from_rdata(rr::Name::root(), 0, data));
        assert_agree(&ours, &theirs);
    }
}

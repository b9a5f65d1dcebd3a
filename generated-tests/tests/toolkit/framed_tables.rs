//! The tools on tables that have a layout around them.

use actionwire_schema::{ActionId, Layout, Text, Unrecognized, actions, layout};
use actionwire_tools::infer::{Inference, Kind, Samples};
use actionwire_tools::{Limits, Table, json};

use crate::{Rev, bytes};

#[layout(Rev)]
struct Walk {
    id: u16,
    #[wire(since = B, default)]
    pace: u16,
    x: f32,
}

#[layout(Rev)]
struct Select {
    #[wire(since = C, default)]
    group: u8,
    #[wire(repr(List<u8>))]
    units: Vec<u16>,
}

#[layout(Rev)]
struct Wave {
    arms: [u8; 3],
}

#[actions(Rev, id = u8)]
enum Order {
    #[id(3)]
    Walk(Walk),
    #[id(7)]
    Select(Select),
    #[id(C.. => 12)]
    Wave(Wave),
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum.wrapping_add(*byte))
}

/// As in `PostgreSQL`: the length counts itself.
#[layout(Rev, big, actions = body)]
struct Counted {
    #[wire(id_of = body)]
    id: u8,
    #[wire(length_of(length..))]
    length: u32,
    body: Order,
}

/// As in MQTT: the id shares its byte, and the length's size varies.
#[layout(Rev, bits = MsbFirst, actions = body)]
struct Nibbles {
    #[wire(id_of = body)]
    id: u4,
    #[wire(repr(u4))]
    flags: u8,
    #[wire(length_of = body)]
    length: Leb128<u28>,
    body: Order,
}

#[layout(Rev, actions = body)]
struct Prefixed {
    #[wire(repr(Framed<u16>))]
    body: Order,
}

#[layout(Rev, actions = body)]
struct Rest {
    #[wire(length_of_rest)]
    length: u8,
    sender: Text,
    body: Order,
    #[wire(checksum_of = body, with = sum)]
    check: u8,
}

#[layout(Rev, actions = body)]
struct Padded {
    #[wire(constant = 0xAA)]
    magic: u8,
    #[wire(length_of = body)]
    length: u8,
    #[wire(id_of = body)]
    id: u16,
    body: Order,
    #[wire(padding_of = body, to = 4)]
    pad: (),
}

#[layout(Rev, actions = inner)]
struct Routed {
    address: u8,
    inner: Counted,
}

/// Nothing tells where a message ends.
#[layout(Rev, big, actions = body)]
struct Unframed {
    sequence: u8,
    #[wire(id_of = body)]
    id: u16,
    channel: u8,
    body: Order,
    #[wire(checksum_of = body, with = sum)]
    check: u8,
}

/// What `infer` makes of blocks of a `newer` version, with the table of the one before.
fn infer<T: Table<Version = Rev>>(older: Rev, newer: Rev, wrap: fn(Order) -> T) -> Inference {
    let block = |n: u8| {
        let pace = if newer == Rev::A { 0 } else { 300 + 7 * u16::from(n) };
        let walk = Walk { id: 1000 + u16::from(n), pace, x: 3.7 * f32::from(n + 1) };
        let units = (0..=n % 4).map(|unit| 500 + u16::from(unit + n)).collect();
        let select = Select { group: if newer == Rev::C { n % 9 } else { 0 }, units };
        let mut orders = vec![Order::from(walk), select.into()];
        if newer == Rev::C && n.is_multiple_of(3) {
            orders.push(Wave { arms: [n, 1, 2] }.into());
        }
        orders.rotate_left(usize::from(n % 2));
        orders.into_iter().flat_map(|order| wrap(order).encode(newer).unwrap()).collect::<Vec<_>>()
    };
    (0..40).map(block).collect::<Samples>().infer::<T>(older)
}

/// `overhead` is the bytes of a message around its action's fields, if they are fixed.
#[track_caller]
fn assert_finds_every_change<T: Table<Version = Rev>>(
    wrap: fn(Order) -> T,
    overhead: Option<usize>,
) {
    let sound = infer(Rev::B, Rev::B, wrap);
    assert_eq!((sound.failing_before, sound.changes.len()), (0, 0), "{sound}");

    let found = infer(Rev::A, Rev::B, wrap);
    let [grown] = &found.changes[..] else { panic!("{found}") };
    assert_eq!((found.failing_before, found.failing_after, grown.evidence), (40, 0, 40), "{found}");
    assert_eq!((grown.kind, grown.action, grown.bits), (Kind::Grown, Some("Walk"), 16), "{found}");
    assert_eq!(grown.field.as_deref(), Some("id"), "{found}");
    let size = wrap(Walk::default().into()).encode(Rev::B).unwrap().len();
    assert_eq!(grown.size, Some(size), "{found}");
    let sizes = overhead.map(|more| format!("#[size(..NEW => {}, _ => {})]", more + 6, more + 8));
    assert_eq!(grown.paste.lines().find(|line| line.starts_with("#[size")), sizes.as_deref());

    let found = infer(Rev::B, Rev::A, wrap);
    let [shrunk] = &found.changes[..] else { panic!("{found}") };
    assert_eq!((shrunk.kind, shrunk.bits, found.failing_after), (Kind::Shrunk, -16, 0), "{found}");

    let found = infer(Rev::B, Rev::C, wrap);
    let [grown, new] = &found.changes[..] else { panic!("{found}") };
    assert_eq!((grown.action, grown.bits, &grown.field), (Some("Select"), 8, &None), "{found}");
    assert_eq!((new.kind, new.id, found.failing_after), (Kind::New, ActionId(12), 0), "{found}");
    assert!(new.paste.contains("Padding<3>"), "{found}");
}

#[test]
fn a_length_may_count_itself() {
    assert_finds_every_change(|body| Counted { body }, Some(5));
}

#[test]
fn a_header_may_be_packed_and_vary_in_size() {
    assert_finds_every_change(|body| Nibbles { flags: 9, body }, None);
}

#[test]
fn the_id_may_lie_in_the_frame() {
    assert_finds_every_change(|body| Prefixed { body }, Some(3));
}

#[test]
fn a_length_may_count_a_trailer() {
    assert_finds_every_change(|body| Rest { sender: "me".into(), body }, None);
}

#[test]
fn padding_may_follow() {
    assert_finds_every_change(|body| Padded { body }, None);
}

#[test]
fn one_layout_may_lie_in_another() {
    assert_finds_every_change(|body| Routed { address: 4, inner: Counted { body } }, Some(6));
}

#[test]
fn without_a_length_the_ends_are_searched_for() {
    assert_finds_every_change(|body| Unframed { sequence: 200, channel: 1, body }, Some(5));
}

#[test]
fn a_wrong_checksum_is_no_change_of_an_action() {
    let framed = Samples::from_iter([bytes("04 00 07 00 ff")]).infer::<Rest>(Rev::A);
    let unframed = Samples::from_iter([bytes("00 0007 00 00 ff")]).infer::<Unframed>(Rev::A);
    for found in [framed, unframed] {
        assert_eq!((found.failing_before, found.failing_after), (1, 1), "{found}");
        assert!(found.changes.is_empty(), "{found}");
        assert!(found.first_failure.unwrap().error.contains("checksum"));
    }
}

#[test]
fn no_cut_or_changed_byte_makes_the_search_fail() {
    let message = Padded { body: Walk::default().into() }.encode(Rev::B).unwrap().repeat(2);
    for place in 0..message.len() {
        let mut changed = message.clone();
        changed[place] ^= 0xFF;
        let found = Samples::from_iter([&message[..place], &changed]).infer::<Padded>(Rev::A);
        assert!((1..=found.blocks).contains(&found.failing_before), "{found}");
    }
}

#[layout(serde)]
struct Ready {
    status: u8,
}

#[actions(serde, id = u8)]
enum Reply {
    #[id(b'Z')]
    Ready(Ready),
    #[id(_)]
    Other(Unrecognized),
}

#[layout(big, serde, actions = body)]
struct Backend {
    #[wire(id_of = body)]
    id: u8,
    #[wire(length_of(length..))]
    length: u32,
    body: Reply,
}

#[test]
fn one_message_is_enough_and_a_kept_id_is_new() {
    let samples = Samples::from_iter([bytes("5a 00000009 49 0000002a 4b 00000006 0102")]);
    let found = samples.infer::<Backend>(actionwire_schema::Unversioned);
    let [new, grown] = &found.changes[..] else { panic!("{found}") };
    assert!(new.description.starts_with("0x4B is new, with 7 bytes"), "{found}");
    assert!(grown.description.starts_with("Ready, 0x5A, grew by 4 bytes to 10"), "{found}");
    assert_eq!(grown.samples, ["5a00000009490000002a"]);
}

#[layout(Rev, actions = inner)]
struct Relayed {
    hops: u8,
    inner: Nibbles,
}

#[test]
fn a_line_has_the_header_of_each_layout_around_its_action() {
    let body = Order::from(Select { group: 0, units: vec![5] });
    let message = Relayed { hops: 2, inner: Nibbles { flags: 9, body } };
    let mut text = Vec::new();
    json::write_line::<Relayed>(&mut text, (), &message, Rev::A).unwrap();
    let line: serde_json::Value = serde_json::from_slice(&text).unwrap();
    assert_eq!(line["header"], serde_json::json!({ "hops": 2, "inner": { "flags": 9 } }));
    let object = json::Reader::new(&text[..], Limits::default()).next().unwrap().unwrap();
    assert_eq!(object.into_line::<Relayed>(Rev::A).unwrap().action, message);
}

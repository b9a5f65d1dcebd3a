//! What the reference and the comparison of versions say of choices, orders and framed tables.

use actionwire_schema::model::Schema;
use actionwire_schema::{Actions, Text, actions, choice, layout};

use crate::Rev;

#[track_caller]
fn assert_has(page: &str, parts: &[&str]) {
    for part in parts {
        assert!(page.contains(part), "`{part}` is not in:\n{page}");
    }
}

/// A fact about a session.
#[choice(Rev, id = u8)]
enum Property {
    /// There are no more.
    #[id(0)]
    #[wire(last)]
    End,
    /// In seconds.
    #[id(2)]
    #[wire(repr(A => u16, _ => u32))]
    Expiry(u32),
    #[id(C.. => 38)]
    User(Pair),
}

/// A key and its value.
#[layout(Rev)]
struct Pair {
    key: Text,
    value: Text,
}

#[layout(Rev)]
struct Connect {
    /// What is asked for.
    #[wire(repr(UntilLast))]
    properties: Vec<Property>,
}

#[layout(Rev)]
struct Leave {
    #[wire(since = C, default)]
    reason: Property,
}

#[actions(Rev, id = u8)]
enum Packet {
    #[id(1)]
    Connect(Connect),
    #[id(2)]
    Leave(Leave),
}

#[test]
fn a_choice_is_described_once() {
    let page = Packet::schema().to_markdown("Packets");
    assert_has(
        &page,
        &[
            "**All versions:** id 0x01 (1), size varies.",
            "| 1 | `properties` | `Property[to the last variant]` | What is asked for. \
             See [Choice Property](#choice-property). |",
            "## Choices\n\n### Choice Property\n\nA fact about a session.",
            "**From C:** by an id of u8.\n\n\
             | Id | Variant | Wire | Meaning |\n\
             |--:|---|---|---|\n\
             | 0 | `End` |  | There are no more. It ends a list. |\n\
             | 2 | `Expiry` | `u32` | In seconds. |\n\
             | 38 | `User` | `Pair` | A key and its value. |\n\
             |  | `User.key` | `bytes[to a zero]` |  |\n",
        ],
    );
    assert_eq!(page.matches("| `User.key` |").count(), 1);
    assert_eq!(Packet::schema().at(Rev::C).to_string().matches("User.key").count(), 1);
}

#[test]
fn a_change_in_a_choice_is_told_once() {
    let changes = |from, to| -> Vec<_> {
        Packet::schema().changes(from, to).iter().map(ToString::to_string).collect()
    };
    assert_eq!(changes(Rev::A, Rev::B), ["choice Property: `Expiry` u16 → u32"]);
    assert_eq!(
        changes(Rev::B, Rev::C),
        [
            "Leave: adds `reason` (Property)",
            "choice Property: `id` none → 38 User; adds `User.key` (bytes[to a zero]); \
             adds `User.value` (bytes[to a zero])"
        ]
    );
}

#[test]
fn a_choice_that_is_listed_itself_gets_no_second_section() {
    let page = Packet::schema().with::<Property>().to_markdown("Packets");
    assert_eq!(page, Packet::schema().to_markdown("Packets"));
}

mod other {
    use crate::Rev;

    #[actionwire_schema::choice(Rev, id = u8)]
    pub enum Property {
        #[id(7)]
        Colour(u8),
    }
}

#[layout(Rev)]
struct Both {
    ours: Property,
    theirs: other::Property,
}

#[test]
fn two_choices_of_one_name_are_spelled_out_where_they_are() {
    let page = Schema::of::<Both>().to_markdown("Both");
    assert_has(&page, &["| `ours.Expiry` | `u16` |", "| `theirs.Colour` | `u8` |"]);
    assert!(!page.contains("Choice"), "{page}");
}

/// Declares the same items, with this order for the ids, the choice and the fields.
macro_rules! ordered {
    ($module:ident, $ids:ident, $choice:ident, $fields:ident) => {
        mod $module {
            use actionwire_schema::{actions, choice, layout};

            #[choice($choice, id = u16)]
            pub enum Mode {
                #[id(1)]
                On,
            }

            #[layout($fields)]
            pub struct Set {
                #[wire(repr(List<u8>))]
                modes: Vec<Mode>,
                level: u16,
                seconds: u16,
            }

            #[actions($ids, id = u16)]
            pub enum Command {
                #[id(1)]
                Set(Set),
            }
        }
    };
}

ordered!(little, little, little, little);
ordered!(big_ids, big, little, little);
ordered!(big_choice, little, big, little);
ordered!(big_fields, little, little, big);

#[layout(little)]
struct First {
    byte: u8,
}

#[actions(little, id = u8)]
enum FirstTable {
    #[id(9)]
    First(First),
}

#[test]
fn every_order_is_on_the_page() {
    let page = |schema: Schema| schema.to_markdown("Orders");
    let first = FirstTable::schema;
    assert_eq!(page(first().with::<little::Command>()).matches("**Order:**").count(), 1);
    assert_has(
        &page(first().with::<big_ids::Command>()),
        &["**Order:** the id is big-endian.\n\n## Choices"],
    );
    assert_has(
        &page(first().with::<big_choice::Command>()),
        &["| 1 | `On` |  |  |\n\n**Order:** the id is big-endian."],
    );
    assert_has(
        &page(first().with::<big_fields::Command>()),
        &["**Order:** all fields are big-endian."],
    );
}

#[test]
fn a_page_without_its_order_is_stale() {
    let page = little::Command::schema().to_markdown("Orders");
    let paragraphs = page.split_inclusive("\n\n").filter(|text| !text.starts_with("**Order:**"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, paragraphs.collect::<String>()).unwrap();
    let check = || actionwire_schema::testkit::assert_reference::<little::Command>("Orders", &file);
    match std::panic::catch_unwind(check) {
        // The test run was told to write its pages.
        Ok(()) => assert_eq!(std::fs::read_to_string(&file).unwrap(), page),
        Err(failure) => assert!(failure.downcast::<String>().unwrap().contains("**Order:**")),
    }
}

#[layout(big)]
struct Ready {
    status: u8,
    backend: u16,
}

#[actions(big, id = u8)]
enum Body {
    #[id(b'Z')]
    Ready(Ready),
}

/// The id lies apart, before a length that counts itself.
#[layout(big, actions = body)]
struct Backend {
    #[wire(id_of = body)]
    id: u8,
    #[wire(length_of(length..))]
    length: u32,
    body: Body,
}

/// The id stays with the table, in a frame and before a trailer.
#[layout(big, actions = body)]
struct Prefixed {
    #[wire(repr(Framed<u16>))]
    body: Body,
    trailer: u8,
}

#[layout(big, actions = inner)]
struct Routed {
    address: u16,
    inner: Backend,
}

#[layout(bits = MsbFirst, actions = body)]
struct Packed {
    #[wire(repr(u3))]
    flags: u8,
    #[wire(id_of = body)]
    id: u8,
    body: Body,
}

#[layout(big, actions = body)]
struct Varying {
    #[wire(length_of = body)]
    length: Leb128<u32>,
    body: Body,
}

/// Holds the model's offset and size of `Ready` against the bytes of a real message.
#[track_caller]
fn assert_placed<T: Actions>(message: &T, offset: usize, size: usize) {
    use actionwire_schema::Version;

    let bytes = message.encode(T::Version::ALL[0]).unwrap();
    assert_eq!((bytes[offset], bytes.len()), (b'I', size));
    let form = T::schema().actions.remove(0).forms.remove(0);
    assert_eq!(form.rows()[0].offset_bits, Some(offset as u64 * 8));
    assert_eq!(form.bits, Some(size as u64 * 8));
}

#[test]
fn an_action_counts_from_the_start_of_the_layout_around_its_table() {
    let body = || Body::Ready(Ready { status: b'I', backend: 0 });
    assert_placed(&Backend { body: body() }, 5, 8);
    assert_placed(&Prefixed { body: body(), trailer: 0 }, 3, 7);
    assert_placed(&Routed { address: 0, inner: Backend { body: body() } }, 7, 10);
    assert_placed(&Packed { flags: 0, body: body() }, 2, 5);
    let form = Varying::schema().actions.remove(0).forms.remove(0);
    assert_eq!((form.rows()[0].offset_bits, form.bits), (None, None));
}

#[test]
fn the_page_of_a_framed_table_has_each_field_once() {
    let page = <Backend as Actions>::schema().to_markdown("Backend");
    assert_has(
        &page,
        &[
            "count from the start of the message;",
            "id 0x5A (90), 8 bytes, as a whole Backend.",
            "| 5 | `status` | `u8` |",
            "| 5 | `body` | `choice by id` | See [Actions](#actions). |",
        ],
    );
    assert_eq!(page.matches("status").count(), 1);
}

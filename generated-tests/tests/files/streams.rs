//! Files, transforms and bounds in the messages of a stream, and in what `explain` and `infer` say.

use std::io::{self, Write};

use actionwire_schema::stream::{Decoder, Reader};
use actionwire_schema::{Layout, Packed, Shared, Unversioned, actions, layout};
use actionwire_tools::infer::Samples;

use crate::bytes;

/// Whether each message that a stream gives is right, which must not depend on the pieces.
#[track_caller]
fn outcomes<T: Layout<Version = Unversioned>>(messages: &[&str]) -> Vec<bool> {
    let input = bytes(&messages.join(" "));
    let whole: Vec<_> = Reader::<T, _>::new(&input[..], Unversioned).collect();
    for size in [1, 2, 3, 7, input.len()] {
        let mut decoder = Decoder::<T>::new(Unversioned);
        let mut all = Vec::new();
        for piece in input.chunks(size) {
            decoder.feed(piece);
            all.extend(std::iter::from_fn(|| decoder.next_message().transpose()));
        }
        assert_eq!(all, whole, "in pieces of {size}");
    }
    whole.iter().map(Result::is_ok).collect()
}

fn invert(from: &[u8], to: &mut impl Write) -> io::Result<()> {
    to.write_all(&from.iter().map(|byte| !byte).collect::<Vec<_>>())
}

#[layout(serde)]
struct Switch {
    #[wire(length_of_rest)]
    length: u8,
    is_on: bool,
}

#[layout(file, serde)]
struct Page {
    #[wire(offset_of = switch)]
    offset: u8,
    switch: Switch,
}

#[test]
fn a_file_ends_with_its_frame() {
    #[layout]
    struct ByRun {
        #[wire(length_of = page)]
        length: u8,
        page: Page,
        end: u8,
    }

    #[layout]
    struct ByRest {
        #[wire(length_of_rest)]
        length: u8,
        page: Page,
    }

    let (right, wrong, astray) = ("05 02 ee 0101 ee", "03 01 0107", "02 09 00");
    assert_eq!(outcomes::<ByRest>(&[right, wrong, astray, right]), [true, false, false, true]);
    let messages = [right, "09", wrong, "09", astray, "09", right, "09"];
    assert_eq!(outcomes::<ByRun>(&messages), [true, false, false, true]);
}

#[test]
fn a_file_without_a_frame_ends_with_the_input() {
    let mut decoder = Decoder::<Page>::new(Unversioned);
    decoder.feed(&bytes("01 0101"));
    assert_eq!(decoder.next_message().unwrap(), None);
    decoder.feed(&[0xEE]);
    decoder.close();
    assert_eq!(decoder.next_message().unwrap().unwrap().encode().unwrap(), bytes("01 0101 ee"));
}

#[test]
fn a_transform_ends_with_its_frame() {
    #[layout]
    struct ByRun {
        #[wire(length_of = switch)]
        length: u8,
        #[wire(decode = invert, encode = invert)]
        switch: Packed<Switch>,
        #[wire(plain_length_of = switch)]
        size: u8,
    }

    #[layout]
    struct ByRest {
        #[wire(length_of_rest)]
        length: u8,
        #[wire(decode = invert, encode = invert)]
        switch: Packed<Switch>,
    }

    let messages = ["02 fefe 02", "02 fe00 02", "02 fefe 03", "02 00fe 02", "02 feff 02"];
    assert_eq!(outcomes::<ByRun>(&messages), [true, false, false, false, true]);
    let messages = ["02 fefe", "02 fe00", "02 00fe", "02 feff"];
    assert_eq!(outcomes::<ByRest>(&messages), [true, false, false, true]);
}

#[test]
fn the_last_fields_of_a_frame_do_not_reach_into_the_next_message() {
    #[layout]
    struct Open {
        #[wire(length_of_rest)]
        length: u8,
        #[wire(if_more)]
        is_on: Option<bool>,
    }

    #[layout]
    struct Leaving {
        #[wire(length_of_rest)]
        length: u8,
        #[wire(leaves = 1)]
        is_on: bool,
        end: u8,
    }

    assert_eq!(outcomes::<Open>(&["00", "01 07", "01 01", "00"]), [true, false, true, true]);
    assert_eq!(outcomes::<Leaving>(&["02 0109", "03 010909", "02 0009"]), [true, false, true]);
}

#[test]
fn a_value_that_does_not_fill_its_bound_is_not_taken_for_its_end() {
    #[layout]
    struct Fixed {
        #[wire(length_of = kind)]
        length: u8,
        kind: u8,
        #[wire(length = 3)]
        switch: Shorter,
    }

    #[layout]
    struct Computed {
        #[wire(length_of = size)]
        length: u8,
        size: u8,
        #[wire(length = *size)]
        switch: Shorter,
    }

    #[layout]
    struct Shorter {
        #[wire(repr(List<u8>))]
        items: Vec<u8>,
    }

    assert_eq!(outcomes::<Fixed>(&["0101 01 0909", "0101 02 0909"]), [false, true]);
    // The walk cannot work the length out, so the stream ends.
    assert_eq!(outcomes::<Computed>(&["01 03 01 0909", "01 01 00"]), [false]);
}

#[test]
fn ids_tell_the_variant_after_a_fault() {
    #[layout]
    enum Event {
        #[wire(ids(1..=9))]
        Long(u8, u16),
        #[wire(ids(10..=19))]
        Short(u8),
    }

    #[layout]
    struct Message(Switch, Event);

    let messages = ["0107 050000", "0107 0a", "0101 0a", "0107 ff", "0101 0a"];
    assert_eq!(outcomes::<Message>(&messages), [false, false, true, false]);
}

fn fill_up(stored: &[u8], plain: &mut impl Write) -> io::Result<()> {
    plain.write_all(stored)?;
    plain.write_all(&[0; 4][stored.len().min(4)..])
}

fn trim(plain: &[u8], stored: &mut Vec<u8>) -> io::Result<()> {
    stored.write_all(&plain[..plain.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)])
}

#[layout(file, serde)]
struct Far {
    #[wire(offset_of = level)]
    offset: u8,
    #[wire(length_of = level)]
    length: u8,
    #[wire(decode = fill_up, encode = trim)]
    level: Packed<u32>,
    is_on: bool,
}

#[layout(file, serde)]
struct Words {
    #[wire(repr(List<u8, OrOffset<u16, 0xC0>>))]
    words: Vec<Shared<u8>>,
}

#[layout(serde)]
struct Levels {
    low: u32,
    high: u32,
}

#[layout(serde)]
struct Trimmed {
    #[wire(length = 1, decode = twice, encode = first)]
    levels: Packed<Levels>,
    end: u16,
}

fn twice(stored: &[u8], plain: &mut impl Write) -> io::Result<()> {
    fill_up(stored, plain).and(fill_up(stored, plain))
}

fn first(plain: &[u8], stored: &mut Vec<u8>) -> io::Result<()> {
    stored.write_all(&plain[..1])
}

#[actions(id = u8, serde)]
enum Command {
    #[id(1)]
    Far(Far),
    #[id(2)]
    Words(Words),
    #[id(3)]
    Trimmed(Trimmed),
}

/// What the command prints, and whether it succeeds.
fn explained(hex: &str) -> (String, bool) {
    let mut text = Vec::new();
    let outcome = actionwire_tools::explain::<Command>(&bytes(hex), Unversioned, &mut text);
    (String::from_utf8(text).unwrap(), outcome.is_ok())
}

#[test]
fn an_explanation_tells_plain_bytes_from_those_of_the_input() {
    let parts = ["01 04 01 01 ee 07", "02 02 07 c001", "03 05 0900"].map(|hex| explained(hex).0);
    insta::assert_snapshot!(parts.concat());
}

#[test]
fn an_offset_beyond_a_wrong_file_is_explained() {
    let (text, is_right) = explained("01 f0 00 07");
    assert!(!is_right && text.contains("offset"), "{text}");
}

#[test]
fn plain_bytes_are_no_part_of_the_size_that_infer_expects() {
    let samples: Samples = ["03 05 09", "03 06 08"].map(bytes).into_iter().collect();
    let changes = samples.infer::<Command>(Unversioned).changes;
    assert!(changes[0].description.contains("1 byte"), "{changes:?}");
    assert_eq!(changes[0].action, Some("Trimmed"));
    assert!(changes[0].alternatives.is_empty(), "{changes:?}");
}

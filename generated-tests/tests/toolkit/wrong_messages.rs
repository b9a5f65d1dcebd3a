//! A stream goes on after a wrong message whose end is sure, and ends after any other.

use actionwire_schema::stream::{Decoder, Reader};
use actionwire_schema::{
    Bytes, ErrorKind, Layout, Result, Sampler, Text, Unversioned, actions, choice, layout,
};

use crate::bytes;
use crate::streams::Socket;

/// All that a decoder gives for these pieces, while it is still open.
fn decoded<T: Layout>(decoder: &mut Decoder<T>, input: &[u8], piece: usize) -> Vec<Result<T>> {
    let mut all = Vec::new();
    for piece in input.chunks(piece) {
        decoder.feed(piece);
        all.extend(std::iter::from_fn(|| decoder.next_message().transpose()).take(100));
    }
    all
}

/// However the bytes arrive, each wrong message gives one error, and takes none of the next's bytes.
#[track_caller]
fn assert_goes_on<T: Layout<Version = Unversioned>>(right: &str, wrong_ones: &[&str]) {
    let value = Reader::<T, _>::new(&bytes(right)[..], Unversioned).next().unwrap().unwrap();
    assert_eq!(value.encode(Unversioned).unwrap(), bytes(right));
    for wrong in wrong_ones {
        let input = bytes(&[right, wrong, wrong, right, wrong].join(" "));
        let whole: Vec<_> = Reader::<T, _>::new(&input[..], Unversioned).collect();
        let values: Vec<_> = whole.iter().map(|item| item.as_ref().ok()).collect();
        assert_eq!(values, [Some(&value), None, None, Some(&value), None], "{wrong}: {whole:?}");
        assert_ne!(whole[1].as_ref().unwrap_err().kind(), ErrorKind::Truncated, "{wrong}");
        for piece in 1..=input.len() {
            assert_eq!(decoded(&mut Decoder::new(Unversioned), &input, piece), whole, "{wrong}");
            let reader = Reader::new(Socket { unread: &input, piece }, Unversioned);
            assert_eq!(reader.take(whole.len()).collect::<Vec<_>>(), whole, "{wrong}");
        }
    }
}

#[track_caller]
fn assert_ends<T: Layout<Version = Unversioned>>(right: &str, wrong: &str) {
    let input = bytes(&[right, wrong, right, right, right].join(" "));
    let whole: Vec<_> = Reader::<T, _>::new(&input[..], Unversioned).collect();
    assert!(matches!(whole[..], [Ok(_), Err(_)]), "{whole:?}");
    for piece in 1..=input.len() {
        let mut decoder = Decoder::new(Unversioned);
        assert_eq!(decoded(&mut decoder, &input, piece), whole);
        assert!(decoder.has_ended());
    }
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum.wrapping_add(*byte))
}

#[layout]
struct Switch {
    on: bool,
}

#[layout]
struct Measured {
    #[wire(length_of = on)]
    length: u8,
    on: bool,
}

#[layout]
struct Rest {
    #[wire(length_of_rest)]
    length: u8,
    on: bool,
    name: Text,
}

#[actions(id = u8)]
enum Bare {
    #[id(1)]
    Switch(Switch),
    #[id(2)]
    Measured(Measured),
    #[id(2)]
    #[sub_id(0xFF)]
    Rest(Rest),
}

#[actions(id = u8)]
enum Body {
    #[id(1)]
    Switch(Switch),
    #[id(2)]
    Measured(Measured),
}

#[layout(big)]
struct Chunk {
    #[wire(length_of = body)]
    length: u16,
    #[wire(id_of = body)]
    id: u8,
    body: Body,
    #[wire(padding_of(body), to = 2)]
    pad: (),
    #[wire(checksum_of(id..=body), with = sum)]
    check: u8,
    #[wire(constant = 0xCE)]
    end: u8,
}

#[test]
fn after_a_length_in_a_field() {
    // A wrong value, a value that overruns, and bytes left over.
    assert_goes_on::<Measured>("01 01", &["01 09", "00", "03 01 01 01"]);
}

#[test]
fn after_a_framed_value() {
    #[layout]
    struct Message {
        from: Text,
        #[wire(repr(Framed<Leb128<u32>>))]
        body: Bare,
        sequence: u16,
    }

    #[layout]
    struct Name {
        #[wire(repr(Nullable<Utf8<Blob<i8>>>))]
        name: Option<String>,
    }

    let wrong = ["6100 02 0109 0700", "00 03 770000 0700", "00 01 01 0700", "00 03 010101 0700"];
    assert_goes_on::<Message>("616200 02 0101 0700", &wrong);
    assert_goes_on::<Name>("01 61", &["02 FF01"]);
}

#[test]
fn after_a_length_of_the_rest() {
    #[layout]
    struct Directed {
        #[wire(length_of_rest)]
        length: u8,
        #[br(assert(level < 9))]
        level: u16,
    }

    #[layout]
    struct Empty {
        #[wire(length_of_rest)]
        length: u8,
    }

    #[layout]
    struct Open {
        #[wire(length_of_rest)]
        length: u8,
        on: bool,
        #[wire(repr(Blob<ToEnd>))]
        data: Bytes,
    }

    assert_goes_on::<Rest>("03 01 6100", &["03 09 6100", "02 01 61", "04 01 6100 00", "00"]);
    assert_goes_on::<Directed>("02 0100", &["02 0900", "01 01", "03 010000"]);
    assert_goes_on::<Empty>("00", &["02 0000"]);
    assert_goes_on::<Open>("03 01 AABB", &["02 09 AA"]);
}

#[test]
fn after_a_frame_with_a_trailer() {
    // A wrong value, an unknown id, a wrong checksum, and bytes left over.
    let wrong =
        ["0001 01 09 00 0A CE", "0002 77 0000 77 CE", "0001 01 01 00 FF CE", "0002 01 0101 03 CE"];
    assert_goes_on::<Chunk>("0001 01 01 00 02 CE", &wrong);
}

#[test]
fn after_a_wrong_checksum() {
    #[layout]
    struct Fixed {
        level: u16,
        #[wire(checksum_of(level), with = sum)]
        check: u8,
    }

    #[layout]
    struct Leading {
        #[wire(length_of(..))]
        length: u8,
        #[wire(checksum_of(..), with = sum)]
        check: u8,
        name: Text,
    }

    assert_goes_on::<Fixed>("0102 03", &["0102 04"]);
    assert_goes_on::<Leading>("04 05 0100", &["04 06 0100"]);
}

#[test]
fn after_a_frame_inside_the_message() {
    #[choice(id = u8)]
    enum Either {
        #[id(1)]
        First(Measured),
    }

    #[layout]
    struct Outer {
        flags: u8,
        #[wire(when = *flags == 1, default)]
        extra: u8,
        inner: Either,
        after: [u8; 2],
    }

    assert_goes_on::<Outer>("00 01 0101 AABB", &["00 01 0109 AABB", "01 55 01 020101 AABB"]);
    assert_goes_on::<Bare>("01 01", &["02 0109", "02FF 02 01 61"]);
}

#[test]
fn after_one_of_several_frames() {
    #[layout(big)]
    struct Parts {
        #[wire(repr(List<u8>))]
        items: Vec<Measured>,
        #[wire(repr(Framed<u16>))]
        last: Switch,
    }

    #[layout]
    struct Nested {
        #[wire(length_of(inner..))]
        length: u8,
        inner: Measured,
        name: Text,
    }

    assert_goes_on::<Parts>("01 0101 0001 01", &["03 0101 0109 020000 0002 0000", "00 0001 09"]);
    assert_goes_on::<Nested>("03 0101 00", &["04 0109 6100", "03 0501 00"]);
}

#[test]
fn after_a_frame_among_bits() {
    #[layout(bits = MsbFirst)]
    struct Packed {
        #[wire(repr(u4))]
        kind: u8,
        #[wire(length_of = body)]
        length: u12,
        body: Switch,
    }

    assert_goes_on::<Packed>("3001 01", &["3001 09", "3002 0101"]);
}

#[test]
fn a_message_without_a_frame_ends_the_stream() {
    assert_ends::<Switch>("01", "09");
    assert_ends::<Bare>("02 0101", "77");
    assert_ends::<Bare>("02 0101", "01 09");
}

#[test]
fn a_frame_does_not_tell_the_end_of_what_follows_it() {
    #[layout]
    struct Signed {
        first: Measured,
        name: Text,
    }

    #[layout]
    struct Marked {
        #[wire(repr(EndedBy<u8, 0>))]
        items: Vec<Measured>,
    }

    assert_ends::<Signed>("0101 00", "0109 0101 00");
    assert_ends::<Marked>("0101 00", "0109 0101 00");
}

#[test]
fn a_length_in_doubt_ends_the_stream() {
    #[layout]
    struct Guarded {
        #[wire(constant = 0xAA)]
        magic: u8,
        #[wire(length_of(length..))]
        length: u8,
        #[wire(checksum_of(length), with = sum)]
        check: u8,
        on: bool,
    }

    #[layout]
    struct Trailing {
        level: u8,
        #[wire(length_of = level)]
        length: u8,
    }

    // A wrong constant before it, a length that has no room for itself, and a damaged one.
    assert_ends::<Guarded>("AA 03 03 01", "AB 03 03 01");
    assert_ends::<Guarded>("AA 03 03 01", "AA 00 00 01");
    assert_ends::<Guarded>("AA 03 03 01", "AA 07 03 01");
    assert_ends::<Trailing>("05 01", "05 02");
    // The mark that must follow the frame is not where the length says.
    assert_ends::<Chunk>("0001 01 01 00 02 CE", "0003 01 01 00 02 CE");
}

#[test]
fn damage_gives_the_same_items_however_it_arrives() {
    let right = bytes("0001 01 01 00 02 CE 0002 02 0101 04 CE").repeat(3);
    let mut went_on = 0;
    for seed in 0..300 {
        let mut random = Sampler::new(seed);
        let mut input = right.clone();
        input[random.below(right.len())] ^= 1 << random.below(8);
        let whole: Vec<_> = Reader::<Chunk, _>::new(&input[..], Unversioned).collect();
        let mut decoder = Decoder::new(Unversioned);
        let mut in_pieces = decoded(&mut decoder, &input, 1 + random.below(5));
        decoder.close();
        in_pieces.extend(std::iter::from_fn(|| decoder.next_message().transpose()).take(100));
        assert_eq!(in_pieces, whole, "seed {seed}");
        assert_eq!(whole.iter().filter(|item| item.is_err()).count(), 1, "seed {seed}");
        went_on += usize::from(whole.len() == 6);
    }
    assert!(went_on > 100, "{went_on}");
}

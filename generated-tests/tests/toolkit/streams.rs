//! Messages that arrive in pieces.

use std::io::{self, Read};

use actionwire_schema::repr::Framed;
use actionwire_schema::stream::{Decoder, Reader};
use actionwire_schema::{Bytes, ErrorKind, Text, Unversioned, layout};

use crate::bytes;

#[layout]
struct Note {
    #[wire(repr(Framed<u32>))]
    text: Text,
}

#[layout]
struct Everything {
    #[wire(repr(Blob<ToEnd>))]
    all: Bytes,
}

fn note(text: &str) -> Note {
    Note { text: text.into() }
}

#[test]
fn a_message_comes_with_its_last_byte() {
    let mut decoder = Decoder::<Note>::new(Unversioned);
    let mut arrivals = Vec::new();
    for (index, byte) in bytes("02000000 6100 01000000 00").into_iter().enumerate() {
        decoder.feed(&[byte]);
        if let Some(message) = decoder.next_message().unwrap() {
            arrivals.push((index, message));
        }
    }
    assert_eq!(arrivals, [(5, note("a")), (10, note(""))]);
}

#[test]
fn a_fault_has_its_offset_in_the_whole_stream() {
    let fault = |text| {
        let all: Vec<_> = Reader::<Note, _>::new(&bytes(text)[..], Unversioned).collect();
        let [Ok(_), Err(error)] = &all[..] else { panic!("{all:?}") };
        (error.kind(), error.offset().unwrap().byte())
    };
    assert_eq!(fault("01000000 00 01000000 61 00"), (ErrorKind::Invalid, 5));
    assert_eq!(fault("01000000 00 02000000 61"), (ErrorKind::Truncated, 5));
}

#[test]
fn an_endless_message_is_refused_at_the_limit() {
    let endless = [0xFF; 4].chain(io::repeat(1));
    let decoder = Decoder::<Note>::new(Unversioned).with_limit(100_000);
    let error = Reader::with_decoder(endless, decoder).next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
}

#[test]
fn what_reaches_to_the_end_waits_for_it() {
    let all: Vec<_> = Reader::<Everything, _>::new([1].chain(&[2][..]), Unversioned).collect();
    assert_eq!(all, [Ok(Everything { all: vec![1, 2].into() })]);
}

//! Messages that arrive in pieces.

use std::cell::Cell;
use std::io::{self, Read};

use actionwire_schema::repr::Framed;
use actionwire_schema::stream::{Decoder, Reader};
use actionwire_schema::{Bytes, ErrorKind, Layout, Text, Unversioned, actions, layout};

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
        let [Ok(_), Err(error), ..] = &all[..] else { panic!("{all:?}") };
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

/// An input that gives a few bytes at a time, and stays open after its last.
pub struct Socket<'a> {
    pub unread: &'a [u8],
    pub piece: usize,
}

impl Read for Socket<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!self.unread.is_empty(), "this read would block for ever");
        let length = buffer.len().min(self.piece);
        self.unread.read(&mut buffer[..length])
    }
}

thread_local!(static ENTRIES_READ: Cell<usize> = const { Cell::new(0) });

/// A checksum that counts how often it is worked out.
fn counting(_: &[u8]) -> u8 {
    ENTRIES_READ.set(ENTRIES_READ.get() + 1);
    7
}

#[layout]
struct Entry {
    key: u8,
    #[wire(checksum_of(key), with = counting)]
    sum: u8,
}

#[layout]
struct Marked {
    #[wire(repr(EndedBy<u8, 0>))]
    entries: Vec<Entry>,
}

#[layout]
struct Counted {
    #[wire(repr(List<u16>))]
    entries: Vec<Entry>,
}

#[layout]
struct Directed {
    #[br(assert(entries.len() != 1))]
    #[wire(repr(List<u16>))]
    entries: Vec<Entry>,
}

#[layout]
struct WithRest {
    #[wire(length_of_rest)]
    length: u32,
    marked: Marked,
}

#[layout]
struct WithLength {
    #[wire(length_of = marked)]
    length: u32,
    marked: Marked,
}

#[layout]
struct WithFrame {
    #[wire(repr(Framed<u32>))]
    marked: Marked,
}

const ENTRIES: usize = 5_000;

fn entries(count: usize) -> Vec<Entry> {
    vec![Entry { key: 1 }; count]
}

fn marked(count: usize) -> Marked {
    Marked { entries: entries(count) }
}

/// Feeds a message in pieces, and gives the first thing that comes of it.
fn fed<T: Layout>(decoder: &mut Decoder<T>, bytes: &[u8], piece: usize) -> Result<T, ErrorKind> {
    let outcome = bytes.chunks(piece).find_map(|piece| {
        decoder.feed(piece);
        decoder.next_message().transpose()
    });
    outcome.unwrap().map_err(|error| error.kind())
}

#[track_caller]
fn assert_read_twice_at_most<T: Layout<Version = Unversioned>>(message: &T) {
    let bytes = message.encode(Unversioned).unwrap();
    for piece in [1, 200, usize::MAX] {
        ENTRIES_READ.set(0);
        let mut reader = Reader::<T, _>::new(Socket { unread: &bytes, piece }, Unversioned);
        assert_eq!(reader.next().unwrap().as_ref(), Ok(message));
        let by_reader = ENTRIES_READ.replace(0);
        T::decode(&bytes, Unversioned).unwrap();
        assert!(by_reader <= 2 * ENTRIES_READ.get(), "{by_reader} in pieces of {piece}");
    }
}

#[test]
fn a_reader_takes_linear_time_and_waits_for_nothing_beyond_its_message() {
    assert_read_twice_at_most(&marked(ENTRIES));
    assert_read_twice_at_most(&Counted { entries: entries(ENTRIES) });
    assert_read_twice_at_most(&Directed { entries: entries(ENTRIES) });
    assert_read_twice_at_most(&WithRest { marked: marked(ENTRIES) });
    assert_read_twice_at_most(&WithFrame { marked: marked(ENTRIES) });
}

#[test]
fn a_decoder_reads_the_content_of_a_frame_once() {
    fn entries_read<T: Layout<Version = Unversioned>>(message: &T) -> usize {
        let bytes = message.encode(Unversioned).unwrap();
        ENTRIES_READ.set(0);
        assert_eq!(fed(&mut Decoder::new(Unversioned), &bytes, 1).as_ref(), Ok(message));
        ENTRIES_READ.get()
    }
    assert_eq!(entries_read(&WithRest { marked: marked(ENTRIES) }), ENTRIES);
    assert_eq!(entries_read(&WithLength { marked: marked(ENTRIES) }), ENTRIES);
    assert_eq!(entries_read(&WithFrame { marked: marked(ENTRIES) }), ENTRIES);
}

#[test]
fn a_short_message_that_is_fed_whole_is_read_once() {
    let mut decoder = Decoder::new(Unversioned);
    ENTRIES_READ.set(0);
    assert_eq!(fed(&mut decoder, &bytes("0107 0107 00"), usize::MAX), Ok(marked(2)));
    assert_eq!(ENTRIES_READ.get(), 2);
}

#[test]
fn a_decoder_waits_for_a_list_of_numbers_as_for_a_frame() {
    #[layout]
    struct Samples {
        #[wire(repr(List<u32>))]
        levels: Vec<u16>,
    }

    let samples = Samples { levels: vec![9; ENTRIES] };
    let mut decoder = Decoder::new(Unversioned).with_retry_limit(0);
    assert_eq!(fed(&mut decoder, &samples.encode().unwrap(), 1), Ok(samples));
}

#[test]
fn a_decoder_refuses_a_long_message_without_a_frame_at_the_stated_limit() {
    let text = |length: usize, piece| {
        #[layout]
        struct Line {
            text: Text,
        }

        let bytes = [vec![b'a'; length - 1], vec![0]].concat();
        fed(&mut Decoder::<Line>::new(Unversioned), &bytes, piece).map(drop)
    };
    assert_eq!((text(2 << 10, 1), text(3 << 10, 1)), (Ok(()), Err(ErrorKind::Limit)));
    assert_eq!(
        (text(250 << 10, 8 << 10), text(300 << 10, 8 << 10)),
        (Ok(()), Err(ErrorKind::Limit))
    );
}

#[test]
fn the_retry_limit_bounds_the_work_and_can_be_lifted() {
    let bytes = marked(ENTRIES).encode().unwrap();
    let mut decoder = Decoder::<Marked>::new(Unversioned).with_retry_limit(0);
    ENTRIES_READ.set(0);
    assert_eq!(fed(&mut decoder, &bytes, 200), Err(ErrorKind::Limit));
    assert!(decoder.has_ended() && ENTRIES_READ.get() < 5 * decoder.pending().len());
    let mut decoder = Decoder::new(Unversioned).with_retry_limit(usize::MAX);
    assert_eq!(fed(&mut decoder, &bytes, 200), Ok(marked(ENTRIES)));
}

#[test]
fn a_timeout_loses_nothing() {
    /// Times out before each byte.
    struct Slow<'a>(&'a [u8], bool);

    impl Read for Slow<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.1 = !self.1;
            if self.1 { Err(io::ErrorKind::TimedOut.into()) } else { self.0.read(&mut buffer[..1]) }
        }
    }

    let bytes = bytes("0107 0107 00 00");
    let (messages, errors): (Vec<_>, Vec<_>) =
        Reader::<Marked, _>::new(Slow(&bytes, false), Unversioned).partition(Result::is_ok);
    assert_eq!((messages, errors.len()), (vec![Ok(marked(2)), Ok(marked(0))], bytes.len() + 1));
}

#[test]
fn a_piece_may_end_before_a_sub_id() {
    #[layout]
    struct Halt {}

    #[layout]
    struct Idle {}

    #[actions(id = u8)]
    enum Signal {
        #[id(1)]
        Idle(Idle),
        #[id(1)]
        #[sub_id(2)]
        Halt(Halt),
    }

    assert_eq!(fed(&mut Decoder::new(Unversioned), &[1, 2], 1), Ok(Signal::Halt(Halt {})));
}

//! Messages in small pieces, right and wrong.

use actionwire_schema::binrw::NullString;
use actionwire_schema::stream::{Decoder, Reader};
use actionwire_schema::{Layout, Result, Sampler, Unversioned, Wire, layout};

use crate::bytes;

/// All that a decoder gives for `input` while it is open, which must not depend on the pieces.
#[track_caller]
fn decoded<T: Layout<Version = Unversioned>>(input: &[u8]) -> Vec<Result<T>> {
    let whole: Vec<_> = Reader::<T, _>::new(input, Unversioned).collect();
    for size in [1, 2, 3, 7, input.len()] {
        let mut decoder = Decoder::<T>::new(Unversioned);
        let mut all = Vec::new();
        for piece in input.chunks(size) {
            decoder.feed(piece);
            all.extend(std::iter::from_fn(|| decoder.next_message().transpose()));
        }
        assert_eq!(all, whole, "in pieces of {size}");
    }
    whole
}

/// Whether each message that a stream gives is right.
#[track_caller]
fn outcomes<T: Layout<Version = Unversioned>>(messages: &[&str]) -> Vec<bool> {
    decoded::<T>(&bytes(&messages.join(" "))).iter().map(Result::is_ok).collect()
}

#[layout]
#[brw(repr = u8)]
enum Level {
    Low = 1,
    High,
}

#[layout]
struct Sized {
    #[wire(length_of(level))]
    length: u8,
    level: Level,
}

#[layout]
enum ById {
    #[brw(magic = 1u8)]
    Framed(Sized, u8),
    #[brw(magic = 2u8)]
    Bare(Level),
}

#[layout]
enum ByMagic {
    #[brw(magic = b"LONG")]
    Long(u8),
    #[brw(magic = 1u8)]
    Framed(Sized, u8),
    #[brw(magic = 2u8)]
    Bare(Level),
    #[brw(magic = 3u8)]
    Short,
}

#[layout]
#[brw(magic = b"H")]
enum Headed {
    #[brw(magic = 1u8)]
    Framed(Sized, u8),
}

#[layout]
enum Tried {
    Small(Level, u8),
    Large(Sized, u8),
}

#[layout]
#[br(import(kind: u8))]
enum Body {
    #[br(pre_assert(kind == 1))]
    Framed(Sized),
    Rest(u16),
}

#[layout]
struct Kinded {
    kind: u8,
    #[br(calc = kind == 0)]
    #[bw(ignore)]
    is_plain: bool,
    #[br(args(kind))]
    body: Body,
}

#[layout]
struct Everything {
    #[brw(pad_size_to = 3, align_after = 4)]
    name: NullString,
    #[bw(try_calc = u8::try_from(items.len() + 1))]
    count: u8,
    #[br(count = count - 1)]
    items: Vec<ById>,
    tried: Tried,
    kinded: Kinded,
    last: ByMagic,
}

#[test]
fn pieces_give_what_a_slice_does() {
    let samples =
        (0..40).filter_map(|seed| Everything::sample(&mut Sampler::brief(seed), Unversioned));
    // Each piece makes the decoder start over, which takes long for a long message.
    let is_short = |bytes: &Vec<u8>| bytes.len() < 100;
    let (values, encoded): (Vec<_>, Vec<_>) = samples
        .filter_map(|value| value.encode().ok().filter(is_short).map(|bytes| (Ok(value), bytes)))
        .unzip();
    assert!(values.len() > 10);
    assert_eq!(decoded::<Everything>(&encoded.concat()), values);
}

#[test]
fn a_fault_in_a_frame_of_a_variant_is_passed() {
    let (right, wrong) = ("01 01 02 aa", "01 02 07 07 aa");
    assert_eq!(outcomes::<ById>(&[right, wrong, right]), [true, false, true]);
    assert_eq!(outcomes::<ByMagic>(&[right, wrong, "03"]), [true, false, true]);
    assert_eq!(outcomes::<Headed>(&["48", wrong, "48", right]), [false, true]);
    assert_eq!(outcomes::<Kinded>(&["01 02 07 07", "00 0102"]), [false, true]);
}

#[test]
fn a_variant_beyond_the_fault_is_measured() {
    #[layout]
    struct Message(Sized, ByMagic);

    let outcomes = outcomes::<Message>(&["0107 4c4f4e47 09", "0101 03", "0107 03"]);
    assert_eq!(outcomes, [false, true, false]);
}

#[test]
fn any_other_fault_ends_the_stream() {
    let right = "01 01 02 aa";
    // An unknown magic, and a fault outside of any frame.
    for wrong in ["07", "02 07"] {
        let messages = [right, wrong, right, right, right, right];
        assert_eq!(outcomes::<ById>(&messages), [true, false], "{wrong}");
        assert_eq!(outcomes::<ByMagic>(&messages), [true, false], "{wrong}");
    }
    // This may have been meant as the first variant.
    assert_eq!(outcomes::<Tried>(&["01 aa", "03 07 07 07 aa", "01 aa"]), [true, false]);
}

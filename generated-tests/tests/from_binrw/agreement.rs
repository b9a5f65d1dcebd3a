//! Holds a layout against what binrw's derive makes of the same item.

use std::fmt::Debug;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use actionwire_schema::ErrorKind::Truncated;
use actionwire_schema::binrw::{BinRead, BinWrite, Endian};
use actionwire_schema::hex::Hex;
use actionwire_schema::{Error, Layout, Sampler, Unversioned};

const INPUTS: u64 = 400;

/// A type that binrw's traits read and write with no arguments given.
pub trait Plain:
    for<'a> BinRead<Args<'a>: Default> + for<'a> BinWrite<Args<'a>: Default> + Debug
{
}

impl<T> Plain for T where
    T: for<'a> BinRead<Args<'a>: Default> + for<'a> BinWrite<Args<'a>: Default> + Debug
{
}

/// The value at the start of `bytes`, and how far the reader has got.
fn read<T: Plain>(bytes: &[u8], endian: Endian) -> Result<(T, usize), Error> {
    let mut stream = Cursor::new(bytes);
    let value = T::read_options(&mut stream, endian, Default::default())?;
    Ok((value, stream.position() as usize))
}

fn write<T: Plain>(value: &T, endian: Endian) -> Result<Vec<u8>, Error> {
    let mut stream = Cursor::new(Vec::new());
    value.write_options(&mut stream, endian, Default::default())?;
    Ok(stream.into_inner())
}

/// The value as text, without the fields that keep padding. Only those show in angle brackets.
fn without_padding(value: &impl Debug) -> String {
    let text = format!("{value:?}");
    let mut words: Vec<&str> = Vec::new();
    for word in text.split([' ', ',', '(', ')', '[', ']']).filter(|word| !word.is_empty()) {
        if word.starts_with('<') {
            words.pop_if(|label| label.contains("_pad_") || label.contains("_align_"));
        } else {
            words.push(word);
        }
    }
    words.join(" ")
}

/// The bytes of a valid value with a few changed, or else noise. Most of those bytes are small.
fn input<T: Layout<Version = Unversioned>>(seed: u64) -> Vec<u8> {
    let mut sampler = Sampler::brief(seed);
    let valid = T::sample(&mut sampler, Unversioned).filter(|_| !seed.is_multiple_of(4));
    let mut bytes = valid.and_then(|value| value.encode(Unversioned).ok()).unwrap_or_default();
    for _ in 0..sampler.below(48) {
        bytes.push(sampler.below(4) as u8);
    }
    for _ in 0..sampler.below(3) {
        let place = sampler.below(bytes.len());
        if let Some(byte) = bytes.get_mut(place) {
            *byte = sampler.integer(0..=255) as u8;
        }
    }
    if seed.is_multiple_of(7) {
        bytes.truncate(sampler.below(bytes.len()));
    }
    bytes
}

/// Whether a count in the bytes is so large that binrw, which allocates first, may abort on it.
fn has_forged_count<T: Plain>(bytes: &[u8], endian: Endian) -> bool {
    const AMPLE_LENGTH: usize = 1 << 12;
    let is_cut =
        |bytes: &[u8]| read::<T>(bytes, endian).is_err_and(|error| error.kind() == Truncated);
    is_cut(bytes) && is_cut(&[bytes, &[0; AMPLE_LENGTH]].concat())
}

/// We accept nothing that binrw refuses, read the same values, and refuse only what it would not
/// write back.
pub fn check<Theirs: Plain, Ours: Plain + Layout<Version = Unversioned>>() {
    let mut accepted = 0;
    for seed in 0..INPUTS {
        let bytes = input::<Ours>(seed);
        let endian = if seed % 5 == 0 { Endian::Big } else { Endian::Little };
        let case = format!("{:#}, {endian}", Hex(&bytes));
        if has_forged_count::<Ours>(&bytes, endian) {
            continue;
        }

        // An overflow in an expression makes binrw panic.
        let theirs = catch_unwind(AssertUnwindSafe(|| read::<Theirs>(&bytes, endian).ok()));
        match (theirs.ok().flatten(), read::<Ours>(&bytes, endian)) {
            (None, Ok((value, _))) => panic!("{case}: only we accept it, as {value:?}"),
            (None, Err(_)) => {}
            (Some((theirs, their_end)), Ok((ours, end))) => {
                assert_eq!(without_padding(&ours), without_padding(&theirs), "{case}");
                assert_eq!(end, their_end, "{case}");
                assert_eq!(write(&ours, endian).unwrap(), bytes[..end], "{case}");
                accepted += 1;
            }
            (Some((theirs, end)), Err(error)) => {
                let written = catch_unwind(AssertUnwindSafe(|| write(&theirs, endian).ok()));
                let written = written.ok().flatten();
                let is_written_back = written.is_some() && written.as_deref() == bytes.get(..end);
                // binrw ends an `until_eof` before a last item that is cut, and says nothing.
                let is_cut = error.kind() == Truncated
                    && read::<Ours>(&bytes[..end.min(bytes.len())], endian).is_ok();
                assert!(!is_written_back || is_cut, "{case}: we refuse {theirs:?}: {error}");
            }
        }
    }
    assert!(accepted > INPUTS / 10, "only {accepted} inputs were accepted");
}

//! Text of a fixed width, and text in a known encoding.

use std::marker::PhantomData;

use super::{Blob, ByteString, Exactly, Headed, List, Repr};
use crate::model::{Encoding, Extent, Shape};
use crate::{Error, Result, Sampler, Sink, Source, Version, Wire};

/// Exactly `N` bytes, of which those at the end that equal `FILL` are no part of the value.
/// Inside [`Utf16`], it counts units of two bytes.
pub enum Padded<const N: usize, const FILL: u8 = 0> {}

impl<const N: usize, const FILL: u8> Padded<N, FILL> {
    const EXTENT: Extent = Extent::Padded { length: N, fill: FILL };

    fn trimmed<U: From<u8> + PartialEq>(mut units: Vec<U>) -> Vec<U> {
        while units.pop_if(|last| *last == FILL.into()).is_some() {}
        units
    }

    fn filled<U: From<u8> + PartialEq + Clone>(units: &[U]) -> Result<Vec<U>> {
        if units.len() > N {
            let message = format!("the length is {}, and there is room for {N}", units.len());
            return Err(Error::unrepresentable(message));
        }
        if units.last() == Some(&FILL.into()) {
            return Err(Error::unrepresentable(format!(
                "it ends with {FILL}, which is the padding"
            )));
        }
        Ok(units.iter().cloned().chain(std::iter::repeat(FILL.into())).take(N).collect())
    }

    fn sample_units<U: From<u8> + PartialEq>(sampler: &mut Sampler) -> Vec<U> {
        let length =
            if sampler.flag() { sampler.below(N + 1) } else { sampler.below(N.min(8) + 1) };
        let mut units = Self::trimmed(sampler.bytes(length).into_iter().map(U::from).collect());
        units.extend(sampler.spoil().then(|| FILL.into()));
        units
    }
}

impl<T: ByteString, V: Version, const N: usize, const FILL: u8> Repr<T, V> for Padded<N, FILL> {
    fn read(source: &mut impl Source, version: V) -> Result<T> {
        Ok(Self::trimmed::<u8>(Blob::<Exactly<N>>::read(source, version)?).into())
    }

    fn write(value: &T, sink: &mut impl Sink, _: V) -> Result<()> {
        sink.bytes(&Self::filled(value.as_ref())?)
    }

    fn shape(_: V) -> Shape {
        Shape::Bytes { extent: Self::EXTENT }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<T> {
        Some(Self::sample_units::<u8>(sampler).into())
    }
}

impl<V: Version, const N: usize, const FILL: u8> Repr<Vec<u16>, V> for Padded<N, FILL> {
    fn read(source: &mut impl Source, version: V) -> Result<Vec<u16>> {
        List::<Exactly<N>>::read(source, version).map(Self::trimmed)
    }

    fn write(units: &Vec<u16>, sink: &mut impl Sink, version: V) -> Result<()> {
        List::<Exactly<N>>::write(&Self::filled(units)?, sink, version)
    }

    fn shape(version: V) -> Shape {
        Shape::List { extent: Self::EXTENT, item: Box::new(u16::shape(version)) }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<Vec<u16>> {
        Some(Self::sample_units(sampler))
    }
}

/// A `String` whose bytes have the form `Inner`, as in `Utf8<Blob<u16>>`. Other bytes are refused;
/// [`Text`](crate::Text) would keep them.
pub struct Utf8<Inner>(PhantomData<Inner>);

/// A `String` whose 16-bit units have the form `Inner`, in the layout's byte order:
/// `Utf16<List<u16>>`, `Utf16<EndedBy<u16, 0>>` or `Utf16<Padded<32>>`. Half a pair is refused.
pub struct Utf16<Inner>(PhantomData<Inner>);

fn from_utf8(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|_| Error::invalid("the text is not UTF-8"))
}

#[allow(clippy::needless_pass_by_value, reason = "it mirrors `from_utf8`")]
fn from_utf16(units: Vec<u16>) -> Result<String> {
    String::from_utf16(&units).map_err(|_| Error::invalid("the text is not UTF-16"))
}

/// Text with as many units, and with the same ASCII in the same places. `pair` takes two units.
fn text_like(units: impl IntoIterator<Item = impl Into<u16>>, pair: char) -> String {
    let ascii = |unit: u16| u8::try_from(unit).ok().filter(u8::is_ascii).map(char::from);
    let (mut units, mut text) =
        (units.into_iter().map(|unit| ascii(unit.into())).peekable(), String::new());
    while let Some(unit) = units.next() {
        text.push(unit.unwrap_or_else(|| units.next_if_eq(&None).map_or('x', |_| pair)));
    }
    text
}

macro_rules! encoded {
    ($form:ident, $unit:ty, $decode:ident, $encode:ident, $pair:literal) => {
        impl<V: Version, Inner: Repr<Vec<$unit>, V>> Repr<String, V> for $form<Inner> {
            #[inline]
            fn read(source: &mut impl Source, version: V) -> Result<String> {
                $decode(Inner::read(source, version)?)
            }

            #[inline]
            fn write(text: &String, sink: &mut impl Sink, version: V) -> Result<()> {
                if size_of::<$unit>() == 1
                    && let Some(written) = Inner::__write_bytes(text.as_bytes(), sink, version)
                {
                    return written;
                }
                Inner::write(&text.$encode().collect(), sink, version)
            }

            fn shape(version: V) -> Shape {
                Shape::Text { encoding: Encoding::$form, inner: Box::new(Inner::shape(version)) }
            }

            fn sample(sampler: &mut Sampler, version: V) -> Option<String> {
                Some(text_like(Inner::sample(sampler, version)?, $pair))
            }
        }

        impl<V: Version, Inner: Headed<Vec<$unit>, V>> Headed<String, V> for $form<Inner> {
            #[inline]
            fn read_unless(
                null: i128,
                source: &mut impl Source,
                version: V,
            ) -> Result<Option<String>> {
                Inner::read_unless(null, source, version)?.map($decode).transpose()
            }

            #[inline]
            fn write_head(null: i128, sink: &mut impl Sink, version: V) -> Result<()> {
                Inner::write_head(null, sink, version)
            }

            #[inline]
            fn starts_with(text: &String, null: i128, version: V) -> bool {
                null >= 0 && Inner::starts_with(&text.$encode().collect(), null, version)
            }
        }
    };
}

encoded!(Utf8, u8, from_utf8, bytes, 'é');
encoded!(Utf16, u16, from_utf16, encode_utf16, '𝄞');

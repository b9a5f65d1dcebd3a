//! Text in a known encoding.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::marker::PhantomData;

use bstr::ByteVec;

use super::{Headed, Repr};
use crate::footprint::footprints;
use crate::model::{Encoding, Shape};
use crate::{Error, Result, Sampler, Sink, Source, Version};

/// A `String` whose bytes have the form `Inner`, as in `Utf8<Blob<u16>>`. Other bytes are refused;
/// [`Text`](crate::Text) would keep them.
pub struct Utf8<Inner>(PhantomData<Inner>);

/// A `String` whose 16-bit units have the form `Inner`, in the layout's byte order:
/// `Utf16<List<u16>>`, `Utf16<EndedBy<u16, 0>>` or `Utf16<Padded<32>>`. Half a pair is refused.
pub struct Utf16<Inner>(PhantomData<Inner>);

/// Most text on a wire is short and ASCII, which bstr checks faster than the standard library does.
fn from_utf8(bytes: Vec<u8>) -> Result<String> {
    bytes.into_string().map_err(|_| Error::invalid("the text is not UTF-8"))
}

#[allow(clippy::needless_pass_by_value, reason = "it mirrors `from_utf8`")]
fn from_utf16(units: Vec<u16>) -> Result<String> {
    String::from_utf16(&units).map_err(|_| Error::invalid("the text is not UTF-16"))
}

/// Turns invented units into valid text that fits the same form.
///
/// The form may limit the number of units, or refuse some such as a zero. So the text has as many
/// units, and the same ASCII in the same places. Two other units in a row become `two_units`, a
/// character of that length, and a single one becomes an `x`.
fn text_like(units: impl IntoIterator<Item = impl Into<u16>>, two_units: char) -> String {
    let as_ascii = |unit: u16| u8::try_from(unit).ok().filter(u8::is_ascii).map(char::from);
    let mut characters = units.into_iter().map(|unit| as_ascii(unit.into())).peekable();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        if let Some(ascii) = character {
            text.push(ascii);
        } else if characters.next_if(Option::is_none).is_some() {
            text.push(two_units);
        } else {
            text.push('x');
        }
    }
    text
}

/// Implements the form of one encoding, whose text is a list of `$unit`.
macro_rules! encoded {
    ($form:ident, $unit:ty, $decode:ident, $encode:ident, $two_units:literal) => {
        impl<V: Version, Inner: Repr<Vec<$unit>, V>> Repr<String, V> for $form<Inner> {
            footprints!(Inner => |units| units);

            #[inline]
            fn read(source: &mut impl Source, version: V) -> Result<String> {
                $decode(Inner::read(source, version)?)
            }

            #[inline]
            fn write(text: &String, sink: &mut impl Sink, version: V) -> Result<()> {
                // A `String` holds UTF-8, so those bytes can often be written without a copy.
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
                Some(text_like(Inner::sample(sampler, version)?, $two_units))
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

            fn starts_with(text: &String, null: i128, version: V) -> bool {
                // No length is negative, so the usual null of -1 needs no trial encoding.
                null >= 0 && Inner::starts_with(&text.$encode().collect(), null, version)
            }
        }
    };
}

encoded!(Utf8, u8, from_utf8, bytes, 'é');
encoded!(Utf16, u16, from_utf16, encode_utf16, '𝄞');

//! A wire form for text in Latin-1, whose bytes are the first 256 characters of Unicode.

use std::marker::PhantomData;

use actionwire_schema::model::Shape;
use actionwire_schema::repr::Repr;
use actionwire_schema::{Error, Result, Sampler, Sink, Source, Text, Version};

/// A `String` with one byte for each character. The bytes have the form `Inner`.
pub struct Latin1<Inner>(PhantomData<Inner>);

fn characters(text: &Text) -> String {
    text.as_bytes().iter().copied().map(char::from).collect()
}

fn byte(character: char) -> Result<u8> {
    u8::try_from(character)
        .map_err(|_| Error::unrepresentable(format!("Latin-1 has no {character:?}")))
}

impl<V: Version, Inner: Repr<Text, V>> Repr<String, V> for Latin1<Inner> {
    fn read(source: &mut impl Source, version: V) -> Result<String> {
        Ok(characters(&Inner::read(source, version)?))
    }

    fn write(text: &String, sink: &mut impl Sink, version: V) -> Result<()> {
        let bytes = text.chars().map(byte).collect::<Result<Vec<_>>>()?;
        Inner::write(&bytes.into(), sink, version)
    }

    fn shape(version: V) -> Shape {
        Inner::shape(version)
    }

    fn sample(sampler: &mut Sampler, version: V) -> Option<String> {
        Inner::sample(sampler, version).as_ref().map(characters)
    }
}

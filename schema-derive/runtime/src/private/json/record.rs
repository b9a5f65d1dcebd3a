//! What serde's derive would write anew for each layout: the visitor, the keys and the errors.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Error as _, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

type Names = &'static [&'static str];

pub trait Record: Sized {
    const NAME: &'static str;
    const FIELDS: Names;

    fn load<'de, E: Entries<'de>>(entries: &mut E) -> Result<Self, E::Error>;
}

/// A record's values, from a map or a sequence.
pub trait Entries<'de> {
    type Error: de::Error;

    /// The index of the field whose value comes next.
    fn advance(&mut self) -> Result<Option<usize>, Self::Error>;

    fn fill<T: Deserialize<'de>>(&mut self, slot: &mut Option<T>) -> Result<(), Self::Error>;

    /// The value of a field that has no default.
    fn required<T: Deserialize<'de>>(
        &self,
        slot: Option<T>,
        index: usize,
    ) -> Result<T, Self::Error>;
}

pub fn deserialize_record<'de, T: Record, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    from.deserialize_struct(T::NAME, T::FIELDS, RecordVisitor(PhantomData))
}

struct RecordVisitor<T>(PhantomData<T>);

impl<'de, T: Record> Visitor<'de> for RecordVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("struct ")?;
        f.write_str(T::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::load(&mut Keyed { map, fields: T::FIELDS, current: 0 })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
        T::load(&mut Listed { items, name: T::NAME, left: 0..T::FIELDS.len() })
    }
}

struct Keyed<A> {
    map: A,
    fields: Names,
    current: usize,
}

impl<'de, A: MapAccess<'de>> Entries<'de> for Keyed<A> {
    type Error = A::Error;

    #[inline(never)]
    fn advance(&mut self) -> Result<Option<usize>, A::Error> {
        Ok(self.map.next_key_seed(Key(self.fields))?.inspect(|index| self.current = *index))
    }

    #[inline(never)]
    fn fill<T: Deserialize<'de>>(&mut self, slot: &mut Option<T>) -> Result<(), A::Error> {
        if slot.is_some() {
            return Err(A::Error::duplicate_field(self.fields[self.current]));
        }
        *slot = Some(self.map.next_value()?);
        Ok(())
    }

    #[inline(never)]
    fn required<T: Deserialize<'de>>(&self, slot: Option<T>, index: usize) -> Result<T, A::Error> {
        match slot {
            Some(value) => Ok(value),
            None => T::deserialize(Missing(self.fields[index], PhantomData)),
        }
    }
}

struct Listed<A> {
    items: A,
    name: &'static str,
    left: std::ops::Range<usize>,
}

impl<'de, A: SeqAccess<'de>> Entries<'de> for Listed<A> {
    type Error = A::Error;

    fn advance(&mut self) -> Result<Option<usize>, A::Error> {
        Ok(self.left.next())
    }

    #[inline(never)]
    fn fill<T: Deserialize<'de>>(&mut self, slot: &mut Option<T>) -> Result<(), A::Error> {
        *slot = self.items.next_element()?;
        Ok(())
    }

    #[inline(never)]
    fn required<T: Deserialize<'de>>(&self, slot: Option<T>, index: usize) -> Result<T, A::Error> {
        slot.ok_or_else(|| too_short(index, self.name, self.left.end))
    }
}

#[cold]
fn too_short<E: de::Error>(length: usize, name: &str, count: usize) -> E {
    let plural = if count == 1 { "" } else { "s" };
    E::invalid_length(length, &&*format!("struct {name} with {count} element{plural}"))
}

/// Reads a key as the index of its field.
struct Key(Names);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("field identifier")
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<usize, E> {
        usize::try_from(index).ok().filter(|index| *index < self.0.len()).ok_or_else(|| {
            let expected = format!("field index 0 <= i < {}", self.0.len());
            E::invalid_value(Unexpected::Unsigned(index), &&*expected)
        })
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<usize, E> {
        self.0.iter().position(|known| *known == name).ok_or_else(|| E::unknown_field(name, self.0))
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<usize, E> {
        self.visit_str(&String::from_utf8_lossy(name))
    }
}

/// The value under a key that is left out: nothing for a type that can be nothing, or an error.
struct Missing<E>(&'static str, PhantomData<E>);

impl<'de, E: de::Error> Deserializer<'de> for Missing<E> {
    type Error = E;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, E> {
        Err(E::missing_field(self.0))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, E> {
        visitor.visit_none()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

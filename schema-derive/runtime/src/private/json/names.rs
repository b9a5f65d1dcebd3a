//! Open enums and flags, which are written by their names where they have any.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Error as _};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scalar::Scalar;
use crate::__private::flags::{FlagNames, set_flags};
use crate::__private::open_enum::OpenEnum;

pub fn serialize_open_enum<T, S>(value: &T, serializer: S) -> Result<S::Ok, S::Error>
where
    T: OpenEnum<Number: Serialize> + fmt::Display,
    S: Serializer,
{
    match value.known_name() {
        Some(_) => serializer.collect_str(value),
        None => value.number().serialize(serializer),
    }
}

pub fn deserialize_open_enum<'de, T: OpenEnum, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T::Number, D::Error> {
    deserialize_number(T::NAMES, deserializer)
}

/// It is apart from its caller, so that all open enums of one width share its code.
fn deserialize_number<'de, N: Copy + TryFrom<i128>, D: Deserializer<'de>>(
    names: &[(&'static str, N)],
    deserializer: D,
) -> Result<N, D::Error> {
    match Scalar::deserialize(deserializer)? {
        Scalar::Integer(number) => {
            number.try_into().map_err(|_| D::Error::custom(format!("{number} is out of range")))
        }
        Scalar::Float(number) => Err(D::Error::custom(format!("{number:?} is not an integer"))),
        Scalar::Text(name) => look_up(names, &name),
    }
}

/// Flags are a list of names, and one number for the bits that have none.
pub fn serialize_flags<S: Serializer>(
    named: u64,
    unnamed: u64,
    flags: FlagNames,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut list = serializer.serialize_seq(None)?;
    for name in set_flags(named, flags) {
        list.serialize_element(name)?;
    }
    if unnamed != 0 {
        list.serialize_element(&unnamed)?;
    }
    list.end()
}

/// Gives the named flags and the unnamed bits.
pub fn deserialize_flags<'de, N: TryFrom<u64>, D: Deserializer<'de>>(
    flags: FlagNames,
    deserializer: D,
) -> Result<(N, N), D::Error> {
    let out_of_range = || D::Error::custom("the unnamed flag bits are out of range");
    let mut named = 0;
    let mut unnamed = 0;
    for part in Vec::<Scalar>::deserialize(deserializer)? {
        match part {
            Scalar::Integer(bits) => unnamed |= u64::try_from(bits).map_err(|_| out_of_range())?,
            Scalar::Float(_) => return Err(out_of_range()),
            Scalar::Text(name) => named |= 1 << look_up::<_, D::Error>(flags, &name)?,
        }
    }
    let narrow = |bits: u64| N::try_from(bits).map_err(|_| out_of_range());
    Ok((narrow(named)?, narrow(unnamed)?))
}

/// The number that goes with a name, in upper or lower case.
fn look_up<N: Copy, E: de::Error>(names: &[(&'static str, N)], name: &str) -> Result<N, E> {
    if let Some((_, number)) = names.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok(*number);
    }
    let known: Vec<_> =
        names.iter().map(|(known, _)| format!("`{}`, ", known.to_ascii_lowercase())).collect();
    Err(E::custom(format!("unknown name `{name}`, expected {}a number", known.concat())))
}

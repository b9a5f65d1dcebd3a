//! The full names in Reforged's profiles, which are protobuf messages.

use super::Profile;
use crate::{PlayerId, Text};

/// The subtype of the records that hold accounts.
const ACCOUNTS: u8 = 3;

enum Value<'a> {
    Number(u64),
    Bytes(&'a [u8]),
}

fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(9).position(|byte| *byte < 0x80)? + 1;
    Some(
        bytes
            .split_off(..length)?
            .iter()
            .rev()
            .fold(0, |number, byte| number << 7 | u64::from(byte & 0x7F)),
    )
}

fn fields(mut message: &[u8]) -> impl Iterator<Item = (u64, Value<'_>)> {
    std::iter::from_fn(move || {
        let key = varint(&mut message)?;
        let length = match key & 7 {
            0 => return Some((key >> 3, Value::Number(varint(&mut message)?))),
            1 => 8,
            2 => varint(&mut message)?.try_into().ok()?,
            5 => 4,
            _ => return None,
        };
        Some((key >> 3, Value::Bytes(message.split_off(..length)?)))
    })
}

fn account(message: &[u8]) -> Option<(PlayerId, Text)> {
    let (mut id, mut name) = (None, None);
    for field in fields(message) {
        match field {
            (1, Value::Number(number)) => id = number.try_into().ok().map(PlayerId),
            (2, Value::Bytes(bytes @ [_, ..])) => name = Some(bytes.into()),
            _ => {}
        }
    }
    id.zip(name)
}

/// A record has one account, or a list of them in its first field.
pub(crate) fn names(profile: &Profile) -> impl Iterator<Item = (PlayerId, Text)> {
    let data = if profile.subtype == ACCOUNTS { &profile.data[..] } else { &[] };
    let listed = fields(data).filter_map(|field| match field {
        (1, Value::Bytes(message)) => account(message),
        _ => None,
    });
    account(data).into_iter().chain(listed)
}

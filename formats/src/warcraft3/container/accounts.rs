//! The full names of Reforged's players.
//!
//! From 1.32 on, the lobby has [`Profile`] records beside the players' own. Their data is a
//! protobuf message, and those of one subtype give each player's Battle.net name with its number,
//! as in `Ann#1234`. Such a record holds either one account or a list of them, and only the type
//! of its first field tells which.

use prost::Message;

use super::Profile;
use crate::{PlayerId, Text};

/// The subtype of the records that hold accounts.
const ACCOUNTS: u8 = 3;
/// A decoded list can take twelve times its bytes, so only this much of a record is read. The
/// accounts of a full lobby take a few kilobytes.
const LONGEST_LIST: usize = 256 << 10;

/// What the game writes for a player who is in no clan.
const NO_CLAN: &[u8] = b"clan";

/// What a record says of one player.
pub(crate) struct Person {
    pub(crate) player: PlayerId,
    pub(crate) name: Text,
    pub(crate) clan: Option<Text>,
}

#[derive(Message)]
struct Account {
    #[prost(uint64, optional, tag = "1")]
    player: Option<u64>,
    /// It is declared as bytes, since a string would be refused unless it is UTF-8.
    #[prost(bytes = "vec", tag = "2")]
    name: Vec<u8>,
    #[prost(bytes = "vec", tag = "3")]
    clan: Vec<u8>,
}

#[derive(Message)]
struct AccountList {
    /// Each is an [`Account`]. They are decoded one by one, so that a damaged one hides no other.
    #[prost(bytes = "vec", repeated, tag = "1")]
    accounts: Vec<Vec<u8>>,
}

/// The fields of a message that lie before any fault in it.
fn readable_part<M: Message + Default>(bytes: &[u8]) -> M {
    let mut message = M::default();
    let _fault = message.merge(bytes);
    message
}

fn person(account: &[u8]) -> Option<Person> {
    let account: Account = readable_part(account);
    let player = u8::try_from(account.player?).ok()?;
    if account.name.is_empty() {
        return None;
    }
    let has_clan = !account.clan.is_empty() && account.clan != NO_CLAN;
    let clan = if has_clan { Some(account.clan.into()) } else { None };
    Some(Person { player: PlayerId(player), name: account.name.into(), clan })
}

/// The players whom a record names.
pub(crate) fn people(profile: &Profile) -> Vec<Person> {
    if profile.subtype != ACCOUNTS {
        return Vec::new();
    }
    if let Some(only) = person(&profile.data) {
        return vec![only];
    }
    let length = profile.data.len().min(LONGEST_LIST);
    let list: AccountList = readable_part(&profile.data[..length]);
    list.accounts.iter().filter_map(|account| person(account)).collect()
}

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

#[derive(Message)]
struct Account {
    #[prost(uint64, optional, tag = "1")]
    player: Option<u64>,
    /// It is declared as bytes, since a string would be refused unless it is UTF-8.
    #[prost(bytes = "vec", tag = "2")]
    name: Vec<u8>,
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

fn player_and_name(account: &[u8]) -> Option<(PlayerId, Text)> {
    let account: Account = readable_part(account);
    let player = u8::try_from(account.player?).ok()?;
    if account.name.is_empty() {
        return None;
    }
    Some((PlayerId(player), account.name.into()))
}

/// The players whom a record names, each with that name.
pub(crate) fn names(profile: &Profile) -> Vec<(PlayerId, Text)> {
    if profile.subtype != ACCOUNTS {
        return Vec::new();
    }
    if let Some(only) = player_and_name(&profile.data) {
        return vec![only];
    }
    let length = profile.data.len().min(LONGEST_LIST);
    let list: AccountList = readable_part(&profile.data[..length]);
    list.accounts.iter().filter_map(|account| player_and_name(account)).collect()
}

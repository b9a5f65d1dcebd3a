//! A person's account, which is written as region, game, realm and number: `2-S2-1-1234567`.

use crate::Text;
use crate::starcraft2::members::Account;

/// The account that a slot or an event spells out, if it is one. A bot's has the number 0.
pub(super) fn of_handle(handle: &Text) -> Option<String> {
    let handle = handle.to_str()?;
    let (region, rest) = handle.split_once("-S2-")?;
    let (realm, number) = rest.split_once('-')?;
    spelled(region.parse().ok()?, realm.parse().ok()?, number.parse().ok()?)
}

/// The account in the details, which is the only one before base build 17266.
pub(super) fn of_details(account: &Account) -> Option<String> {
    let part = |number: Option<i64>| u64::try_from(number?).ok();
    spelled(part(account.region)?, part(account.realm)?, part(account.id)?)
}

fn spelled(region: u64, realm: u64, number: u64) -> Option<String> {
    if number == 0 { None } else { Some(format!("{region}-S2-{realm}-{number}")) }
}

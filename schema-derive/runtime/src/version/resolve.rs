//! From what a person typed to the entry of an axis.

use alloc::borrow::ToOwned;
use alloc::string::String;
use alloc::vec::Vec;

use crate::{Error, ErrorKind, Result, Version, VersionNumber, Warning};

/// A version found from what a person typed or a file says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resolved<V> {
    /// The entry of the version axis that covers it.
    pub version: V,
    /// Set if it is newer than any release whose layouts are known.
    pub warning: Option<Warning>,
}

impl<V> Resolved<V> {
    /// A version and any warning about it.
    pub fn new(version: V, warning: Option<Warning>) -> Self {
        Self { version, warning }
    }
}

/// Finds an entry by its label, by its name or, on a numbered axis, by any release's number.
pub(crate) fn by_label_or_number<V: Version>(text: &str) -> Result<Resolved<V>> {
    let typed = text.trim();
    if let Some(version) = by_label(typed) {
        return Ok(Resolved::new(version, None));
    }
    if let Some(numbers) = V::__NUMBERS
        && let Some(number) = VersionNumber::parse(typed, numbers.decimals)
        && let Some(version) = numbers.entry::<V>(number)
    {
        let warning =
            if numbers.knows(number) { None } else { Some(Warning::newer_version(typed, version)) };
        return Ok(Resolved::new(version, warning));
    }
    let labels: Vec<_> = V::ALL.iter().map(|version| version.label()).collect();
    let message = format!("unknown version `{text}`; the versions are {}", labels.join(", "));
    Err(Error::new(ErrorKind::Syntax, message))
}

/// The exact label wins. Otherwise case and a leading `v` do not count, if only one entry then fits.
fn by_label<V: Version>(typed: &str) -> Option<V> {
    if let Some(exact) = V::ALL.iter().find(|version| version.label() == typed) {
        return Some(*exact);
    }
    let label = |version: V| version.label().to_owned();
    let variant_name = |version: V| format!("{version:?}");
    only_match(typed, label).or_else(|| only_match(typed, variant_name))
}

/// The entry whose `spelling` loosely matches what was typed, if there is exactly one.
fn only_match<V: Version>(typed: &str, spelling: fn(V) -> String) -> Option<V> {
    let loose = |text: &str| text.to_lowercase().trim_start_matches('v').to_owned();
    let is_match = |version: &V| loose(&spelling(*version)) == loose(typed);
    let matches: Vec<V> = V::ALL.iter().copied().filter(is_match).collect();
    match matches[..] {
        [version] => Some(version),
        _ => None,
    }
}

use std::str::FromStr;

use actionwire_schema::versions;

use crate::replay::newer_than_known;
use crate::{Error, ErrorKind, Resolved, Result};

/// The patches at which the layout of an action changed.
///
/// It parses from any patch number, such as `1.06`, `1.6`, `v1.26a`, `1.14B` or `2.0.2`. One that
/// is newer than any known gets the newest layouts; [`Format::resolve`](crate::Format::resolve) warns of that.
#[versions(eras, serde, crate = crate::schema)]
pub enum Patch {
    /// Reign of Chaos, up to 1.06.
    #[label("1.00")]
    V1_00,
    /// 1.07 to 1.12.
    #[label("1.07")]
    V1_07,
    /// 1.13 and 1.14.
    #[label("1.13")]
    V1_13,
    /// 1.14b to 2.0.1.
    #[label("1.14b")]
    V1_14b,
    /// 2.0.2 and later, which moved four ids and left the header's version as it was.
    #[label("2.0.2")]
    V2_0_2,
}

impl Patch {
    /// The era of patch 1.`minor`, taking 1.14 for the first of that number.
    pub(super) fn of_minor(minor: u32) -> Self {
        match minor {
            ..7 => Self::V1_00,
            7..13 => Self::V1_07,
            13 | 14 => Self::V1_13,
            _ => Self::V1_14b,
        }
    }
}

pub(super) fn resolve(text: &str) -> Result<Resolved<Patch>> {
    let lower = text.trim().to_ascii_lowercase();
    let plain = lower.trim_start_matches('v');
    let (digits, letter) = match plain.strip_suffix(|last: char| last.is_ascii_lowercase()) {
        Some(digits) => (digits, plain.chars().last()),
        None => (plain, None),
    };
    let parts: Vec<_> = digits.split('.').collect();
    let numbers: Option<Vec<u32>> = parts.iter().map(|part| part.parse().ok()).collect();
    let mistake = |message: String| Err(Error::new(ErrorKind::Syntax, message));
    let known = |version| Ok(Resolved::new(version, None));
    match numbers.unwrap_or_default()[..] {
        [1, minor @ 1..=3, ..] if parts[1].len() == 1 => {
            mistake(format!("`{text}` is ambiguous; write 1.0{minor} or 1.{minor}0"))
        }
        [1, 14, ..] if letter > Some('a') => known(Patch::V1_14b),
        [1, minor @ (0..=7 | 10..=36), ..] => known(Patch::of_minor(minor)),
        [2, 0] | [2, 0, 0 | 1, ..] => known(Patch::V1_14b),
        [2, 0, ..] => known(Patch::V2_0_2),
        [major, _, ..] if major >= 2 => {
            Ok(Resolved::new(Patch::V2_0_2, Some(newer_than_known(plain, Patch::V2_0_2))))
        }
        _ => mistake(format!(
            "unknown patch `{text}`; the patches are 1.00 to 1.07, 1.10 to 1.36 (with 1.14b) and 2.0 on, \
             and layouts change at 1.07, 1.13, 1.14b and 2.0.2"
        )),
    }
}

impl FromStr for Patch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        resolve(text).map(|resolved| resolved.version)
    }
}

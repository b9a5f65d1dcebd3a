use std::str::FromStr;

use actionwire_schema::{Numbered, Version, VersionNumber, versions};

use crate::{Error, ErrorKind, Resolved, Result, newer_than_known};

/// The patches at which the layout of an action changed.
///
/// It parses from any patch number, such as `1.06`, `1.6`, `v1.26a`, `1.14B` or `2.0.2`. One that
/// is newer than any known gets the newest layouts; [`Format::resolve`](crate::Format::resolve) warns of that.
#[versions(eras, serde, numbered, meta(Written), crate = crate::schema)]
pub enum Patch {
    /// Reign of Chaos, up to 1.06.
    #[label("1.00")]
    #[meta(Written::since(0, 0).typically(6, 4656))]
    V1_00,
    /// 1.07 to 1.12.
    #[label("1.07")]
    #[meta(Written::since(7, 0).typically(12, 6036))]
    V1_07,
    /// 1.13 and 1.14.
    #[label("1.13")]
    #[meta(Written::since(13, 0).typically(13, 6037))]
    V1_13,
    /// 1.14b to 2.0.1.
    #[label("1.14b")]
    #[meta(Written::since(14, 6040).typically(26, 6059))]
    V1_14b,
    /// 2.0.2 and later, which moved four ids and left the header's version as it was.
    #[label("2.0.2")]
    #[known("2.0")]
    #[meta(Written::since(10_100, 6117))]
    V2_0_2,
}

/// The version and the build in the headers of an era.
pub(super) struct Written {
    pub(super) first: (u32, u16),
    /// Those that a new replay gets.
    pub(super) typical: (u32, u16),
}

impl Written {
    fn since(version: u32, build: u16) -> Self {
        Self { first: (version, build), typical: (version, build) }
    }

    fn typically(self, version: u32, build: u16) -> Self {
        Self { typical: (version, build), ..self }
    }
}

pub(super) fn resolve(text: &str) -> Result<Resolved<Patch>> {
    let number = Patch::parse_number(text);
    let mistake = |message: String| Err(Error::new(ErrorKind::Syntax, message));
    let has_one_digit =
        text.split('.').nth(1).is_some_and(|minor| minor.matches(char::is_numeric).count() == 1);
    match (number.as_ref().map(VersionNumber::parts), number.zip(number.and_then(Patch::of_number)))
    {
        (Some([1, minor @ 1..=3, ..]), _) if has_one_digit => {
            mistake(format!("`{text}` is ambiguous; write 1.0{minor} or 1.{minor}0"))
        }
        (Some([1, 0..=7 | 10..=36, ..] | [2..=u32::MAX, _, ..]), Some((number, patch))) => Ok(
            Resolved::new(patch, (!Patch::knows(number)).then(|| newer_than_known(number, patch))),
        ),
        _ => mistake(format!(
            "unknown patch `{text}`; the patches are 1.00 to 1.07, 1.10 to 1.36 (with 1.14b) and 2.0 on, \
             and layouts change at {}",
            Patch::ALL[1..].iter().map(|patch| patch.label()).collect::<Vec<_>>().join(", ")
        )),
    }
}

impl FromStr for Patch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        resolve(text).map(|resolved| resolved.version)
    }
}

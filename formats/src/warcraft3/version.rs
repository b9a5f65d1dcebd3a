use alloc::string::String;
use alloc::vec::Vec;

use actionwire_schema::{Meta, Numbered, Version, VersionNumber, versions};

use crate::{Error, ErrorKind, Resolved, Result, Warning};

/// The patches at which the layout of an action changed.
///
/// It parses from any patch number, such as `1.06`, `1.6`, `v1.26a`, `1.14B` or `2.0.2`. One that
/// is newer than any known gets the newest layouts; [`Version::resolve`] warns of that.
#[versions(little, eras, serde, visit, numbered, meta(Written), from_str, resolve = resolve, crate = crate::schema)]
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
    #[meta(Written::since(14, 6040).typically(26, 6059).up_to("1.36"))]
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
    /// The era's last patch before a new major number, if it spans such a step.
    last_of_line: Option<&'static str>,
}

impl Written {
    fn since(version: u32, build: u16) -> Self {
        Self { first: (version, build), typical: (version, build), last_of_line: None }
    }

    fn up_to(self, patch: &'static str) -> Self {
        Self { last_of_line: Some(patch), ..self }
    }

    fn typically(self, version: u32, build: u16) -> Self {
        Self { typical: (version, build), ..self }
    }
}

/// Whether a patch with this number was released, or may yet be.
fn exists(number: VersionNumber, era: Patch) -> bool {
    let last = Meta::<Written>::meta(&era).last_of_line.and_then(Patch::parse_number);
    match (number.parts(), last.as_ref().map(VersionNumber::parts)) {
        // The expansion went from 1.07 to 1.10.
        ([_] | [1, 8 | 9, ..], _) => false,
        ([major, minor, ..], Some([last_major, last_minor])) if major == last_major => {
            minor <= last_minor
        }
        _ => true,
    }
}

fn resolve(text: &str) -> Result<Resolved<Patch>> {
    let number = Patch::parse_number(text);
    let mistake = |message: String| Err(Error::new(ErrorKind::Syntax, message));
    let has_one_digit =
        text.split('.').nth(1).is_some_and(|minor| minor.matches(char::is_numeric).count() == 1);
    if let Some([1, minor @ 1..=3, ..]) = number.as_ref().map(VersionNumber::parts)
        && has_one_digit
    {
        return mistake(format!("`{text}` is ambiguous; write 1.0{minor} or 1.{minor}0"));
    }
    if let Some(number) = number
        && let Some(patch) = Patch::of_number(number)
        && exists(number, patch)
    {
        let warning = (!Patch::knows(number)).then(|| Warning::newer_version(number, patch));
        return Ok(Resolved::new(patch, warning));
    }
    let eras: Vec<_> = Patch::ALL[1..].iter().map(|patch| patch.label()).collect();
    mistake(format!(
        "unknown patch `{text}`; the patches go from 1.00 to {}, and layouts change at {}",
        Patch::newest_known(),
        eras.join(", ")
    ))
}

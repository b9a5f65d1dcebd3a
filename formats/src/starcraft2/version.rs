use std::str::FromStr;

use actionwire_schema::{Version, versions};

use crate::replay::newer_than_known;
use crate::{Error, ErrorKind, Resolved, Result};

/// The base builds at which the layout of an event changed.
///
/// It parses from a base build, such as `19679`, or a release, such as `1.4.3`.
#[versions(serde, bits = LsbFirstBigEndian, crate = crate::schema)]
pub enum Build {
    /// 1.0.
    #[label("15405")]
    B15405,
    /// 1.1.
    #[label("16561")]
    B16561,
    /// 1.2 to 1.3.2.
    #[label("17266")]
    B17266,
    /// 1.3.3 and later 1.3.
    #[label("18468")]
    B18468,
    /// 1.4.
    #[label("19458")]
    B19458,
    /// 1.5 to 1.5.2. No replay confirms it.
    #[label("21995")]
    B21995,
    /// 1.5.3 and later 1.5.
    #[label("23260")]
    B23260,
    /// An early beta of 2.0, for which Blizzard has no table.
    #[label("23925")]
    B23925,
    /// The later betas of 2.0.
    #[label("24247")]
    B24247,
    /// 2.0.4 to 2.0.9.
    #[label("24944")]
    B24944,
    /// 2.0.10 and later 2.0.
    #[label("26490")]
    B26490,
    /// 2.1.
    #[label("27950")]
    B27950,
    /// The first betas of 3.0. No replay confirms it.
    #[label("34784")]
    B34784,
    /// The later betas of 3.0.
    #[label("36442")]
    B36442,
    /// 3.0.
    #[label("38215")]
    B38215,
    /// 3.0.3.
    #[label("38749")]
    B38749,
    /// The end of 3.0, and 3.1.
    #[label("38996")]
    B38996,
    /// 3.2 to 4.2.
    #[label("41743")]
    B41743,
    /// 4.3.
    #[label("64469")]
    B64469,
    /// 4.4 to 4.12.
    #[label("65895")]
    B65895,
    /// 5.0, known up to base build 98310.
    #[label("80669")]
    B80669,
}

const NEWEST_KNOWN: u32 = 98_310;
const NEWEST_RELEASE: [u32; 3] = [5, 0, 17];
const ANY: u32 = u32::MAX;

/// The first and last release of each era. They overlap where a release does not tell the era.
const RELEASES: &[([u32; 3], [u32; 3], Build)] = &[
    ([1, 0, 0], [1, 0, ANY], Build::B15405),
    ([1, 1, 0], [1, 1, ANY], Build::B16561),
    ([1, 2, 0], [1, 3, 2], Build::B17266),
    ([1, 3, 3], [1, 3, ANY], Build::B18468),
    ([1, 4, 0], [1, 4, ANY], Build::B19458),
    ([1, 5, 0], [1, 5, 2], Build::B21995),
    ([1, 5, 3], [1, 5, ANY], Build::B23260),
    ([2, 0, 0], [2, 0, 0], Build::B23925),
    ([2, 0, 0], [2, 0, 3], Build::B24247),
    ([2, 0, 4], [2, 0, 9], Build::B24944),
    ([2, 0, 10], [2, 0, ANY], Build::B26490),
    ([2, 1, 0], [2, 1, ANY], Build::B27950),
    ([2, 5, 0], [2, 5, ANY], Build::B34784),
    ([2, 5, 0], [2, 5, ANY], Build::B36442),
    ([3, 0, 0], [3, 0, 2], Build::B38215),
    ([3, 0, 1], [3, 0, ANY], Build::B38749),
    ([3, 0, 4], [3, 1, ANY], Build::B38996),
    ([3, 2, 0], [3, 19, ANY], Build::B41743),
    ([4, 0, 0], [4, 2, ANY], Build::B41743),
    ([4, 3, 0], [4, 3, ANY], Build::B64469),
    ([4, 4, 0], [4, 12, ANY], Build::B65895),
    ([5, 0, 0], [5, 0, ANY], Build::B80669),
];

impl Build {
    /// The era of a base build. One newer than any known gets the newest era, and a warning.
    pub fn of_base_build(base_build: u32) -> Result<Resolved<Self>> {
        let has_begun =
            |era: &&Self| era.label().parse().is_ok_and(|first: u32| first <= base_build);
        let version =
            *Self::ALL.iter().rfind(has_begun).ok_or_else(|| unknown(&base_build.to_string()))?;
        let warning = (base_build > NEWEST_KNOWN)
            .then(|| newer_than_known(format_args!("base build {base_build}"), NEWEST_KNOWN));
        Ok(Resolved::new(version, warning))
    }
}

fn unknown(text: &str) -> Error {
    let eras: Vec<_> = Build::ALL.iter().map(|era| era.label()).collect();
    let choices = format!(
        "give a release from 1.0 on, or a base build; layouts change at {}",
        eras.join(", ")
    );
    Error::new(ErrorKind::Unsupported, format!("unknown build `{text}`; {choices}"))
}

pub(super) fn resolve(text: &str) -> Result<Resolved<Build>> {
    let plain = text.trim().trim_start_matches(['v', 'V', 'b', 'B']);
    let numbers: Option<Vec<u32>> = plain.split('.').map(|part| part.parse().ok()).collect();
    let (first, last) = match numbers.unwrap_or_default()[..] {
        [base_build] => return Build::of_base_build(base_build),
        [major, minor] => ([major, minor, 0], [major, minor, ANY]),
        [major, minor, revision] | [major, minor, revision, _] => {
            ([major, minor, revision], [major, minor, revision])
        }
        _ => return Err(unknown(text)),
    };
    if first > NEWEST_RELEASE {
        let [major, minor, revision] = NEWEST_RELEASE;
        let newest = format!("{major}.{minor}.{revision}");
        let warning = newer_than_known(format_args!("release {plain}"), newest);
        return Ok(Resolved::new(Build::of_base_build(NEWEST_KNOWN)?.version, Some(warning)));
    }
    let eras = RELEASES.iter().filter(|(start, end, _)| *start <= last && first <= *end);
    match eras.map(|(.., era)| *era).collect::<Vec<_>>()[..] {
        [] => Err(unknown(text)),
        [version] => Ok(Resolved::new(version, None)),
        ref several => {
            let choices: Vec<_> = several
                .iter()
                .map(|era| format!("{era} ({})", era.doc().trim_end_matches('.')))
                .collect();
            Err(Error::new(
                ErrorKind::Syntax,
                format!("`{text}` is ambiguous; give a base build: {}", choices.join(", ")),
            ))
        }
    }
}

impl FromStr for Build {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        resolve(text).map(|resolved| resolved.version)
    }
}

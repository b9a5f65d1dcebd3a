use alloc::string::ToString;
use alloc::vec::Vec;

use actionwire_schema::{Meta, Numbered, Version, versions};

use crate::{Error, ErrorKind, Resolved, Result, Warning};

/// The base builds at which the layout of an event changed.
///
/// It parses from a base build, such as `19679`, or a release, such as `1.4.3`.
#[versions(serde, visit, numbered, meta(Releases), bits = LsbFirstBigEndian, from_str, resolve = resolve, crate = crate::schema)]
pub enum Build {
    /// 1.0.
    #[label("15405")]
    #[meta(Releases::new([1, 0, 0], [1, 0, ANY]))]
    B15405,
    /// 1.1.
    #[label("16561")]
    #[meta(Releases::new([1, 1, 0], [1, 1, ANY]))]
    B16561,
    /// 1.2 to 1.3.2.
    #[label("17266")]
    #[meta(Releases::new([1, 2, 0], [1, 3, 2]))]
    B17266,
    /// 1.3.3 and later 1.3.
    #[label("18468")]
    #[meta(Releases::new([1, 3, 3], [1, 3, ANY]))]
    B18468,
    /// 1.4.
    #[label("19458")]
    #[meta(Releases::new([1, 4, 0], [1, 4, ANY]))]
    B19458,
    /// 1.5 to 1.5.2. No replay confirms it.
    #[label("21995")]
    #[meta(Releases::new([1, 5, 0], [1, 5, 2]))]
    B21995,
    /// 1.5.3 and later 1.5.
    #[label("23260")]
    #[meta(Releases::new([1, 5, 3], [1, 5, ANY]))]
    B23260,
    /// An early beta of 2.0, for which Blizzard has no table.
    #[label("23925")]
    #[meta(Releases::new([2, 0, 0], [2, 0, 0]))]
    B23925,
    /// The later betas of 2.0.
    #[label("24247")]
    #[meta(Releases::new([2, 0, 0], [2, 0, 3]))]
    B24247,
    /// 2.0.4 to 2.0.9.
    #[label("24944")]
    #[meta(Releases::new([2, 0, 4], [2, 0, 9]))]
    B24944,
    /// 2.0.10 and later 2.0.
    #[label("26490")]
    #[meta(Releases::new([2, 0, 10], [2, 0, ANY]))]
    B26490,
    /// 2.1.
    #[label("27950")]
    #[meta(Releases::new([2, 1, 0], [2, 1, ANY]))]
    B27950,
    /// The first betas of 3.0. No replay confirms it.
    #[label("34784")]
    #[meta(Releases::new([2, 5, 0], [2, 5, ANY]))]
    B34784,
    /// The later betas of 3.0.
    #[label("36442")]
    #[meta(Releases::new([2, 5, 0], [2, 5, ANY]))]
    B36442,
    /// 3.0.
    #[label("38215")]
    #[meta(Releases::new([3, 0, 0], [3, 0, 2]))]
    B38215,
    /// 3.0.3.
    #[label("38749")]
    #[meta(Releases::new([3, 0, 1], [3, 0, ANY]))]
    B38749,
    /// The end of 3.0, and 3.1.
    #[label("38996")]
    #[meta(Releases::new([3, 0, 4], [3, 1, ANY]))]
    B38996,
    /// 3.2 to 4.2.
    #[label("41743")]
    #[meta(Releases::new([3, 2, 0], [4, 2, ANY]))]
    B41743,
    /// 4.3.
    #[label("64469")]
    #[meta(Releases::new([4, 3, 0], [4, 3, ANY]))]
    B64469,
    /// 4.4 to 4.12.
    #[label("65895")]
    #[meta(Releases::new([4, 4, 0], [4, 12, ANY]))]
    B65895,
    /// 5.0.
    #[label("80669")]
    #[known(98310)]
    #[meta(Releases::new([5, 0, 0], [5, 0, ANY]).known([5, 0, 17]))]
    B80669,
}

const ANY: u32 = u32::MAX;

/// The first and last release of an era. Those of two eras overlap where a release does not tell which.
struct Releases {
    first: [u32; 3],
    last: [u32; 3],
    /// The last of them whose layouts are confirmed.
    known: [u32; 3],
}

impl Releases {
    fn new(first: [u32; 3], last: [u32; 3]) -> Self {
        Self { first, last, known: last }
    }

    fn known(self, known: [u32; 3]) -> Self {
        Self { known, ..self }
    }
}

impl Build {
    /// The era of a base build. One newer than any known gets the newest era, and a warning.
    pub fn of_base_build(base_build: u32) -> Result<Resolved<Self>> {
        let version =
            Self::of_number(base_build.into()).ok_or_else(|| unknown(&base_build.to_string()))?;
        let warning = (!Self::knows(base_build.into())).then(|| {
            Warning::newer_version(format_args!("base build {base_build}"), Self::newest_known())
        });
        Ok(Resolved::new(version, warning))
    }

    fn releases(self) -> Releases {
        self.meta()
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

fn resolve(text: &str) -> Result<Resolved<Build>> {
    let plain = text.trim().trim_start_matches(['v', 'V', 'b', 'B']);
    // One number is a base build. A release stands for the range from its `first` to its `last`.
    let numbers: Option<Vec<u32>> = plain.split('.').map(|part| part.parse().ok()).collect();
    let (first, last) = match numbers.unwrap_or_default()[..] {
        [base_build] => return Build::of_base_build(base_build),
        [major, minor] => ([major, minor, 0], [major, minor, ANY]),
        [major, minor, revision] | [major, minor, revision, _] => {
            ([major, minor, revision], [major, minor, revision])
        }
        _ => return Err(unknown(text)),
    };
    if let Some(newest) = Build::ALL.last().filter(|newest| first > newest.releases().known) {
        let warning =
            Warning::newer_version(format_args!("release {plain}"), Build::newest_known());
        return Ok(Resolved::new(*newest, Some(warning)));
    }
    let covers = |era: &Build| era.releases().first <= last && first <= era.releases().last;
    match Build::ALL.iter().copied().filter(covers).collect::<Vec<_>>()[..] {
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

use std::str::FromStr;

use actionwire_schema::versions;

use crate::replay::newer_than_known;
use crate::{Error, ErrorKind, Resolved, Result};

/// The save versions at which the layout of an action changed.
///
/// It parses from a save version, such as `11.76` or `63`, or from `userpatch`.
#[versions(serde, crate = crate::schema)]
pub enum SaveVersion {
    /// Age of Kings and its trial. An action from another machine has a tail of 12 bytes.
    #[label("11.50")]
    V11_50,
    /// The Conquerors, with the same tails. It also reads UserPatch's actions.
    #[label("11.76")]
    V11_76,
    /// UserPatch, which has save version 11.76 and writes no tails. A file's tag tells it apart.
    #[label("userpatch")]
    UserPatch,
    /// HD, with tails of 8 bytes.
    #[label("11.97")]
    V11_97,
    /// HD without tails.
    #[label("12.49")]
    V12_49,
    /// The first Definitive Edition.
    #[label("12.97")]
    V12_97,
    /// Orders and moves have 8 flag bytes.
    #[label("13.07")]
    V13_07,
    /// Research gains a word.
    #[label("13.13")]
    V13_13,
    /// Orders and moves have 4 flag bytes again.
    #[label("13.17")]
    V13_17,
    /// An attack move gains flags.
    #[label("26.16")]
    V26_16,
    /// The late Definitive Edition, with a prefix and other field orders. It starts at save 26.32.
    #[label("37")]
    V37,
    /// Orders and moves have 6 flag bytes.
    #[label("60.1")]
    V60_1,
    /// A garrison gains a flag.
    #[label("61.5")]
    V61_5,
    /// A gather point gains a flag.
    #[label("63")]
    V63,
    /// A queue and the computer's order gain a word, and an ungarrison a flag. Known up to 68.
    #[label("66")]
    V66,
}

/// Where each entry starts, in hundredths: at the first save in which it was seen. The last ones seen
/// before 12.49, 13.07, 13.13, 13.17, 26.16, 26.32, 60.1, 63 and 66.3 are 12.36, 13.03, 13.08, 13.15,
/// 25.06, 26.21, 50.6, 62 and 64.3, so a change may lie anywhere between.
const STARTS: &[(u32, SaveVersion)] = &[
    (1150, SaveVersion::V11_50),
    (1176, SaveVersion::V11_76),
    (1197, SaveVersion::V11_97),
    (1249, SaveVersion::V12_49),
    (1297, SaveVersion::V12_97),
    (1307, SaveVersion::V13_07),
    (1313, SaveVersion::V13_13),
    (1317, SaveVersion::V13_17),
    (2616, SaveVersion::V26_16),
    (2632, SaveVersion::V37),
    (6010, SaveVersion::V60_1),
    (6150, SaveVersion::V61_5),
    (6300, SaveVersion::V63),
    (6600, SaveVersion::V66),
];
const NEWEST_KNOWN: u32 = 6800;

pub(super) fn hundredths(save: f64) -> u32 {
    #[allow(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "saturating is right"
    )]
    return (save * 100.0).round() as u32;
}

pub(super) fn of_number(save: f64) -> Result<Resolved<SaveVersion>> {
    let start = STARTS.iter().rfind(|(start, _)| save.is_finite() && *start <= hundredths(save));
    let &(_, version) = start.ok_or_else(|| unknown(&save.to_string()))?;
    let warning = (hundredths(save) > NEWEST_KNOWN).then(|| {
        newer_than_known(format_args!("save version {save}"), f64::from(NEWEST_KNOWN) / 100.0)
    });
    Ok(Resolved::new(version, warning))
}

fn unknown(text: &str) -> Error {
    let starts: Vec<_> =
        STARTS.iter().map(|(start, _)| format!("{:.2}", f64::from(*start) / 100.0)).collect();
    let choices =
        format!("give `userpatch` or a save version; layouts change at {}", starts.join(", "));
    Error::new(ErrorKind::Unsupported, format!("unknown save version `{text}`; {choices}"))
}

pub(super) fn resolve(text: &str) -> Result<Resolved<SaveVersion>> {
    let plain = text.trim().to_ascii_lowercase();
    if plain == "userpatch" {
        return Ok(Resolved::new(SaveVersion::UserPatch, None));
    }
    of_number(plain.trim_start_matches('v').replace(',', ".").parse().map_err(|_| unknown(text))?)
}

impl FromStr for SaveVersion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        resolve(text).map(|resolved| resolved.version)
    }
}

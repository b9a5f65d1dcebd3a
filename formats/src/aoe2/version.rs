use alloc::string::ToString;
use alloc::vec::Vec;

use actionwire_schema::{Numbered, Version, VersionNumber, versions};

use crate::{Error, ErrorKind, Resolved, Result, Warning};

/// The save versions at which the layout of an action changed.
///
/// It parses from a save version, such as `11.76` or `63`, or from `userpatch`.
// An entry starts at the first save in which it was seen. The last ones seen before 12.49, 13.07,
// 13.13, 13.17, 26.16, 26.32, 60.1, 63 and 66.3 are 12.36, 13.03, 13.08, 13.15, 25.06, 26.21, 50.6, 62
// and 64.3, so a change may lie anywhere between.
#[versions(little, serde, visit, numbered(decimals = 2), from_str, resolve = resolve, crate = crate::schema)]
#[common {
    /// Who gives the command. Only the late layout says.
    #[wire(since = V37)]
    pub player: Option<PlayerId>,
    #[wire(since = V37, length_of_rest)]
    size: u16,
    #[wire(count_of = units, repr(..V37 => u8, _ => u32))]
    count: u8,
    /// The object that was clicked, if any.
    #[wire(default = ObjectId::NONE)]
    pub target: ObjectId,
    /// Where on the map, in tiles.
    pub at: Point,
    /// An id for the command; mostly -1.
    #[wire(default = -1)]
    pub unique: i32,
    /// Those that were selected, and obey.
    pub units: Vec<ObjectId>,
    /// Stale memory after an action from another machine.
    #[wire(until = V12_49, kept)]
    pub tail: Tail,
}]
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
    #[number("26.32")]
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
    /// A queue and the computer's order gain a word, and an ungarrison a flag.
    #[label("66")]
    #[known("68")]
    V66,
}

pub(super) fn hundredths(save: f64) -> u32 {
    #[allow(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "saturating is right"
    )]
    return (save * 100.0 + 0.5) as u32;
}

pub(super) fn number(save: f64) -> Option<VersionNumber> {
    if !save.is_finite() {
        return None;
    }
    let rounded = hundredths(save);
    let text = format!("{}.{:02}", rounded / 100, rounded % 100);
    SaveVersion::parse_number(&text)
}

pub(super) fn of_number(save: f64) -> Result<Resolved<SaveVersion>> {
    let found = number(save).and_then(|number| Some((number, SaveVersion::of_number(number)?)));
    let (number, version) = found.ok_or_else(|| unknown(&save.to_string()))?;
    let warning = (!SaveVersion::knows(number)).then(|| {
        Warning::newer_version(format_args!("save version {save}"), SaveVersion::newest_known())
    });
    Ok(Resolved::new(version, warning))
}

fn unknown(text: &str) -> Error {
    let starts: Vec<_> =
        SaveVersion::ALL.iter().filter_map(|era| Some(era.number()?.to_string())).collect();
    let choices =
        format!("give `userpatch` or a save version; layouts change at {}", starts.join(", "));
    Error::new(ErrorKind::Unsupported, format!("unknown save version `{text}`; {choices}"))
}

fn resolve(text: &str) -> Result<Resolved<SaveVersion>> {
    let plain = text.trim().to_ascii_lowercase();
    if plain == "userpatch" {
        return Ok(Resolved::new(SaveVersion::UserPatch, None));
    }
    of_number(plain.trim_start_matches('v').replace(',', ".").parse().map_err(|_| unknown(text))?)
}

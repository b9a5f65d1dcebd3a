//! Four layouts of Age of Empires II were wrong in format 1, so its lines name the wrong bytes.
//!
//! Such a line is parsed into the layout as it was then, which is frozen here, and encoded. Those are
//! the bytes that it came from. Today's table decodes them anew, or they become an `Unknown` action.

use actionwire_schema::hex::{self, Hex};
use actionwire_schema::{Numbered, Padding, Result, actions, layout};
use actionwire_tools::{Revision, Table, json};
use serde_json::{Value, json};

use super::JsonLine;

const CORRECTED: Revision = Revision(2);

/// The lines of these actions say that they have the corrected meaning.
pub(crate) const REVISIONS: &[(&str, Revision)] =
    &[("AiOrder", CORRECTED), ("AiWork", CORRECTED), ("Build", CORRECTED), ("Retreat", CORRECTED)];

/// The first save that has the late layouts.
const FIRST_LATE_SAVE: &str = "26.32";

/// `A` is today's table.
pub(crate) fn line<A: Table<Version: Numbered>>(
    line: &mut JsonLine,
    revision: Revision,
    version: A::Version,
) -> Result<()> {
    let is_late = version.number() >= A::Version::parse_number(FIRST_LATE_SAVE);
    if revision < CORRECTED
        && let Some(bytes) = old_bytes(line, is_late)
    {
        return replace_action::<A>(line, &bytes, version);
    }
    // Both formats gave every `AiOrder` this key, and it is all zeros unless it was migrated above.
    if line.get("action").is_some_and(|action| action == "AiOrder")
        && let Some(Value::Object(fields)) = line.get_mut("fields")
        && fields.get("unknown").is_some_and(|words| json::parse(words) == Ok([0_i32; 4]))
    {
        fields.remove("unknown");
    }
    Ok(())
}

/// The bytes that a line stood for in format 1, if they differ from today's reading of it. A line that
/// the old layout cannot hold was never written then, and so can only have today's meaning.
fn old_bytes(line: &JsonLine, is_late: bool) -> Option<Vec<u8>> {
    let name = line.get("action")?.as_str()?;
    // The keys for which that layout had no place, and the values that they had to have.
    let placeless = match (name, is_late) {
        ("Build", true) => json!({"frame": 0}),
        ("AiOrder", true) => json!({
            "issuer": 0, "first": 0, "order": 0, "priority": 0, "target": -1, "target_player": 0
        }),
        ("AiWork", true) => json!({}),
        ("Retreat", false) => json!({"player": null}),
        _ => return None,
    };
    let mut fields = line.get("fields")?.as_object()?.clone();
    for (key, only_value) in placeless.as_object()? {
        // Numbers are compared as floats, since a tool may have saved 0 as 0.0.
        if fields.remove(key).is_some_and(|value| value.as_f64() != only_value.as_f64()) {
            return None;
        }
    }
    if let Some(flags) = fields.get_mut("flags") {
        *flags = little_endian(flags.as_str()?)?.into();
    }
    json::parse::<OldAction>(&json!({name: fields})).ok()?.encode().ok()
}

/// A line has flags as hex without the zeros at its end, and the old layouts take them as a number.
fn little_endian(flags: &str) -> Option<u64> {
    let mut bytes = [0; size_of::<u64>()];
    let stated = hex::parse(flags).ok()?;
    bytes.get_mut(..stated.len())?.copy_from_slice(&stated);
    Some(u64::from_le_bytes(bytes))
}

fn replace_action<A: Table>(line: &mut JsonLine, bytes: &[u8], version: A::Version) -> Result<()> {
    let (name, fields) = if let Ok(action) = A::decode(bytes, version) {
        (action.name(), json::fields(&action)?)
    } else {
        // Bytes that no layout fits belong to no player.
        line.remove("player");
        ("Unknown", json!({"bytes": Hex(bytes).to_string()}))
    };
    line.insert("action".to_owned(), name.into());
    line.insert("fields".to_owned(), fields);
    Ok(())
}

#[actions(id = u8, serde, crate = crate::schema)]
enum OldAction {
    #[id(2)]
    AiWork(OldAiWork),
    #[id(10)]
    AiOrder(OldAiOrder),
    #[id(35)]
    Retreat(OldRetreat),
    #[id(102)]
    Build(OldBuild),
}

#[layout(serde, crate = crate::schema)]
struct OldPoint {
    x: f32,
    y: f32,
}

/// Save 37 has two bytes of flags, and not four.
#[layout(serde, crate = crate::schema)]
struct OldAiWork {
    player: u8,
    #[wire(length_of_rest)]
    size: u16,
    #[wire(default = -1)]
    target: i32,
    at: OldPoint,
    #[wire(count_of = units)]
    count: i32,
    #[wire(default)]
    flags: u32,
    units: Vec<i32>,
}

/// It was always taken to be long, with a size that counts the list. Its last four bytes had the names
/// of their neighbours.
#[layout(serde, crate = crate::schema)]
struct OldAiOrder {
    player: u8,
    #[wire(length_of_rest)]
    size: u16,
    #[wire(count_of = units, unlisted = 1)]
    count: i32,
    #[wire(default)]
    unknown: [i32; 4],
    at: OldPoint,
    height: f32,
    range: f32,
    immediate: u8,
    front: u8,
    pad3: Padding<2>,
    units: Option<Vec<i32>>,
}

/// Only the saves from 13.07 to 13.15 have eight bytes of flags.
#[layout(serde, crate = crate::schema)]
struct OldRetreat {
    pad1: Padding<3>,
    #[wire(default = -1)]
    target: i32,
    #[wire(count_of = units)]
    count: u8,
    pad2: Padding<3>,
    at: OldPoint,
    #[wire(default)]
    flags: u64,
    units: Vec<i32>,
}

/// The first of its four bytes of flags is the frame.
#[layout(serde, crate = crate::schema)]
struct OldBuild {
    player: u8,
    #[wire(length_of_rest)]
    size: u16,
    #[wire(count_of = units)]
    count: u32,
    at: OldPoint,
    kind: i32,
    #[wire(default = -1)]
    unique: i32,
    #[wire(kept)]
    unknown: i32,
    #[wire(default)]
    flags: u32,
    units: Vec<i32>,
}

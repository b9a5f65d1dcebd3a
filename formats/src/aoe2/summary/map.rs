//! The map's name, which an id tells only for the game's own maps.

use memchr::memmem;

use super::code_page::CodePage;
use crate::aoe2::SaveVersion;
use crate::aoe2::container::seats::terminated;
use crate::aoe2::container::snapshot::{MapId, Save, Snapshot};
use crate::aoe2::summary::data_set::DataSet;
use crate::aoe2::summary::names;
use crate::{Result, Text};

/// The maps up to this one are the same in every edition and in the mods that add their own.
const LAST_COMMON: i32 = 33;
/// In save 12.36 the maps after this one have moved.
const LAST_UNMOVED: i32 = 48;
const CUSTOM: [&str; 2] = ["Custom", "Custom Map Pool"];

/// The name, and its stored bytes if those are others.
pub(super) type MapName = (Text, Option<Text>);

/// `None` for a scenario and for a map that nothing names. It fails if the header lacks a part.
pub(super) fn name(
    snapshot: &Snapshot,
    data_set: DataSet,
    version: SaveVersion,
) -> Result<Option<MapName>> {
    if snapshot.is_scenario() || data_set == DataSet::ReturnOfRome {
        return Ok(None);
    }
    let id = id(snapshot).filter(|id| match data_set {
        DataSet::Standard => snapshot.save != Save::V12_36 || id.0 <= LAST_UNMOVED,
        DataSet::WololoKingdoms | DataSet::UnnumberedMod => id.0 <= LAST_COMMON,
        _ => false,
    });
    let missing = || snapshot.lacks("the part of the header that names the map fits no layout");
    match id.and_then(|id| names::map(id, version)) {
        Some(name) if !CUSTOM.contains(&name) => Ok(Some((name.into(), None))),
        _ if snapshot.save < Save::V12_49 => {
            let instructions = &snapshot.texts.as_ref().ok_or_else(missing)?.value.instructions;
            Ok(in_instructions(&terminated(instructions), snapshot.save))
        }
        Some(_) => {
            let script = snapshot.lobby_end.as_ref().ok_or_else(missing)?.value.map_script();
            Ok(script.and_then(trimmed).map(|name| (name, None)))
        }
        None => Ok(None),
    }
}

fn id(snapshot: &Snapshot) -> Option<MapId> {
    if snapshot.save.has_lobby_block() {
        Some(snapshot.options.as_ref()?.value.map)
    } else {
        snapshot.settings.as_ref()?.value.map
    }
}

/// The third line is a label, a colon and the name, to which UserPatch may add its modes.
fn in_instructions(instructions: &Text, save: Save) -> Option<MapName> {
    // HD writes UTF-8, though an early one may have kept a code page for the game's own words.
    let is_utf8 = !save.is_classic() && instructions.to_str().is_some();
    let page = if is_utf8 { CodePage::default() } else { CodePage::of_instructions(instructions) };
    let line = instructions.as_bytes().split(|byte| *byte == b'\n').nth(2)?;
    let colon_ends = [":", "："].into_iter().filter_map(|colon| {
        let colon = page.encode(colon);
        Some(memmem::find(line, &colon)? + colon.len())
    });
    let rest = &line[colon_ends.min()?..];
    let name = &rest[..memmem::find(rest, b": !").unwrap_or(rest.len())];
    Some(page.decode_keeping(trimmed(name)?))
}

fn trimmed(name: &[u8]) -> Option<Text> {
    let name = name.trim_ascii();
    let name = name.strip_suffix(b".rms").unwrap_or(name).trim_ascii();
    (!name.is_empty()).then(|| name.into())
}

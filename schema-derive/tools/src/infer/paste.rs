//! Changes in words, and as source to paste.

use actionwire_schema::ActionId;
use actionwire_schema::model::Row;

use super::report::{Change, Kind, amount};
use super::table::{Entry, Table};

fn literal(id: ActionId) -> String {
    format!("0x{:02X}", id.0)
}

pub(super) fn moved(entry: &Entry, id: ActionId) -> String {
    let name = entry.name;
    format!("#[id(..NEW => {}, _ => {})] {name}({name}),", literal(entry.id), literal(id))
}

pub(super) fn added(table: &Table, id: ActionId, size: Option<usize>) -> Change {
    let (axis, name) = (table.axis, format!("Action{:02X}", id.0));
    let (stated, field, words) = match size {
        Some(size) => {
            let rest = size.saturating_sub(table.id_bytes(id).len());
            (
                format!("#[size({size})]\n"),
                format!("pub unknown: Padding<{rest}>"),
                amount(size, "byte"),
            )
        }
        None => (
            String::new(),
            "#[wire(repr(Blob<ToEnd>))] pub unknown: Bytes".into(),
            "several sizes".into(),
        ),
    };
    let paste = format!(
        "#[layout({axis})]\n{stated}pub struct {name} {{ {field} }}\n// In the table:\n#[id(NEW.. => {})] {name}({name}),",
        literal(id)
    );
    Change { size, paste, ..Change::new(id, Kind::New, format!("{id} is new, with {words}")) }
}

/// `places` are the likeliest offsets, in order; `None` is the end.
pub(super) fn resized(
    entry: &Entry,
    by: isize,
    places: &[Option<usize>],
    actions: &[&[u8]],
) -> Change {
    let (count, name, id) = (by.unsigned_abs(), entry.name, entry.id);
    let size = entry.size.and_then(|size| size.checked_add_signed(by));
    let before = |place: Option<usize>| match place {
        Some(at) => {
            entry.placed().take_while(|(offset, _)| *offset < at).last().map(|(_, row)| row)
        }
        None => entry.rows.last(),
    };
    let words = |place: Option<usize>| match (place, before(place)) {
        (None, _) => "at the end".to_owned(),
        (_, Some(row)) => format!("after `{}`", row.path),
        (_, None) => "after the id".to_owned(),
    };
    let place = places.last().copied().flatten();
    let somewhere = match places {
        _ if actions.is_empty() && size.is_some() => String::new(),
        [first, .., _] => format!(", probably {} or as early as {}", words(place), words(*first)),
        _ => format!(", probably {}", words(place)),
    };
    let (field, edit) = if by > 0 {
        let kind = if matches!(count, 1 | 2 | 4 | 8) {
            format!("u{}", count * 8)
        } else {
            format!("Padding<{count}>")
        };
        let edit = format!(
            "// In {name}, {}:\n#[wire(since = NEW, default)]\npub unknown: {kind},",
            words(place)
        );
        (before(place), edit)
    } else {
        removed(entry, place, count)
    };
    let stated =
        entry.size.zip(size).map(|(old, new)| format!("#[size(..NEW => {old}, _ => {new})]\n"));
    let total = size.map(|size| format!(" to {size}")).unwrap_or_default();
    let (kind, verb) = if by > 0 { (Kind::Grown, "grew") } else { (Kind::Shrunk, "shrank") };
    let description =
        format!("{name}, {id}, {verb} by {}{total}{somewhere}", amount(count, "byte"));
    Change {
        was: Some(id),
        size,
        action: Some(name),
        bits: i64::try_from(by).unwrap_or(0) * 8,
        field: field.map(|row| row.path.clone()),
        paste: stated.unwrap_or_default() + &edit,
        ..Change::new(id, kind, description)
    }
}

/// The first field that loses bytes, and what to do to each.
fn removed(entry: &Entry, place: Option<usize>, count: usize) -> (Option<&Row>, String) {
    let Some(start) = place.or_else(|| entry.size?.checked_sub(count)) else {
        return (
            entry.rows.last(),
            format!("// Give the last fields of {} `until = NEW`.", entry.name),
        );
    };
    let edits = entry.placed().filter_map(|(offset, row)| {
        let length = usize::try_from(row.shape.bits(false)? / 8).ok()?;
        let lost = (offset + length).min(start + count).checked_sub(offset.max(start))?;
        let attribute = match length - lost {
            _ if lost == 0 => return None,
            0 => "#[wire(until = NEW, default)]".to_owned(),
            left if row.shape.inner().is_some() => {
                format!("// It has {} from NEW on.", amount(left, "byte"))
            }
            left => format!("#[wire(repr(..NEW => {}, _ => u{}))]", row.wire, left * 8),
        };
        Some((row, format!("// On `{}` of {}:\n{attribute}", row.path, entry.name)))
    });
    let (rows, edits): (Vec<_>, Vec<_>) = edits.unzip();
    (rows.first().copied(), edits.join("\n"))
}

//! Changes in words, and as source to paste.

use actionwire_schema::ActionId;
use actionwire_schema::model::{Row, Shape};

use super::reading::Place;
use super::report::{Change, Kind, amount};
use super::table::{KnownAction, Table, size_of_shape};

/// What to do to the fields of a layout.
struct FieldEdit<'a> {
    /// The first field that loses bytes, or the one after which bytes are added.
    field: Option<&'a Row>,
    source: String,
}

fn literal(id: ActionId) -> String {
    format!("0x{:02X}", id.0)
}

/// The table's line for an action that has moved to `id`.
pub(super) fn moved(action: &KnownAction, id: ActionId) -> String {
    let name = action.name;
    format!("#[id(..NEW => {}, _ => {})] {name}({name}),", literal(action.id), literal(id))
}

/// A new action. It has `size` bytes in all and `fields` bytes in its fields, unless those vary.
pub(super) fn added(
    table: &Table,
    id: ActionId,
    size: Option<usize>,
    fields: Option<usize>,
) -> Change {
    let name = format!("Action{:02X}", id.0);
    let mut lines = vec![format!("#[layout({})]", table.axis)];
    if let Some(size) = size {
        lines.push(format!("#[size({size})]"));
    }
    if let Some(fields) = fields {
        lines.push(format!("pub struct {name} {{ pub unknown: Padding<{fields}> }}"));
    } else {
        lines
            .push(format!("pub struct {name} {{ #[wire(repr(Blob<ToEnd>))] pub unknown: Bytes }}"));
    }
    lines.push("// In the table:".into());
    lines.push(format!("#[id(NEW.. => {})] {name}({name}),", literal(id)));

    let description = match size {
        Some(size) => format!("{id} is new, with {}", amount(size, "byte")),
        None => format!("{id} is new, with several sizes"),
    };
    Change { size, paste: lines.join("\n"), ..Change::new(id, Kind::New, description) }
}

/// An action that has gained or lost bytes. `places` are the likeliest, from front to back, and the
/// source is written for the last of them.
pub(super) fn resized(
    action: &KnownAction,
    by: isize,
    places: &[Place],
    occurrences: &[&[u8]],
) -> Change {
    let count = by.unsigned_abs();
    let size = action.size.and_then(|size| size.checked_add_signed(by));
    let place = places.last().copied().unwrap_or(Place::End);
    let has_grown = by > 0;

    let verb = if has_grown { "grew" } else { "shrank" };
    let total = size.map(|size| format!(" to {size}")).unwrap_or_default();
    let whereabouts = match places {
        // In an action of a fixed size only the values tell the place, and here there are none.
        _ if occurrences.is_empty() && size.is_some() => String::new(),
        [first, .., _] => format!(
            ", probably {} or as early as {}",
            in_words(action, place),
            in_words(action, *first)
        ),
        _ => format!(", probably {}", in_words(action, place)),
    };
    let description = format!(
        "{}, {}, {verb} by {}{total}{whereabouts}",
        action.name,
        action.id,
        amount(count, "byte")
    );

    let edit =
        if has_grown { insertion(action, place, count) } else { removal(action, place, count) };
    let paste = match (action.size, size) {
        (Some(old), Some(new)) => format!("#[size(..NEW => {old}, _ => {new})]\n{}", edit.source),
        _ => edit.source,
    };
    let kind = if has_grown { Kind::Grown } else { Kind::Shrunk };
    Change {
        was: Some(action.id),
        size,
        action: Some(action.name),
        bits: i64::try_from(by).unwrap_or(0) * 8,
        field: edit.field.map(|row| row.path.clone()),
        paste,
        ..Change::new(action.id, kind, description)
    }
}

fn field_before(action: &KnownAction, place: Place) -> Option<&Row> {
    let Place::At(change) = place else { return action.rows.last() };
    let (_, row) = action.placed_fields().take_while(|(offset, _)| *offset < change).last()?;
    Some(row)
}

fn in_words(action: &KnownAction, place: Place) -> String {
    if place == Place::End {
        return "at the end".into();
    }
    match field_before(action, place) {
        Some(row) => format!("after `{}`", row.path),
        None => "after the id".into(),
    }
}

fn insertion(action: &KnownAction, place: Place, count: usize) -> FieldEdit<'_> {
    let is_integer_size = matches!(count, 1 | 2 | 4 | 8);
    let field_type =
        if is_integer_size { format!("u{}", count * 8) } else { format!("Padding<{count}>") };
    let source = format!(
        "// In {}, {}:\n#[wire(since = NEW, default)]\npub unknown: {field_type},",
        action.name,
        in_words(action, place)
    );
    FieldEdit { field: field_before(action, place), source }
}

fn removal(action: &KnownAction, place: Place, count: usize) -> FieldEdit<'_> {
    let start = match place {
        Place::At(offset) => Some(offset),
        Place::End => action.fields_end.and_then(|end| end.checked_sub(count)),
    };
    let Some(start) = start else {
        let source = format!("// Give the last fields of {} `until = NEW`.", action.name);
        return FieldEdit { field: action.rows.last(), source };
    };

    let mut first_field = None;
    let mut edits = Vec::new();
    for (offset, row) in action.placed_fields() {
        let Some(size) = size_of_shape(&row.shape) else { continue };
        let lost = (offset + size).min(start + count).saturating_sub(offset.max(start));
        if lost == 0 {
            continue;
        }
        let left = size - lost;
        let attribute = if left == 0 {
            "#[wire(until = NEW, default)]".to_owned()
        } else if !matches!(row.shape, Shape::Integer { .. }) {
            format!("// It has {} from NEW on.", amount(left, "byte"))
        } else {
            format!("#[wire(repr(..NEW => {}, _ => u{}))]", row.wire, left * 8)
        };
        first_field.get_or_insert(row);
        edits.push(format!("// On `{}` of {}:\n{attribute}", row.path, action.name));
    }
    FieldEdit { field: first_field, source: edits.join("\n") }
}

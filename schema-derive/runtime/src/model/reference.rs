//! A schema for people: as a Markdown page, and as plain text.

use std::fmt::{self, Write};

use super::{ActionSchema, Form, Role, Row, Schema};

const NOTATION: &str = "\
Offsets and sizes count from the start of the id; a blank one depends on what came before.
`uN` is an unsigned integer of N bits, `iN` a two's complement one, and `sN` an unsigned one less
half its range. `/4096` marks fixed point. Brackets hold a length. An `optional` value follows a
presence flag, and `bytes` start on a byte boundary.";

impl Schema {
    /// The reference page: the versions, what changes in each, and every action in every form.
    pub fn to_markdown(&self, title: &str) -> String {
        fmt::from_fn(|page| {
            writeln!(
                page,
                "# {title}\n\nGenerated from the definitions; edit those, not this page."
            )?;
            writeln!(page, "\n{NOTATION}\n\n## Versions\n\n| From | Covers |\n|---|---|")?;
            for version in &self.versions {
                writeln!(page, "| {} | {} |", version.label, cell(version.doc))?;
            }
            writeln!(page, "\n## What changes\n\n| In | Action | Change |\n|---|---|---|")?;
            for (old, new) in self.versions.iter().zip(self.versions.iter().skip(1)) {
                for change in self.changes_by_label(old.label, new.label) {
                    let (name, what) = (change.action, change.differences.join("; "));
                    writeln!(
                        page,
                        "| {} | [{name}](#{}) | {what} |",
                        new.label,
                        name.to_lowercase()
                    )?;
                }
            }
            writeln!(page, "\n## Actions")?;
            self.actions.iter().try_for_each(|action| self.write_section(page, action))
        })
        .to_string()
    }

    fn write_section(&self, page: &mut impl Write, action: &ActionSchema) -> fmt::Result {
        writeln!(page, "\n### {}\n\n{}", action.name, action.doc)?;
        for note in action.unconfirmed {
            writeln!(page, "\n**Unconfirmed:** {note}")?;
        }
        let mut previous = Vec::new();
        for form in &action.forms {
            let rows = form.rows();
            let repeats = !rows.is_empty() && rows == previous;
            let ending = if repeats { ", the same fields." } else { "." };
            writeln!(page, "\n**{}:** id {}, {}{ending}", self.span(form), id(form), size(form))?;
            if !rows.is_empty() && !repeats {
                let unit = if form.packed { "Bit" } else { "Byte" };
                writeln!(page, "\n| {unit} | Field | Wire | Meaning |\n|--:|---|---|---|")?;
                for row in &rows {
                    let Row { path, wire, .. } = row;
                    writeln!(
                        page,
                        "| {} | `{path}` | `{wire}` | {} |",
                        offset(form, row),
                        meaning(row)
                    )?;
                }
            }
            previous = rows;
        }
        Ok(())
    }

    fn span(&self, form: &Form) -> String {
        let index = |label| self.versions.iter().position(|entry| Some(&entry.label) == label);
        let first = index(form.versions.first()).unwrap_or(0);
        let next = index(form.versions.last()).and_then(|last| self.versions.get(last + 1));
        match (first, form.versions.first().unwrap_or(&""), next) {
            (0, _, None) => "All versions".to_owned(),
            (0, _, Some(next)) => format!("Before {}", next.label),
            (_, label, None) => format!("From {label}"),
            (_, label, Some(next)) => format!("From {label}, before {}", next.label),
        }
    }
}

/// Every action and its fields, as plain text.
impl fmt::Display for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for action in &self.actions {
            writeln!(f, "{}: {}", action.name, cell(action.doc))?;
            action.unconfirmed.iter().try_for_each(|note| writeln!(f, "  Unconfirmed: {note}"))?;
            for form in &action.forms {
                let span =
                    if self.versions.len() > 1 { self.span(form) + ": " } else { String::new() };
                writeln!(f, "  {span}id {}, {}", id(form), size(form))?;
                let rows = form.rows();
                let paths = rows.iter().map(|row| row.path.len()).max().unwrap_or(0);
                let wires = rows.iter().map(|row| row.wire.len()).max().unwrap_or(0);
                for row in &rows {
                    let (offset, Row { path, wire, .. }) = (offset(form, row), row);
                    let line =
                        format!("{offset:>7}  {path:paths$}  {wire:wires$}  {}", meaning(row));
                    writeln!(f, "{}", line.trim_end())?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn id(form: &Form) -> String {
    let sub_id = form.sub_id.map(|byte| format!(", then 0x{byte:02X}")).unwrap_or_default();
    format!("{} ({}){sub_id}", form.id, form.id.0)
}

fn size(form: &Form) -> String {
    match form.bits {
        None => "size varies".to_owned(),
        Some(bits) if form.packed => format!("{bits} bits"),
        Some(8) => "1 byte".to_owned(),
        Some(bits) => format!("{} bytes", bits / 8),
    }
}

fn offset(form: &Form, row: &Row) -> String {
    match row.offset_bits {
        None => String::new(),
        Some(bits) if form.packed => bits.to_string(),
        Some(bits) if bits % 8 == 0 => (bits / 8).to_string(),
        Some(bits) => format!("{}.{}", bits / 8, bits % 8),
    }
}

fn meaning(row: &Row) -> String {
    let role = match row.role {
        Role::Value => "",
        Role::Kept => "Kept.",
        Role::Derived => "Derived on write.",
    };
    let names = if row.names.is_empty() { String::new() } else { format!("({})", row.names) };
    cell(&format!("{} {role} {names}", row.doc))
}

/// Text on one line, safe in a table.
fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|")
}

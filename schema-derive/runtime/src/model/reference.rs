//! A schema for people: as a Markdown page, and as plain text.

use std::fmt::{self, Write};

use super::{
    ActionSchema, Derivation, Form, LayoutForm, LayoutSchema, Packing, Role, Row, Schema, Shape,
};

const NOTATION: &str = "\
Offsets and sizes count from the start of the id; a blank one depends on what came before.
`uN` is an unsigned integer of N bits, `iN` a two's complement one, and `sN` an unsigned one less
half its range. `/4096` marks fixed point. Brackets hold a length. An `optional` value follows a
presence flag, and `bytes` start on a byte boundary.";

/// How a line about byte or bit order starts.
pub(crate) const ORDER: &str = "**Order:**";

/// An action or a layout, ready to be shown.
struct Section<'a> {
    name: &'a str,
    doc: &'a str,
    unconfirmed: &'a [&'a str],
    tables: Vec<Table<'a>>,
}

/// One of its forms.
struct Table<'a> {
    versions: &'a [&'a str],
    /// The id and the size.
    summary: String,
    packed: bool,
    rows: Vec<Row>,
}

impl<'a> Section<'a> {
    fn of_action(ActionSchema { name, doc, unconfirmed, forms }: &'a ActionSchema) -> Self {
        let table = |form: &'a Form| {
            let sub_id = form.sub_id.map(|byte| format!(", then 0x{byte:02X}")).unwrap_or_default();
            let summary = format!(
                "id {} ({}){sub_id}, {}",
                form.id,
                form.id_width.spell(form.id.0),
                size(form.bits, form.packed)
            );
            Table { versions: &form.versions, summary, packed: form.packed, rows: form.rows() }
        };
        Self { name, doc, unconfirmed, tables: forms.iter().map(table).collect() }
    }

    fn of_layout(LayoutSchema { name, doc, unconfirmed, forms }: &'a LayoutSchema) -> Self {
        let table = |form: &'a LayoutForm| {
            let packed = matches!(
                form.shape,
                Shape::Layout { packed: true, .. } | Shape::Choice { packed: true, .. }
            );
            Table {
                versions: &form.versions,
                summary: size(form.bits, false),
                packed,
                rows: form.rows(),
            }
        };
        Self { name, doc, unconfirmed, tables: forms.iter().map(table).collect() }
    }
}

impl Table<'_> {
    /// The fields whose order is not the usual one.
    fn exceptions(&self, usual: Option<Packing>) -> Option<String> {
        let unusual = self.rows.iter().filter(|row| row.order().is_some() && row.order() != usual);
        let notes: Vec<_> =
            unusual.map(|row| format!("`{}` is {}", row.path, row.packing)).collect();
        (!notes.is_empty()).then(|| notes.join("; "))
    }

    fn offset(&self, row: &Row) -> String {
        match row.offset_bits {
            None => String::new(),
            Some(bits) if self.packed => bits.to_string(),
            Some(bits) if bits % 8 == 0 => (bits / 8).to_string(),
            Some(bits) => format!("{}.{}", bits / 8, bits % 8),
        }
    }
}

impl Schema {
    /// The reference page: the versions, what changes in each, and everything in every form.
    pub fn to_markdown(&self, title: &str) -> String {
        fmt::from_fn(|page| {
            writeln!(
                page,
                "# {title}\n\nGenerated from the definitions; edit those, not this page."
            )?;
            writeln!(page, "\n{NOTATION}")?;
            if let Some(packing) = self.usual_packing() {
                writeln!(page, "\n{ORDER} {packing}, unless noted.")?;
            }
            if self.versions.iter().any(|version| !version.label.is_empty()) {
                self.write_versions(page)?;
            }
            for (heading, sections) in self.parts().iter().filter(|(_, all)| !all.is_empty()) {
                writeln!(page, "\n## {heading}")?;
                sections.iter().try_for_each(|section| self.write_section(page, section))?;
            }
            Ok(())
        })
        .to_string()
    }

    fn write_versions(&self, page: &mut impl Write) -> fmt::Result {
        writeln!(page, "\n## Versions\n\n| From | Covers |\n|---|---|")?;
        for version in &self.versions {
            writeln!(page, "| {} | {} |", version.label, cell(version.doc))?;
        }
        let kind = if self.actions.is_empty() { "Layout" } else { "Action" };
        writeln!(page, "\n## What changes\n\n| In | {kind} | Change |\n|---|---|---|")?;
        for (old, new) in self.versions.iter().zip(self.versions.iter().skip(1)) {
            for change in self.changes_by_label(old.label, new.label) {
                let (name, what) = (change.action, change.differences.join("; "));
                writeln!(page, "| {} | [{name}](#{}) | {what} |", new.label, name.to_lowercase())?;
            }
        }
        Ok(())
    }

    fn parts(&self) -> [(&str, Vec<Section<'_>>); 2] {
        [
            ("Actions", self.actions.iter().map(Section::of_action).collect()),
            ("Layouts", self.layouts.iter().map(Section::of_layout).collect()),
        ]
    }

    /// That of the ids or, without a table, of the first field.
    fn usual_packing(&self) -> Option<Packing> {
        let ids = self.actions.iter().flat_map(|action| &action.forms).map(|form| form.packing);
        let rows = self.layouts.iter().flat_map(|layout| &layout.forms).flat_map(LayoutForm::rows);
        ids.chain(rows.map(|row| row.packing)).next()
    }

    fn write_section(&self, page: &mut impl Write, section: &Section) -> fmt::Result {
        writeln!(page, "\n### {}\n\n{}", section.name, section.doc)?;
        for note in section.unconfirmed {
            writeln!(page, "\n**Unconfirmed:** {note}")?;
        }
        let mut previous = Vec::new();
        for table in &section.tables {
            let line = |row: &Row| {
                format!(
                    "| {} | `{}` | `{}` | {} |",
                    table.offset(row),
                    row.path,
                    row.wire,
                    meaning(row)
                )
            };
            let lines: Vec<_> = table.rows.iter().map(line).collect();
            let repeats = !lines.is_empty() && lines == previous;
            let ending = if repeats { ", the same fields." } else { "." };
            writeln!(page, "\n**{}:** {}{ending}", self.span(table), table.summary)?;
            if !lines.is_empty() && !repeats {
                let unit = if table.packed { "Bit" } else { "Byte" };
                writeln!(page, "\n| {unit} | Field | Wire | Meaning |\n|--:|---|---|---|")?;
                writeln!(page, "{}", lines.join("\n"))?;
            }
            if let Some(exceptions) = table.exceptions(self.usual_packing()) {
                writeln!(page, "\n{ORDER} {exceptions}.")?;
            }
            previous = lines;
        }
        Ok(())
    }

    fn span(&self, Table { versions, .. }: &Table) -> String {
        let index = |label| self.versions.iter().position(|entry| Some(&entry.label) == label);
        let first = index(versions.first()).unwrap_or(0);
        let next = index(versions.last()).and_then(|last| self.versions.get(last + 1));
        match (first, versions.first().unwrap_or(&""), next) {
            (0, &"", None) => "On the wire".to_owned(),
            (0, _, None) => "All versions".to_owned(),
            (0, _, Some(next)) => format!("Before {}", next.label),
            (_, label, None) => format!("From {label}"),
            (_, label, Some(next)) => format!("From {label}, before {}", next.label),
        }
    }
}

/// Everything and its fields, as plain text.
impl fmt::Display for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for section in self.parts().iter().flat_map(|(_, sections)| sections) {
            writeln!(f, "{}: {}", section.name, cell(section.doc))?;
            section.unconfirmed.iter().try_for_each(|note| writeln!(f, "  Unconfirmed: {note}"))?;
            for table in &section.tables {
                let span =
                    if self.versions.len() > 1 { self.span(table) + ": " } else { String::new() };
                let order = self.usual_packing().filter(|_| !table.rows.is_empty());
                let order = order.map(|packing| format!(", {packing}")).unwrap_or_default();
                writeln!(f, "  {span}{}{order}", table.summary)?;
                let paths = table.rows.iter().map(|row| row.path.len()).max().unwrap_or(0);
                let wires = table.rows.iter().map(|row| row.wire.len()).max().unwrap_or(0);
                for row in &table.rows {
                    let (offset, Row { path, wire, .. }) = (table.offset(row), row);
                    let line =
                        format!("{offset:>7}  {path:paths$}  {wire:wires$}  {}", meaning(row));
                    writeln!(f, "{}", line.trim_end())?;
                }
                if let Some(exceptions) = table.exceptions(self.usual_packing()) {
                    writeln!(f, "  But {exceptions}.")?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn size(bits: Option<u64>, packed: bool) -> String {
    match bits {
        None => "size varies".to_owned(),
        Some(bits) if packed => format!("{bits} bits"),
        Some(8) => "1 byte".to_owned(),
        Some(bits) => format!("{} bytes", bits / 8),
    }
}

fn meaning(row: &Row) -> String {
    let role = match row.role {
        Role::Value => String::new(),
        Role::Kept => "Kept.".to_owned(),
        Role::Derived => match &row.derivation {
            // A count or a `length_of_rest` shows in the other rows, and binrw's magic in its own.
            None | Some(Derivation::CountOf(_) | Derivation::LengthOfRest) => {
                "Derived on write.".to_owned()
            }
            Some(_) if matches!(row.shape, Shape::Opaque { .. }) => "Derived on write.".to_owned(),
            Some(derivation) => format!("Derived on write: {derivation}."),
        },
    };
    let names = if row.names.is_empty() { String::new() } else { format!("({})", row.names) };
    cell(&format!("{} {role} {names}", row.doc))
}

/// Text on one line, safe in a table.
fn cell(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|")
}

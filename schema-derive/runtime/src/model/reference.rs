//! A schema as a Markdown page.

use std::fmt::{self, Write};

use super::sections::{FormTable, Section, cell, meaning};
use super::{Row, Schema};

const NOTATION: &str = "\
Offsets and sizes count from the start of the id; a blank one depends on what came before.
`uN` is an unsigned integer of N bits, `iN` a two's complement one, and `sN` an unsigned one less
half its range. `/4096` marks fixed point. Brackets hold a length. An `optional` value follows a
presence flag, and `bytes` start on a byte boundary.";

/// How a line about byte or bit order starts.
const ORDER: &str = "**Order:**";

impl Schema {
    /// The reference page: the versions, what changes in each, and everything in every form.
    pub fn to_markdown(&self, title: &str) -> String {
        fmt::from_fn(|page| self.write_page(page, title)).to_string()
    }

    fn write_page(&self, page: &mut impl Write, title: &str) -> fmt::Result {
        writeln!(page, "# {title}\n\nGenerated from the definitions; edit those, not this page.")?;
        writeln!(page, "\n{NOTATION}")?;
        if let Some(packing) = self.usual_packing() {
            writeln!(page, "\n{ORDER} {packing}, unless noted.")?;
        }
        let has_axis = self.versions.iter().any(|version| !version.label.is_empty());
        if has_axis {
            self.write_versions(page)?;
            self.write_changes(page)?;
        }
        if !self.actions.is_empty() {
            writeln!(page, "\n## Actions")?;
        }
        for action in &self.actions {
            self.write_section(page, &Section::of_action(action))?;
        }
        if !self.layouts.is_empty() {
            writeln!(page, "\n## Layouts")?;
        }
        for layout in &self.layouts {
            self.write_section(page, &Section::of_layout(layout))?;
        }
        Ok(())
    }

    fn write_versions(&self, page: &mut impl Write) -> fmt::Result {
        writeln!(page, "\n## Versions\n\n| From | Covers |\n|---|---|")?;
        for version in &self.versions {
            writeln!(page, "| {} | {} |", version.label, cell(version.doc))?;
        }
        Ok(())
    }

    fn write_changes(&self, page: &mut impl Write) -> fmt::Result {
        let kind = if self.actions.is_empty() { "Layout" } else { "Action" };
        writeln!(page, "\n## What changes\n\n| In | {kind} | Change |\n|---|---|---|")?;
        for [old, new] in self.versions.array_windows() {
            for change in self.changes_by_label(old.label, new.label) {
                let link = format!("[{}](#{})", change.action, change.action.to_lowercase());
                writeln!(page, "| {} | {link} | {} |", new.label, change.differences().join("; "))?;
            }
        }
        Ok(())
    }

    fn write_section(&self, page: &mut impl Write, section: &Section) -> fmt::Result {
        writeln!(page, "\n### {}\n\n{}", section.name, section.doc)?;
        for note in section.unconfirmed {
            writeln!(page, "\n**Unconfirmed:** {note}")?;
        }
        let mut previous_lines = Vec::new();
        for table in &section.tables {
            let lines: Vec<_> = table.rows.iter().map(|row| table_line(table, row)).collect();
            let heading = format!("**{}:** {}", self.versions_of(table), table.summary);
            if lines.is_empty() {
                writeln!(page, "\n{heading}.")?;
            } else if lines == previous_lines {
                writeln!(page, "\n{heading}, the same fields.")?;
            } else {
                let unit = if table.packed { "Bit" } else { "Byte" };
                writeln!(page, "\n{heading}.")?;
                writeln!(page, "\n| {unit} | Field | Wire | Meaning |\n|--:|---|---|---|")?;
                writeln!(page, "{}", lines.join("\n"))?;
            }
            if let Some(exceptions) = table.exceptions(self.usual_packing()) {
                writeln!(page, "\n{ORDER} {exceptions}.")?;
            }
            previous_lines = lines;
        }
        Ok(())
    }
}

fn table_line(table: &FormTable, row: &Row) -> String {
    format!("| {} | `{}` | `{}` | {} |", table.offset(row), row.path, row.wire, meaning(row))
}

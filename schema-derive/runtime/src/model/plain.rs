//! A schema as plain text.

use std::fmt;

use super::Schema;
use super::sections::{FormTable, Section, cell, meaning};

/// Everything and its fields, as plain text.
impl fmt::Display for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let actions = self.actions.iter().map(Section::of_action);
        let layouts = self.layouts.iter().map(Section::of_layout);
        for section in actions.chain(layouts) {
            writeln!(f, "{}: {}", section.name, cell(section.doc))?;
            for note in section.unconfirmed {
                writeln!(f, "  Unconfirmed: {note}")?;
            }
            for table in &section.tables {
                write_heading(f, self, table)?;
                write_rows(f, table)?;
                if let Some(exceptions) = table.exceptions(self.usual_packing()) {
                    writeln!(f, "  But {exceptions}.")?;
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

fn write_heading(f: &mut fmt::Formatter<'_>, schema: &Schema, table: &FormTable) -> fmt::Result {
    f.write_str("  ")?;
    if schema.versions.len() > 1 {
        write!(f, "{}: ", schema.versions_of(table))?;
    }
    f.write_str(&table.summary)?;
    if !table.rows.is_empty()
        && let Some(packing) = schema.usual_packing()
    {
        write!(f, ", {packing}")?;
    }
    writeln!(f)
}

fn write_rows(f: &mut fmt::Formatter<'_>, table: &FormTable) -> fmt::Result {
    let path_width = table.rows.iter().map(|row| row.path.len()).max().unwrap_or(0);
    let wire_width = table.rows.iter().map(|row| row.wire.len()).max().unwrap_or(0);
    for row in &table.rows {
        let line = format!(
            "{:>7}  {:path_width$}  {:wire_width$}  {}",
            table.offset(row),
            row.path,
            row.wire,
            meaning(row)
        );
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}

//! A schema as plain text.

use core::fmt;

use super::Schema;
use super::sections::{FormTable, Line, cell};

/// Everything and its fields, as plain text.
impl fmt::Display for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let schema = self.with_choices_apart();
        for section in schema.chapters().iter().flat_map(|(_, sections)| sections) {
            writeln!(f, "{}: {}", section.title, cell(section.doc))?;
            for note in section.unconfirmed {
                writeln!(f, "  Unconfirmed: {note}")?;
            }
            for table in &section.tables {
                write_heading(f, self, table)?;
                write_lines(f, &table.lines)?;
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
    if !table.lines.is_empty()
        && let Some(packing) = schema.usual_packing()
    {
        write!(f, ", {packing}")?;
    }
    writeln!(f)
}

fn write_lines(f: &mut fmt::Formatter<'_>, lines: &[Line]) -> fmt::Result {
    let path_width = lines.iter().map(|line| line.path.len()).max().unwrap_or(0);
    let wire_width = lines.iter().map(|line| line.wire.len()).max().unwrap_or(0);
    for Line { place, path, wire, meaning, see, .. } in lines {
        let see = see.as_ref().map(|title| format!(" See {title}.")).unwrap_or_default();
        let meaning = format!("{meaning}{see}");
        let meaning = meaning.trim_start();
        let text = format!("{place:>7}  {path:path_width$}  {wire:wire_width$}  {meaning}");
        writeln!(f, "{}", text.trim_end())?;
    }
    Ok(())
}

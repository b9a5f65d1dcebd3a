//! A schema as a Markdown page.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::Schema;
use super::sections::{Line, Section, cell, choice_title};

const NOTATION: &str = "\
`uN` is an unsigned integer of N bits, `iN` a two's complement one, and `sN` an unsigned one less
half its range. `/4096` marks fixed point. Brackets hold a length. An `optional` value follows a
presence flag, and `bytes` start on a byte boundary.";

/// How a line about byte or bit order starts.
const ORDER: &str = "**Order:**";

impl Schema {
    /// The reference page: the versions, what changes in each, and everything in every form.
    pub fn to_markdown(&self, title: &str) -> String {
        let schema = self.with_choices_apart();
        fmt::from_fn(|page| schema.write_page(page, title)).to_string()
    }

    fn write_page(&self, page: &mut impl Write, title: &str) -> fmt::Result {
        writeln!(page, "# {title}\n\nGenerated from the definitions; edit those, not this page.")?;
        let mut forms = self.actions.iter().flat_map(|action| &action.forms);
        let start = if self.actions.is_empty() {
            "layout"
        } else if forms.any(|form| form.placement.is_some()) {
            "message"
        } else {
            "id"
        };
        write!(page, "\nOffsets and sizes count from the start of the {start}; ")?;
        writeln!(page, "a blank one depends on what came before.\n{NOTATION}")?;
        if let Some(packing) = self.usual_packing() {
            writeln!(page, "\n{ORDER} {packing}, unless noted.")?;
        }
        let has_axis = self.versions.iter().any(|version| !version.label.is_empty());
        if has_axis {
            self.write_versions(page)?;
            self.write_changes(page)?;
        }
        for (title, sections) in self.chapters() {
            if !sections.is_empty() {
                writeln!(page, "\n## {title}")?;
            }
            for section in &sections {
                self.write_section(page, section)?;
            }
        }
        Ok(())
    }

    fn write_versions(&self, page: &mut impl Write) -> fmt::Result {
        writeln!(page, "\n## Versions\n\n| From | Covers |\n|---|---|")?;
        for version in &self.versions {
            writeln!(page, "| {} | {} |", version.label, in_table(version.doc))?;
        }
        Ok(())
    }

    fn write_changes(&self, page: &mut impl Write) -> fmt::Result {
        let kind = if self.actions.is_empty() { "Layout" } else { "Action" };
        writeln!(page, "\n## What changes\n\n| In | {kind} | Change |\n|---|---|---|")?;
        for [old, new] in self.versions.array_windows() {
            for change in self.changes_by_label(old.label, new.label) {
                let name = change.action;
                let link = if change.is_choice { link(&choice_title(name)) } else { link(name) };
                let differences = in_table(&change.differences().join("; "));
                writeln!(page, "| {} | {link} | {differences} |", new.label)?;
            }
        }
        Ok(())
    }

    fn write_section(&self, page: &mut impl Write, section: &Section) -> fmt::Result {
        writeln!(page, "\n### {}\n\n{}", section.title, section.doc)?;
        for note in section.unconfirmed {
            writeln!(page, "\n**Unconfirmed:** {note}")?;
        }
        let mut previous_lines = Vec::new();
        for table in &section.tables {
            let lines: Vec<_> = table.lines.iter().map(table_line).collect();
            let heading = format!("**{}:** {}", self.versions_of(table), table.summary);
            if lines.is_empty() {
                writeln!(page, "\n{heading}.")?;
            } else if lines == previous_lines {
                writeln!(page, "\n{heading}, the same fields.")?;
            } else {
                let [place, path] = table.columns;
                writeln!(page, "\n{heading}.")?;
                writeln!(page, "\n| {place} | {path} | Wire | Meaning |\n|--:|---|---|---|")?;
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

fn table_line(Line { place, path, wire, meaning, see, .. }: &Line) -> String {
    let wire = if wire.is_empty() { String::new() } else { format!("`{}`", in_table(wire)) };
    let see = see.as_ref().map(|title| format!(" See {}.", link(title))).unwrap_or_default();
    format!("| {place} | `{path}` | {wire} | {} |", in_table(&format!("{meaning}{see}")))
}

/// Text that is safe in a table, where a bar would end the cell even inside code.
fn in_table(text: &str) -> String {
    cell(text).replace('|', "\\|")
}

/// A link to the heading with this title.
fn link(title: &str) -> String {
    format!("[{title}](#{})", title.to_lowercase().replace(' ', "-"))
}

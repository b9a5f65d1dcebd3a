//! The lock file.
//!
//! A lock starts with the lines `format:` and `versions:`. A section follows for each run of versions
//! in which an item stays the same. So a version that changes no item changes only `versions:`.
//! A section has a line for each field, and from format 2 on one for each witness.

use std::fmt;
use std::ops::Range;

use actionwire_schema::hex::{self, Hex};
use actionwire_schema::{Error, ErrorKind, Result};

use super::contents::{Contents, LockedField, LockedItem};
use super::rewording::Outline;
use super::witness::Witness;
use crate::limits::Limits;
use crate::syntax;
use crate::text::{TextLines, skip_blanks};

/// The format that is written, and the newest that is read. A lock without a number has format 1.
///
/// A lock holds the words in which the model describes a field. If those words change, this number
/// must rise, and older locks must be reworded as they are read.
const FORMAT: u32 = 3;
/// The last format that had no words for binrw's directives. It can hold a lock of format 1 as well.
const FORMAT_BEFORE_DIRECTIVES: u32 = 2;
const FORMAT_KEY: &str = "format:";
const VERSIONS_KEY: &str = "versions:";
/// A witness is this mark, its bytes in hex, the arrow and its values.
const WITNESS_MARK: char = '=';
const ARROW: &str = "->";

pub(super) fn write(contents: &Contents, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, "# What each version has on the wire. Written by actionwire.")?;
    let format = if contents.predates_directives { FORMAT_BEFORE_DIRECTIVES } else { FORMAT };
    writeln!(f, "{FORMAT_KEY} {format}")?;
    writeln!(f, "{VERSIONS_KEY} {}", contents.versions.join(", "))?;
    for (name, history) in &contents.items {
        let mut end = 0;
        for run in history.chunk_by(|earlier, later| earlier == later) {
            let start = end;
            end += run.len();
            let Some(Some(LockedItem { fields, witnesses })) = run.first() else { continue };
            write!(f, "\n[{name}] from {}", contents.versions[start])?;
            if let Some(next) = contents.versions.get(end) {
                write!(f, " before {next}")?;
            }
            writeln!(f)?;
            for field in fields {
                write!(f, "  {}: {}", field.path, field.wire)?;
                // A form that ends with a block of code would be taken to have names.
                if !field.names.is_empty() || field.wire.ends_with('}') {
                    write!(f, " {{{}}}", field.names.join(", "))?;
                }
                writeln!(f)?;
            }
            for Witness { bytes, values } in witnesses {
                write!(f, "  {WITNESS_MARK} {}", Hex(bytes))?;
                if !values.is_empty() {
                    write!(f, " {ARROW} {values}")?;
                }
                writeln!(f)?;
            }
        }
    }
    Ok(())
}

pub(super) fn parse(text: &str) -> Result<Contents> {
    let mut parser = LockParser::default();
    parser.contents.predates_directives = true;
    let mut lines = TextLines::new(text.as_bytes(), Limits::default());
    while lines.advance()? {
        let line = skip_blanks(lines.line()).trim_end();
        parser.take(line).map_err(|error| error.on_line(lines.number()))?;
    }
    if parser.contents.versions.is_empty() {
        return Err(syntax("this is not a lock: it is empty"));
    }
    Ok(parser.contents)
}

#[derive(Default)]
struct LockParser {
    contents: Contents,
    /// The section to which the next fields belong.
    section: Option<Section>,
}

struct Section {
    item: String,
    versions: Range<usize>,
}

impl LockParser {
    fn take(&mut self, line: &str) -> Result<()> {
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        if self.contents.versions.is_empty() {
            return self.take_head(line);
        }
        if let Some(witness) = line.strip_prefix(WITNESS_MARK) {
            let witness = parse_witness(witness)?;
            return self.add(|item| item.witnesses.push(witness.clone()));
        }
        match line.strip_prefix('[').and_then(|rest| rest.split_once("] from ")) {
            Some((item, versions)) => self.open_section(item, versions),
            None => self.add_field(line),
        }
    }

    fn take_head(&mut self, line: &str) -> Result<()> {
        if let Some(number) = line.strip_prefix(FORMAT_KEY) {
            let format = parse_format(number.trim())?;
            self.contents.predates_directives = format <= FORMAT_BEFORE_DIRECTIVES;
            return Ok(());
        }
        let Some(labels) = line.strip_prefix(VERSIONS_KEY) else {
            return Err(syntax("this is not a lock, which starts with `format:` and `versions:`"));
        };
        self.contents.versions = labels.split(',').map(|label| label.trim().to_owned()).collect();
        Ok(())
    }

    fn open_section(&mut self, item: &str, versions: &str) -> Result<()> {
        let version_count = self.contents.versions.len();
        let index_of = |label: &str| {
            let index = self.contents.index_of(label.trim());
            index.ok_or_else(|| syntax("this version is not in the line `versions:`"))
        };
        let versions = match versions.split_once(" before ") {
            Some((first, end)) => index_of(first)?..index_of(end)?,
            None => index_of(versions)?..version_count,
        };
        let history =
            self.contents.items.entry(item.into()).or_insert_with(|| vec![None; version_count]);
        match history.get_mut(versions.clone()) {
            Some(run) if run.iter().all(Option::is_none) => run.fill(Some(LockedItem::default())),
            _ => return Err(syntax("these versions are out of order, or listed already")),
        }
        self.section = Some(Section { item: item.into(), versions });
        Ok(())
    }

    fn add_field(&mut self, line: &str) -> Result<()> {
        let field = parse_field(line).ok_or_else(out_of_place)?;
        self.add(|item| item.fields.push(field.clone()))
    }

    /// Makes a change to the item of the open section, in each of its versions.
    fn add(&mut self, change: impl Fn(&mut LockedItem)) -> Result<()> {
        let section = self.section.as_ref().ok_or_else(out_of_place)?;
        if let Some(history) = self.contents.items.get_mut(&section.item) {
            history[section.versions.clone()].iter_mut().flatten().for_each(change);
        }
        Ok(())
    }
}

fn out_of_place() -> Error {
    syntax("expected `[Action] from VERSION`, or `field: form` after that")
}

fn parse_witness(text: &str) -> Result<Witness> {
    let (bytes, values) = text.split_once(ARROW).unwrap_or((text, ""));
    Ok(Witness { bytes: hex::parse(bytes)?, values: values.trim().into() })
}

fn parse_format(number: &str) -> Result<u32> {
    match number.parse::<u32>() {
        Ok(format @ 1..=FORMAT) => Ok(format),
        Ok(0) | Err(_) => Err(syntax(format!("`{number}` is not the number of a lock format"))),
        Ok(newer) => {
            let message = format!(
                "this lock has format {newer}, and this release reads up to format {FORMAT}"
            );
            Err(Error::new(ErrorKind::Unsupported, message).with_advice("upgrade actionwire"))
        }
    }
}

/// Parses `path: form`, which may end with `{names}`.
fn parse_field(line: &str) -> Option<LockedField> {
    let (path, rest) = line.split_once(": ")?;
    let mut field = LockedField {
        path: path.into(),
        wire: rest.into(),
        names: Vec::new(),
        outline: Outline::default(),
    };
    if let Some((wire, names)) = rest.strip_suffix('}').and_then(|rest| rest.rsplit_once(" {")) {
        field.wire = wire.into();
        field.names = names.split_terminator(", ").map(String::from).collect();
    }
    Some(field)
}

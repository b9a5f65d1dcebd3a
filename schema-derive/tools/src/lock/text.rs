//! The lock file. A version that is added changes no line but the first.

use std::fmt;

use actionwire_schema::Result;

use super::record::{Line, Record};
use crate::syntax;

const VERSIONS: &str = "versions:";

pub(super) fn write(record: &Record, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, "# What each version has on the wire. Written by actionwire.")?;
    writeln!(f, "{VERSIONS} {}", record.versions.join(", "))?;
    for (name, forms) in &record.items {
        let mut end = 0;
        for run in forms.chunk_by(|a, b| a == b) {
            let start = end;
            end += run.len();
            let Some(Some(lines)) = run.first() else { continue };
            write!(f, "\n[{name}] from {}", record.versions[start])?;
            record.versions.get(end).map_or(Ok(()), |next| write!(f, " before {next}"))?;
            writeln!(f)?;
            for Line { path, wire, names } in lines {
                write!(f, "  {path}: {wire}")?;
                if names.is_empty() {
                    writeln!(f)
                } else {
                    writeln!(f, " {{{}}}", names.join(", "))
                }?;
            }
        }
    }
    Ok(())
}

pub(super) fn parse(text: &str) -> Result<Record> {
    let text = text.replace("\r\n", "\n");
    let (mut record, mut open) = (Record::default(), None);
    for (line, number) in
        text.trim_start_matches('\u{FEFF}').split(['\n', '\r']).map(str::trim).zip(1..)
    {
        let mistake = |message: &str| syntax(message).on_line(number);
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if record.versions.is_empty() {
            let labels = line
                .strip_prefix(VERSIONS)
                .ok_or_else(|| mistake("this is not a lock, which starts with `versions:`"))?;
            record.versions = labels.split(',').map(|label| label.trim().to_owned()).collect();
        } else if let Some((name, range)) =
            line.strip_prefix('[').and_then(|rest| rest.split_once("] from "))
        {
            let place = |label: &str| {
                let place = record.versions.iter().position(|own| own == label.trim());
                place.ok_or_else(|| mistake("this version is not in the line `versions:`"))
            };
            let range = match range.split_once(" before ") {
                Some((start, end)) => place(start)?..place(end)?,
                None => place(range)?..record.versions.len(),
            };
            let forms = record
                .items
                .entry(name.into())
                .or_insert_with(|| vec![None; record.versions.len()]);
            let run = forms.get_mut(range.clone()).filter(|run| run.iter().all(Option::is_none));
            run.ok_or_else(|| mistake("these versions are out of order, or listed already"))?
                .fill(Some(Vec::new()));
            open = Some((name, range));
        } else {
            let field = line.split_once(": ").zip(open.as_ref());
            let ((path, rest), (name, range)) = field.ok_or_else(|| {
                mistake("expected `[Action] from VERSION`, or `field: form` after that")
            })?;
            let braced = rest.strip_suffix('}').and_then(|rest| rest.rsplit_once(" {"));
            let values =
                braced.iter().flat_map(|(_, names)| names.split(", ")).map(String::from).collect();
            let line = Line {
                path: path.into(),
                wire: braced.map_or(rest, |(wire, _)| wire).into(),
                names: values,
            };
            let forms =
                record.items.get_mut(*name).into_iter().flat_map(|forms| &mut forms[range.clone()]);
            forms.flatten().for_each(|lines| lines.push(line.clone()));
        }
    }
    if record.versions.is_empty() {
        return Err(syntax("this is not a lock: it is empty"));
    }
    Ok(record)
}

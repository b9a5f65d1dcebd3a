//! What `verify` prints, per file and in sum.

use std::collections::BTreeMap;
use std::io::Write;

use actionwire_formats::schema::ActionId;
use actionwire_formats::verify::{Fault, Finding, Report};
use actionwire_formats::{Error, Game, Text};
use actionwire_tools::cli::{Console, Outcome};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Ok,
    Warning,
    Failed,
}

impl Status {
    fn of(outcome: &Result<Report, Error>) -> Self {
        match outcome {
            Ok(report) if report.error.is_some() || report.total(Fault::Mismatch).0 > 0 => {
                Self::Failed
            }
            Ok(report) if report.findings.is_empty() && report.warnings.is_empty() => Self::Ok,
            Ok(_) => Self::Warning,
            Err(_) => Self::Failed,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Warning => "warning",
            Self::Failed => "failed",
        }
    }
}

pub(super) fn write_file(
    name: &Text,
    outcome: &Result<Report, Error>,
    console: &mut Console,
) -> Outcome {
    write!(console, "{:7}  {name}: ", Status::of(outcome).name())?;
    let report = match outcome {
        Ok(report) => report,
        Err(error) => return Ok(writeln!(console, "{error}")?),
    };
    writeln!(console, "{} {}, {}", report.game, report.release, Counts::of(report))?;
    Ok(report
        .warnings
        .iter()
        .chain(&report.error)
        .try_for_each(|problem| writeln!(console, "         {problem}"))?)
}

pub(super) fn file_json(name: &Text, outcome: &Result<Report, Error>) -> Value {
    let mut line = json!({"file": name, "status": Status::of(outcome).name()});
    if let Ok(report) = outcome {
        (line["game"], line["version"]) = (json!(report.game), json!(report.release));
        Counts::of(report).put_into(&mut line);
        line["warnings"] = report.warnings.iter().map(ToString::to_string).collect();
    }
    line["error"] = outcome
        .as_ref()
        .map_or_else(Some, |report| report.error.as_ref())
        .map(ToString::to_string)
        .into();
    line
}

#[derive(Clone, Copy, Default)]
struct Counts {
    actions: u64,
    unknown_bytes: u64,
    undecoded_bytes: u64,
    mismatches: u64,
}

impl Counts {
    fn of(report: &Report) -> Self {
        Self::default().plus(report)
    }

    fn plus(self, report: &Report) -> Self {
        Self {
            actions: self.actions + report.actions,
            unknown_bytes: self.unknown_bytes + report.total(Fault::Unknown).1,
            undecoded_bytes: self.undecoded_bytes + report.total(Fault::Undecoded).1,
            mismatches: self.mismatches + report.total(Fault::Mismatch).0,
        }
    }

    fn put_into(self, line: &mut Value) {
        (line["actions"], line["mismatches"]) = (self.actions.into(), self.mismatches.into());
        (line["unknown_bytes"], line["undecoded_bytes"]) =
            (self.unknown_bytes.into(), self.undecoded_bytes.into());
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { actions, unknown_bytes, undecoded_bytes, mismatches } = self;
        write!(
            f,
            "{actions} actions, {unknown_bytes} unknown and {undecoded_bytes} undecoded bytes, {mismatches} mismatches"
        )
    }
}

/// What one id's failures have in common across files.
type Cause = (Game, String, Option<ActionId>, Fault);

#[derive(Default)]
pub(super) struct Sum {
    files: usize,
    pub(super) warned: usize,
    pub(super) failed: usize,
    skipped: usize,
    counts: Counts,
    /// The findings added up, and the number of files that have them.
    groups: BTreeMap<Cause, (Finding, usize)>,
}

impl Sum {
    pub(super) fn new(skipped: usize) -> Self {
        Self { skipped, ..Self::default() }
    }

    pub(super) fn add(&mut self, outcome: &Result<Report, Error>) {
        self.files += 1;
        self.warned += usize::from(Status::of(outcome) == Status::Warning);
        self.failed += usize::from(Status::of(outcome) == Status::Failed);
        let Ok(report) = outcome else { return };
        self.counts = self.counts.plus(report);
        for finding in &report.findings {
            let group =
                self.groups.entry((report.game, report.release.clone(), finding.id, finding.fault));
            let group = group.and_modify(|(sum, _)| {
                (sum.count, sum.bytes) = (sum.count + finding.count, sum.bytes + finding.bytes);
            });
            group.or_insert_with(|| (finding.clone(), 0)).1 += 1;
        }
    }

    pub(super) fn write(&self, console: &mut Console) -> Outcome {
        if !self.groups.is_empty() {
            writeln!(console, "\nBy version and action id:")?;
        }
        for ((game, release, id, fault), (Finding { count, bytes, first, .. }, files)) in
            &self.groups
        {
            let id = id.map_or("no id".to_owned(), |id| format!("id {id}"));
            writeln!(
                console,
                "  {game} {release}, {id}: {fault:?} × {count} ({bytes} bytes; files: {files})"
            )?;
            first.iter().try_for_each(|first| writeln!(console, "    first: {first}"))?;
        }
        let Self { files, warned, failed, skipped, counts, .. } = self;
        let ok = files - warned - failed;
        writeln!(
            console,
            "\n{files} replays: {ok} ok, {warned} with warnings, {failed} failed; {skipped} other files skipped"
        )?;
        Ok(writeln!(console, "{counts}")?)
    }

    pub(super) fn to_json(&self) -> Value {
        let groups = self.groups.iter().map(|((game, release, id, fault), (finding, files))| {
            json!({
                "game": game, "version": release, "id": id, "fault": fault, "count": finding.count,
                "bytes": finding.bytes, "files": files, "first": finding.first.as_ref().map(ToString::to_string),
            })
        });
        let mut sum = json!({"files": self.files, "warned": self.warned, "failed": self.failed, "skipped": self.skipped});
        self.counts.put_into(&mut sum);
        sum["groups"] = groups.collect();
        json!({"summary": sum})
    }
}

//! What `verify` prints about one replay.

use std::fmt;
use std::io::Write;
use std::ops::AddAssign;

use actionwire_formats::verify::{Fault, Report};
use actionwire_formats::{Game, Result, Text};
use actionwire_tools::cli::{Console, Outcome};
use actionwire_tools::json;
use serde::Serialize;

pub(super) struct Verdict {
    pub(super) name: Text,
    /// It is an error if the file does not open.
    pub(super) report: Result<Report>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Ok,
    Warning,
    Failed,
}

impl Status {
    fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Warning => "warning",
            Self::Failed => "failed",
        }
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Counts {
    actions: u64,
    mismatches: u64,
    unknown_bytes: u64,
    undecoded_bytes: u64,
}

#[derive(Serialize)]
struct VerdictKeys<'a> {
    file: &'a Text,
    status: &'static str,
    #[serde(flatten)]
    report: Option<ReportKeys<'a>>,
    error: Option<String>,
}

#[derive(Serialize)]
struct ReportKeys<'a> {
    game: Game,
    version: &'a str,
    #[serde(flatten)]
    counts: Counts,
    warnings: Vec<String>,
}

impl Verdict {
    pub(super) fn status(&self) -> Status {
        let Ok(report) = &self.report else { return Status::Failed };
        if report.error.is_some() || report.total(Fault::Mismatch).count > 0 {
            Status::Failed
        } else if report.findings.is_empty() && report.warnings.is_empty() {
            Status::Ok
        } else {
            Status::Warning
        }
    }

    pub(super) fn write_text(&self, console: &mut Console) -> Outcome {
        write!(console, "{:7}  {}: ", self.status().name(), self.name)?;
        let report = match &self.report {
            Ok(report) => report,
            Err(error) => return Ok(writeln!(console, "{error}")?),
        };
        writeln!(console, "{} {}, {}", report.game, report.release, Counts::of(report))?;
        for warning in &report.warnings {
            writeln!(console, "         {warning}")?;
        }
        if let Some(damage) = &report.error {
            writeln!(console, "         {damage}")?;
        }
        Ok(())
    }

    pub(super) fn write_json(&self, console: &mut Console) -> Outcome {
        let error = match &self.report {
            Ok(report) => report.error.as_ref(),
            Err(error) => Some(error),
        };
        let report = self.report.as_ref().ok().map(|report| ReportKeys {
            game: report.game,
            version: &report.release,
            counts: Counts::of(report),
            warnings: report.warnings.iter().map(ToString::to_string).collect(),
        });
        let keys = VerdictKeys {
            file: &self.name,
            status: self.status().name(),
            report,
            error: error.map(ToString::to_string),
        };
        Ok(json::write_value(console, &keys)?)
    }
}

impl Counts {
    pub(super) fn of(report: &Report) -> Self {
        Self {
            actions: report.actions,
            mismatches: report.total(Fault::Mismatch).count,
            unknown_bytes: report.total(Fault::Unknown).bytes,
            undecoded_bytes: report.total(Fault::Undecoded).bytes,
        }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        self.actions += other.actions;
        self.mismatches += other.mismatches;
        self.unknown_bytes += other.unknown_bytes;
        self.undecoded_bytes += other.undecoded_bytes;
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { actions, mismatches, unknown_bytes, undecoded_bytes } = self;
        write!(
            f,
            "{actions} actions, {unknown_bytes} unknown and {undecoded_bytes} undecoded bytes, {mismatches} mismatches"
        )
    }
}

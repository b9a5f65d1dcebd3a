//! What `verify` prints about all replays together.

use std::collections::BTreeMap;
use std::io::Write;

use actionwire_formats::Game;
use actionwire_formats::schema::ActionId;
use actionwire_formats::verify::Fault;
use actionwire_tools::cli::{Console, Outcome};
use actionwire_tools::json;
use serde::Serialize;

use super::verdict::{Counts, Status, Verdict};

#[derive(Default)]
pub(super) struct Sum {
    files: FileCounts,
    counts: Counts,
    groups: BTreeMap<Cause, Group>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct FileCounts {
    files: usize,
    warned: usize,
    failed: usize,
    skipped: usize,
}

/// What one id's faults have in common across files.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Cause {
    game: Game,
    version: String,
    id: Option<ActionId>,
    fault: Fault,
}

/// The findings that have one cause, added up.
#[derive(Default, Serialize)]
struct Group {
    count: u64,
    bytes: u64,
    files: usize,
    first: Option<String>,
}

#[derive(Serialize)]
struct LastLine<'a> {
    summary: SumKeys<'a>,
}

#[derive(Serialize)]
struct SumKeys<'a> {
    #[serde(flatten)]
    files: FileCounts,
    #[serde(flatten)]
    counts: Counts,
    groups: Vec<GroupKeys<'a>>,
}

#[derive(Serialize)]
struct GroupKeys<'a> {
    #[serde(flatten)]
    cause: &'a Cause,
    #[serde(flatten)]
    group: &'a Group,
}

impl Sum {
    /// Counts a file that is no replay.
    pub(super) fn skip(&mut self) {
        self.files.skipped += 1;
    }

    pub(super) fn add(&mut self, verdict: &Verdict) {
        self.files.files += 1;
        match verdict.status() {
            Status::Ok => {}
            Status::Warning => self.files.warned += 1,
            Status::Failed => self.files.failed += 1,
        }
        let Ok(report) = &verdict.report else { return };
        self.counts += Counts::of(report);
        for finding in &report.findings {
            let version = report.release.clone();
            let cause = Cause { game: report.game, version, id: finding.id, fault: finding.fault };
            let group = self.groups.entry(cause).or_default();
            if group.files == 0 {
                group.first = finding.first.as_ref().map(ToString::to_string);
            }
            group.count += finding.count;
            group.bytes += finding.bytes;
            group.files += 1;
        }
    }

    pub(super) fn write_text(&self, console: &mut Console) -> Outcome {
        if !self.groups.is_empty() {
            writeln!(console, "\nBy version and action id:")?;
        }
        for (Cause { game, version, id, fault }, Group { count, bytes, files, first }) in
            &self.groups
        {
            let id = id.map_or("no id".to_owned(), |id| format!("id {id}"));
            writeln!(
                console,
                "  {game} {version}, {id}: {fault:?} × {count} (bytes: {bytes}, files: {files})"
            )?;
            if let Some(first) = first {
                writeln!(console, "    first: {first}")?;
            }
        }
        let FileCounts { files, warned, failed, skipped } = self.files;
        let ok = files - warned - failed;
        writeln!(
            console,
            "\n{files} replays: {ok} ok, {warned} with warnings, {failed} failed; {skipped} other files skipped"
        )?;
        Ok(writeln!(console, "{}", self.counts)?)
    }

    pub(super) fn write_json(&self, console: &mut Console) -> Outcome {
        let groups = self.groups.iter().map(|(cause, group)| GroupKeys { cause, group }).collect();
        let summary = SumKeys { files: self.files, counts: self.counts, groups };
        Ok(json::write_value(console, &LastLine { summary })?)
    }
}

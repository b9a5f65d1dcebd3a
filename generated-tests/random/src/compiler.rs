//! Compiling cases against the toolkit, and running their tests.

use std::collections::BTreeMap;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::case::Case;
use crate::source;

/// What went wrong, by the seeds of the cases.
pub type Messages = BTreeMap<u64, Vec<String>>;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Only the errors are wanted, which takes a fraction of the time.
    Check,
    Tests,
}

pub struct Compiler {
    /// Where the toolkit is built.
    libraries: PathBuf,
    /// Where the cases are written. Each run has its own, so that several can go on at once.
    sources: PathBuf,
}

impl Compiler {
    /// Builds the toolkit in `folder`.
    pub fn new(folder: &Path, first_seed: u64) -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--package=actionwire-schema", "--features=testkit"]);
        cargo.arg("--target-dir").arg(folder).current_dir(env!("CARGO_MANIFEST_DIR"));
        cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_INCREMENTAL", "0");
        if !cargo.status()?.success() {
            return Err(Error::other("the toolkit does not build"));
        }
        let sources = folder.join(format!("from-{first_seed}"));
        fs::create_dir_all(&sources)?;
        fs::write(sources.join("probe.rs"), include_str!("probe.rs"))?;
        Ok(Self { libraries: folder.join("debug"), sources })
    }

    pub fn source_of(&self, case: &Case) -> PathBuf {
        self.sources.join(case.name()).with_extension("rs")
    }

    /// Gives the errors of each case that does not compile. With `Goal::Tests`, the others can then be run.
    ///
    /// One stage's errors keep the compiler from the next. So it is asked again without those cases.
    pub fn compile(&self, cases: &[&Case], goal: Goal) -> Result<Messages> {
        for case in cases {
            fs::write(self.source_of(case), source::module(case))?;
        }
        let mut errors = Messages::new();
        let mut left = cases.to_vec();
        while let Some(report) = self.compile_once(&left, goal)? {
            for line in report.lines().filter(|line| line.contains(": error")) {
                if let Some(seed) = seed_at_start(line) {
                    errors.entry(seed).or_default().push(line.to_owned());
                }
            }
            let count = left.len();
            left.retain(|case| !errors.contains_key(&case.seed));
            if left.len() == count {
                return Err(Error::other(format!("an error points at no definition:\n{report}")));
            }
        }
        Ok(errors)
    }

    /// Gives the compiler's report if it fails.
    fn compile_once(&self, cases: &[&Case], goal: Goal) -> Result<Option<String>> {
        let mut root = vec!["mod probe;".to_owned()];
        root.extend(cases.iter().map(|case| format!("mod {};", case.name())));
        fs::write(self.sources.join("batch.rs"), root.join("\n"))?;

        let toolkit = self.libraries.join("libactionwire_schema.rlib");
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["batch.rs", "--test", "--edition=2024", "--error-format=short", "-Awarnings"]);
        rustc.arg(format!("--extern=actionwire_schema={}", toolkit.display()));
        rustc.arg("-L").arg(self.libraries.join("deps")).current_dir(&self.sources);
        if goal == Goal::Check {
            rustc.arg("--emit=metadata");
        }
        let output = rustc.output()?;
        let report = String::from_utf8_lossy(&output.stderr).into_owned();
        Ok(if output.status.success() { None } else { Some(report) })
    }

    /// Runs the tests that were compiled last, and gives the output of those that fail.
    pub fn run_tests(&self) -> Result<Messages> {
        let mut tests = Command::new(self.sources.join("batch"));
        let output = tests
            .arg("--quiet")
            .env("RUST_BACKTRACE", "0")
            .env_remove("RUST_TEST_NOCAPTURE")
            .output()?;
        let report = String::from_utf8_lossy(&output.stdout);
        let details = report.rsplit_once("\nfailures:").map_or("", |(details, _)| details);
        let mut failures = Messages::new();
        for section in details.split("\n---- ").skip(1) {
            if let Some(seed) = seed_at_start(section) {
                failures.entry(seed).or_default().push(section.trim().to_owned());
            }
        }
        if failures.is_empty() && !output.status.success() {
            let errors = String::from_utf8_lossy(&output.stderr);
            return Err(Error::other(format!("the tests ended early:\n{report}{errors}")));
        }
        Ok(failures)
    }
}

/// The seed in a text that starts with the name of a case.
fn seed_at_start(text: &str) -> Option<u64> {
    text.strip_prefix("seed_")?.split(['.', ':']).next()?.parse().ok()
}

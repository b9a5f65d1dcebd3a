//! Holds the toolkit against random definitions: each must work, or be refused.
//!
//! A seed gives a definition (`generate`), and the `judge` says whether it has a flaw. If so, the
//! compiler has to refuse it and name that flaw. Otherwise it has to compile and pass its generated
//! tests, and each version has to do with some values (`sample`) what the `oracle` says.

mod case;
mod compiler;
mod dice;
mod generate;
mod judge;
mod model;
mod oracle;
// This lets rustfmt find the file.
#[cfg(any())]
mod probe;
mod sample;
mod source;
mod value;

use std::ops::Range;
use std::path::Path;
use std::{fmt, io};

use crate::case::Case;
use crate::compiler::{Compiler, Goal};

/// The definitions that are compiled together.
const BATCH_SIZE: usize = 50;

/// What a run has tried and found.
#[derive(Default)]
pub struct Tally {
    /// The definitions that have to work.
    pub sound: usize,
    /// The definitions that have to be refused.
    pub flawed: usize,
    /// The values that have to be written as the oracle's bytes, and read back.
    pub valid_values: usize,
    /// The values that `encode` has to refuse.
    pub refused_values: usize,
    /// For each definition that did not do as it should, its file and what happened.
    pub faults: Vec<String>,
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sound, flawed, valid_values, refused_values, faults } = self;
        write!(f, "{} definitions, {sound} sound and {flawed} to refuse; ", sound + flawed)?;
        write!(f, "{valid_values} values to write and {refused_values} to refuse; ")?;
        write!(f, "{} faults", faults.len())
    }
}

/// Tries the definition of each seed, in `folder`. `progress` sees the tally after each batch.
pub fn run(
    seeds: Range<u64>,
    folder: &Path,
    mut progress: impl FnMut(&Tally),
) -> io::Result<Tally> {
    let compiler = Compiler::new(folder, seeds.start)?;
    let mut tally = Tally::default();
    for batch in seeds.collect::<Vec<_>>().chunks(BATCH_SIZE) {
        let cases: Vec<_> = batch.iter().copied().map(Case::new).collect();
        let (sound, flawed): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| case.flaws.is_empty());
        tally.try_sound(&compiler, &sound)?;
        tally.try_flawed(&compiler, &flawed)?;
        progress(&tally);
    }
    Ok(tally)
}

impl Tally {
    fn try_sound(&mut self, compiler: &Compiler, cases: &[&Case]) -> io::Result<()> {
        let errors = compiler.compile(cases, Goal::Tests)?;
        let failures = compiler.run_tests()?;
        for case in cases {
            let valid = case.trials.iter().filter(|trial| trial.expected.is_ok()).count();
            self.sound += 1;
            self.valid_values += valid;
            self.refused_values += case.trials.len() - valid;
            if let Some(errors) = errors.get(&case.seed) {
                self.add_fault(compiler, case, "is sound, and does not compile", errors);
            } else if let Some(failures) = failures.get(&case.seed) {
                self.add_fault(compiler, case, "fails its tests", failures);
            }
        }
        Ok(())
    }

    fn try_flawed(&mut self, compiler: &Compiler, cases: &[&Case]) -> io::Result<()> {
        let errors = compiler.compile(cases, Goal::Check)?;
        for case in cases {
            self.flawed += 1;
            let errors = errors.get(&case.seed).map_or(&[][..], Vec::as_slice);
            let is_right = |error: &String| case.flaws.iter().any(|flaw| flaw.is_named_by(error));
            if !errors.iter().any(is_right) {
                self.add_fault(
                    compiler,
                    case,
                    &format!("is not refused for {:?}", case.flaws),
                    errors,
                );
            }
        }
        Ok(())
    }

    fn add_fault(&mut self, compiler: &Compiler, case: &Case, summary: &str, details: &[String]) {
        let file = compiler.source_of(case);
        self.faults.push(format!("{} {summary}\n{}\n", file.display(), details.join("\n")));
    }
}

//! Tries `COUNT` random definitions, with the seeds from `SEED` on.

use std::process::ExitCode;
use std::{env, io};

fn main() -> io::Result<ExitCode> {
    let arguments: Result<Vec<u64>, _> = env::args().skip(1).map(|word| word.parse()).collect();
    let Ok(&[seed, count]) = arguments.as_deref() else {
        eprintln!("usage: cargo run --package actionwire-random -- SEED COUNT");
        return Ok(ExitCode::FAILURE);
    };
    // The program lies in cargo's target folder, so what it builds goes there too.
    let folder = env::current_exe()?.with_file_name("random");
    let mut faults_shown = 0;
    let tally = actionwire_random::run(seed..seed.saturating_add(count), &folder, |tally| {
        for fault in &tally.faults[faults_shown..] {
            println!("{fault}");
        }
        faults_shown = tally.faults.len();
        println!("{tally}");
    })?;
    Ok(if tally.faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

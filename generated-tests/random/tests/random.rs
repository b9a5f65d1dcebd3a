//! A few dozen random definitions. The package's program tries as many as it is told.

use std::path::Path;

#[test]
fn each_definition_works_or_is_refused() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random");
    let tally = actionwire_random::run(166..202, &folder, |_| {}).unwrap();
    assert!(tally.faults.is_empty(), "{}", tally.faults.join("\n"));
    assert!(tally.sound > 0 && tally.flawed > 0 && tally.refused_values > 0, "{tally}");
}

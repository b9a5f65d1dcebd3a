//! The tests that every action gets, and a check that a reference page is current.

mod checks;

use std::path::Path;

#[doc(hidden)]
pub use checks::{ThroughJson, check, through_json};

use crate::Actions;

/// Emits a module per action of a table, with one test per version in which the action exists.
///
/// `generated_tests!(my_format::Command);` gives tests named like `dim::v2`. Set
/// `ACTIONWIRE_SEED` to a number to try other values than the usual ones.
#[macro_export]
macro_rules! generated_tests {
    ($($table:ident)::+) => {
        $($table)::+! { $($table)::+ }
    };
}

/// Compares the page at `path` with the table's reference. With `ACTIONWIRE_BLESS` set, writes it.
///
/// # Panics
///
/// If the page is missing or stale.
pub fn assert_reference<A: Actions>(title: &str, path: impl AsRef<Path>) {
    let (path, current) = (path.as_ref(), A::schema().to_markdown(title));
    if std::env::var_os("ACTIONWIRE_BLESS").is_some() {
        let written = std::fs::write(path, &current);
        assert!(written.is_ok(), "cannot write {}: {written:?}", path.display());
    }
    let stored = std::fs::read_to_string(path).unwrap_or_default();
    let agreeing = stored.lines().zip(current.lines()).take_while(|(old, new)| old == new).count();
    assert!(
        stored.lines().eq(current.lines()),
        "{} is stale from line {}. Run this test with ACTIONWIRE_BLESS=1 and review the change.\n  stored: {}\n current: {}",
        path.display(),
        agreeing + 1,
        stored.lines().nth(agreeing).unwrap_or("(the end)"),
        current.lines().nth(agreeing).unwrap_or("(the end)"),
    );
}

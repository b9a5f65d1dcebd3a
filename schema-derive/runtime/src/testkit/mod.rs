//! The tests that every action and layout gets, and a check that a reference page is current.

mod checks;
mod json;
mod reach;
mod subjects;
mod tables;
mod typed;

use std::path::Path;

#[doc(hidden)]
pub use json::{JsonOf, ThroughJson, WithoutJson, through_json};
#[doc(hidden)]
pub use typed::{check_actions, check_layout, check_reach};

use crate::Layout;
use crate::model::Schema;

/// Emits the tests of an action table, or of layouts and choices that stand alone.
///
/// `generated_tests!(my_format::Command);` gives a module per action, with a test per version in
/// which it exists, named like `dim::v2`. A layout that stands for a table gets a test per version for
/// all its actions, named like `actions_in_v2`. Both also get `nested_layouts_and_branches`, which
/// checks every layout inside the actions, and fails if no value takes some branch.
///
/// `generated_tests!(layouts(my_format::Header, ..));` gives a test per layout for all of that, named
/// like `header`; there, `#[size]` and `#[example]` have no id.
///
/// After either, `, except(Other, ..)` names nested types that have tests elsewhere. It is needed for
/// the layout of another table's action, whose `#[size]` and `#[example]` count that table's id.
///
/// Set `ACTIONWIRE_SEED` to a number to try other values than the usual ones.
#[macro_export]
macro_rules! generated_tests {
    (layouts($($layout:ty),+ $(,)?) $(, except($($left_out:ty),+ $(,)?))? $(,)?) => {
        $crate::__private::layout_tests! {
            [$crate] &[$($(::core::any::TypeId::of::<$left_out>()),+)?], $($layout),+
        }
    };
    ($($table:ident)::+ $(, except($($left_out:ty),+ $(,)?))? $(,)?) => {
        $($table)::+! { $crate, $($table)::+, &[$($(::core::any::TypeId::of::<$left_out>()),+)?] }
    };
}

/// [`assert_page`] for the reference of one table, layout or choice.
///
/// # Panics
///
/// If the page is missing or stale.
pub fn assert_reference<A: Layout>(title: &str, path: impl AsRef<Path>) {
    assert_page(&Schema::of::<A>(), title, path);
}

/// Compares the page at `path` with the schema's reference. With `ACTIONWIRE_BLESS` set, writes it.
///
/// # Panics
///
/// If the page is missing or stale.
pub fn assert_page(schema: &Schema, title: &str, path: impl AsRef<Path>) {
    let path = path.as_ref();
    let current = schema.to_markdown(title);
    if std::env::var_os("ACTIONWIRE_BLESS").is_some() {
        // A write can fail halfway, so the page takes its place only once it is whole.
        let draft = path.with_added_extension("new");
        let written = std::fs::write(&draft, &current).and_then(|()| std::fs::rename(draft, path));
        assert!(written.is_ok(), "cannot write {}: {written:?}", path.display());
    }
    let stored = std::fs::read_to_string(path).unwrap_or_default();
    let agreeing = stored.lines().zip(current.lines()).take_while(|(old, new)| old == new).count();
    assert!(
        stored.trim_end().lines().eq(current.trim_end().lines()),
        "{} is stale from line {}. Run this test with ACTIONWIRE_BLESS=1 and review the change.\n  stored: {}\n current: {}",
        path.display(),
        agreeing + 1,
        stored.lines().nth(agreeing).unwrap_or("(the end)"),
        current.lines().nth(agreeing).unwrap_or("(the end)"),
    );
}

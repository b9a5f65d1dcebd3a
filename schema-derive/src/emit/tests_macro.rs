//! The macro behind `generated_tests!`, for a table or a layout that stands for one.
//!
//! Tests under `#[cfg(test)]` could only run in the table's crate. A macro can be called from any.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Ident, Visibility};

use super::companion_macro;
use crate::paths::{NONE, SOME};
use crate::syntax::Axis;

/// The macro that emits `tests`, which call `check_actions`, and the one test that every table has.
pub(crate) fn table_tests_macro(
    axis: &Axis,
    vis: &Visibility,
    ident: &Ident,
    tests: &TokenStream,
) -> TokenStream {
    let json =
        if axis.serde { quote!(#SOME($runtime::testkit::through_json)) } else { quote!(#NONE) };
    let rule = quote! {
        ($runtime:tt, $table:ty, $left_out:expr) => {
            #[cfg(test)]
            fn check_actions(only: ::core::option::Option<&str>, version: usize) {
                $runtime::testkit::check_actions::<$table>(only, version, #json);
            }

            #[test]
            fn nested_layouts_and_branches() {
                $runtime::testkit::check_reach::<$table>($left_out);
            }

            #tests
        };
    };
    companion_macro(vis, ident, &rule)
}

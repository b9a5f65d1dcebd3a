//! Items as binrw's users write them, each compiled twice: with `#[binrw]` and with `#[layout]`.

#![allow(
    clippy::pedantic,
    clippy::clone_on_copy,
    clippy::manual_is_multiple_of,
    clippy::manual_range_contains,
    reason = "the items are written in the style of other people's code"
)]

mod agreement;
mod arguments;
mod bits;
mod enums;
mod expressions;
mod files;
mod hostile;
mod own_code;
mod packets;
mod padding;
mod structs;
mod versions;

/// Declares the items in the modules `theirs` and `ours`. Each type in the list is held against its
/// twin on random bytes, and gets the generated tests.
macro_rules! twice {
    ([$($tested:ident),* $(,)?] $($item:item)*) => {
        #[allow(dead_code, unused_imports)]
        pub mod theirs {
            use actionwire_schema::binrw::{self, binrw as item, helpers::*, *};
            $($item)*
        }

        #[allow(dead_code, unused_imports)]
        pub mod ours {
            use actionwire_schema::binrw::{self, helpers::*, *};
            use actionwire_schema::layout as item;
            $($item)*
        }

        #[allow(non_snake_case)]
        mod agrees {
            $(
                #[test]
                fn $tested() {
                    crate::agreement::check::<super::theirs::$tested, super::ours::$tested>();
                }
            )*
        }

        mod generated {
            use super::ours::*;
            actionwire_schema::generated_tests!(layouts($($tested),*));
        }
    };
}
use twice;

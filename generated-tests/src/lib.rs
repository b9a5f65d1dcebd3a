//! One test per action and version, made from the definitions: `cargo test warcraft3::give_item`.
//!
//! The `reference` tests fail when a page in `docs/formats` is stale. To write the pages anew, run
//! `ACTIONWIRE_BLESS=1 cargo test reference`.

pub mod properties;

/// The examples of the manual, run as tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;

    #[doc = include_str!("../../docs/attributes.md")]
    struct Attributes;

    #[doc = include_str!("../../docs/library.md")]
    struct Library;

    #[doc = include_str!("../../docs/new-patch.md")]
    struct NewPatch;
}

/// The tests and the reference page of one game.
macro_rules! game {
    ($game:ident, $title:literal) => {
        #[cfg(test)]
        mod $game {
            use actionwire_formats::$game::Action;

            actionwire_schema::generated_tests!(Action);

            #[test]
            fn reference() {
                let page = concat!("../docs/formats/", stringify!($game), ".md");
                actionwire_schema::testkit::assert_reference::<Action>($title, page);
            }
        }
    };
}

game!(warcraft3, "Warcraft III actions");
game!(starcraft2, "StarCraft II game events");
game!(aoe2, "Age of Empires II actions");

//! The tests that are made from a game's definitions. Each game is a target and a feature, so that
//! the tests of one build no other.

/// A test per action and version, one per layout of the container, and one each of the lock and
/// the reference page.
///
/// `ACTIONWIRE_BLESS=1 cargo test reference` writes the pages anew.
macro_rules! game {
    ($game:ident, $title:literal, public($($public:ident),*), private($($private:ident),*)) => {
        mod $game {
            use actionwire_formats::$game::Action;
            use actionwire_schema::model::Schema;

            actionwire_schema::generated_tests!(Action);

            mod container {
                actionwire_schema::generated_tests!(layouts(
                    $(actionwire_formats::$game::$public,)*
                    $(actionwire_formats::$game::__private::$private,)*
                ));
            }

            #[test]
            fn lock() {
                let lock = concat!("../formats/locks/", stringify!($game), ".lock");
                actionwire_formats::tools::lock::assert_locked(&Schema::of::<Action>(), lock);
            }

            #[test]
            fn reference() {
                let schema = Schema::of::<Action>()$(.with::<actionwire_formats::$game::$public>())*;
                let page = concat!("../docs/formats/", stringify!($game), ".md");
                actionwire_schema::testkit::assert_page(&schema, $title, page);
            }
        }
    };
}

pub(crate) use game;

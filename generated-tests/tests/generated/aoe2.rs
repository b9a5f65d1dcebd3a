//! The generated tests of Age of Empires II.

mod game;

game::game!(aoe2, "Age of Empires II actions", public(ViewLock, Chat), private());

// These have no axis.
actionwire_schema::generated_tests!(layouts(
    actionwire_formats::aoe2::__private::Head,
    actionwire_formats::aoe2::__private::ChapterHead
));

//! The generated tests of Age of Empires II.

mod game;

game::game!(aoe2, "Age of Empires II actions", public(ViewLock, Chat), private());

// These have no axis.
actionwire_schema::generated_tests!(layouts(
    actionwire_formats::aoe2::__private::Head,
    actionwire_formats::aoe2::__private::ChapterHead,
    actionwire_formats::aoe2::__private::ChatHead,
    actionwire_formats::aoe2::__private::PostGameSettings,
    actionwire_formats::aoe2::__private::Results,
    actionwire_formats::aoe2::__private::SlotResult
));

mod body {
    use actionwire_formats::aoe2::__private::{
        FileStart, Leaderboards, PostGameBlock, Preamble, Section,
    };

    actionwire_schema::generated_tests!(layouts(
        FileStart,
        Leaderboards,
        PostGameBlock,
        Preamble,
        Section
    ));
}

mod header {
    use actionwire_formats::aoe2::__private::{
        Ending, Entry, LobbyEnd, LobbyOptions, LobbyStart, Marked, Prefix, RecordBody, RecordName,
        ScenarioTexts, Scripts, Settings, Slots, World, WorldStart,
    };

    actionwire_schema::generated_tests!(layouts(
        Ending,
        Entry,
        LobbyEnd,
        LobbyOptions,
        LobbyStart,
        Marked,
        Prefix,
        RecordBody,
        RecordName,
        ScenarioTexts,
        Scripts,
        Settings,
        Slots,
        World,
        WorldStart
    ));
}

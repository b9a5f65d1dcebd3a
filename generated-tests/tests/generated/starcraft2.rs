//! The generated tests of StarCraft II.

mod game;

game::game!(
    starcraft2,
    "StarCraft II game events",
    public(),
    private(ArchiveHeader, HashRow, Block, BetHeader)
);

// Its page would list every event a second time.
actionwire_schema::generated_tests!(layouts(
    actionwire_formats::starcraft2::Event,
    actionwire_formats::starcraft2::__private::UserData
));

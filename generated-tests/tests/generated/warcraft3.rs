//! The generated tests of Warcraft III.

mod game;

game::game!(
    warcraft3,
    "Warcraft III actions",
    public(
        Header,
        GameRecord,
        Settings,
        Player,
        PlayerRecord,
        Profile,
        SlotTable,
        Chat,
        Leave,
        Desync,
        Countdown
    ),
    private(Sizes)
);

// It has an axis of its own.
actionwire_schema::generated_tests!(layouts(actionwire_formats::warcraft3::__private::BlockHeader));

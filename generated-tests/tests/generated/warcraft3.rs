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
    private(File)
);

mod framing {
    use actionwire_formats::warcraft3::__private::{
        Block, BlockHeader, Blocks, NetEaseStart, Sizes, StatedHeader,
    };

    actionwire_schema::generated_tests!(layouts(
        Block,
        BlockHeader,
        Blocks,
        NetEaseStart,
        Sizes,
        StatedHeader
    ));
}

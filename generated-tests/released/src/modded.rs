//! Layouts on a game's axis, one of them with the name of one of the game's.

use actionwire_formats::warcraft3::*;
use actionwire_schema::actions;

use self::own::Ping;

pub mod own {
    use actionwire_formats::warcraft3::{Order, Patch, Point};

    #[actionwire_schema::layout(Patch)]
    pub struct Ping {
        pub order: Order,
        #[wire(repr(List<u8>))]
        pub route: Vec<Point>,
    }
}

#[actions(Patch, id = u8, nested(Order))]
pub enum ModAction {
    #[id(0xF0)]
    Ping(Ping),
    #[id(0x61)]
    Escape(Escape),
}

//! The generated tests, and one conversion between patches.

use actionwire_formats::schema::Layout;
use actionwire_formats::warcraft3::{Order, Patch};
use warcraft3_mod::{ModAction, v1_00};

// `Order` is an action of the game, so its size and examples count that table's id.
actionwire_formats::schema::generated_tests!(warcraft3_mod::ModAction, except(Order));

#[test]
fn the_nested_order_follows_the_patch() {
    let tour = ModAction::from(v1_00::ModAction::decode(b"\xF0\x01oepo\0").unwrap());
    let expected = b"\xF0\x01\0oepo\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0";
    assert_eq!(tour.encode(Patch::V1_14b).unwrap(), expected);
}

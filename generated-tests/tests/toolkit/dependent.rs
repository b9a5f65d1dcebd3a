//! Values that depend on others, and kept bits that depend on the version.

use actionwire_schema::ErrorKind::{KeptBytes, Unrepresentable};
use actionwire_schema::{Layout, actions, flags, layout, transparent};

use crate::{Rev, assert_fails, assert_wire};

#[layout(Rev)]
struct Spell {
    player: u8,
    is_aimed: bool,
    #[wire(when = *is_aimed)]
    target: Option<u16>,
}

#[layout(Rev)]
struct Pair {
    low: u8,
    high: u8,
}

impl Pair {
    fn player(&self) -> u8 {
        self.low / 2
    }
}

#[actions(Rev, id = u8, shared(player: u8))]
enum Toy {
    #[id(1)]
    Spell(Spell),
    #[id(2)]
    #[sub_id(0xFF)]
    #[shared(player = Pair::player)]
    Pair(Pair),
}

actionwire_schema::generated_tests!(Toy);

#[test]
fn a_field_is_there_when_its_test_holds() {
    let aimed = Spell { player: 3, is_aimed: true, target: Some(7) };
    assert_wire(&aimed, Rev::A, "03 01 0700");
    assert_wire(&Spell::default(), Rev::A, "00 00");
    assert_fails(aimed.with_is_aimed(false).encode(Rev::A), Unrepresentable, "target");
}

#[test]
fn a_sub_id_picks_the_action_and_a_function_its_shared_field() {
    let pair = Toy::from(Pair::default().with_low(6));
    assert_wire(&pair, Rev::A, "02 ff 06 00");
    assert_eq!(pair.player(), 3);
    assert!(Toy::decode(&[2, 0xFE, 6, 0], Rev::A).is_err());
}

#[flags(Rev, u8)]
enum Mode {
    #[bit(2)]
    Learnt,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Wrapped(Mode);
transparent!(Wrapped(Mode));

#[layout(Rev)]
struct Stale {
    mode: Wrapped,
    #[wire(kept, repr(A => u8, _ => u16))]
    rest: u16,
    #[wire(since = B, default)]
    angle: f32,
}

#[test]
fn kept_bits_are_dropped_wherever_they_lie() {
    let stale = Stale::decode(&[0x05, 0, 1, 0, 0, 0, 0], Rev::B).unwrap();
    assert_fails(stale.encode(Rev::A), KeptBytes, "rest");
    assert_eq!(stale.without_kept().encode(Rev::A).unwrap(), [0x04, 0]);
}

#[test]
fn negative_zero_is_not_the_default() {
    assert_fails(Stale::default().with_angle(-0.0).encode(Rev::A), Unrepresentable, "angle");
}

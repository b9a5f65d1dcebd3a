//! The generated tests find a fault wherever it lies, and say which branch no value took.

use std::any::TypeId;

use actionwire_schema::testkit::{check_layout, check_reach};
use actionwire_schema::{Layout, Text, actions, choice, layout, open_enum};

use crate::{Rev, failure_of};

#[track_caller]
fn assert_found<T: Layout>(expected: &str) {
    let failure = failure_of(|| check_layout::<T>(None, &[]));
    assert!(failure.contains(expected), "{failure}");
}

#[layout]
#[example("01", Self { level: 2 })]
struct WrongExample {
    level: u8,
}

#[layout(Rev)]
#[size(..C => 1, _ => 2)]
struct WrongSize {
    level: u8,
}

#[test]
fn a_nested_example_or_size_is_checked_behind_anything() {
    #[choice(id = u8)]
    enum Choice {
        #[id(0)]
        Nothing,
        #[id(1)]
        Boxed(Box<WrongExample>),
    }

    #[layout]
    struct InAList {
        #[wire(repr(List<u8, Maybe>))]
        items: Vec<Option<Choice>>,
    }

    #[layout(Rev)]
    struct Counted {
        #[br(count = 2)]
        items: Vec<WrongSize>,
    }

    #[actions(id = u8)]
    enum Table {
        #[id(1)]
        InAList(InAList),
    }

    assert_found::<InAList>("WrongExample, example 01: the expected value gives other bytes");
    assert_found::<Counted>("WrongSize in version C, seed 0: #[size] says 2 bytes");
    let failure = failure_of(|| check_reach::<Table>(&[]));
    assert!(failure.contains("`WrongExample` lies in `Choice`"), "{failure}");
    check_reach::<Table>(&[TypeId::of::<Choice>()]);
}

#[test]
fn a_nested_example_has_the_byte_order_of_its_place() {
    #[layout]
    #[example("0001", Self { value: 1 })]
    struct Word {
        value: u16,
    }

    #[layout(big)]
    struct Big {
        word: Word,
    }

    #[layout]
    struct Little {
        word: Word,
    }

    check_layout::<Big>(None, &[]);
    assert_found::<Little>("Word, example 00 01");
}

#[test]
fn a_nested_table_is_checked_with_its_ids() {
    #[layout]
    #[size(2)]
    #[example("07 01", Self { level: 1 })]
    struct Right {
        level: u8,
    }

    #[actions(id = u8)]
    enum Sound {
        #[id(7)]
        Right(Right),
    }

    #[actions(id = u8)]
    enum Faulty {
        #[id(8)]
        Right(Right),
    }

    #[layout]
    struct Holder<Table> {
        table: Table,
        again: Right,
    }

    check_layout::<Holder<Sound>>(None, &[]);
    assert_found::<Holder<Faulty>>("Right, example 07 01");
}

open_enum! {
    struct Kind(u32) { LONG = 70_000 }
}

const LIMIT: i32 = -123_456;

/// Declares a layout whose `#[size]` is wrong only where its condition holds.
macro_rules! rarely_wrong {
    ($name:ident { $($fields:tt)* }) => {
        #[layout]
        #[size(12)]
        struct $name { $($fields)* }
        assert_found::<$name>("#[size] says 12 bytes, but 13 are written");
    };
}

#[test]
fn a_rare_branch_is_taken_unaided() {
    #[layout]
    struct Head {
        kind: Kind,
        flags: u64,
    }

    rarely_wrong!(ByConstants {
        kind: Kind,
        level: i32,
        port: u32,
        #[wire(when = *kind == Kind::LONG && *level == LIMIT && *port == 0x8100)]
        more: Option<u8>,
    });
    rarely_wrong!(ByRange {
        level: u32,
        rest: u64,
        #[wire(when = matches!(level, 1000..1002))]
        more: Option<u8>,
    });
    rarely_wrong!(ByPart {
        head: Head,
        #[wire(when = head.kind == Kind::LONG)]
        more: Option<u8>,
    });
}

#[test]
fn a_branch_that_no_value_takes_asks_for_an_example() {
    fn is_root(name: &Text) -> bool {
        *name == Text::from("root")
    }

    #[layout]
    struct Unreached {
        name: Text,
        #[wire(when = is_root(name))]
        key: Option<u8>,
    }

    #[layout]
    #[example("726f6f7400 07", Self { name: "root".into(), key: Some(7) })]
    struct Shown {
        name: Text,
        #[wire(when = is_root(name))]
        key: Option<u8>,
    }

    #[layout]
    struct ByDirective {
        kind: u32,
        #[br(if(kind.reverse_bits() == 0x1234_5678))]
        more: Option<u32>,
    }

    #[layout]
    struct Guarded {
        #[br(assert(level.reverse_bits() == 0x1234_5678))]
        level: u32,
    }

    #[choice(id = u8)]
    enum Choice {
        #[id(0)]
        Nothing,
        #[id(1)]
        Guarded(Guarded),
    }

    assert_found::<Unreached>(
        "No test value was `Unreached` with its `key`. Give that layout, or one around it, an `#[example",
    );
    assert_found::<ByDirective>("No test value was `ByDirective` with its `more`");
    assert_found::<Choice>("No test value was the variant `Choice::Guarded`");
    check_layout::<Shown>(None, &[]);
}

#[test]
fn one_version_is_enough_to_take_a_branch() {
    #[layout(Rev)]
    struct Late {
        kind: u8,
        #[wire(when = version >= Rev::C && *kind == 9)]
        more: Option<u8>,
    }

    check_layout::<Late>(None, &[]);
}

#[test]
fn an_action_that_is_cut_before_its_sub_id_may_be_another() {
    #[layout]
    struct Plain {}

    #[layout]
    struct Special {
        level: u8,
    }

    #[actions(id = u8)]
    enum Table {
        #[id(4)]
        Plain(Plain),
        #[id(4)]
        #[sub_id(255)]
        Special(Special),
    }

    check_layout::<Table>(None, &[]);
}

#[test]
fn a_layout_that_holds_itself_under_a_condition_gets_values() {
    #[layout]
    struct Tree {
        kind: u16,
        #[wire(when = *kind == 999)]
        child: Option<Box<Tree>>,
    }

    check_layout::<Tree>(None, &[]);
}

#[test]
fn a_length_is_tried_beyond_one_byte_of_its_varint() {
    #[layout]
    #[size(1 + name.len())]
    struct Named {
        #[wire(repr(Blob<Leb128<u32>>))]
        name: Text,
    }

    assert_found::<Named>("#[size] says 301 bytes, but 302 are written");
}

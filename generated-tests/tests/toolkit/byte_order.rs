//! An item that names no byte order takes that of what holds it.

use actionwire_schema::binrw::{BinRead, io::Cursor};
use actionwire_schema::model::{Packing, Schema};
use actionwire_schema::{Unversioned, actions, choice, layout};

use crate::assert_wire;

#[layout]
struct Word {
    value: u16,
}

#[layout(little)]
struct LittleWord {
    value: u16,
}

#[layout]
#[brw(magic = 0x0102_u16)]
struct Marked {
    value: u16,
}

#[choice(id = u16)]
enum Either {
    #[id(1)]
    Word(Word),
}

#[layout(big)]
struct Big {
    word: Word,
    fixed: LittleWord,
    marked: Marked,
    #[wire(repr(List<u16>))]
    list: Vec<Either>,
    #[brw(little)]
    turned: Word,
}

const ONE: Word = Word { value: 1 };

#[test]
fn the_order_reaches_through_layouts_lists_and_choices() {
    let big = Big {
        word: ONE,
        fixed: LittleWord { value: 1 },
        marked: Marked { value: 1 },
        list: vec![Either::Word(ONE)],
        turned: ONE,
    };
    assert_wire(&big, Unversioned, "0001 0100 01020001 0001 0001 0001 0100");
    assert_wire(&ONE, Unversioned, "0100");
}

#[test]
fn the_model_has_the_order_that_is_inherited() {
    let rows = Schema::of::<Big>().layouts[0].forms[0].rows();
    let order = |path| rows.iter().find(|row| row.path == path).unwrap().packing;
    assert_eq!(order("word.value"), Packing::Big);
    assert_eq!(order("fixed.value"), Packing::Little);
    assert_eq!(order("turned.value"), Packing::Little);
}

#[test]
fn an_action_takes_the_order_of_its_table() {
    #[actions(id = u8, big)]
    enum Table {
        #[id(7)]
        Word(Word),
    }

    assert_wire(&Table::Word(ONE), Unversioned, "07 0001");
}

#[test]
fn an_order_that_is_decided_while_reading_reaches_a_layout() {
    #[layout]
    struct File {
        mark: u8,
        #[br(is_big = mark == b'M')]
        #[bw(is_big = *mark == b'M')]
        word: Word,
    }

    assert_wire(&File { mark: b'M', word: ONE }, Unversioned, "4d 0001");
    assert_wire(&File { mark: b'I', word: ONE }, Unversioned, "49 0100");
}

#[test]
fn among_bits_the_bit_order_implies_one() {
    #[layout(bits = MsbFirst)]
    struct HighFirst {
        word: Word,
    }

    #[layout(bits = LsbFirst)]
    struct LowFirst {
        word: Word,
    }

    assert_wire(&HighFirst { word: ONE }, Unversioned, "0001");
    assert_wire(&LowFirst { word: ONE }, Unversioned, "0100");
}

#[test]
fn binrw_passes_its_order_on() {
    assert_eq!(Word::read_be_args(&mut Cursor::new([0, 1]), ()).unwrap(), ONE);
}

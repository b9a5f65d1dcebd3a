//! Inside `repr`, the bare name of a form of the toolkit means that form.
#![deny(unused_imports)]

use actionwire_schema::{Bytes, Text, Unversioned, layout};

use crate::assert_wire;

/// Its name is a form's, which changes nothing in its fields.
#[layout]
struct Blob {
    #[wire(repr(Blob<Leb128<u32>>))]
    data: Bytes,
    #[wire(repr(Padded<3>))]
    name: Text,
    #[wire(repr(Nullable<Zigzag<i32>>))]
    level: Option<i32>,
}

#[test]
fn no_form_needs_an_import() {
    let blob = Blob { data: vec![7].into(), name: "a".into(), level: Some(1) };
    assert_wire(&blob, Unversioned, "01 07 610000 02");
}

#[test]
fn an_import_of_a_form_counts_as_used() {
    use actionwire_schema::repr::{List, Offset, Vlq};

    #[layout]
    struct Times {
        #[wire(repr(List<Offset<u8, -1>, Vlq<u28>>))]
        ticks: Vec<u32>,
    }

    assert_wire(&Times { ticks: vec![0x80] }, Unversioned, "02 8100");
}

mod shadowing {
    pub type Switch = actionwire_schema::repr::Int<24>;
}

#[test]
fn a_path_reaches_a_form_of_the_author_that_has_such_a_name() {
    #[layout]
    struct Wide {
        #[wire(repr(shadowing::Switch))]
        level: u32,
    }

    assert_wire(&Wide { level: 1 }, Unversioned, "010000");
}

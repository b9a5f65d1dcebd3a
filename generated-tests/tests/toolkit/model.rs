//! The model says how every byte lies, and its differences are data.

use actionwire_schema::model::{Derivation, Difference, Packing, Schema};
use actionwire_schema::{Actions, BitOrder, actions, layout};

use crate::Rev;

#[layout(Rev)]
struct Little {
    value: u16,
    byte: u8,
}

#[layout(Rev, big)]
struct Big {
    value: u16,
    byte: u8,
}

#[layout(Rev, bits = LsbFirst)]
struct Bits {
    on: bool,
}

/// The start of a file.
#[layout(Rev)]
#[brw(magic = 0x0102_u16)]
#[example(A, "0201 0500 00 0007 0001", Self { items: vec![], big: 7, bits: [Bits { on: false }, Bits { on: true }] })]
struct Header {
    #[wire(length_of_rest)]
    length: u16,
    #[wire(count_of = items)]
    count: u8,
    items: Vec<u8>,
    #[brw(big)]
    big: u16,
    #[wire(since = B, default)]
    added: u8,
    bits: [Bits; 2],
}

actionwire_schema::generated_tests!(layouts(Header));

#[test]
fn each_field_has_its_order_and_its_derivation() {
    let rows = Schema::of::<Header>().layouts[0].forms[0].rows();
    let orders: Vec<_> = rows[3..].iter().map(|row| row.packing).collect();
    assert_eq!(
        orders,
        [Packing::Little, Packing::Big, Packing::Little, Packing::Bits(BitOrder::LsbFirst)]
    );
    let derived: Vec<_> = rows.into_iter().filter_map(|row| row.derivation).collect();
    assert_eq!(
        derived,
        [Derivation::Magic(vec![2, 1]), Derivation::LengthOfRest, Derivation::CountOf(&["items"])]
    );
}

#[test]
fn a_layout_has_a_reference_of_its_own() {
    let page = Schema::of::<Header>().with::<Little>().to_markdown("Files");
    for expected in [
        "**Order:** little-endian, unless noted.",
        "| B | [Header](#header) | adds `added` (u8) |",
        "### Header\n\nThe start of a file.",
        "**Order:** `big` is big-endian; `bits[].on` is bit-packed, LsbFirst.",
        "### Little\n\n\n\n**All versions:** 3 bytes.",
    ] {
        assert!(page.contains(expected), "`{expected}` is not in:\n{page}");
    }
}

#[actions(Rev, id(..C => u8, _ => u16))]
enum Toy {
    #[id(1)]
    Little(Little),
}

#[test]
fn a_change_of_order_or_of_the_ids_width_is_a_difference() {
    assert_eq!(Toy::schema().changes(Rev::B, Rev::C)[0].differences(), ["id u8 → u16"]);

    // One layout as it is in two revisions of a definition.
    let mut schema = Schema::of::<Little>().at(Rev::A);
    schema.layouts[0].forms.extend(Schema::of::<Big>().at(Rev::B).layouts.remove(0).forms);
    let change = schema.changes(Rev::A, Rev::B).remove(0);
    assert_eq!(change.differences(), ["`value` little-endian → big-endian"]);
    assert!(
        matches!(&change.details[..], [Difference::Packing(rows)] if rows[1].packing == Packing::Big)
    );
}

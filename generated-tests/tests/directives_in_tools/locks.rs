//! The lock notices a changed directive, and lets pass another spelling of the same.

use actionwire_schema::binrw::NullString;
use actionwire_schema::model::Schema;
use actionwire_schema::{ByteArray, layout};
use actionwire_tools::lock::{Harm, Lock};

/// The schema of a layout with these fields, beside these items.
macro_rules! schema {
    ({ $($fields:tt)* } $($item:item)*) => {{
        $($item)*

        #[layout(little)]
        struct Item { $($fields)* }

        Schema::of::<Item>()
    }};
}

/// The harms that the stored lock of `old` finds in `new`.
#[track_caller]
fn harms(old: &Schema, new: &Schema) -> Vec<Harm> {
    let lock: Lock = Lock::of(old).to_string().parse().unwrap();
    assert_eq!(lock, Lock::of(old));
    assert!(lock.check(old).holds());
    let verdict = lock.check(new);
    println!("{lock}\n{verdict}");
    let mut harms: Vec<_> = verdict.breaches.iter().map(|breach| breach.harm).collect();
    harms.dedup();
    harms
}

/// Each differs from every other on the wire.
#[track_caller]
fn assert_all_differ(schemas: &[Schema]) {
    for (place, old) in schemas.iter().enumerate() {
        for (other, new) in schemas.iter().enumerate().filter(|(other, _)| *other != place) {
            assert!(harms(old, new).contains(&Harm::Bytes), "from {place} to {other}");
        }
    }
}

#[track_caller]
fn assert_same(one: &Schema, other: &Schema) {
    assert_eq!(harms(one, other), []);
    assert_eq!(harms(other, one), []);
}

#[test]
fn a_magic_is_locked() {
    assert_all_differ(&[
        schema!({ #[brw(magic = 1u8)] x: u8 }),
        schema!({ #[brw(magic = 2u8)] x: u8 }),
        schema!({ #[brw(magic = 1u16)] x: u8 }),
        schema!({ x: u8 }),
    ]);
}

#[test]
fn a_count_and_a_condition_are_locked() {
    assert_all_differ(&[
        schema!({ n: u8, #[br(count = n)] x: Vec<u8> }),
        schema!({ n: u8, #[br(count = n / 2)] x: Vec<u8> }),
        schema!({ n: u8, #[br(count = n / 3)] x: Vec<u8> }),
    ]);
    assert_all_differ(&[
        schema!({ n: u8, #[br(if(n > 1))] x: Option<u8> }),
        schema!({ n: u8, #[br(if(n >= 1))] x: Option<u8> }),
        schema!({ n: u8, #[br(if(n > 2))] x: Option<u8> }),
        schema!({ n: u8, #[br(if(match n { 7 => true, _ => n == 9 }))] x: Option<u8> }),
    ]);
}

#[test]
fn an_assertion_is_locked_even_if_it_gets_laxer() {
    assert_all_differ(&[
        schema!({ x: u8 }),
        schema!({ #[br(assert(x < 100))] x: u8 }),
        schema!({ #[br(assert(x <= 100))] x: u8 }),
    ]);
    assert_all_differ(&[
        schema!({ #[br(assert(x.0 < 100))] x: (u8, u8) }),
        schema!({ #[br(assert(x.0 < 200))] x: (u8, u8) }),
    ]);
}

#[test]
fn a_pad_and_a_calc_are_locked() {
    assert_all_differ(&[
        schema!({ #[brw(pad_after = 1)] x: NullString }),
        schema!({ #[brw(pad_after = 2)] x: NullString }),
        schema!({ #[brw(pad_before = 2)] x: NullString }),
        schema!({ #[brw(pad_size_to = 2)] x: NullString }),
        schema!({ #[brw(pad_size_to = 1)] x: NullString }),
        schema!({ #[brw(align_after = 2)] x: NullString }),
        schema!({ #[brw(align_after = 4)] x: NullString }),
    ]);
    assert_all_differ(&[
        schema!({ x: u8, #[bw(calc = x ^ 1)] _check: u8 }),
        schema!({ x: u8, #[bw(calc = x ^ 2)] _check: u8 }),
        schema!({ x: u8, #[bw(calc = !x)] _check: u8 }),
    ]);
}

#[test]
fn a_discriminant_is_locked() {
    assert_all_differ(&[
        schema!({ x: Level } #[layout] #[brw(repr = u8)] enum Level { Low = 1, High }),
        schema!({ x: Level } #[layout] #[brw(repr = u8)] enum Level { Low = 1, High = 3 }),
        schema!({ x: Level } #[layout] #[brw(repr = u16)] enum Level { Low = 1, High }),
    ]);
    let three = schema!({ x: Level } #[layout] #[brw(repr = u8)] enum Level { Low, Mid, High });
    let two = schema!({ x: Level } #[layout] #[brw(repr = u8)] enum Level { Low, Mid });
    assert!(harms(&three, &two).contains(&Harm::Bytes));
}

#[test]
fn what_picks_a_variant_is_locked() {
    macro_rules! with {
        ($variant:ident, $kind:ident, $test:expr, $magic:literal) => {
            schema!({ kind: u8, #[br(args(kind))] body: Body }
                #[layout]
                #[br(import($kind: u8))]
                enum Body {
                    #[br(pre_assert($test))]
                    $variant,
                    #[brw(magic = $magic)]
                    Marked(u8),
                    Rest(u16),
                })
        };
    }

    let locked = with!(Empty, kind, kind == 1, 5u8);
    assert_eq!(harms(&locked, &with!(Void, kind, kind == 1, 5u8)), [Harm::Json]);
    assert_all_differ(&[
        locked,
        with!(Empty, kind, kind <= 1, 5u8),
        with!(Empty, kind, kind == 1, 6u8),
    ]);
}

#[test]
fn an_argument_and_a_chosen_order_are_locked() {
    #[layout]
    #[br(import(size: u8))]
    struct Body(#[br(count = size)] Vec<u8>);

    assert_all_differ(&[
        schema!({ n: u8, #[br(args(n % 200))] body: Body }),
        schema!({ n: u8, #[br(args(n % 201))] body: Body }),
    ]);
    assert_all_differ(&[
        schema!({ n: u8, #[br(is_big = n == 200)] x: u16 }),
        schema!({ n: u8, #[br(is_big = n == 201)] x: u16 }),
    ]);
}

#[test]
fn a_directive_in_the_place_of_a_key_is_no_change() {
    assert_same(
        &schema!({ kind: u8, #[wire(when = *kind == 1)] x: Option<u16> }),
        &schema!({ kind: u8, #[br(if(kind == 1))] x: Option<u16> }),
    );
    assert_same(
        &schema!({ n: u8, #[wire(count = usize::from(*n))] x: Vec<u16> }),
        &schema!({ n: u8, #[br(count = n)] x: Vec<u16> }),
    );
    assert_same(
        &schema!({ #[wire(count_of(x))] n: u8, x: Vec<u16> }),
        &schema!({ #[bw(calc = x.len() as u8)] n: u8, #[br(count = n)] x: Vec<u16> }),
    );
    assert_same(
        &schema!({ #[wire(constant = 0x0102)] tag: u16, x: u8 }),
        &schema!({ #[brw(magic = 0x0102u16)] x: u8 }),
    );
    let magic = schema!({ #[brw(magic = b"OK")] x: u8 });
    assert_same(&schema!({ #[wire(constant = *b"OK")] tag: [u8; 2], x: u8 }), &magic);
    assert_same(
        &schema!({ #[wire(constant = ByteArray(*b"OK"))] tag: ByteArray<2>, x: u8 }),
        &magic,
    );
}

#[test]
fn that_needs_no_witnesses() {
    let text = "versions: any\n[layout Item] from any\nkind: u8\nx: u8 if * kind == 1";
    let respelled = schema!({ kind: u8, #[br(if(kind == 1))] x: Option<u8> });
    assert!(text.parse::<Lock>().unwrap().check(&respelled).holds());
}

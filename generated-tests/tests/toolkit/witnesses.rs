//! The lock notices what only bytes show, and lets pass what changes none.

use actionwire_schema::model::{Schema, Shape};
use actionwire_schema::repr::{Repr, Versioned};
use actionwire_schema::{
    Result, Sampler, Sink, Source, Version, actions, choice, layout, open_enum,
};
use actionwire_schema::{Unrecognized, versions};
use actionwire_tools::lock::{Harm, Lock};

/// The schema of a layout with these fields, beside these items.
macro_rules! schema {
    ({ $($fields:tt)* } $($item:item)*) => {{
        $($item)*

        #[layout]
        struct Item { $($fields)* }

        Schema::of::<Item>()
    }};
}

/// What the stored lock of `old` says of `new`.
fn changes(old: &Schema, new: &Schema) -> String {
    let lock: Lock = Lock::of(old).to_string().parse().unwrap();
    assert!(lock.check(old).holds());
    lock.check(new).breaches.iter().map(|breach| breach.change.clone()).collect()
}

#[test]
fn a_constant_in_a_condition_is_locked() {
    macro_rules! with {
        ($kind:literal, $limit:literal) => {
            schema!({
                kind: u16,
                size: u32,
                #[wire(when = *kind == LONG)]
                more: Option<u8>,
                #[wire(when = *size > LIMIT)]
                high: Option<u8>,
            } const LONG: u16 = $kind; const LIMIT: u32 = $limit;)
        };
    }

    let locked = with!(0x8100, 1000);
    for changed in [with!(0x8101, 1000), with!(0x8100, 1001), with!(0x8100, 999)] {
        assert!(changes(&locked, &changed).starts_with("no longer reads"));
    }
}

#[test]
fn a_checksums_function_is_locked() {
    macro_rules! with {
        ($name:ident, $join:path) => {
            schema!({
                body: [u8; 4],
                #[wire(checksum_of(body), with = $name)]
                check: u8,
            } fn $name(bytes: &[u8]) -> u8 { bytes.iter().copied().fold(0, $join) })
        };
    }

    let locked = with!(sum, u8::wrapping_add);
    assert!(changes(&locked, &with!(sum, u8::saturating_add)).starts_with("no longer reads"));
    assert_eq!(changes(&locked, &with!(total, u8::wrapping_add)), "");
}

/// A byte in which some bits are flipped, and that describes itself in one of several ways.
enum Masked<const MASK: u8, const WORDING: u8> {}

impl<V: Version, const MASK: u8, const WORDING: u8> Repr<u8, V> for Masked<MASK, WORDING> {
    fn read(source: &mut impl Source, _: V) -> Result<u8> {
        Ok(source.bytes(1)?[0] ^ MASK)
    }

    fn write(value: &u8, sink: &mut impl Sink, _: V) -> Result<()> {
        sink.bytes(&[value ^ MASK])
    }

    fn shape(_: V) -> Shape {
        Shape::Opaque { description: format!("a masked byte, in wording {WORDING}") }
    }

    fn sample(sampler: &mut Sampler, _: V) -> Option<u8> {
        Some(sampler.bytes(1)[0])
    }
}

#[test]
fn a_hand_written_form_is_locked_by_its_values() {
    let locked = schema!({ #[wire(repr(Masked<1, 1>))] level: u8 });
    let changed = changes(&locked, &schema!({ #[wire(repr(Masked<2, 1>))] level: u8 }));
    assert!(
        changed.starts_with("read `level ") && changed.contains("and now reads `level "),
        "{changed}"
    );
    assert_eq!(changes(&locked, &schema!({ #[wire(repr(Masked<1, 2>))] level: u8 })), "");
}

#[test]
fn the_variant_that_ends_a_list_is_locked() {
    let left = schema!({ #[wire(repr(UntilLast))] steps: Vec<Step> }
        #[choice(id = u8)] enum Step { #[id(0)] #[wire(last)] Left, #[id(1)] Right });
    let right = schema!({ #[wire(repr(UntilLast))] steps: Vec<Step> }
        #[choice(id = u8)] enum Step { #[id(0)] Left, #[id(1)] #[wire(last)] Right });
    assert!(changes(&left, &right).starts_with("no longer reads"));
}

#[test]
fn other_words_for_a_condition_pass_and_another_condition_does_not() {
    let locked = schema!({ kind: u32, #[wire(when = *kind == 7)] more: Option<u8> });
    let named =
        schema!({ kind: u32, #[wire(when = LONG == *kind)] more: Option<u8> } const LONG: u32 = 7;);
    assert_eq!(changes(&locked, &named), "");
    let wider = schema!({ kind: u32, #[wire(when = [7, 900].contains(kind))] more: Option<u8> });
    assert!(changes(&locked, &wider).starts_with("was u8 if"));
    let by_function = schema!({ kind: u32, #[wire(when = *kind == 7 || is_new(*kind))] more: Option<u8> }
        fn is_new(kind: u32) -> bool { kind == 900 });
    assert!(changes(&locked, &by_function).starts_with("was u8 if"));
}

#[test]
fn names_for_values_and_types_are_no_change() {
    let locked =
        schema!({ #[wire(repr(List<u8>))] colors: Vec<Color> } open_enum! { struct Color(u8) {} });
    let named = schema!({ #[wire(repr(List<u8>))] colors: Vec<Hue> }
        open_enum! { struct Hue(u8) { BLACK = 0, GREY = 1, WHITE = 255 } });
    assert_eq!(changes(&locked, &named), "");
    assert_eq!(Lock::of(&locked).to_string().matches("  = ").count(), 2);
}

#[test]
fn renewing_keeps_the_witnesses_that_hold_and_gives_an_old_lock_some() {
    let schema = schema!({ level: u8 });
    let old = "versions: any\n\n[layout Item] from any\n  level: u8\n";
    assert_eq!(old.parse::<Lock>().unwrap().renewed(&schema), Lock::of(&schema));

    let of_another_seed: Lock = format!("format: 3\n{old}  = 2a -> level 42\n").parse().unwrap();
    assert!(of_another_seed.check(&schema).holds());
    assert_eq!(of_another_seed.renewed(&schema), of_another_seed);
}

#[test]
fn a_derived_field_may_be_renamed() {
    let locked = schema!({ #[wire(length_of = level)] length: u8, level: u8 });
    assert_eq!(changes(&locked, &schema!({ #[wire(length_of = level)] size: u8, level: u8 })), "");
}

#[test]
fn an_action_that_cannot_invent_values_is_locked_by_what_it_reads() {
    macro_rules! with {
        ($step:literal) => {{
            #[layout]
            struct Item {
                #[br(map = |stored: u8| stored.wrapping_add($step))]
                #[bw(map = |level| level.wrapping_sub($step))]
                level: u8,
            }

            #[actions(id = u16, big)]
            enum Table {
                #[id(0x1234)]
                Item(Item),
            }

            Schema::of::<Table>()
        }};
    }

    assert!(changes(&with!(1), &with!(2)).starts_with("read `level "));
}

#[test]
fn a_tagged_value_is_locked() {
    macro_rules! with {
        ($mask:literal) => {
            schema!({
                #[wire(tag = 2, repr(Masked<$mask, 1>))]
                level: Option<u8>,
                #[wire(tags(u8, u8, u8))]
                unknown: Vec<Unrecognized>,
            })
        };
    }

    assert!(changes(&with!(1), &with!(2)).contains("level"));
}

#[test]
fn a_count_a_mask_and_a_default_are_locked() {
    let plain = schema!({ width: u8, #[wire(count = usize::from(*width))] row: Vec<u8> });
    let packed =
        schema!({ width: u8, #[wire(count = usize::from(*width).div_ceil(8))] row: Vec<u8> });
    assert_ne!(changes(&plain, &packed), "");

    macro_rules! with {
        ($mask:literal, $default:literal) => {
            schema!({ kind: u8, #[wire(when = *kind & MASK != 0, default = $default)] more: u8 }
                const MASK: u8 = $mask;)
        };
    }

    assert!(changes(&with!(0x04, 1), &with!(0x44, 1)).starts_with("no longer reads"));
    assert!(changes(&with!(0x04, 1), &with!(0x04, 2)).ends_with("now reads `more 2`"));
}

#[test]
fn an_axis_in_the_data_may_grow_and_not_change() {
    macro_rules! with {
        ($newest:literal, $since:literal, $($more:tt)*) => {{
            #[versions(0..=$newest)]
            enum Inner {}

            #[layout(Inner)]
            struct Fetch {
                limit: u8,
                #[wire(since = $since, default)]
                wait: u8,
                $($more)*
            }

            schema!({ #[wire(repr(WithVersion<u8>))] fetch: Versioned<Fetch> })
        }};
    }

    let locked = with!(2, 1,);
    assert_eq!(changes(&locked, &with!(3, 1, #[wire(since = 3, default)] rack: u8)), "");
    let moved = Lock::of(&locked).check(&with!(2, 2,));
    assert!(!moved.holds() && moved.breaches.iter().all(|breach| breach.harm == Harm::Bytes));
}

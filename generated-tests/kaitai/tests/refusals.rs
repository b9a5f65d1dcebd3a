//! What the export cannot say is refused, with the field and the reason.

use actionwire_schema::{ErrorKind, Unrecognized, Unversioned, actions, layout};
use actionwire_tools::kaitai;

/// Asserts that the export of an action with these fields fails at the one called `culprit`, with these words.
macro_rules! assert_refused {
    ($words:literal, [$($option:tt)*], { $($fields:tt)* }) => {{
        #[layout(serde, $($option)*)]
        struct Payload { $($fields)* }

        #[actions(id = u8, serde)]
        enum Table {
            #[id(1)]
            Payload(Payload),
        }

        let error = kaitai::export::<Table>("table", Unversioned).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        let message = error.to_string();
        assert!(message.contains($words) && message.contains("culprit"), "{message}");
    }};
}

#[test]
fn a_third_bit_order_is_refused() {
    assert_refused!("only the orders MsbFirst and LsbFirst", [bits = LsbFirstBigEndian], {
        #[wire(repr(u12))]
        culprit: u16,
    });
}

#[test]
fn a_float_inside_a_byte_is_refused() {
    assert_refused!("a float that may start inside a byte", [bits = MsbFirst], {
        flag: bool,
        culprit: f32,
    });
}

#[test]
fn a_comparison_that_some_language_would_get_wrong_is_refused() {
    assert_refused!("more than 53 bits", [little], {
        stamp: u64,
        #[wire(when = *stamp > 4, default)]
        culprit: u8,
    });
}

#[test]
fn a_call_is_refused() {
    assert_refused!("the Rust expression", [little], {
        flags: u8,
        #[wire(when = flags.count_ones() == 4, default)]
        culprit: u8,
    });
}

#[test]
fn tagged_fields_are_refused() {
    assert_refused!("tagged fields", [little], {
        #[wire(tags(u8, u8, u8))]
        culprit: Vec<Unrecognized>,
    });
}

#[test]
fn a_cast_that_may_cut_a_number_is_refused() {
    assert_refused!("the Rust expression", [little], {
        size: u16,
        #[br(count = size as u8)]
        culprit: Vec<u8>,
    });
}

#[test]
fn an_expression_of_a_mapped_number_is_refused() {
    assert_refused!("the value that `map` makes of `size`", [little], {
        #[br(map = |stored: u8| stored ^ 1)]
        #[bw(map = |size| size ^ 1)]
        size: u8,
        #[br(count = size)]
        culprit: Vec<u8>,
    });
}

#[test]
fn an_assertion_is_not_left_out() {
    assert_refused!("the Rust expression", [little], {
        #[br(assert(culprit.is_ascii()))]
        culprit: u8,
    });
}

#[test]
fn a_byte_order_from_the_data_is_refused() {
    assert_refused!("in either byte order", [little], {
        mark: u8,
        #[br(is_big = mark == 1)]
        #[bw(is_big = *mark == 1)]
        culprit: u16,
    });
}

#[test]
fn variants_that_need_a_trial_are_refused() {
    #[layout(serde)]
    enum Tried {
        Small(#[br(assert(self_0 < 2))] u8),
        Large(u16),
    }

    assert_refused!("only a trial tells from `Large`", [little], { culprit: Tried });
}

#[test]
fn arguments_are_refused() {
    #[layout(serde)]
    #[br(import(kind: u8))]
    enum Body {
        #[br(pre_assert(kind == 1))]
        Small(u8),
        Large(u16),
    }

    assert_refused!("`pre_assert(kind == 1)`", [little], {
        kind: u8,
        #[br(args(kind))]
        culprit: Body,
    });
}

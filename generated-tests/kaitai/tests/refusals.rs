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
fn an_expression_of_several_operators_is_refused() {
    assert_refused!("the Rust expression", [little], {
        flags: u8,
        #[wire(when = *flags & 4 != 0, default)]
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

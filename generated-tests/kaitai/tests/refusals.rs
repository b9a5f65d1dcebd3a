//! What the export cannot say is refused, with the field and the reason.

use actionwire_schema::{
    ErrorKind, Packed, Shared, Unrecognized, Unversioned, actions, layout, versions,
};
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
fn a_byte_order_from_a_call_is_refused() {
    assert_refused!("in either byte order", [little], {
        mark: u8,
        #[br(is_big = mark.is_ascii())]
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
fn an_argument_from_a_call_is_refused() {
    #[layout(serde)]
    #[br(import(kind: u8))]
    enum Body {
        #[br(pre_assert(kind == 1))]
        Small(u8),
        Large(u16),
    }

    assert_refused!("`kind == 1`", [little], {
        kind: u8,
        #[br(args(kind.reverse_bits()))]
        culprit: Body,
    });
}

#[test]
fn an_argument_is_not_taken_for_a_field_of_its_name() {
    #[layout(serde)]
    #[br(import(size: u8))]
    struct Body {
        #[br(calc = size / 2)]
        #[bw(ignore)]
        size: u8,
        #[br(count = size)]
        items: Vec<u8>,
    }

    assert_refused!("the Rust expression `size`", [little], {
        size: u8,
        #[br(args(size))]
        culprit: Body,
    });
}

#[test]
fn what_is_found_from_the_end_is_refused() {
    assert_refused!("lies at the end of the file", [file], {
        #[wire(at_end)]
        culprit: u8,
    });
    assert_refused!("lies right before its layout and at offset", [file], {
        #[wire(offset_of = culprit)]
        offset: u8,
        #[wire(length_of = culprit)]
        length: u8,
        #[wire(right_before)]
        culprit: u8,
    });
}

#[test]
fn an_origin_is_refused() {
    #[layout(serde)]
    struct Entry {
        #[wire(offset_of = value, from = origin)]
        offset: u8,
        value: u8,
    }

    assert_refused!("counts from an origin", [file], {
        #[wire(origin)]
        culprit: Entry,
    });
}

#[test]
fn an_offset_that_leads_out_of_a_frame_is_refused() {
    #[layout(serde)]
    struct Entry {
        #[wire(offset_of = value)]
        offset: u8,
        value: u8,
    }

    assert_refused!("an offset inside the frame", [file], {
        #[wire(length = 1)]
        culprit: Entry,
    });
}

#[test]
fn transforms_and_references_are_refused() {
    fn copy(from: &[u8], to: &mut impl std::io::Write) -> std::io::Result<()> {
        to.write_all(from)
    }

    assert_refused!("the transform `copy`", [little], {
        #[wire(decode = copy, encode = copy)]
        culprit: Packed<u16>,
    });
    assert_refused!("a reference to an earlier value", [file], {
        #[wire(repr(OrOffset<u16, 0xC0>))]
        culprit: Shared<u8>,
    });
}

#[test]
fn a_version_from_earlier_fields_is_refused() {
    #[versions(serde)]
    enum Rev {
        V1,
        V2,
    }

    #[layout(Rev)]
    struct Body {
        level: u8,
    }

    assert_refused!("a version that the data gives", [little], {
        flags: u8,
        #[wire(version = if *flags == 0 { Rev::V1 } else { Rev::V2 })]
        culprit: Body,
    });
}

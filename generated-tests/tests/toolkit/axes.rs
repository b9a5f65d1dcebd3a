//! Axes whose entries carry numbers, and versions that lie in the data.

use actionwire_schema::repr::{Versioned, WithVersion};
use actionwire_schema::{ErrorKind, Meta, Numbered, Unversioned, layout, versions};

use crate::{assert_fails, assert_wire, bytes};

#[versions(numbered(decimals = 2), from_str, meta(char))]
enum Save {
    #[label("11.5")]
    #[meta('a')]
    Old,
    #[label("modded")]
    #[meta('b')]
    Modded,
    #[label("37")]
    #[number("26.32")]
    #[known(68)]
    #[meta('c')]
    New,
}

#[versions(numbered, serde)]
#[common {
    /// A step.
    #[wire(since = Late, default = 1)]
    step: u8,
}]
enum Protocol {
    #[number(47)]
    Early,
    #[number(107)]
    #[known(110)]
    Late,
}

#[layout(Protocol)]
struct Run {
    step: _,
}

#[layout(serde)]
struct Hello {
    #[wire(repr(WithVersion<u8>))]
    run: Versioned<Run>,
}

actionwire_schema::generated_tests!(layouts(Hello));

#[test]
fn a_number_finds_the_entry_that_covers_it() {
    for (text, entry) in [
        ("11.50", Save::Old),
        ("26.4", Save::New),
        (" V26.31", Save::Old),
        ("MODDED", Save::Modded),
    ] {
        assert_eq!(text.parse(), Ok(entry));
    }
    for text in ["11.49", "", "1.2.3", "26.321", "99999999999"] {
        assert!(
            text.parse::<Save>().unwrap_err().message().ends_with("11.5, modded, 37"),
            "{text}"
        );
    }
    let knows = |text| Save::knows(Save::parse_number(text).unwrap());
    assert_eq!([knows("68"), knows("68.1")], [true, false]);
    assert_eq!((Save::Modded.number(), Save::New.meta()), (None, 'c'));
}

#[test]
fn a_version_in_the_data_keeps_its_own_number() {
    let hello = |version, step| Hello { run: Versioned { version, value: Run { step } } };
    assert_wire(&hello(50, 1), Unversioned, "32");
    assert_wire(&hello(110, 4), Unversioned, "6e 04");
    assert_fails(hello(50, 4).encode(), ErrorKind::Unrepresentable, "run.value.step");
    for number in ["2e", "6f"] {
        assert_fails(Hello::decode(&bytes(number)), ErrorKind::Unsupported, "run.version");
    }
}

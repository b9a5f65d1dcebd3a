//! The era variants on their own.

use actionwire_schema::ErrorKind::{TrailingBytes, Unrepresentable};
use actionwire_schema::{Result, actions, layout};

use self::far::*;
use crate::{Rev, assert_fails};

mod far {
    #[super::layout(crate::Rev)]
    #[example(A, "01 07", Self { level: 7 })]
    #[example(B, "02 0700", Dim { level: 7 }.with_level(7))]
    #[example(C, "02 0700 01", Self { level: 7, seconds: 1 })]
    pub(super) struct Dim {
        #[wire(repr(A => u8, _ => u16))]
        pub(super) level: u16,
        #[wire(since = C, default = 5)]
        pub(super) seconds: u8,
    }
}

#[layout(Rev)]
struct Off;

#[actions(Rev, id = u8, reexport)]
enum Lamp {
    #[id(A => 1, _ => 2)]
    Dim(Dim),
    #[id(B.. => 1)]
    Off(Off),
}

actionwire_schema::generated_tests!(Lamp);

#[test]
fn a_variant_is_read_and_written_without_a_version() -> Result<()> {
    assert_eq!(a::Dim::decode(&[7])?, a::Dim { level: 7 });
    assert_eq!(c::Dim { level: 7, seconds: 1 }.encode()?, [7, 0, 1]);
    assert_fails(a::Dim::decode(&[7, 0]), TrailingBytes, "");
    Ok(())
}

#[test]
fn one_era_converts_to_another_in_one_call() -> Result<()> {
    let late: c::Lamp = a::Lamp::decode(&[1, 7])?.convert()?;
    assert_eq!(late.encode()?, [2, 7, 0, 5]);
    assert_fails(c::Dim { level: 7, seconds: 1 }.convert::<b::Dim>(), Unrepresentable, "seconds");
    assert_fails(b::Lamp::Off(b::Off {}).convert::<a::Lamp>(), Unrepresentable, "");
    Ok(())
}

#[test]
fn a_variant_has_its_public_name() {
    assert!(std::any::type_name::<a::Dim>().ends_with("::a::Dim"));
    assert!(std::any::type_name::<c::Off>().ends_with("::every_era::Off<2>"));
    assert_eq!(format!("{:?}", a::Dim { level: 7 }), "Dim { level: 7 }");
}

//! The generated tests can fail. Each action here has one fault, and its check must name it.

use std::panic::catch_unwind;

use actionwire_schema::model::Shape;
use actionwire_schema::repr::{Own, Repr};
use actionwire_schema::testkit::{assert_reference, check_actions, through_json};
use actionwire_schema::{Result, Sampler, Sink, Source, Wire, actions, layout};

use crate::Rev;

/// Stores a `u16` as a byte, with the fault that has the number `FAULT`.
enum Faulty<const FAULT: u8> {}

const WRITES_ANOTHER_VALUE: u8 = 0;
const IGNORES_A_BIT: u8 = 1;
const TRUNCATES: u8 = 2;
const PANICS_ON_A_CUT: u8 = 3;
const ACCEPTS_A_CUT: u8 = 4;

impl<const FAULT: u8> Repr<u16, Rev> for Faulty<FAULT> {
    fn read(source: &mut impl Source, version: Rev) -> Result<u16> {
        let byte = u8::read(source, version).map(u16::from);
        match FAULT {
            IGNORES_A_BIT => byte.map(|byte| byte & 0x7F),
            PANICS_ON_A_CUT => Ok(byte.unwrap()),
            ACCEPTS_A_CUT => byte.or(Ok(0)),
            _ => byte,
        }
    }

    fn write(value: &u16, sink: &mut impl Sink, _: Rev) -> Result<()> {
        sink.unsigned(u64::from(*value) + u64::from(FAULT == WRITES_ANOTHER_VALUE), 8)
    }

    fn shape(version: Rev) -> Shape {
        <Own as Repr<u8, Rev>>::shape(version)
    }

    fn sample(sampler: &mut Sampler, _: Rev) -> Option<u16> {
        let too_wide = FAULT == TRUNCATES && sampler.spoil();
        Some(u16::from(sampler.flag()) + (u16::from(too_wide) << 8))
    }
}

macro_rules! stored_as {
    ($($name:ident: $fault:ident),*) => {$(
        #[layout(Rev)]
        struct $name {
            #[wire(repr(Faulty<$fault>))]
            value: u16,
        }
    )*};
}

stored_as!(Shifts: WRITES_ANOTHER_VALUE, Loses: IGNORES_A_BIT, Truncates: TRUNCATES);
stored_as!(Panics: PANICS_ON_A_CUT, HidesCut: ACCEPTS_A_CUT);

#[layout(Rev)]
#[size(2)]
struct WrongSize {
    value: u16,
}

#[layout(Rev)]
#[example(A, "07 0001", Self { value: 1 })]
struct WrongExample {
    value: u16,
}

#[layout(Rev)]
struct LossyJson {
    #[serde(skip)]
    value: u16,
}

#[layout(Rev)]
struct Unsampled {
    #[br(assert(value.reverse_bits() == 0x1234_5678))]
    value: u32,
}

#[actions(Rev, id = u8)]
enum Broken {
    #[id(1)]
    Shifts(Shifts),
    #[id(2)]
    Loses(Loses),
    #[id(3)]
    Truncates(Truncates),
    #[id(4)]
    Panics(Panics),
    #[id(5)]
    HidesCut(HidesCut),
    #[id(6)]
    WrongSize(WrongSize),
    #[id(7)]
    WrongExample(WrongExample),
    #[id(8)]
    LossyJson(LossyJson),
    #[id(9)]
    Unsampled(Unsampled),
}

#[test]
fn each_fault_is_found_and_named() {
    for (action, expected) in [
        ("Shifts", "seed 0: a round trip gives another value"),
        ("Loses", "an altered action gives other bytes, first at byte 1"),
        ("Truncates", "this value should be refused"),
        ("Panics", "it panicked"),
        ("HidesCut", "cut to 1 bytes, it still decodes"),
        ("WrongSize", "#[size] says 2 bytes, but 3 are written"),
        ("WrongExample", "example 07 00 01: the expected value gives other bytes, first at byte 1"),
        ("LossyJson", "JSON gives another value"),
        ("Unsampled", "only 0 values could be tried"),
    ] {
        let failure = catch_unwind(|| check_actions::<Broken>(Some(action), 0, Some(through_json)))
            .unwrap_err();
        let message = failure.downcast::<String>().unwrap();
        assert!(message.starts_with(&format!("{action} in version A")), "{message}");
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_stale_page_is_found_unless_it_is_to_be_written() {
    let page = tempfile::NamedTempFile::new().unwrap();
    match catch_unwind(|| assert_reference::<Broken>("Broken", page.path())) {
        Ok(()) => assert!(std::fs::read(&page).unwrap().starts_with(b"# Broken")),
        Err(failure) => assert!(failure.downcast::<String>().unwrap().contains("from line 1")),
    }
}

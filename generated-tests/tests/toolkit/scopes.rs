//! Definitions in unusual places, and with unusual names.

use std::io::Cursor;

use actionwire_schema::binrw::{self, BinRead, BinWrite};
use actionwire_schema::{At, Layout, actions, layout};

// The glob brings a `Hello` too, which the named import hides.
use self::client::*;
use self::server::Hello;
use crate::{Rev, assert_wire};

mod client {
    #[super::layout(super::Rev)]
    pub struct Hello {
        pub key: u16,
    }

    #[super::layout(super::Rev)]
    pub struct Bye;
}

mod server {
    #[super::layout(crate::Rev)]
    pub struct Hello {
        pub(super) code: u8,
        pub bye: super::client::Bye,
    }
}

/// Its name is a derive macro's, and its fields have the names of the version and of a keyword.
#[layout(Rev)]
struct Hash {
    version: u8,
    #[wire(since = B, default)]
    r#type: u8,
}

type Check = Hash;

#[actions(Rev, id = u8)]
enum Greeting {
    #[id(1)]
    Hello(Hello),
    #[id(2)]
    Bye(self::Bye),
    #[id(3)]
    Check(Check),
}

actionwire_schema::generated_tests!(Greeting);

#[test]
fn an_era_module_has_the_layout_that_the_table_names() {
    let hello = a::Greeting::Hello(a::Hello { code: 4, bye: a::Bye {} });
    assert_eq!(hello.encode().unwrap(), [1, 4]);
    assert_eq!(a::Greeting::Check(a::Check { version: 9 }).encode().unwrap(), [3, 9]);
}

#[test]
fn a_field_may_have_any_name() {
    let hash = Hash { version: 9, r#type: 2 };
    assert_wire(&hash, Rev::B, "09 02");
    assert_eq!(serde_json::to_string(&hash).unwrap(), r#"{"version":9,"type":2}"#);
}

#[test]
fn a_layout_inside_a_function_has_era_variants() {
    #[layout(Rev)]
    struct Inner {
        #[wire(repr(A => u8, _ => u16))]
        level: u16,
    }

    #[layout(Rev)]
    struct Outer {
        inner: Inner,
    }

    type Early<T> = <T as At<{ Rev::A as usize }>>::Layout;
    let early = Early::<Outer> { inner: Early::<Inner> { level: 3_u8 } };
    assert_eq!(Outer::from(early).encode(Rev::B).unwrap(), [3, 0]);
}

#[test]
fn a_layout_and_an_era_variant_nest_in_a_plain_binrw_struct() {
    #[binrw::binrw]
    #[brw(big, import(version: Rev))]
    struct Envelope {
        #[brw(args(version))]
        hash: Hash,
        early: a::Check,
    }

    let envelope = Envelope::read_args(&mut Cursor::new([9, 2, 7]), (Rev::B,)).unwrap();
    assert_eq!((envelope.hash.r#type, envelope.early.version), (2, 7));
    let mut output = Cursor::new(Vec::new());
    envelope.write_args(&mut output, (Rev::B,)).unwrap();
    assert_eq!(output.into_inner(), [9, 2, 7]);
}

/// Each era's variant is a type of its own, even where the fields are the same.
#[test]
fn each_era_can_implement_a_trait() {
    trait Named {
        const ERA: &str;
    }

    impl Named for a::Bye {
        const ERA: &str = "first";
    }

    impl Named for b::Bye {
        const ERA: &str = "second";
    }

    assert_eq!([a::Bye::ERA, b::Bye::ERA], ["first", "second"]);
}

/// Declares an axis and a table, whose tokens and places are the same in every call.
macro_rules! protocol {
    ($module:ident) => {
        pub mod $module {
            #[actionwire_schema::versions]
            pub enum Edition {
                First,
            }

            #[actionwire_schema::layout(Edition)]
            pub struct Level {
                pub level: u8,
            }

            #[actionwire_schema::actions(Edition, id = u8)]
            pub enum Table {
                #[id(1)]
                Level(Level),
            }

            actionwire_schema::generated_tests!(Table);
        }
    };
}

protocol!(uplink);
protocol!(downlink);

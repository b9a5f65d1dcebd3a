//! A layout around a table is a table to the generated tests.

use actionwire_schema::testkit::check_actions;
use actionwire_schema::{Unrecognized, actions, layout};

use crate::failure_of;

/// Declares a database server's framing around two actions, the first of which has these attributes.
macro_rules! protocol {
    ($name:ident, $(#[$attribute:meta])*) => {
        mod $name {
            use super::*;

            #[layout]
            $(#[$attribute])*
            pub struct Ready {
                pub status: u8,
            }

            #[layout]
            pub struct Key {
                pub process: u32,
            }

            #[actions(id = u8)]
            pub enum Body {
                #[id(b'Z')]
                Ready(Ready),
                #[id(b'K')]
                Key(Key),
                #[id(_)]
                Other(Unrecognized),
            }

            #[layout(big, actions = body)]
            pub struct Backend {
                #[wire(id_of = body)]
                id: u8,
                #[wire(length_of(length..))]
                length: u32,
                pub body: Body,
            }
        }
    };
}

protocol!(captured, #[size(6)] #[example("5a 00000005 49", Self { status: b'I' })]);
protocol!(bare, #[size(2)] #[example("5a 49", Self { status: b'I' })]);
protocol!(wrong_value, #[example("5a 00000005 49", Self { status: b'T' })]);
protocol!(wrong_length, #[example("5a 00000001 49", Self { status: b'I' })]);
protocol!(wrong_size, #[size(2)] #[example("5a 00000005 49", Self { status: b'I' })]);

mod of_whole_messages {
    actionwire_schema::generated_tests!(super::captured::Backend);
}

mod of_the_table_alone {
    actionwire_schema::generated_tests!(super::bare::Backend);
}

#[test]
fn a_wrong_capture_or_size_is_found() {
    let value = failure_of(|| check_actions::<wrong_value::Backend>(None, 0, None));
    assert!(
        value.starts_with("Ready, example 5a 00 00 00 05 49: decoding gives another"),
        "{value}"
    );
    let length = failure_of(|| check_actions::<wrong_length::Backend>(None, 0, None));
    assert!(length.contains("it does not decode"), "{length}");
    let size = failure_of(|| check_actions::<wrong_size::Backend>(None, 0, None));
    assert!(size.contains("#[size] says 2 bytes, but 6 are written"), "{size}");
}

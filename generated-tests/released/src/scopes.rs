//! Definitions in unusual places.

use actionwire_schema::{At, Layout, actions, layout};

pub use self::client::*;
pub use self::server::Hello;
use crate::robot::Firmware;

pub mod client {
    #[super::layout(super::Firmware)]
    pub struct Hello {
        pub key: u16,
    }

    #[super::layout(super::Firmware)]
    pub struct Bye;
}

pub mod server {
    #[super::layout(crate::robot::Firmware)]
    pub struct Hello {
        pub(super) code: u8,
        pub bye: super::client::Bye,
    }
}

#[actions(Firmware, id = u8)]
pub enum Greeting {
    #[id(1)]
    Hello(Hello),
    #[id(2)]
    Bye(Bye),
}

/// The bytes of an era's literal that names a field which only this module sees.
pub fn hello() -> Vec<u8> {
    v1::Greeting::Hello(v1::Hello { code: 4, bye: v1::Bye {} }).encode().unwrap()
}

/// The bytes of a layout that is declared inside a function.
pub fn local() -> Vec<u8> {
    #[layout(Firmware)]
    struct Inner {
        #[wire(repr(V1 => u8, _ => u16))]
        level: u16,
    }

    #[layout(Firmware)]
    struct Outer {
        inner: Inner,
    }

    type Early<T> = <T as At<{ Firmware::V1 as usize }>>::Layout;
    let early = Early::<Outer> { inner: Early::<Inner> { level: 3_u8 } };
    Outer::from(early).encode(Firmware::V2).unwrap()
}

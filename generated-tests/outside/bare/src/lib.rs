//! Formats for a program that has `alloc` and no `std`.
//!
//! Built by itself, this crate gets the toolkit without `std`. In the workspace it gets it with, so its
//! tests cover both.

#![no_std]
#![allow(missing_docs, reason = "the formats are made up, and their fields mean nothing")]

extern crate alloc;

pub mod image;
pub mod radio;

pub use actionwire_formats::{aoe2, starcraft2, warcraft3};

// With this, the crate does not compile if any dependency links `std`, which has a handler of its own.
#[cfg(no_std_check)]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

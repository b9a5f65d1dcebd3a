//! Offsets, references, transforms and context, as ZIP, DNS and MQTT combine them.

#![no_main]

use actionwire_generated_tests::properties::{file, layout};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    file::<zip_archive::Archive>(input);
    file::<dns::Message>(input);
    layout::<mqtt::Packet>(input);
});

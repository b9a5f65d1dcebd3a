#![no_main]

use actionwire_generated_tests::properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    properties::aoe2_header(input);
});

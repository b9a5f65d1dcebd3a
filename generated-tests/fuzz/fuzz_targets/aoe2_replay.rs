#![no_main]

use actionwire_formats::aoe2::Aoe2;
use actionwire_generated_tests::properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    properties::replay::<Aoe2>(input);
    properties::matches::<Aoe2>(input);
});

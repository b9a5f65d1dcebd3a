#![no_main]

use actionwire_formats::starcraft2::Starcraft2;
use actionwire_generated_tests::properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    properties::replay::<Starcraft2>(input);
    properties::matches::<Starcraft2>(input);
});

#![no_main]

use actionwire_formats::warcraft3::Warcraft3;
use actionwire_generated_tests::properties;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if properties::replay::<Warcraft3>(input) {
        properties::matches::<Warcraft3>(input);
    } else {
        properties::warcraft3_stream(input);
    }
});

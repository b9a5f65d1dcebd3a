#![no_main]

use actionwire_formats::{aoe2::Aoe2, starcraft2::Starcraft2, warcraft3::Warcraft3};
use actionwire_generated_tests::properties::inference;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    inference::<Warcraft3>(input);
    inference::<Starcraft2>(input);
    inference::<Aoe2>(input);
});

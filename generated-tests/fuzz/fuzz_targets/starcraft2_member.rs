#![no_main]

use actionwire_formats::starcraft2::members::{Details, Lobby, MessageEvent, TrackerEvent};
use actionwire_generated_tests::properties::layout;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    layout::<Details>(input);
    layout::<Lobby>(input);
    layout::<MessageEvent>(input);
    layout::<TrackerEvent>(input);
});

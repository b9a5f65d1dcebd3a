//! A WebAssembly module that reads the sample replay. `run.js` runs it in Node.
//!
//! Without bindings a module can give its host only the status of `main`. That is the number of
//! actions, and any fault is a trap.

use std::process::ExitCode;

use actionwire_formats::prelude::*;
use actionwire_formats::warcraft3::{Action, Replay};

const SAMPLE: &[u8] = include_bytes!("../../../../docs/sample.w3g");

fn main() -> ExitCode {
    let replay = Replay::from_bytes(SAMPLE).expect("the sample opens");
    let mut actions = 0;
    for timed in replay.actions() {
        let action = timed.expect("the action decodes").action;
        let bytes = action.encode(replay.version()).expect("the action encodes");
        assert_eq!(Action::decode(&bytes, replay.version()), Ok(action));
        actions += 1;
    }
    ExitCode::from(actions)
}

//! This tree against the first release, in one program. The suite `released` builds and runs it.

#[allow(dead_code, reason = "the other suites use the rest")]
#[path = "../src/race.rs"]
mod race;

use std::path::Path;
use std::process::ExitCode;

use actionwire_formats::Game;

use crate::race::{Figure, Target, consume, race, report, samples};

/// The same work for each of the two, whose traits are different ones of the same names.
macro_rules! contender {
    ($name:ident: $library:ident) => {
        mod $name {
            pub use $library::{Format, aoe2::Aoe2, starcraft2::Starcraft2, warcraft3::Warcraft3};
            use $library::{ReadReplay, Time};

            pub fn read<F: Format>(file: &[u8]) {
                let replay = F::Replay::from_bytes(file).expect("it opened before");
                replay.actions().for_each(super::consume);
            }

            /// What encodes all actions of a file, and how many they are.
            pub fn encoder<F: Format>(file: &[u8]) -> Option<(impl FnMut(), usize)> {
                let replay = F::Replay::from_bytes(file).ok()?;
                let actions: Vec<_> = replay.actions().flatten().collect();
                let (version, count, mut bytes) = (replay.version(), actions.len(), Vec::new());
                let encode = move || {
                    bytes.clear();
                    actions.iter().fold(Time(0), |previous, timed| {
                        super::consume(F::encode_into(timed, previous, &mut bytes, version));
                        timed.time
                    });
                };
                (count > 0).then_some((encode, count))
            }
        }
    };
}

contender!(now: actionwire_formats);
contender!(then: released);

fn figures<Now: now::Format, Then: then::Format>(corpus: &Path) -> Vec<Figure> {
    let time = |file: &[u8]| {
        let (mut new, new_count) = now::encoder::<Now>(file)?;
        let (mut old, old_count) = then::encoder::<Then>(file)?;
        (new_count == old_count).then(|| {
            race([
                &mut || now::read::<Now>(file),
                &mut || then::read::<Then>(file),
                &mut new,
                &mut old,
            ])
        })
    };
    let samples = samples(corpus, Now::GAME);
    let races: Vec<_> = samples.iter().filter_map(|sample| time(&sample.file)).collect();
    println!("\n{}, on the {} files in which both see as many actions", Now::GAME, races.len());
    let least = if Now::GAME == Game::Starcraft2 { 1.2 } else { 1.0 };
    vec![
        Figure::new(
            "whole file, times as fast",
            Target::AtLeast(least),
            &races,
            |[new, old, ..]| old / new,
        ),
        Figure::new("encoding, times as fast", Target::AtLeast(1.0), &races, |[.., new, old]| {
            old / new
        }),
    ]
}

fn main() -> ExitCode {
    let corpus = std::env::args().nth(1).expect("the suite passes the corpus on");
    let suites = [
        figures::<now::Warcraft3, then::Warcraft3>,
        figures::<now::Starcraft2, then::Starcraft2>,
        figures::<now::Aoe2, then::Aoe2>,
    ];
    report(suites.iter().map(|suite| suite(corpus.as_ref())))
}

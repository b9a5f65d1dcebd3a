//! Times actionwire beside other parsers, and holds each ratio against its target.
//!
//! `cargo run --release --manifest-path formats/peers/Cargo.toml -- CORPUS [SUITE]`, where `CORPUS`
//! has a folder of replays per game. It exits with 1 if a target is missed. The suite `compile`
//! builds the workspace several times, and runs only when it is named.

mod aoe2;
mod compile;
mod directives;
mod kafka;
mod memory;
mod race;
mod ratios;
mod starcraft2;
mod toolkit;
mod warcraft3;
mod zip;

use std::process::ExitCode;

use actionwire_formats::{Game, aoe2::Aoe2, starcraft2::Starcraft2, warcraft3::Warcraft3};

use crate::race::{Figure, report, samples};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, name, input] = &arguments[..]
        && flag == "--job"
    {
        return ExitCode::from(u8::from(memory::job(name, input.as_ref()).is_err()));
    }
    let mut arguments = arguments.into_iter();
    let (Some(corpus), only) = (arguments.next(), arguments.next()) else {
        eprintln!(
            "usage: actionwire-peers CORPUS [warcraft3|starcraft2|aoe2|kafka|zip|toolkit|directives|ratios|memory|compile]"
        );
        return ExitCode::from(2);
    };
    if only.as_deref() == Some("compile") {
        return report([compile::figures()]);
    }
    // w3grs would otherwise decompress on every core.
    let core = core_affinity::get_core_ids().and_then(|cores| cores.last().copied());
    if !core.is_some_and(core_affinity::set_for_current) {
        eprintln!("warning: cannot stay on one core, so w3grs may use several");
    }
    let [warcraft3, starcraft2, aoe2] =
        [Game::Warcraft3, Game::Starcraft2, Game::Aoe2].map(|game| samples(corpus.as_ref(), game));
    let suites: [(&str, &dyn Fn() -> Vec<Figure>); _] = [
        ("warcraft3", &|| warcraft3::figures(&warcraft3)),
        ("starcraft2", &|| starcraft2::figures(&starcraft2)),
        ("aoe2", &|| aoe2::figures(&aoe2)),
        ("kafka", &kafka::figures),
        ("zip", &|| zip::figures(&warcraft3)),
        ("toolkit", &|| toolkit::figures(&warcraft3)),
        ("directives", &directives::figures),
        ("ratios", &|| ratios::figures::<Warcraft3>(&warcraft3, 3.2)),
        ("ratios", &|| ratios::figures::<Starcraft2>(&starcraft2, 2.0)),
        ("ratios", &|| ratios::figures::<Aoe2>(&aoe2, 2.0)),
        ("memory", &|| memory::figures(&warcraft3)),
        ("memory", &|| memory::figures(&starcraft2)),
        ("memory", &|| memory::figures(&aoe2)),
    ];
    let chosen = suites.iter().filter(|(name, _)| only.as_ref().is_none_or(|only| only == name));
    report(chosen.map(|(_, suite)| suite()))
}

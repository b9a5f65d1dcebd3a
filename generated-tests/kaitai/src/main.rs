//! Prints a JSON line for each toy format, which `check.py` reads: the format's Kaitai export, its
//! shape, and seeded samples as bytes with what we decode them to.

mod broker;
mod context;
mod database;
mod directives;
mod files;
mod names;
mod numbers;
mod sandbox;
mod strategy;

use std::collections::BTreeSet;
use std::error::Error;

use actionwire_schema::{Bytes, Sampler, Version};
use actionwire_tools::{Table, kaitai};
use serde::Serialize;
use serde_json::json;

/// The values that are invented for each format. Those that it cannot hold are left out.
const SAMPLES: u64 = 600;

fn main() -> Result<(), Box<dyn Error>> {
    print::<broker::Packet>("broker")?;
    print::<context::Record>("context")?;
    print::<database::Message>("database")?;
    print::<directives::Record>("directives")?;
    print::<files::Part>("files")?;
    print::<names::Statement>("names")?;
    print::<numbers::Reading>("numbers")?;
    print::<sandbox::Packet>("sandbox")?;
    print::<strategy::Command>("strategy")
}

fn print<A: Table + Serialize>(name: &str) -> Result<(), Box<dyn Error>> {
    let version = A::Version::ALL[0];
    let samples = (0..SAMPLES).filter_map(|seed| A::sample(&mut Sampler::new(seed), version));
    let encoded: BTreeSet<_> = samples.filter_map(|sample| sample.encode(version).ok()).collect();
    let mut cases = Vec::new();
    for bytes in encoded {
        cases.push(json!({ "value": A::decode(&bytes, version)?, "hex": Bytes::from(bytes) }));
    }
    let ksy = kaitai::export::<A>(name, version)?;
    println!("{}", json!({ "name": name, "ksy": ksy, "shape": A::shape(version), "cases": cases }));
    Ok(())
}

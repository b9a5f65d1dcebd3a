//! A definition, with all that is expected of it.

use std::collections::BTreeSet;

use crate::dice::Dice;
use crate::generate;
use crate::judge::{self, Flaw};
use crate::model::{Definition, Imports, Version};
use crate::oracle::{self, Refusal, Writer};
use crate::sample::{Branch, Sampler};
use crate::value::Value;

/// The values that each version has to write and read.
const VALID_VALUES: usize = 4;
/// The values that those are chosen from.
const TRIES: usize = 40;
const FEWEST_VALID: usize = TRIES / 4;

pub struct Case {
    pub seed: u64,
    pub definition: Definition,
    /// With any of these, the compiler has to refuse it.
    pub flaws: BTreeSet<Flaw>,
    pub trials: Vec<Trial>,
}

/// A value, and what a version has to make of it.
pub struct Trial {
    pub value: Value,
    pub version: Version,
    pub expected: Result<Vec<u8>, Refusal>,
    /// Other bytes for the same value, as another program might have written them.
    pub foreign: Option<Vec<u8>>,
    branches: BTreeSet<Branch>,
}

impl Case {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        loop {
            let definition = generate::definition(&mut dice);
            let Some(flaws) = judge::flaws(&definition) else { continue };
            let trials =
                if flaws.is_empty() { trials(&definition, &mut dice) } else { Some(Vec::new()) };
            if let Some(trials) = trials {
                return Self { seed, definition, flaws, trials };
            }
        }
    }

    /// The name of its module.
    pub fn name(&self) -> String {
        format!("seed_{}", self.seed)
    }
}

/// For each version: some valid values, one that breaks rules, and one that was made for another version.
///
/// It gives `None` if few values are valid, or none that takes some branch. The generated tests
/// would rightly fail such a definition.
fn trials(definition: &Definition, dice: &mut Dice) -> Option<Vec<Trial>> {
    let mut trial = |version, made_for, is_unruly| {
        let mut branches = BTreeSet::new();
        let value = Sampler {
            definition,
            version: made_for,
            dice,
            is_unruly,
            imports: Imports::default(),
            branches: &mut branches,
        }
        .outermost();
        let [expected, foreign] = [Writer::Toolkit, Writer::Stranger]
            .map(|writer| oracle::encode(definition, &value, version, writer));
        let foreign =
            foreign.ok().filter(|foreign| expected.as_ref().is_ok_and(|own| own != foreign));
        Trial { value, version, expected, foreign, branches }
    };
    let branches_of = |trials: &[Trial]| -> BTreeSet<Branch> {
        trials.iter().flat_map(|trial| trial.branches.clone()).collect()
    };
    let mut trials = Vec::new();
    for (index, version) in Version::ALL.into_iter().enumerate() {
        let tried = (0..TRIES).map(|_| trial(version, version, false));
        let (valid, refused): (Vec<_>, Vec<_>) = tried.partition(|trial| trial.expected.is_ok());
        if valid.len() < FEWEST_VALID || !branches_of(&refused).is_subset(&branches_of(&valid)) {
            return None;
        }
        trials.extend(valid.into_iter().take(VALID_VALUES));
        trials.extend(refused.into_iter().take(1));
        trials.push(trial(version, version, true));
        trials.push(trial(version, Version::ALL[(index + 1) % Version::ALL.len()], false));
    }
    Some(trials)
}

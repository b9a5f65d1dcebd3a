//! Each action that real replays have is anchored, in every form, to bytes composed from a description.

use std::collections::BTreeSet;

use actionwire_formats::Format;
use actionwire_formats::aoe2::Aoe2;
use actionwire_formats::prelude::*;
use actionwire_formats::starcraft2::Starcraft2;
use actionwire_formats::warcraft3::Warcraft3;

use crate::samples;

fn lacking<F: Format>() -> Vec<String> {
    let seen: BTreeSet<_> = samples::<F>()
        .flat_map(|sample| sample.actions())
        .map(|timed| timed.action.name())
        .collect();
    let examples: BTreeSet<_> = F::Action::examples()
        .iter()
        .filter_map(|example| {
            Some((
                F::Action::decode(example.bytes, example.version).ok()?.name(),
                example.version.label(),
            ))
        })
        .collect();
    let mut lacking = Vec::new();
    for action in F::Action::schema().actions.iter().filter(|action| seen.contains(action.name)) {
        for form in &action.forms {
            if !form.versions.iter().any(|label| examples.contains(&(action.name, label))) {
                lacking.push(format!(
                    "{} {} {}",
                    F::GAME.name(),
                    action.name,
                    form.versions.join(",")
                ));
            }
        }
    }
    lacking
}

#[test]
#[ignore = "needs the corpus"]
fn every_form_of_an_action_that_occurs_has_an_example() {
    let lacking = [lacking::<Warcraft3>(), lacking::<Starcraft2>(), lacking::<Aoe2>()].concat();
    assert!(lacking.is_empty(), "{}", lacking.join("\n"));
}

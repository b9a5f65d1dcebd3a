//! A case as Rust source, written as an author would.

mod directives;
mod files;
mod forms;
mod items;
mod values;

use crate::case::{Case, Trial};
use crate::model::{Body, Definition, Extra, Packing};
use crate::oracle::Refusal;

/// The module of a case. That of a sound definition has its tests.
pub fn module(case: &Case) -> String {
    let definition = &case.definition;
    let mut parts = vec!["use actionwire_schema::*;".to_owned(), axis(definition)];
    parts.extend((0..definition.items.len()).map(|item| items::item(definition, item)));
    if case.flaws.is_empty() {
        parts.push(generated_tests(case));
        let checks = case.trials.iter().map(|trial| check(definition, trial));
        let checks =
            checks.chain(case.trials.iter().filter_map(|trial| check_foreign(definition, trial)));
        parts.push(format!("#[test]\nfn oracle() {{\n{}\n}}", lines(checks)));
    } else {
        parts.push(format!("// The compiler has to refuse this: {:?}.", case.flaws));
    }
    parts.join("\n\n") + "\n"
}

fn axis(definition: &Definition) -> String {
    let mut options = Vec::new();
    if definition.packing != Packing::Inherited {
        options.push(definition.packing.to_string());
    }
    match definition.extra {
        Some(Extra::Serde) => options.push("serde".into()),
        Some(Extra::Eras) => options.push("eras".into()),
        Some(Extra::Explanations) | None => {}
    }
    if options.is_empty() {
        // Definitions on one axis share the runtime's generic code, which is then compiled once.
        return "use crate::probe::Rev;".into();
    }
    format!("#[versions(1..=3, {})]\npub enum Rev {{}}", options.join(", "))
}

fn generated_tests(case: &Case) -> String {
    let outermost = case.definition.outermost();
    let path = format!("super::{}", items::name(outermost));
    let subject = match &case.definition.items[outermost].body {
        Body::Choice(choice) if choice.is_table => path,
        Body::Layout(layout) if layout.actions.is_some() => path,
        _ => format!("layouts({path})"),
    };
    format!("mod generated {{\n    actionwire_schema::generated_tests!({subject});\n}}")
}

fn check(definition: &Definition, Trial { value, version, expected, .. }: &Trial) -> String {
    let value = values::item(definition, definition.outermost(), value);
    match expected {
        Ok(bytes) => {
            let is_explained = definition.extra == Some(Extra::Explanations);
            let function = if is_explained { "assert_explained" } else { "assert_bytes" };
            format!("crate::probe::{function}(&{value}, Rev::{version}, {});", values::bytes(bytes))
        }
        Err(Refusal(reason)) => {
            format!("crate::probe::assert_refused(&{value}, Rev::{version}, {reason:?});")
        }
    }
}

fn check_foreign(definition: &Definition, trial: &Trial) -> Option<String> {
    let bytes = values::bytes(trial.foreign.as_ref()?);
    let value = values::item(definition, definition.outermost(), &trial.value);
    Some(format!("crate::probe::assert_kept(&{value}, Rev::{}, {bytes});", trial.version))
}

/// The parts, indented and each on its line.
fn lines(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().map(|part| format!("    {part}")).collect::<Vec<_>>().join("\n")
}

fn commas(parts: impl IntoIterator<Item = impl ToString>) -> String {
    parts.into_iter().map(|part| part.to_string()).collect::<Vec<_>>().join(", ")
}

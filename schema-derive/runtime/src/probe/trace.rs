//! What a watched reader tells a probe.
//!
//! While a trace is taken, it gets the steps that would otherwise make an explanation's notes.

use alloc::borrow::ToOwned;
use alloc::collections::BTreeSet;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::any::TypeId;
use core::fmt::Debug;

use super::{Branch, Side};
use crate::context::{Context, Finally};
use crate::error::Step;
use crate::model::Meaning;

/// How much a trace records.
#[derive(Clone)]
pub enum Detail {
    Branches,
    /// Values as well. One whose type is or holds a `declared` one is recorded by its parts, since a
    /// layout also has the fields of other versions.
    Values {
        declared: Rc<BTreeSet<&'static str>>,
    },
}

/// What the reader did.
#[derive(Default)]
pub struct Trace {
    pub(super) forks: Vec<Fork>,
    pub values: Vec<FieldValue>,
}

impl Trace {
    pub fn branches(&self) -> impl Iterator<Item = Branch> {
        self.forks.iter().map(|fork| fork.taken)
    }
}

/// A value that was read, in words that hold no name which an author is free to change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldValue {
    pub path: String,
    pub text: String,
}

/// A place where the reader had a choice.
pub(crate) struct Fork {
    pub(crate) taken: Branch,
    pub(crate) variants: Variants,
}

/// The variants of a choice in one version. The slices go by a variant's place.
#[derive(Clone, Copy, Default)]
pub struct Variants {
    pub names: &'static [&'static str],
    pub ids: &'static [Option<u32>],
    /// Whether the place after those of `ids` has an `#[id(_)]` variant.
    pub has_other: bool,
}

impl Fork {
    /// All the ways that lead on from here.
    pub(super) fn branches(&self) -> Vec<Branch> {
        let mut sides = Vec::new();
        if let Side::Condition { field, .. } = self.taken.side {
            sides.extend([true, false].map(|holds| Side::Condition { field, holds }));
        }
        let Variants { names, ids, has_other } = self.variants;
        for (place, name) in names.iter().enumerate() {
            let exists = ids.get(place).map_or(has_other && place == ids.len(), Option::is_some);
            if exists {
                sides.push(Side::Variant(name));
            }
        }
        sides.into_iter().map(|side| Branch { side, ..self.taken }).collect()
    }
}

pub(crate) struct Tracing {
    detail: Detail,
    trace: Trace,
    open_steps: Vec<OpenStep>,
    /// The named values and flags that were read, as `Debug` shows them, with their numbers.
    symbols: Vec<(String, i128)>,
}

/// A field or item that is being read, and where what it has recorded starts.
struct OpenStep {
    step: Step,
    first_value: usize,
    first_symbol: usize,
}

/// Probes need `std`, where the context that `read` makes for itself has this trace too.
pub(super) fn of(detail: Detail, read: impl FnOnce()) -> Trace {
    let replace = |tracing| Context::current().records(|records| records.tracing.replace(tracing));
    let _stop = Finally(|| drop(replace(None)));
    let trace = Trace::default();
    replace(Some(Tracing { detail, trace, open_steps: Vec::new(), symbols: Vec::new() }));
    read();
    replace(None).map(|tracing| tracing.trace).unwrap_or_default()
}

/// Returns whether a trace is being taken.
fn record(context: &Context, change: impl FnOnce(&mut Tracing)) -> bool {
    context.records(|records| records.tracing.borrow_mut().as_mut().map(change).is_some())
}

/// Notes that the reader goes into a field or an item. Returns whether a trace has taken the note.
pub(crate) fn enter(context: &Context, step: Step) -> bool {
    record(context, |tracing| {
        let first_value = tracing.trace.values.len();
        let first_symbol = tracing.symbols.len();
        tracing.open_steps.push(OpenStep { step, first_value, first_symbol });
    })
}

/// The same for its end. `value` is `None` if it took no bits, or could not be read.
pub(crate) fn leave(context: &Context, type_name: &str, value: Option<&dyn Debug>) -> bool {
    record(context, |tracing| {
        if let Some(value) = value {
            tracing.add_whole(type_name, value);
        }
        tracing.open_steps.pop();
    })
}

pub(crate) fn fork(
    context: &Context,
    owner: TypeId,
    owner_name: &'static str,
    side: Side,
    variants: Variants,
) {
    record(context, |tracing| {
        tracing.trace.forks.push(Fork { taken: Branch { owner_name, side, owner }, variants });
        if let (Side::Variant(name), Detail::Values { .. }) = (side, &tracing.detail) {
            let path = tracing.path();
            tracing.trace.values.push(FieldValue { path, text: name.into() });
        }
    });
}

/// How much a trace has recorded at some time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    forks: usize,
    values: usize,
    symbols: usize,
}

pub(crate) fn progress(context: &Context) -> Progress {
    let mut progress = Progress::default();
    record(context, |Tracing { trace, symbols, .. }| {
        progress = Progress {
            forks: trace.forks.len(),
            values: trace.values.len(),
            symbols: symbols.len(),
        };
    });
    progress
}

pub(crate) fn forget_since(context: &Context, progress: Progress) {
    record(context, |Tracing { trace, symbols, .. }| {
        trace.forks.truncate(progress.forks);
        trace.values.truncate(progress.values);
        symbols.truncate(progress.symbols);
    });
}

/// Notes the number behind a value. The names that it may be shown by are the model's business.
pub(crate) fn number(
    context: &Context,
    value: &dyn Debug,
    number: i128,
    meaning: &dyn Fn() -> Meaning,
) {
    record(context, |tracing| {
        if matches!(tracing.detail, Detail::Values { .. })
            && matches!(meaning(), Meaning::Names(_) | Meaning::Flags(_))
        {
            tracing.symbols.push((format!("{value:?}"), number));
        }
    });
}

impl Tracing {
    fn path(&self) -> String {
        let path: String = self.open_steps.iter().map(|open| open.step.to_string()).collect();
        path.trim_start_matches('.').to_owned()
    }

    /// Puts the value of the latest step in the place of its parts, unless it holds a declared type.
    fn add_whole(&mut self, type_name: &str, value: &dyn Debug) {
        let (Detail::Values { declared }, Some(open)) = (&self.detail, self.open_steps.last())
        else {
            return;
        };
        let is_punctuation = |character: char| !character.is_alphanumeric() && character != '_';
        let type_names: Vec<_> = type_name.split(is_punctuation).collect();
        if type_names.iter().any(|name| declared.contains(name)) {
            return;
        }
        let shown = with_numbers(&format!("{value:?}"), &self.symbols[open.first_symbol..]);
        let text = without_type_names(shown, &type_names);
        let path = self.path();
        self.trace.values.truncate(open.first_value);
        self.trace.values.push(FieldValue { path, text });
    }
}

/// Replaces each symbol by its number. They are shown in the order in which they were read.
fn with_numbers(mut shown: &str, symbols: &[(String, i128)]) -> String {
    let mut text = String::new();
    for (symbol, number) in symbols {
        if let Some((before, after)) = shown.split_once(symbol.as_str()) {
            text.extend([before, &number.to_string()]);
            shown = after;
        }
    }
    text + shown
}

/// Makes `7` of `Some(Handle(7))`.
fn without_type_names(mut text: String, type_names: &[&str]) -> String {
    for name in type_names.iter().chain(&["Some"]) {
        if name.starts_with(char::is_uppercase) {
            text = text.replace(&format!("{name}("), "").replace(&format!("{name} {{"), "{");
        }
    }
    text.replace(['(', ')'], "")
}

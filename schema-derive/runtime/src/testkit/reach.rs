//! Checks every layout, choice and table inside a type, and that values have taken every branch.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::TypeId;
use core::fmt::Write;

use binrw::Endian;

use super::checks::{SEEDS, Verdict};
use super::subjects::Subject;
use super::tables::Table;
use crate::model::Packing;
use crate::probe::{AnyLayout, Coverage, Probe, Reached, Setting, Side, reached_by};

/// A nested layout is also tried as a part of its holder, so by itself it needs fewer seeds.
const NESTED_SEEDS: u64 = SEEDS / 4;

/// A nested type, and all the settings in which it is found.
struct Nested {
    layout: &'static dyn AnyLayout,
    /// The name of one of the types that hold it.
    holder: &'static str,
    settings: Vec<Setting>,
}

/// What lies inside a type, in any version.
pub(super) struct Reach {
    /// The innermost come first, so that a fault is blamed on the layout that has it.
    nested: Vec<Nested>,
    /// The types that have imports, or are found only inside those that are left out.
    left_out: BTreeSet<TypeId>,
}

impl Reach {
    pub(super) fn of(outermost: &'static dyn AnyLayout, left_out: &[TypeId]) -> Self {
        let versions = 0..outermost.labels().len();
        let reached =
            reached_by(left_out, || versions.for_each(|index| drop(outermost.shape(index))));
        let by_id = |id| reached.iter().find(|item| Some(item.id) == id);

        let table_of = |id| Some(by_id(Some(id))?.layout.table()?.id());

        // An action's layout is checked through its table, since its size and examples count the id.
        // The same goes for a table in the layout that stands for it.
        let mut checked_by_holder = BTreeSet::from([outermost.id()]);
        let holdings: BTreeSet<_> = reached.iter().map(|item| (item.holder, item.id)).collect();
        for (holder, held) in holdings {
            if let Some(holder) = by_id(holder)
                && let Some(table) = holder.layout.table()
                && (table.id() == holder.id || table_of(held) == Some(table.id()))
            {
                checked_by_holder.insert(held);
            }
        }

        let mut reach =
            Self { nested: Vec::new(), left_out: reached.iter().map(|item| item.id).collect() };
        for item in reached.iter().rev().filter(|item| !item.is_left_out) {
            // Its holder decides which arguments it gets, and so which of its branches can be taken.
            if item.has_imports {
                continue;
            }
            reach.left_out.remove(&item.id);
            if !checked_by_holder.contains(&item.id) {
                reach.add(item, || by_id(item.holder).map_or("", |holder| holder.name));
            }
        }
        reach
    }

    fn add(&mut self, item: &Reached, holder: impl FnOnce() -> &'static str) {
        let known = self.nested.iter().position(|nested| nested.layout.id() == item.id);
        let index = known.unwrap_or_else(|| {
            self.nested.push(Nested {
                layout: item.layout,
                holder: holder(),
                settings: Vec::new(),
            });
            self.nested.len() - 1
        });
        let endians: &[Endian] = match item.packing {
            Packing::Big => &[Endian::Big],
            Packing::Undetermined => &[Endian::Little, Endian::Big],
            _ => &[Endian::Little],
        };
        let settings = &mut self.nested[index].settings;
        for &endian in endians {
            let setting = Setting { version: item.version, endian };
            if !settings.contains(&setting) {
                settings.push(setting);
            }
        }
    }

    /// Checks each nested type. Gives the branches that their values took.
    pub(super) fn check_nested(&self) -> Verdict<Coverage> {
        let mut coverage = Coverage::default();
        for nested in &self.nested {
            nested.check(&mut coverage).map_err(|failure| {
                let (name, holder) = (nested.layout.name(), nested.holder);
                format!(
                    "{failure}\n`{name}` lies in `{holder}`. If it is an action of another table, \
                     give `generated_tests!` the option `except({name})`."
                )
            })?;
        }
        Ok(coverage)
    }

    /// Fails if no value has taken some branch, in any version.
    pub(super) fn demand_all(&self, coverage: &Coverage) -> Verdict {
        let mut failure = String::new();
        for branch in coverage.missing().filter(|branch| !self.left_out.contains(&branch.owner)) {
            let who = match branch.side {
                Side::Condition { .. } => "that layout",
                Side::Variant(_) => "the layout in that variant",
            };
            let _ = writeln!(
                failure,
                "No test value was {branch}. Give {who}, or one around it, an `#[example(..)]` of \
                 that case. A generator in `#[wire(sample = ..)]` serves too."
            );
        }
        if failure.is_empty() { Ok(()) } else { Err(failure) }
    }
}

impl Nested {
    fn check(&self, coverage: &mut Coverage) -> Verdict {
        // A part of a file can only be tried with the file.
        if self.settings.iter().any(|setting| self.layout.shape(setting.version).needs_a_file()) {
            return Ok(());
        }
        if self.layout.table().is_some() {
            return self.check_as_table(coverage);
        }
        self.check_examples()?;
        for &setting in &self.settings {
            let probe = Probe { layout: self.layout, setting, action: None };
            let Some(subject) = Subject::alone(probe) else { continue };
            // Without values of its own it is still read in its holder's examples, but no size is checked.
            if subject.check_seeds(NESTED_SEEDS)? == 0 && self.layout.states_its_size() {
                subject.demand_values(0)?;
            }
            coverage.merge(subject.check_branches()?);
        }
        Ok(())
    }

    /// An example has one byte order. It has to hold in one of those that the layout is found in.
    fn check_examples(&self) -> Verdict {
        for example in self.layout.examples() {
            let mut verdict = Ok(());
            for endian in [Endian::Little, Endian::Big] {
                let setting = Setting { version: example.version, endian };
                if self.settings.iter().any(|found| found.endian == endian)
                    && let Some(subject) =
                        Subject::alone(Probe { layout: self.layout, setting, action: None })
                {
                    verdict = subject.check_example(&example);
                    if verdict.is_ok() {
                        break;
                    }
                }
            }
            verdict?;
        }
        Ok(())
    }

    fn check_as_table(&self, coverage: &mut Coverage) -> Verdict {
        for table in self.settings.iter().filter_map(|setting| Table::of(self.layout, *setting)) {
            for arm in &table.arms {
                for subject in table.subjects(arm)? {
                    subject.check_examples()?;
                    subject.check_seeds(NESTED_SEEDS)?;
                    coverage.merge(subject.check_branches()?);
                }
            }
        }
        Ok(())
    }
}

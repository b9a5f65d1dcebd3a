//! What the names of the game's catalogue stand for.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use crate::summary::{Kind, Name, NameRow, name_rows};

#[derive(Default)]
struct Table {
    /// A name that the game has changed has an entry for each range of builds.
    things: HashMap<&'static str, Vec<NameRow>>,
    by_products: Vec<&'static str>,
    /// What each morph is made from.
    origins: HashMap<&'static str, &'static str>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    for entry in name_rows(include_str!("catalogue.txt")) {
        match entry.kind {
            "by-product" => table.by_products.push(entry.code),
            "morph" => _ = table.origins.insert(entry.code, entry.english),
            _ => table.things.entry(entry.code).or_default().push(entry),
        }
    }
    table
});

/// The base builds in a heading's scope, such as `15405-17325` or `all`.
pub(crate) fn builds(entry: &NameRow) -> RangeInclusive<u32> {
    let range = entry.scope.split_once('-');
    let range = range.and_then(|(first, last)| Some(first.parse().ok()?..=last.parse().ok()?));
    range.unwrap_or(0..=u32::MAX)
}

/// Its kind and its English name, which a mod's own things lack.
pub(crate) fn name(code: &str, base_build: u32) -> Name {
    let mut entries = TABLE.things.get(code).into_iter().flatten();
    let entry = entries.find(|entry| builds(entry).contains(&base_build));
    Name::new(code.to_owned(), entry.and_then(NameRow::sort), entry.map(|entry| entry.english))
}

pub(crate) fn is_unit(code: &str, base_build: u32) -> bool {
    name(code, base_build).kind == Some(Kind::Unit)
}

/// Whether it is a placeholder, or something that the game makes and nobody builds.
pub(crate) fn is_by_product(code: &str) -> bool {
    TABLE.by_products.iter().any(|pattern| match pattern.strip_suffix('*') {
        Some(start) => code.starts_with(start),
        None => code == *pattern,
    })
}

/// Whether the game itself has something of this name.
pub(crate) fn has(code: &str) -> bool {
    TABLE.things.contains_key(code)
        || TABLE.origins.values().any(|origin| *origin == code)
        || is_by_product(code)
}

/// Whether a change from one type to another is paid for, and is no burrowing or the like.
pub(crate) fn is_morph(from: &str, to: &str) -> bool {
    TABLE.origins.get(to) == Some(&from)
}

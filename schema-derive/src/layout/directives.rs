//! binrw's own `#[br]`, `#[bw]` and `#[brw]`.

use crate::syntax::{Attributes, Entry, Mistakes, Packing};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Read,
    Write,
}

/// The directives on one item; each of `#[brw]` appears for both sides.
#[derive(Default)]
pub(super) struct Directives(Vec<(Side, Entry)>);

/// With any of these, binrw reads and writes the field by itself.
const TAKING_OVER: &[&str] = &[
    "args_raw",
    "calc",
    "count",
    "default",
    "ignore",
    "map",
    "map_stream",
    "offset",
    "parse_with",
    "repr",
    "temp",
    "try_calc",
    "try_map",
    "write_with",
];
const OTHERS_ON_FIELDS: &[&str] = &[
    "args",
    "assert",
    "big",
    "dbg",
    "err_context",
    "if",
    "is_big",
    "is_little",
    "little",
    "magic",
];
const ON_STRUCTS: &[&str] = &["assert", "big", "import", "little", "magic", "pre_assert", "stream"];

/// Why a directive cannot be supported, and what to write instead.
fn refusal(entry: &Entry, on_struct: bool) -> Option<&'static str> {
    Some(match entry.name().as_str() {
        "pad_before" | "pad_after" | "pad_size_to" | "align_before" | "align_after" => {
            "it would lose the bytes that it skips; add a field of type `Padding<N>` or `Bytes`"
        }
        "seek_before" | "restore_position" => {
            "a layout covers its bytes once, in order; give them fields, or use `#[wire(order(..))]`"
        }
        "try" => "it would hide damaged input; use `if(..)` or a `#[choice]`",
        "import" | "import_raw"
            if on_struct && !(entry.key == "import" && entry.is_parenthesized()) =>
        {
            "the version has to join the arguments; write `import(name: Type, ..)`"
        }
        "map" | "try_map" | "repr" | "map_stream" | "is_big" | "is_little" if on_struct => {
            "it would apply to every field at once; put it on the fields"
        }
        _ => return None,
    })
}

impl Directives {
    pub(super) fn parse(attributes: &Attributes, on_struct: bool, mistakes: &mut Mistakes) -> Self {
        let known =
            if on_struct { ON_STRUCTS.to_vec() } else { [TAKING_OVER, OTHERS_ON_FIELDS].concat() };
        let mut directives = Vec::new();
        for (name, sides) in
            [("br", &[Side::Read][..]), ("bw", &[Side::Write]), ("brw", &[Side::Read, Side::Write])]
        {
            for entry in attributes.entries(name, mistakes) {
                if let Some(why) = refusal(&entry, on_struct) {
                    mistakes
                        .add(&entry.key, format!("`{}` is not supported here: {why}", entry.key));
                } else if known.contains(&entry.name().as_str()) {
                    directives.extend(sides.iter().map(|side| (*side, entry.clone())));
                } else {
                    mistakes.unknown("directive", &entry.key, &known);
                }
            }
        }
        Self(directives)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().map(|(_, entry)| entry)
    }

    pub(super) fn on(&self, side: Side) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(move |(own, _)| *own == side).map(|(_, entry)| entry)
    }

    pub(super) fn get(&self, side: Side, name: &str) -> Option<&Entry> {
        self.on(side).find(|entry| entry.key == name)
    }

    pub(super) fn has(&self, names: &[&str]) -> bool {
        self.all().any(|entry| names.iter().any(|name| entry.key == name))
    }

    pub(super) fn has_on(&self, side: Side, names: &[&str]) -> bool {
        names.iter().any(|name| self.get(side, name).is_some())
    }

    pub(super) fn take_over(&self) -> bool {
        self.has(TAKING_OVER)
            || self.all().any(|entry| entry.key == "args" && !entry.is_parenthesized())
    }

    pub(super) fn is_temporary(&self) -> bool {
        self.has(&["temp"]) || self.has_on(Side::Write, &["calc", "try_calc"])
    }

    /// Whether reading takes no bytes.
    pub(super) fn is_computed(&self) -> bool {
        self.has_on(Side::Read, &["calc", "try_calc", "ignore", "default"])
    }

    /// The byte order set for both sides alike.
    pub(super) fn packing(&self) -> Option<Packing> {
        let is =
            |order| [Side::Read, Side::Write].iter().all(|side| self.get(*side, order).is_some());
        is("big").then_some(Packing::Big).or(is("little").then_some(Packing::Little))
    }

    /// The byte order that is set for one side.
    pub(super) fn order_on(&self, side: Side) -> Option<Packing> {
        let is = |order| self.get(side, order).is_some();
        is("big").then_some(Packing::Big).or(is("little").then_some(Packing::Little))
    }

    /// Whether there is more than a byte order, so that reader and writer might disagree.
    pub(super) fn can_lie(&self) -> bool {
        self.0.len() > if self.packing().is_some() { 2 } else { 0 }
    }
}

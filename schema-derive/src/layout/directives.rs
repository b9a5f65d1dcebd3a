//! binrw's own `#[br]`, `#[bw]` and `#[brw]`.

use crate::syntax::{Attributes, Mistakes, Packing, Setting};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Read,
    Write,
}

impl Side {
    const BOTH: &[Self] = &[Self::Read, Self::Write];
}

/// binrw's attributes, and the sides for which each speaks.
const ATTRIBUTES: &[(&str, &[Side])] =
    &[("br", &[Side::Read]), ("bw", &[Side::Write]), ("brw", Side::BOTH)];

/// What a directive stands on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Struct,
    Field,
}

/// The directives on a struct or a field. Each one in a `#[brw]` is listed for both sides.
#[derive(Default)]
pub(super) struct Directives(Vec<(Side, Setting)>);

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
fn refusal(directive: &Setting, target: Target) -> Option<&'static str> {
    let on_struct = target == Target::Struct;
    let is_tuple_import = directive.key == "import" && directive.is_parenthesized();
    Some(match directive.name().as_str() {
        "pad_before" | "pad_after" | "pad_size_to" | "align_before" | "align_after" => {
            "it would lose the bytes that it skips; add a field of type `Padding<N>` or `Bytes`"
        }
        "seek_before" | "restore_position" => {
            "a layout covers its bytes once, in order; give them fields, or use `#[wire(order(..))]`"
        }
        "try" => "it would hide damaged input; use `if(..)` or a `#[choice]`",
        "import" | "import_raw" if on_struct && !is_tuple_import => {
            "the version has to join the arguments; write `import(name: Type, ..)`"
        }
        "map" | "try_map" | "repr" | "map_stream" | "is_big" | "is_little" if on_struct => {
            "it would apply to every field at once; put it on the fields"
        }
        _ => return None,
    })
}

impl Directives {
    pub(super) fn parse(attributes: &Attributes, target: Target, mistakes: &mut Mistakes) -> Self {
        let known = match target {
            Target::Struct => ON_STRUCTS.to_vec(),
            Target::Field => [TAKING_OVER, OTHERS_ON_FIELDS].concat(),
        };
        let mut directives = Vec::new();
        for (attribute, sides) in ATTRIBUTES {
            for directive in attributes.settings(attribute, mistakes) {
                let key = &directive.key;
                if let Some(why) = refusal(&directive, target) {
                    mistakes.add(key, format!("`{key}` is not supported here: {why}"));
                } else if directive.is_one_of(&known) {
                    directives.extend(sides.iter().map(|side| (*side, directive.clone())));
                } else {
                    mistakes.unknown("directive", key, &known);
                }
            }
        }
        Self(directives)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Setting> {
        self.0.iter().map(|(_, directive)| directive)
    }

    pub(super) fn on(&self, wanted: Side) -> impl Iterator<Item = &Setting> {
        self.0.iter().filter(move |(side, _)| *side == wanted).map(|(_, directive)| directive)
    }

    pub(super) fn get(&self, side: Side, key: &str) -> Option<&Setting> {
        self.on(side).find(|directive| directive.key == key)
    }

    /// Whether either side has any of these.
    pub(super) fn has(&self, keys: &[&str]) -> bool {
        self.all().any(|directive| directive.is_one_of(keys))
    }

    pub(super) fn has_on(&self, side: Side, keys: &[&str]) -> bool {
        self.on(side).any(|directive| directive.is_one_of(keys))
    }

    /// Whether binrw has to read and write the field by itself. That includes named arguments,
    /// since the version can only be put in front of those in a tuple.
    pub(super) fn take_over(&self) -> bool {
        let has_named_arguments =
            self.all().any(|directive| directive.key == "args" && !directive.is_parenthesized());
        self.has(TAKING_OVER) || has_named_arguments
    }

    /// Whether binrw takes the field out of the struct.
    pub(super) fn is_temporary(&self) -> bool {
        self.has(&["temp"]) || self.has_on(Side::Write, &["calc", "try_calc"])
    }

    /// Whether reading takes no bytes.
    pub(super) fn is_computed(&self) -> bool {
        self.has_on(Side::Read, &["calc", "try_calc", "ignore", "default"])
    }

    /// The byte order that is set for both sides alike.
    pub(super) fn packing(&self) -> Option<Packing> {
        byte_order(|key| Side::BOTH.iter().all(|side| self.has_on(*side, &[key])))
    }

    /// The byte order that is set for one side.
    pub(super) fn packing_on(&self, side: Side) -> Option<Packing> {
        byte_order(|key| self.has_on(side, &[key]))
    }

    /// Whether there is more than a byte order for both sides, so that reader and writer might disagree.
    pub(super) fn can_lie(&self) -> bool {
        let harmless = if self.packing().is_some() { Side::BOTH.len() } else { 0 };
        self.0.len() > harmless
    }
}

fn byte_order(is_set: impl Fn(&str) -> bool) -> Option<Packing> {
    if is_set("big") {
        Some(Packing::Big)
    } else if is_set("little") {
        Some(Packing::Little)
    } else {
        None
    }
}

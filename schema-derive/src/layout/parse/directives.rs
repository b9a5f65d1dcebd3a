//! binrw's `#[br]`, `#[bw]` and `#[brw]`, as they are written.

use crate::layout::model::Side;
use crate::syntax::{Attributes, Mistakes, Setting};

/// binrw's attributes, and the sides for which each speaks.
const ATTRIBUTES: &[(&str, &[Side])] =
    &[("br", &[Side::Read]), ("bw", &[Side::Write]), ("brw", &Side::BOTH)];

/// What a directive stands on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    /// A struct or an enum.
    Item,
    Variant,
    Field,
}

pub(super) const BYTE_ORDERS: &[&str] = &["big", "little", "is_big", "is_little"];
pub(super) const MAPPINGS: &[&str] = &["map", "try_map", "repr"];
pub(super) const CALCULATIONS: &[&str] = &["calc", "try_calc"];
pub(super) const PADDINGS: &[&str] = &["pad_before", "pad_size_to", "pad_after"];
pub(super) const ALIGNMENTS: &[&str] = &["align_before", "align_after"];

/// These only change what binrw's errors and its debug output say. Ours always have the path to the
/// field, and `explain` shows every value.
const WITHOUT_EFFECT: &[&str] =
    &["dbg", "err_context", "return_all_errors", "return_unexpected_error"];

/// The directives that a side may have more than one of.
const REPEATABLE: &[&str] = &["assert", "pre_assert"];

impl Target {
    fn known(self) -> Vec<&'static str> {
        let everywhere = [BYTE_ORDERS, &["assert", "magic"], WITHOUT_EFFECT].concat();
        let here: &[&[&str]] = match self {
            Self::Item => &[MAPPINGS, &["import", "import_raw", "pre_assert", "stream"]],
            Self::Variant => &[&["pre_assert"]],
            Self::Field => &[
                MAPPINGS,
                CALCULATIONS,
                PADDINGS,
                ALIGNMENTS,
                &["args", "args_raw", "count", "default", "if", "ignore", "map_stream", "temp"],
                &["parse_with", "write_with"],
            ],
        };
        [everywhere, here.concat()].concat()
    }
}

/// Why a directive cannot be supported, and what to write instead.
fn refusal(directive: &Setting, target: Target) -> Option<&'static str> {
    Some(match directive.name().as_str() {
        "seek_before" | "offset" => FOR_POINTERS,
        "restore_position" => {
            "its bytes would belong to two fields; read them once, and give the other field `#[br(calc = ..)] #[bw(ignore)]`"
        }
        "try" => {
            "it would hide damaged input; say when the field is there with `if(..)`, or make it an enum with a last variant for the rest"
        }
        "map_stream" if target != Target::Field => {
            "move the fields into a layout of their own, and put it on the field that holds that"
        }
        _ => return None,
    })
}

pub(super) const FOR_POINTERS: &str = "binrw cannot write it back; give the offset `#[wire(offset_of = target)]`, and the outermost layout `#[layout(file)]`";

/// The directives on an item, a variant or a field. Each one in a `#[brw]` is listed for both sides.
#[derive(Clone, Default)]
pub(super) struct Directives(Vec<Directive>);

#[derive(Clone)]
struct Directive {
    side: Side,
    setting: Setting,
    is_for_both: bool,
}

impl Directives {
    pub(super) fn parse(attributes: &Attributes, target: Target, mistakes: &mut Mistakes) -> Self {
        let known = target.known();
        let mut directives = Self::default();
        for (attribute, sides) in ATTRIBUTES {
            for setting in attributes.settings(attribute, mistakes) {
                let key = &setting.key;
                let name = setting.name();
                let is_given = sides.iter().any(|side| directives.get(*side, &name).is_some());
                if let Some(why) = refusal(&setting, target) {
                    mistakes.add(key, format!("`{key}` is not supported here: {why}"));
                } else if !setting.is_one_of(&known) {
                    mistakes.unknown("directive", key, &known);
                } else if is_given && !setting.is_one_of(REPEATABLE) {
                    mistakes.add(key, format!("`{key}` is given twice; remove one"));
                } else if !setting.is_one_of(WITHOUT_EFFECT) {
                    let is_for_both = sides.len() > 1;
                    for &side in *sides {
                        directives.0.push(Directive {
                            side,
                            setting: setting.clone(),
                            is_for_both,
                        });
                    }
                }
            }
        }
        directives
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Setting> {
        self.0.iter().map(|directive| &directive.setting)
    }

    pub(super) fn on(&self, side: Side) -> impl Iterator<Item = &Setting> {
        let on_side = self.0.iter().filter(move |directive| directive.side == side);
        on_side.map(|directive| &directive.setting)
    }

    /// Those that were written in a `#[bw]`.
    pub(super) fn only_for_writing(&self) -> impl Iterator<Item = &Setting> {
        let alone =
            |directive: &&Directive| directive.side == Side::Write && !directive.is_for_both;
        self.0.iter().filter(alone).map(|directive| &directive.setting)
    }

    pub(super) fn get(&self, side: Side, key: &str) -> Option<&Setting> {
        self.any_of(side, &[key])
    }

    /// The first of these that the side has.
    pub(super) fn any_of(&self, side: Side, keys: &[&str]) -> Option<&Setting> {
        self.on(side).find(|directive| directive.is_one_of(keys))
    }

    pub(super) fn has(&self, side: Side, keys: &[&str]) -> bool {
        self.any_of(side, keys).is_some()
    }

    /// The directive for writing, if there is none with its key for reading.
    pub(super) fn unmirrored(&self, key: &str) -> Option<&Setting> {
        if self.has(Side::Read, &[key]) { None } else { self.get(Side::Write, key) }
    }

    /// Moves the directives with these keys into a list of their own.
    pub(super) fn split_off(&mut self, keys: &[&str]) -> Self {
        Self(self.0.extract_if(.., |directive| directive.setting.is_one_of(keys)).collect())
    }

    pub(super) fn push(&mut self, side: Side, setting: Setting) {
        self.0.push(Directive { side, setting, is_for_both: false });
    }

    /// Whether binrw takes the field out of the struct.
    pub(super) fn is_temporary(&self) -> bool {
        self.has(Side::Read, &["temp"]) || self.has(Side::Write, CALCULATIONS)
    }

    /// Whether reading takes no bytes.
    pub(super) fn reads_nothing(&self) -> bool {
        self.has(Side::Read, &["calc", "try_calc", "ignore", "default"])
    }

    /// Whether it reads bytes, and leaves it to other fields to write them.
    pub(super) fn leaves_bytes_unwritten(&self) -> bool {
        self.has(Side::Write, &["ignore"]) && !self.reads_nothing()
    }
}

//! How each key is written, for the errors of those who wrote something else.

/// Keys that are on or off by being there, and so take no value.
pub(super) const SWITCHES: &[&str] = &[
    "at_end",
    "big",
    "binrw",
    "borrowed",
    "eras",
    "file",
    "float",
    "from_str",
    "if_more",
    "kept",
    "last",
    "length_of_rest",
    "little",
    "optional",
    "origin",
    "reexport",
    "right_before",
    "serde",
    "visit",
];

/// What the value of a key has to be. The parser's own words would only name a token.
pub(super) fn of_value(key: &str) -> Option<&'static str> {
    Some(match key {
        "id" => {
            "a variant has one id in a version, written out as in `#[id(0x10)]` or `#[id(..V2 => 1, _ => 2)]`; \
             take all that are left with `#[id(_)]`, or make the enum a `#[layout]`, whose variants take `#[wire(ids(1..=63))]`"
        }
        "bit" => {
            "a flag has one bit in a version, given by its number as in `#[bit(3)]` or `#[bit(..V2 => 3, _ => 4)]`"
        }
        "sub_id" => "a sub-id is one byte, written out as in `#[sub_id(0xFF)]`",
        "since" | "until" => {
            "name one entry of the axis, without quotes or a path, as in `since = V2`; `only(..)` takes ranges"
        }
        "only" => "join ranges of versions with `|`, as in `only(V1 | V3..V5)`",
        "count_of" => "name a list by its bare name, as in `count_of = items` or `count_of(a, b)`",
        "ids" => "write the ids out, as in `ids(1..=63)` or `ids(1 | 4..=7)`",
        "leaves" => "the number of bytes is written out, as in `leaves = 4`",
        "id_of" | "offset_of" | "plain_length_of" | "plain_checksum_of" | "actions" => {
            "name one field by its bare name, without quotes or `self.`"
        }
        "tag" => "a tag is a number that is written out, as in `tag = 2`",
        "to" => "the multiple is a number that is written out, as in `to = 4`",
        "bits" => "name a bit order, as in `bits = MsbFirst`; a field's width is its `repr`",
        "label" => "a label is text in quotes, as in `#[label(\"1.14b\")]`",
        "unconfirmed" => {
            "say in quotes what is unconfirmed, as in `#[unconfirmed(\"No capture has it.\")]`"
        }
        "manual" => "name what you implement yourself, as in `manual(Debug, Default)`",
        "order" => "list the fields for some versions, as in `order(V2.. => [speed, unit])`",
        _ => return None,
    })
}

/// What to write in place of a word that binrw, serde or another library has, or that belongs elsewhere.
pub(super) fn instead_of(word: &str) -> Option<&'static str> {
    Some(match word {
        "big" | "little" | "endian" => {
            "a byte order is an option of the item, as in `#[layout(big)]`, or `#[brw(big)]` on a field"
        }
        "bits" | "bytes" | "width" => "a field's width is its form, as in `repr(u3)`",
        "magic" => "it is binrw's word, and goes in `#[brw(magic = ..)]`",
        "if" | "cond" => "a field that depends on earlier ones has `#[br(if(..))]`",
        "skip" | "pad" | "padding" | "pad_before" | "pad_after" => {
            "bytes without a use are `#[brw(pad_after = ..)]`, or a field of type `Padding<N>`"
        }
        "len" | "size" => {
            "give a list `count = ..` or `repr(List<u8>)`, or give the field with its length `count_of` or `length_of`"
        }
        "serde" | "visit" | "eras" => "it goes on the axis, as in `#[versions(serde)]`",
        _ => return None,
    })
}

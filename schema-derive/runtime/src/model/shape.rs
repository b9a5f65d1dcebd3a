use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::{Location, Packing, Width};

/// The wire form of a value in one version.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Shape {
    /// A whole number, or something that one stands for.
    Integer {
        /// How it is stored.
        width: Width,
        /// What it stands for.
        meaning: Meaning,
    },
    /// An IEEE 754 number.
    Float {
        /// 32 or 64.
        bits: u32,
    },
    /// A truth value: a bit among bits, a byte among bytes.
    Bool,
    /// Bytes or text, starting on a byte boundary.
    Bytes {
        /// How many.
        extent: Extent,
    },
    /// Items of one shape.
    List {
        /// How many.
        extent: Extent,
        /// The shape of each.
        item: Box<Shape>,
    },
    /// A presence flag, and a value if it is set.
    Optional {
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// A value that is there only if earlier fields say so.
    Conditional {
        /// The test, as the definition has it.
        condition: &'static str,
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// A value that is there unless the input has ended.
    Trailing {
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// A value that takes no room in its own place, and lies elsewhere in the file.
    Displaced {
        /// How it is found.
        location: Location,
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// A value or, if its first byte has all the bits of a mark, the offset of an earlier one.
    Shared {
        /// How the offset is stored. It is big-endian, and has the mark's bits besides.
        offset: Width,
        /// The mark.
        mark: u8,
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// Stored bytes to the end of the input, which a function makes the bytes of a value of.
    Transformed {
        /// The function, as the definition has it.
        decode: &'static str,
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// A value that starts on the next byte boundary.
    Aligned {
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// Fields, one after the other.
    Layout {
        /// The type's name.
        name: &'static str,
        /// The type's doc comment.
        doc: &'static str,
        /// Whether the fields are bit-packed.
        packed: bool,
        /// The fields in wire order.
        fields: Vec<Field>,
    },
    /// An id, and the arm that it picks.
    Choice {
        /// The type's name.
        name: &'static str,
        /// The type's doc comment.
        doc: &'static str,
        /// How the id is stored.
        id: Width,
        /// Whether the id and the arms are bit-packed.
        packed: bool,
        /// The arms that the version has.
        arms: Vec<Arm>,
    },
    /// The first of several variants that fits.
    Alternatives {
        /// The type's name.
        name: &'static str,
        /// The type's doc comment.
        doc: &'static str,
        /// Whether the variants are bit-packed.
        packed: bool,
        /// The variants that the version has, in the order in which they are tried.
        variants: Vec<Alternative>,
    },
    /// A choice whose id is an earlier field, and not its own start.
    Picked {
        /// That field's name.
        field: &'static str,
        /// The shape of the choice.
        inner: Box<Shape>,
    },
    /// A value that takes exactly so many bytes, starting on a byte boundary.
    Framed {
        /// How many.
        extent: Extent,
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// A value, or only the number with which it would start.
    Nullable {
        /// The number that stands for no value.
        null: i128,
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// Text that must be valid in its encoding.
    Text {
        /// The encoding.
        encoding: Encoding,
        /// The shape of its bytes or units.
        inner: Box<Shape>,
    },
    /// Values that each have a tag and a length in bytes, in the order of their tags.
    Tags {
        /// How many.
        count: Extent,
        /// How a tag is stored.
        tag: Width,
        /// How a length is stored. It has no bits if each value shows its own end.
        length: Width,
    },
    /// A value that takes no room in its own place, and may lie among its layout's [`Shape::Tags`].
    Tagged {
        /// Its tag.
        tag: u32,
        /// The shape of the value.
        inner: Box<Shape>,
    },
    /// The number of a version, and a value in that version.
    Versioned {
        /// How the number is stored.
        number: Width,
        /// The greatest number that is known.
        newest: u32,
        /// The value's shapes, oldest first.
        forms: Vec<VersionedForm>,
    },
    /// A layout or choice inside itself.
    Reference {
        /// The type's name.
        name: &'static str,
        /// How many layouts and choices lie between here and its shape: 0 for the nearest.
        up: usize,
    },
    /// A choice that is described in a place of its own. Only the rows of a
    /// [`Difference`](super::Difference) have this shape, and no type does.
    Elsewhere {
        /// The type's name.
        name: &'static str,
        /// Whether its arms are the schema's actions.
        is_table: bool,
    },
    /// A form that only its own code knows.
    Opaque {
        /// A few words on it.
        description: String,
    },
}

/// How text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8.
    Utf8,
    /// UTF-16, in the field's byte order.
    Utf16,
}

/// The shape of a [`Shape::Versioned`] value, from one version up to the next form's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct VersionedForm {
    /// The first version's number.
    pub from: u32,
    /// The shape.
    pub shape: Shape,
}

/// What an integer stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Meaning {
    /// Itself.
    Number,
    /// A fixed-point number.
    Fixed {
        /// The number of bits after the point.
        fraction_bits: u32,
    },
    /// An open enum, with its named values.
    Names(Vec<Named>),
    /// Flags, each with the index of its bit.
    Flags(Vec<Named>),
}

/// A number that has a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Named {
    /// The name, as JSON spells it.
    pub name: String,
    /// The number.
    pub value: i128,
}

impl Named {
    /// The number `value`, which is called `name`.
    pub fn new(name: &str, value: i128) -> Self {
        Self { name: name.to_owned(), value }
    }
}

/// How the length of a list or a byte string is known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Extent {
    /// It never varies.
    Exactly(usize),
    /// A count comes right before.
    Prefixed(Width),
    /// An earlier field is the count.
    Counted {
        /// That field's name.
        field: &'static str,
        /// The count that announces no list.
        unlisted: Unlisted,
    },
    /// A zero byte ends it.
    Terminated,
    /// The input's end does.
    ToEnd,
    /// The input's end does, and the length must be one of these.
    ToEndOneOf(Vec<usize>),
    /// It is worked out from earlier fields, as the definition has it.
    Computed(&'static str),
    /// It never varies on the wire, and the value is filled up.
    Padded {
        /// The length on the wire.
        length: usize,
        /// What fills it.
        fill: u8,
    },
    /// A number in an item's place ends it.
    EndedBy {
        /// How that is stored.
        mark: Width,
        /// The number.
        end: i128,
    },
    /// An arm that [is last](Arm::is_last) ends it.
    UntilLast,
    /// It reaches up to the last so many bytes of the input.
    AllBut(usize),
    /// It is all the bytes of a file that no other field has. A layout with such a field is a file.
    Unclaimed,
    /// It fills an earlier field up to a size, unless that is longer already.
    Filling {
        /// That field's name.
        field: &'static str,
        /// The size in bytes, as the definition has it.
        size: &'static str,
    },
    /// It reaches the next offset in the input that is a multiple of this, as the definition has it.
    Aligning(&'static str),
}

/// The count that announces no list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Unlisted {
    /// Every count has its list.
    Never,
    /// This count has none.
    When(i128),
    /// This count has none if the input ends where the list would start.
    AtEnd(i128),
}

/// A field of a layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Field {
    /// Its name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Why it is there.
    pub role: Role,
    /// How it is worked out, if it is derived.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub derivation: Option<Derivation>,
    /// The order of its numbers. A layout or choice in it has its own.
    pub packing: Packing,
    /// Its wire form.
    pub shape: Shape,
    /// What must hold once it is read, as the definition has it. The last field has its layout's too.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub assertions: Vec<&'static str>,
    /// What it passes to its type or, in a list, to each item.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub arguments: Vec<Argument>,
    /// The test that makes it big-endian, as the definition has it. Without one, a packing that is
    /// undetermined is that of what holds its layout.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub is_big_if: Option<&'static str>,
    /// Whether the author's code makes its value of what is stored. Expressions see that value.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub is_converted: bool,
    /// Whether offsets inside it may count from its start.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub is_origin: bool,
    /// Whether they, and its own, may count from the start of its layout.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub is_of_an_origin: bool,
}

/// A value that a field passes to a layout which imports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Argument {
    /// The name under which the layout imports it.
    pub name: &'static str,
    /// Its Rust type, as the definition has it.
    pub type_name: &'static str,
    /// The expression for it, as the definition has it.
    pub value: &'static str,
    /// Whether that layout has a field of the same name, which its later expressions see instead.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub is_shadowed: bool,
}

/// Why a field is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Role {
    /// It holds a value.
    Value,
    /// It is kept only to write the same bytes again.
    Kept,
    /// It is worked out when writing, as its [`Derivation`] says.
    Derived,
}

/// How a derived field is worked out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Derivation {
    /// It is the count of the lists with these names.
    CountOf(&'static [&'static str]),
    /// It is the number of bytes from after it to the layout's end.
    LengthOfRest,
    /// It is always these bytes.
    Magic(Vec<u8>),
    /// It is the id of the choice with this name.
    IdOf(&'static str),
    /// It is the number of bytes that these fields take. It bounds those that follow it.
    LengthOf(&'static [&'static str]),
    /// It is the checksum of the bytes of some fields.
    ChecksumOf {
        /// Their names.
        fields: &'static [&'static str],
        /// The function, as the definition has it.
        function: &'static str,
    },
    /// It is the offset of the field with this name.
    OffsetOf(&'static str),
    /// It is the number of bytes that this field takes, elsewhere in the file.
    DisplacedLengthOf(&'static str),
    /// It is the number of plain bytes of the transformed field with this name.
    PlainLengthOf(&'static str),
    /// It is the checksum of those.
    PlainChecksumOf {
        /// That field's name.
        field: &'static str,
        /// The function, as the definition has it.
        function: &'static str,
    },
    /// It is the checksum of the bytes of a field that lies elsewhere in the file.
    DisplacedChecksumOf {
        /// That field's name.
        field: &'static str,
        /// The function, as the definition has it.
        function: &'static str,
    },
    /// It is what this expression gives, as the definition has it.
    Calculated(&'static str),
    /// It is the zeros that fill some fields up.
    PaddingOf {
        /// Their names.
        fields: &'static [&'static str],
        /// Their bytes and the zeros are a multiple of this.
        multiple: usize,
    },
}

/// An arm of a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Arm {
    /// The variant's name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// The id that picks it.
    pub id: u32,
    /// The byte after the id that sets it apart from another with the same id.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub sub_id: Option<u8>,
    /// The order of the id, and of the numbers after it. A layout or choice there has its own.
    pub packing: Packing,
    /// What follows the id, if anything.
    pub shape: Option<Shape>,
    /// Whether it ends a list.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub is_last: bool,
    /// Whether it takes every id that no other arm has; `id` then means nothing.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub is_other: bool,
}

/// A variant of [`Shape::Alternatives`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Alternative {
    /// The variant's name.
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// What must hold of the enum's arguments, as the definition has it.
    pub conditions: Vec<&'static str>,
    /// The bytes with which it starts. They are none if it has no magic.
    pub magic: Vec<u8>,
    /// The numbers that pick it, if any do. Its first field holds one of them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub ids: Vec<RangeInclusive<i128>>,
    /// Whether it is a version of one type, which earlier fields give. Its name is then the label.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "core::ops::Not::not"))]
    pub is_version: bool,
    /// A [`Shape::Layout`] of its fields, of which the magic is the first, or the type in that version.
    pub shape: Shape,
}

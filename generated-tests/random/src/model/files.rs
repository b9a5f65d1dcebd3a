//! What whole files need: offsets, the facts of a field that others hold, and context.

use super::FieldId;

/// Where an expression finds a flag or a number.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Field(FieldId),
    Import,
}

/// What a field passes with `args`. Each layout that imports anything takes these two.
#[derive(Clone, Copy)]
pub struct Arguments {
    pub flag: Source,
    pub number: Source,
}

/// The values of [`Arguments`].
#[derive(Clone, Copy, Default)]
pub struct Imports {
    pub flag: i128,
    pub number: i128,
}

/// What a derived field says of one other field.
#[derive(Clone, Copy, PartialEq)]
pub enum Fact {
    Offset(OffsetRule),
    Length(Side),
    /// The sum, modulo [`SUM_MODULUS`].
    Checksum(Side),
}

pub const SUM_MODULUS: i128 = 251;

/// Which bytes of a field are meant. Only a transform has plain ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Stored,
    Plain,
}

#[derive(Clone, Copy, PartialEq)]
pub struct OffsetRule {
    pub base: Base,
    pub unit: usize,
    /// A multiple of the unit.
    pub multiple: usize,
    pub null: Option<i128>,
}

/// How a field is found that does not lie in line.
#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    ByOffset,
    /// It is a layout that starts with a constant which nothing else has.
    AtEnd,
    /// It belongs to such a layout.
    RightBefore,
}

/// The parameters of an `OrOffset`.
#[derive(Clone, Copy, PartialEq)]
pub struct Reference {
    pub bits: u32,
    pub mark: u8,
}

/// What an offset counts from.
#[derive(Clone, Copy, PartialEq)]
pub enum Base {
    /// So many bytes into the file.
    File(usize),
    Layout,
    Here,
    /// The nearest layout around it that is marked so.
    Origin,
}

/// When a transformed value is decoded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    Packed,
    Lazy,
}

//! Layouts, their fields and their runs.

use std::ops::Range;

use super::{
    Arguments, ByVersion, Endian, Fact, Form, OffsetRule, Placement, Source, Type, Version,
};

/// An index into a layout's `fields`. It does not tell where the field lies on the wire.
pub type FieldId = usize;

#[derive(Default)]
#[allow(clippy::struct_excessive_bools, reason = "each is an option of its own")]
pub struct Layout {
    /// A field that depends on another comes after it here.
    pub fields: Vec<Field>,
    pub declared_order: Vec<FieldId>,
    /// Another order, and the first version to have it.
    pub later_order: Option<(Version, Vec<FieldId>)>,
    /// A byte that binrw puts before the fields.
    pub magic: Option<u8>,
    /// The field with the table that the layout stands for.
    pub actions: Option<FieldId>,
    /// Whether its byte order is written as binrw's directive, and not as an option.
    pub has_order_as_directive: bool,
    pub is_tuple: bool,
    pub is_file: bool,
    pub is_origin: bool,
    /// Whether its holder passes it [`Arguments`].
    pub has_imports: bool,
    /// The flag that an `is_big` on the struct names.
    pub big_flag: Option<Source>,
}

impl Layout {
    pub fn order(&self, version: Version) -> &[FieldId] {
        match &self.later_order {
            Some((since, order)) if version >= *since => order,
            _ => &self.declared_order,
        }
    }

    /// The rule of the offset that leads to a field, if that lies elsewhere.
    pub fn offset_rule(&self, target: FieldId) -> Option<OffsetRule> {
        self.fields.iter().find_map(|field| match field.role {
            Role::Of(Fact::Offset(rule), other) if other == target => Some(rule),
            _ => None,
        })
    }

    /// Whether the field is an `Option` that a null offset stands for.
    pub fn may_be_null(&self, target: FieldId) -> bool {
        self.offset_rule(target).is_some_and(|rule| rule.null.is_some())
    }

    /// The runs that a version has.
    pub fn runs(&self, version: Version) -> Vec<PlacedRun<'_>> {
        let order = self.order(version);
        let mut runs = Vec::new();
        for (at, id) in order.iter().enumerate() {
            let field = &self.fields[*id];
            if let (Role::OfRun(purpose, run), Some(form)) = (&field.role, &field.forms[version]) {
                runs.push(PlacedRun { purpose: *purpose, form, at, places: run.places(order) });
            }
        }
        runs
    }
}

pub struct Field {
    pub role: Role,
    pub ty: Type,
    /// Its form in each version that has it.
    pub forms: ByVersion<Form>,
    /// The value of a `default = ..`.
    pub default: Option<i128>,
    pub directive: Option<Directive>,
    /// What it passes to its layout, or to the items of its list.
    pub arguments: Option<Arguments>,
    /// Whether its role is written in binrw's words: a condition as `if`, and a count as `calc` and `count`.
    pub has_role_as_directive: bool,
}

#[derive(Clone, PartialEq)]
pub enum Role {
    Plain,
    Kept,
    When(Condition),
    Count(Unlisted),
    /// A list, with the field that counts it.
    Counted(FieldId),
    /// A list that has as many items as an earlier number, modulo [`COMPUTED_MODULUS`].
    Computed(Source),
    Id,
    /// A choice, with the field that has its id.
    Picked(FieldId),
    Constant(i128),
    OfRun(Purpose, Run),
    Tags,
    Tagged(u32),
    /// An `Option` that is there if bytes remain. Its form is that of its content.
    IfMore,
    /// It has all but so many bytes of its frame.
    Leaving(usize),
    /// It has as many bytes as an earlier number, divided by [`LENGTH_DIVISOR`].
    Sized(FieldId),
    /// If it has an offset that may be null, its form is that of its content.
    Elsewhere(Placement),
    /// A layout in the version that an earlier number picks.
    InVersion(Source),
    /// It holds a fact of a field that lies elsewhere or is transformed.
    Of(Fact, FieldId),
}

pub const COMPUTED_MODULUS: i128 = 3;
pub const LENGTH_DIVISOR: i128 = 2;

impl Role {
    pub fn is_elsewhere(&self) -> bool {
        matches!(self, Self::Elsewhere(_))
    }

    /// Whether the field is worked out, and so is no part of the struct.
    pub fn is_derived(&self) -> bool {
        matches!(
            self,
            Self::Count(_) | Self::Id | Self::Constant(_) | Self::OfRun(..) | Self::Of(..)
        )
    }
}

/// A test for whether an earlier `bool` has a certain value.
#[derive(Clone, Copy, PartialEq)]
pub struct Condition {
    pub flag: Source,
    pub wanted: bool,
}

/// The count that announces no list.
#[derive(Clone, Copy, PartialEq)]
pub enum Unlisted {
    Never,
    When(i128),
    AtEnd(i128),
}

/// One of binrw's directives on a field.
#[derive(Clone, Copy)]
pub enum Directive {
    Order(Endian),
    /// `is_big` from this version on, and little before.
    BigSince(Version),
    Magic(u8),
    /// So many bytes, which are zeros in every value here.
    PadBefore(usize),
    /// The zeros up to a multiple of so many bytes from the start of the file, or else of the input.
    AlignBefore(usize),
    /// An `assert` that an integer is not this one.
    Except(i128),
    /// A `map` that flips all bits of an unsigned integer.
    Inverted,
    /// `#[wire(binrw)]`.
    ByBinrw,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Length,
    LengthOfRest,
    /// The sum is one of `span` numbers from `least` on.
    Checksum {
        least: i128,
        span: i128,
    },
    Padding {
        multiple: usize,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub struct Run {
    pub start: Bound,
    pub end: Bound,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    /// The start or the end of the layout.
    Outermost,
    Before(FieldId),
    After(FieldId),
}

impl Run {
    /// A *place* is the boundary before the field of that index in `order`.
    pub fn places(self, order: &[FieldId]) -> Range<usize> {
        let place = |bound, outermost| match bound {
            Bound::Outermost => outermost,
            Bound::Before(field) => place_of(field, order),
            Bound::After(field) => place_of(field, order) + 1,
        };
        place(self.start, 0)..place(self.end, order.len())
    }
}

pub fn place_of(field: FieldId, order: &[FieldId]) -> usize {
    order.iter().position(|other| *other == field).expect("an order has every field")
}

/// A run and its field, in one version.
pub struct PlacedRun<'a> {
    pub purpose: Purpose,
    pub form: &'a Form,
    /// The place before the field.
    pub at: usize,
    pub places: Range<usize>,
}

impl PlacedRun<'_> {
    /// The fields of a length's run that follow the length.
    pub fn frame(&self) -> Option<Range<usize>> {
        let frame = self.places.start.max(self.at + 1)..self.places.end;
        if self.purpose == Purpose::Length && !frame.is_empty() { Some(frame) } else { None }
    }

    /// Whether it puts this place on a byte boundary.
    pub fn aligns(&self, place: usize) -> bool {
        place == self.places.start
            || place == self.places.end
            || self.frame().is_some_and(|frame| place == frame.start)
            || (matches!(self.purpose, Purpose::Padding { .. }) && place == self.at)
    }
}

/// The place where the innermost frame around the field at `place` ends, if any is around it.
pub fn end_of_frame(runs: &[PlacedRun], place: usize) -> Option<usize> {
    let frames = runs.iter().filter_map(PlacedRun::frame);
    frames.filter(|frame| frame.contains(&place)).map(|frame| frame.end).min()
}

/// Whether a frame holds the field at `place`, and ends before the one at `later`.
pub fn are_parted(runs: &[PlacedRun], place: usize, later: usize) -> bool {
    let mut frames = runs.iter().filter_map(PlacedRun::frame);
    frames.any(|frame| frame.contains(&place) && frame.end <= later)
}

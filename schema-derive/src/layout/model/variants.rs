//! An enum that is a layout, and how a reader picks its variant.
//!
//! As in binrw, the first variant that fits is taken. Unlike there, a reader *commits* to a variant
//! once its magic or its `pre_assert` has picked it: a fault in its fields is then an error, and no
//! reason to try the next. So a last variant for the rest gets only what is unknown.

use std::ops::RangeInclusive;

use proc_macro2::TokenStream;
use syn::{Expr, ExprLit, Ident, Lit};

use super::{Assert, Field, FieldKind, Layout};
use crate::syntax::{ByVersion, Repr, VersionSet};

/// An `i128` has room for so many letters.
const MOST_LETTERS: usize = 15;

pub(crate) struct Enum {
    /// All that is said of the enum itself. Its only field is its own magic, if it has one.
    pub(crate) whole: Layout,
    /// The form in which the discriminant is stored, if it has a `repr`.
    pub(crate) repr: Option<Repr>,
    pub(crate) variants: Vec<Variant>,
}

pub(crate) struct Variant {
    pub(crate) ident: Ident,
    pub(crate) discriminant: Option<Expr>,
    /// The versions that have it.
    pub(crate) present: VersionSet,
    /// A constant that comes before the fields.
    pub(crate) magic: Option<Field>,
    /// The numbers that its first field has, if those pick it.
    pub(crate) ids: Vec<RangeInclusive<i128>>,
    /// Its `pre_assert`s.
    pub(crate) guards: Vec<Assert>,
    /// Its attributes and its fields.
    pub(crate) body: Layout,
}

/// The variants at the start of an enum that one `match` on a number tells apart.
pub(crate) struct Numbered {
    pub(crate) form: Repr,
    /// The number of each of those variants.
    pub(crate) numbers: Vec<ByVersion<i128>>,
}

/// What keeps a reader from taking an earlier variant in the place of a later one.
#[derive(PartialEq)]
pub(crate) enum Exclusion {
    /// Their magics or their versions differ.
    Certain,
    /// It will, if the guards of the earlier one hold.
    ByGuards,
    /// Only reading the bytes can tell.
    ByTrial,
}

impl Variant {
    pub(crate) fn name(&self) -> String {
        syn::ext::IdentExt::unraw(&self.ident).to_string()
    }

    fn magics(&self) -> Option<&ByVersion<Expr>> {
        match &self.magic.as_ref()?.kind {
            FieldKind::Constant(values) => Some(values),
            _ => None,
        }
    }

    fn literal_in(&self, version: usize) -> Option<&Lit> {
        match self.magics()?.at(version)? {
            Expr::Lit(ExprLit { lit, .. }) => Some(lit),
            _ => None,
        }
    }

    /// Its magic in each version as a number, if it is an integer or a few letters.
    fn numbers(&self) -> Option<ByVersion<i128>> {
        let mut numbers = ByVersion::default();
        for version in self.present.iter() {
            numbers.insert(version, number_of(self.literal_in(version)?)?);
        }
        Some(numbers)
    }

    /// The type of its magic, with its byte order.
    fn magic_form(&self) -> Option<String> {
        let Field { ty, byte_order, .. } = self.magic.as_ref()?;
        let packing = byte_order.as_ref().map(|order| &order.packing);
        Some(quote::quote!(#ty #packing).to_string())
    }

    /// Whether both have a magic, and no bytes start with both in a version that has the two.
    fn differs_in_magic(&self, other: &Self) -> bool {
        (self.present & other.present).iter().all(|version| {
            match (self.literal_in(version), other.literal_in(version)) {
                (Some(Lit::ByteStr(left)), Some(Lit::ByteStr(right))) => {
                    left.value().iter().zip(right.value()).any(|(left, right)| *left != right)
                }
                (Some(left), Some(right)) if self.magic_form() == other.magic_form() => {
                    number_of(left) != number_of(right)
                }
                _ => false,
            }
        })
    }

    /// Whether both have no magic, or the same one in each version that has the two.
    pub(crate) fn has_magic_of(&self, other: &Self) -> bool {
        let number = |variant: &Self, version| variant.literal_in(version).map(number_of);
        let is_same = |version| number(self, version) == number(other, version);
        self.magic_form() == other.magic_form()
            && (self.present & other.present).iter().all(is_same)
    }

    /// The field that holds one of its `ids`.
    pub(crate) fn id_field(&self) -> Option<&Field> {
        self.body.fields.first().filter(|_| !self.ids.is_empty())
    }

    /// The type and the numbers with which it starts in a version, if its magic or its `ids` say.
    fn start(&self, version: usize) -> Option<(String, Vec<RangeInclusive<i128>>)> {
        let (Field { ty, byte_order, .. }, numbers) = match &self.magic {
            Some(magic) => (magic, vec![number_of(self.literal_in(version)?).map(|id| id..=id)?]),
            None => (self.id_field()?, self.ids.clone()),
        };
        let packing = byte_order.as_ref().map_or(&self.body.packing, |order| &order.packing);
        Some((quote::quote!(#ty #packing).to_string(), numbers))
    }

    /// Whether both start with a number of one type, and never with the same.
    fn differs_in_ids(&self, other: &Self) -> bool {
        (self.present & other.present).iter().all(|version| {
            let (Some((ty, ranges)), Some((other_ty, others))) =
                (self.start(version), other.start(version))
            else {
                return false;
            };
            let is_apart = |range: &RangeInclusive<i128>| {
                others
                    .iter()
                    .all(|other| range.end() < other.start() || other.end() < range.start())
            };
            ty == other_ty && ranges.iter().all(is_apart)
        })
    }

    fn guard_texts(&self) -> Vec<String> {
        self.guards.iter().map(|guard| guard.test.text()).collect()
    }
}

fn number_of(literal: &Lit) -> Option<i128> {
    match literal {
        Lit::Int(integer) => integer.base10_parse().ok(),
        Lit::Byte(byte) => Some(byte.value().into()),
        Lit::ByteStr(letters) if (1..=MOST_LETTERS).contains(&letters.value().len()) => {
            let append = |number, letter: &u8| number << u8::BITS | i128::from(*letter);
            Some(letters.value().iter().fold(0, append))
        }
        _ => None,
    }
}

impl Enum {
    /// Whether a fault in the fields of the variant at `place` is final. It is not if a later one may
    /// start alike, for then only the fields tell the two apart.
    pub(crate) fn commits(&self, place: usize) -> bool {
        let variant = &self.variants[place];
        let is_marked =
            variant.magic.is_some() || !variant.guards.is_empty() || !variant.ids.is_empty();
        let mut later = self.variants[place + 1..].iter();
        later.all(|other| {
            let starts_alike = variant.has_magic_of(other)
                && variant.guard_texts() == other.guard_texts()
                && variant.ids == other.ids;
            !variant.present.overlaps(other.present) || (is_marked && !starts_alike)
        })
    }

    pub(crate) fn exclusion(&self, earlier: usize, later: usize) -> Exclusion {
        let (rival, variant) = (&self.variants[earlier], &self.variants[later]);
        if self.repr.is_some() || rival.differs_in_magic(variant) || rival.differs_in_ids(variant) {
            return Exclusion::Certain;
        }
        let sees_the_same =
            rival.ids.is_empty() && (rival.magic.is_none() || rival.has_magic_of(variant));
        if sees_the_same && self.commits(earlier) {
            Exclusion::ByGuards
        } else {
            Exclusion::ByTrial
        }
    }

    /// Whether a writer has to read the variant back to know that no earlier one takes its bytes.
    pub(crate) fn may_be_mistaken(&self, place: usize) -> bool {
        (0..place).any(|earlier| self.exclusion(earlier, place) == Exclusion::ByTrial)
    }

    /// `None` if the first variant has no magic that is a number.
    pub(crate) fn numbered(&self) -> Option<Numbered> {
        let first = self.variants.first()?;
        let magic = first.magic.as_ref().filter(|magic| magic.byte_order.is_none())?;
        let form = Repr::new(magic.ty.clone()).ok()?;
        let mut numbers = Vec::new();
        for (place, variant) in self.variants.iter().enumerate() {
            if variant.magic.is_none() {
                break;
            }
            if variant.magic_form() != first.magic_form() || !self.commits(place) {
                return None;
            }
            numbers.push(variant.numbers()?);
        }
        let is_integer = form.integer_bits().is_some() || form.letters().is_some();
        if is_integer { Some(Numbered { form, numbers }) } else { None }
    }

    /// Whether a reader may have to go back to the enum's start.
    pub(crate) fn rewinds(&self) -> bool {
        if self.repr.is_some() {
            return false;
        }
        if let Some(numbered) = self.numbered() {
            return numbered.numbers.len() < self.variants.len();
        }
        let mut variants = self.variants.iter().enumerate();
        variants.any(|(place, variant)| {
            variant.magic.is_some() || !variant.ids.is_empty() || !self.commits(place)
        })
    }

    /// An array with `code` for each variant.
    pub(crate) fn by_place(&self, code: impl Fn(&Variant) -> TokenStream) -> TokenStream {
        let elements = self.variants.iter().map(code);
        quote::quote!([#(#elements),*])
    }
}

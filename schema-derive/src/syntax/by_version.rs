//! Values that depend on the version.

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::parse::Parse;
use syn::{Ident, LitInt, Token};

use super::ranges::VersionPattern;
use super::{Axis, Mistakes, Setting, VersionSet};

const ARMS: &str =
    "write arms as in a `match`, with the bare names of versions: `..V2 => a, _ => b`";

/// A value per version: `x`, or `..V2 => x, _ => y`. No two arms share a version.
#[derive(Clone)]
pub(crate) struct ByVersion<T> {
    arms: Vec<(VersionSet, T)>,
}

impl<T> Default for ByVersion<T> {
    fn default() -> Self {
        Self { arms: Vec::new() }
    }
}

impl<T> FromIterator<(VersionSet, T)> for ByVersion<T> {
    fn from_iter<Arms: IntoIterator<Item = (VersionSet, T)>>(arms: Arms) -> Self {
        Self { arms: arms.into_iter().collect() }
    }
}

impl<T: Parse> ByVersion<T> {
    /// Gives `None` after a mistake. With the faulty arm left out, later checks would report the
    /// versions that it was meant for.
    pub(crate) fn parse(setting: &Setting, axis: &Axis, mistakes: &mut Mistakes) -> Option<Self> {
        if !has_arrow(setting.tokens()) {
            return Some(Self::always(axis, mistakes.keep(setting.parse_value())?));
        }
        let arms = setting.parse_with(|input| {
            let mut arms = Vec::new();
            while !input.is_empty() {
                let pattern: VersionPattern = input.parse()?;
                if input.parse::<Option<Token![=>]>>()?.is_none() {
                    return Err(input.error(ARMS));
                }
                arms.push((pattern, input.parse::<T>().map_err(|error| setting.explain(error))?));
                if !input.is_empty() && input.parse::<Option<Token![,]>>()?.is_none() {
                    return Err(setting.explain(input.error(ARMS)));
                }
            }
            Ok(arms)
        });
        let mut resolved = Self::default();
        let mut is_faulty = false;
        for (pattern, value) in mistakes.keep(arms)? {
            match pattern.resolve(axis, resolved.versions(), mistakes) {
                Some(versions) => resolved.push(versions, value),
                None => is_faulty = true,
            }
        }
        if is_faulty { None } else { Some(resolved) }
    }
}

impl<T> ByVersion<T> {
    pub(crate) fn always(axis: &Axis, value: T) -> Self {
        Self { arms: vec![(axis.all(), value)] }
    }

    pub(crate) fn push(&mut self, versions: VersionSet, value: T) {
        self.arms.push((versions, value));
    }

    /// Gives the versions that have no value yet this one.
    pub(crate) fn or(mut self, axis: &Axis, value: T) -> Self {
        self.push(axis.all() - self.versions(), value);
        self
    }

    pub(crate) fn arm_count(&self) -> usize {
        self.arms.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (VersionSet, &T)> {
        self.arms.iter().map(|(versions, value)| (*versions, value))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, value)| value)
    }

    /// The versions that have a value.
    pub(crate) fn versions(&self) -> VersionSet {
        self.iter().fold(VersionSet::default(), |all, (versions, _)| all | versions)
    }

    /// The value of the version with this index.
    pub(crate) fn at(&self, index: usize) -> Option<&T> {
        self.iter().find(|(versions, _)| versions.has(index)).map(|(_, value)| value)
    }

    pub(crate) fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> ByVersion<U> {
        self.iter().map(|(versions, value)| (versions, convert(value))).collect()
    }
}

impl<T: PartialEq> ByVersion<T> {
    /// Gives one more version a value. It joins the arm that has the same, if there is one.
    pub(crate) fn insert(&mut self, index: usize, value: T) {
        let version = VersionSet::one(index);
        match self.arms.iter_mut().find(|(_, known)| *known == value) {
            Some((versions, _)) => *versions = *versions | version,
            None => self.push(version, value),
        }
    }
}

/// A number that one variant takes in some versions, and that no other may have there.
pub(crate) struct Claim<'a> {
    /// What the number is, for a message: "id" or "bit".
    pub(crate) noun: &'static str,
    pub(crate) variant: &'a Ident,
    pub(crate) versions: VersionSet,
    pub(crate) number: &'a LitInt,
}

impl Claim<'_> {
    /// Reports, at both places, if an earlier variant has the number in one of the same versions.
    pub(crate) fn check_against(
        &self,
        earlier_variant: &Ident,
        earlier_numbers: &ByVersion<LitInt>,
        axis: &Axis,
        mistakes: &mut Mistakes,
    ) {
        let clash = earlier_numbers.iter().find(|(versions, number)| {
            number.base10_digits() == self.number.base10_digits()
                && versions.overlaps(self.versions)
        });
        let Some((earlier_versions, earlier_number)) = clash else { return };
        let shared = axis.describe(earlier_versions & self.versions);
        let noun = self.noun;
        let message = |rival: &Ident| {
            format!(
                "`{rival}` has this {noun} in {shared} too; narrow one range, or change one {noun}"
            )
        };
        mistakes.add(earlier_number, message(self.variant));
        mistakes.add(self.number, message(earlier_variant));
    }
}

/// Whether `=>` stands among the tokens, outside any brackets.
fn has_arrow(tokens: TokenStream) -> bool {
    let tokens: Vec<_> = tokens.into_iter().collect();
    tokens.windows(2).any(|pair| {
        let [TokenTree::Punct(left), TokenTree::Punct(right)] = pair else { return false };
        left.as_char() == '=' && left.spacing() == Spacing::Joint && right.as_char() == '>'
    })
}

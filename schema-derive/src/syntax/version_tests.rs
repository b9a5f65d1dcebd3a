//! Generated code that depends on the version.
//!
//! Each function takes `among`, the versions that can reach the code at all. What holds for all of
//! those needs no test, so an item that never changes gets none.

use std::ops::Range;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{Axis, ByVersion, VersionSet};

impl Axis {
    /// A test for whether the version is one of `versions`. `None` if that always holds.
    pub(crate) fn test(&self, versions: VersionSet, among: VersionSet) -> Option<TokenStream> {
        if versions.includes(among) {
            return None;
        }
        let ranges = (versions & among).ranges();
        if ranges.is_empty() {
            return Some(quote!(false));
        }
        let tests = ranges.into_iter().map(|range| self.test_of_range(range, among));
        Some(quote!(#(#tests)||*))
    }

    fn test_of_range(&self, range: Range<usize>, among: VersionSet) -> TokenStream {
        let variable = &self.variable;
        let mut bounds = Vec::new();
        if among.overlaps(VersionSet::range(0..range.start)) {
            let start = self.value(range.start);
            bounds.push(quote!(#variable >= #start));
        }
        if among.overlaps(VersionSet::range(range.end..self.len())) {
            let end = self.value(range.end);
            bounds.push(quote!(#variable < #end));
        }
        quote!(#(#bounds)&&*)
    }

    /// The versions as a constant of the runtime. An item without an axis is in every version of any.
    pub(crate) fn mask(&self, versions: VersionSet) -> TokenStream {
        if versions == self.all() {
            return quote!(!0);
        }
        Literal::u128_unsuffixed(versions.mask()).into_token_stream()
    }

    /// `statements`, to be run only in `versions`.
    pub(crate) fn only_in(
        &self,
        versions: VersionSet,
        among: VersionSet,
        statements: TokenStream,
    ) -> TokenStream {
        match self.test(versions, among) {
            Some(test) => quote!(if #test { #statements }),
            None => statements,
        }
    }

    /// An expression that is the arm for the version: a chain of `if` and `else`.
    pub(crate) fn select(&self, arms: &ByVersion<TokenStream>, among: VersionSet) -> TokenStream {
        let reachable: Vec<_> =
            arms.iter().filter(|(versions, _)| versions.overlaps(among)).collect();
        let mut chain = TokenStream::new();
        let mut untested = among;
        for (index, (versions, code)) in reachable.iter().enumerate() {
            let is_last = index + 1 == reachable.len();
            match self.test(*versions, untested) {
                Some(test) if !is_last => chain.extend(quote!(if #test { #code } else)),
                _ if chain.is_empty() => return quote!(#code),
                _ => return quote!(#chain { #code }),
            }
            untested = untested - *versions;
        }
        chain
    }

    /// An expression that is `then` in `versions` and `otherwise` in the others.
    pub(crate) fn either(
        &self,
        versions: VersionSet,
        among: VersionSet,
        then: TokenStream,
        otherwise: TokenStream,
    ) -> TokenStream {
        let mut arms = ByVersion::default();
        arms.push(versions, then);
        arms.push(among - versions, otherwise);
        self.select(&arms, among)
    }
}

//! Sets of versions as an author writes them: `A..B | C`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Ident, LitInt, Token};

use super::{Axis, Mistakes, Setting, VersionSet};

impl VersionSet {
    pub(crate) fn parse(setting: &Setting, axis: &Axis, mistakes: &mut Mistakes) -> Option<Self> {
        let pattern: VersionPattern = mistakes.keep(setting.parse_with(VersionPattern::parse))?;
        pattern.resolve(axis, Self::default(), mistakes)
    }

    pub(crate) fn parse_tokens(
        tokens: TokenStream,
        axis: &Axis,
        mistakes: &mut Mistakes,
    ) -> Option<Self> {
        let pattern: VersionPattern = mistakes.keep(syn::parse2(tokens))?;
        pattern.resolve(axis, Self::default(), mistakes)
    }
}

/// `_`, `A`, `A..`, `..B` or `A..B`.
struct VersionRange {
    start: Option<Ident>,
    end: Option<Ident>,
    is_single: bool,
    /// Its tokens, for errors to point at.
    written: TokenStream,
}

impl Parse for VersionRange {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if let Some(rest) = input.parse::<Option<Token![_]>>()? {
            return Ok(Self { start: None, end: None, is_single: false, written: quote!(#rest) });
        }
        let start = optional_name(input)?;
        if input.peek(Token![..=]) {
            let message = "ranges are half-open: write `..` and the first version left out";
            return Err(input.error(message));
        }
        let dots: Option<Token![..]> = input.parse()?;
        if start.is_none() && dots.is_none() {
            return Err(input.error("expected versions, such as `V1`, `V1..`, `..V2` or `_`"));
        }
        let end = if dots.is_some() { optional_name(input)? } else { None };
        Ok(Self { written: quote!(#start #dots #end), is_single: dots.is_none(), start, end })
    }
}

fn optional_name(input: ParseStream) -> syn::Result<Option<Ident>> {
    if input.peek(Ident) || input.peek(LitInt) {
        Axis::parse_name(input).map(Some)
    } else {
        Ok(None)
    }
}

impl VersionRange {
    fn resolve(&self, axis: &Axis, mistakes: &mut Mistakes) -> Option<VersionSet> {
        // Both names are looked up before either fails, so that both are reported.
        let start = match &self.start {
            Some(name) => axis.find(name, mistakes),
            None => Some(0),
        };
        let end = match &self.end {
            Some(name) => axis.find(name, mistakes),
            None => Some(axis.len()),
        };
        Some(if self.is_single { VersionSet::one(start?) } else { VersionSet::range(start?..end?) })
    }
}

/// Ranges with `|` between them.
pub(super) struct VersionPattern(Punctuated<VersionRange, Token![|]>);

impl Parse for VersionPattern {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        Punctuated::parse_separated_nonempty(input).map(Self)
    }
}

impl VersionPattern {
    /// The versions that it names, where earlier arms have `taken` some.
    ///
    /// A range with no start takes what they have left. Any other may not overlap them.
    pub(super) fn resolve(
        &self,
        axis: &Axis,
        taken: VersionSet,
        mistakes: &mut Mistakes,
    ) -> Option<VersionSet> {
        let mistakes_before = mistakes.count();
        let mut named = VersionSet::default();
        for range in &self.0 {
            let Some(versions) = range.resolve(axis, mistakes) else { continue };
            let overlap = versions & (taken | named);
            if versions.is_empty() {
                let message =
                    "this range is empty: it ends before its last version, so name a later end";
                mistakes.add(&range.written, message);
            } else if overlap == versions || (range.start.is_some() && !overlap.is_empty()) {
                let covered = axis.describe(overlap);
                let message =
                    format!("an earlier range already covers {covered}; narrow one of them");
                mistakes.add(&range.written, message);
            }
            named = named | (versions - taken);
        }
        if mistakes.count() > mistakes_before {
            return None;
        }
        Some(named)
    }
}

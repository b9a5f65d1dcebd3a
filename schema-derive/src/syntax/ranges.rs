use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::quote;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, LitInt, Token};

use super::{Axis, Entry, Mistakes, VersionSet};

impl VersionSet {
    pub(crate) fn parse_tokens(
        tokens: TokenStream,
        axis: &Axis,
        mistakes: &mut Mistakes,
    ) -> Option<Self> {
        mistakes.keep(syn::parse2::<Pattern>(tokens))?.resolve(axis, Self::default(), mistakes)
    }

    /// Parses `A..B | C`.
    pub(crate) fn parse(entry: &Entry, axis: &Axis, mistakes: &mut Mistakes) -> Option<Self> {
        let pattern = mistakes.keep(entry.parse_with(Pattern::parse))?;
        pattern.resolve(axis, Self::default(), mistakes)
    }
}

/// `_`, `A`, `A..`, `..B` or `A..B`.
struct Range {
    start: Option<Ident>,
    end: Option<Ident>,
    is_single: bool,
    written: TokenStream,
}

impl Parse for Range {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if let Some(rest) = input.parse::<Option<Token![_]>>()? {
            return Ok(Self { start: None, end: None, is_single: false, written: quote!(#rest) });
        }
        let name = || {
            (input.peek(Ident) || input.peek(LitInt)).then(|| Axis::parse_name(input)).transpose()
        };
        let start = name()?;
        if input.peek(Token![..=]) {
            return Err(
                input.error("ranges are half-open: write `..` and the first version left out")
            );
        }
        let dots: Option<Token![..]> = input.parse()?;
        if start.is_none() && dots.is_none() {
            return Err(input.error("expected versions, such as `V1`, `V1..`, `..V2` or `_`"));
        }
        let end = if dots.is_some() { name()? } else { None };
        Ok(Self { written: quote!(#start #dots #end), is_single: dots.is_none(), start, end })
    }
}

struct Pattern(Vec<Range>);

impl Parse for Pattern {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let ranges =
            syn::punctuated::Punctuated::<Range, Token![|]>::parse_separated_nonempty(input)?;
        Ok(Self(ranges.into_iter().collect()))
    }
}

impl Pattern {
    /// A range with no start takes what earlier arms have left; any other may not overlap them.
    fn resolve(
        &self,
        axis: &Axis,
        taken: VersionSet,
        mistakes: &mut Mistakes,
    ) -> Option<VersionSet> {
        let before = mistakes.count();
        let mut set = VersionSet::default();
        for range in &self.0 {
            let start = range.start.as_ref().map_or(Some(0), |name| axis.find(name, mistakes));
            let end = range.end.as_ref().map_or(Some(axis.len()), |name| axis.find(name, mistakes));
            let (Some(start), Some(end)) = (start, end) else { continue };
            let whole = if range.is_single {
                VersionSet::one(start)
            } else {
                VersionSet::range(start..end)
            };
            let overlap = whole & (taken | set);
            if whole.is_empty() {
                let advice =
                    "this range is empty: it ends before its last version, so name a later end";
                mistakes.add(&range.written, advice);
            } else if overlap == whole || (range.start.is_some() && !overlap.is_empty()) {
                let names = axis.describe(overlap);
                mistakes.add(
                    &range.written,
                    format!("an earlier range already covers {names}; narrow one of them"),
                );
            }
            set = set | (whole - taken);
        }
        (mistakes.count() == before).then_some(set)
    }
}

/// A value per version: `x`, or `..V2 => x, _ => y`.
#[derive(Clone)]
pub(crate) struct ByVersion<T>(pub(crate) Vec<(VersionSet, T)>);

impl<T> Default for ByVersion<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ByVersion<T> {
    /// Gives `None` after a mistake, so that no further one is blamed on the gap.
    pub(crate) fn parse(entry: &Entry, axis: &Axis, mistakes: &mut Mistakes) -> Option<Self>
    where
        T: Parse,
    {
        if !has_arrow(entry.tokens()) {
            return Some(Self::always(axis, mistakes.keep(entry.parse_with(T::parse))?));
        }
        let arm = |input: ParseStream| {
            let pattern: Pattern = input.parse()?;
            input.parse::<Token![=>]>()?;
            Ok((pattern, input.parse::<T>()?))
        };
        let arms =
            mistakes.keep(entry.parse_with(|input| input.parse_terminated(arm, Token![,])))?;
        let (mut resolved, mut sound) = (Self::default(), true);
        for (pattern, value) in arms {
            match pattern.resolve(axis, resolved.versions(), mistakes) {
                Some(versions) => resolved.0.push((versions, value)),
                None => sound = false,
            }
        }
        sound.then_some(resolved)
    }

    pub(crate) fn always(axis: &Axis, value: T) -> Self {
        Self(vec![(axis.all(), value)])
    }

    pub(crate) fn versions(&self) -> VersionSet {
        self.0.iter().fold(VersionSet::default(), |all, (versions, _)| all | *versions)
    }

    pub(crate) fn at(&self, index: usize) -> Option<&T> {
        self.0.iter().find(|(versions, _)| versions.has(index)).map(|(_, value)| value)
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, value)| value)
    }

    pub(crate) fn map<U>(&self, mut convert: impl FnMut(&T) -> U) -> ByVersion<U> {
        ByVersion(self.0.iter().map(|(versions, value)| (*versions, convert(value))).collect())
    }

    /// Gives the versions that have no value yet this one.
    pub(crate) fn or(mut self, axis: &Axis, value: T) -> Self {
        self.0.push((axis.all() - self.versions(), value));
        self
    }
}

impl ByVersion<LitInt> {
    /// Reports, at both places, where a later variant has one of these numbers in the same version.
    pub(crate) fn report_clash(
        &self,
        (versions, later): (VersionSet, &LitInt),
        names: [&Ident; 2],
        what: &str,
        axis: &Axis,
        mistakes: &mut Mistakes,
    ) {
        let is_same = |own: &LitInt| own.base10_digits() == later.base10_digits();
        let clash =
            self.0.iter().find(|(own, number)| is_same(number) && !(*own & versions).is_empty());
        let Some((own, earlier)) = clash else { return };
        let shared = axis.describe(*own & versions);
        for (place, other) in [(earlier, names[1]), (later, names[0])] {
            let advice = format!("narrow one range, or change one {what}");
            mistakes.add(place, format!("`{other}` has this {what} in {shared} too; {advice}"));
        }
    }
}

fn has_arrow(tokens: TokenStream) -> bool {
    let tokens: Vec<_> = tokens.into_iter().collect();
    tokens.windows(2).any(|pair| {
        matches!(pair, [TokenTree::Punct(left), TokenTree::Punct(right)]
            if left.as_char() == '=' && left.spacing() == Spacing::Joint && right.as_char() == '>')
    })
}

impl Axis {
    /// An expression that is the arm for the version, given that it is one of `among`.
    pub(crate) fn select(
        &self,
        arms: &ByVersion<TokenStream>,
        mut among: VersionSet,
    ) -> TokenStream {
        let mut chain = TokenStream::new();
        let mut arms =
            arms.0.iter().filter(move |(versions, _)| !(*versions & among).is_empty()).peekable();
        while let Some((versions, code)) = arms.next() {
            match self.test(*versions, among).filter(|_| arms.peek().is_some()) {
                Some(test) => chain.extend(quote!(if #test { #code } else)),
                None if chain.is_empty() => return code.clone(),
                None => return quote!(#chain { #code }),
            }
            among = among - *versions;
        }
        chain
    }

    /// An expression that is `then` in `versions` and `otherwise` in the rest of `among`.
    pub(crate) fn either(
        &self,
        versions: VersionSet,
        among: VersionSet,
        then: TokenStream,
        otherwise: TokenStream,
    ) -> TokenStream {
        self.select(&ByVersion(vec![(versions, then), (among - versions, otherwise)]), among)
    }
}

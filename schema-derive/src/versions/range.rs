//! An axis that is a range of numbers: `#[versions(0..=12)]`.

use std::ops::Range;

use quote::{format_ident, quote};
use syn::parse::ParseStream;
use syn::{Data, DeriveInput, LitInt, Token};

use crate::syntax::{Mistakes, VersionSet};

/// `0..13` or `0..=12`.
pub(super) fn parse(input: ParseStream) -> syn::Result<Range<u64>> {
    let start: LitInt = input.parse()?;
    let is_inclusive = input.parse::<Option<Token![..=]>>()?.is_some();
    if !is_inclusive {
        input.parse::<Token![..]>()?;
    }
    let written_end = u64::from(input.parse::<LitInt>()?.base10_parse::<u32>()?);
    let end = if is_inclusive { written_end + 1 } else { written_end };
    Ok(start.base10_parse()?..end)
}

/// Gives the enum a variant for each number. Those that the author wrote keep their attributes.
pub(super) fn add_variants(item: &mut DeriveInput, range: Range<u64>, mistakes: &mut Mistakes) {
    let Data::Enum(data) = &mut item.data else { return };
    let mut written: Vec<_> = std::mem::take(&mut data.variants).into_iter().collect();
    // One variant too many is enough to have a huge range refused.
    for number in range.take(VersionSet::CAPACITY + 1) {
        let name = format_ident!("V{number}");
        let variant = if let Some(index) = written.iter().position(|variant| variant.ident == name)
        {
            let variant = written.remove(index);
            quote!(#variant)
        } else {
            let doc = format!(" Version {number}.");
            quote!(#[doc = #doc] #name)
        };
        let label = number.to_string();
        data.variants.push(syn::parse_quote!(#[label(#label)] #variant));
    }
    for stray in written {
        let message = "the range has no such entry; they are called `V0`, `V1` and so on";
        mistakes.add(stray.ident, message);
    }
}

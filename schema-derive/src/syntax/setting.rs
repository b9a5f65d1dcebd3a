//! One key of an attribute, with its value.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Expr, Ident, Token};

use super::Mistakes;

/// `key`, `key = expr`, `key(..)` or `key { .. }`.
#[derive(Clone)]
pub(crate) struct Setting {
    pub(crate) key: Ident,
    value: SettingValue,
}

#[derive(Clone)]
enum SettingValue {
    None,
    Assigned(Box<Expr>),
    Grouped(Group),
}

impl Setting {
    pub(crate) fn parse_all(input: ParseStream) -> syn::Result<Vec<Self>> {
        Ok(input.parse_terminated(Self::parse, Token![,])?.into_iter().collect())
    }

    /// The first of `settings` that has this key.
    pub(crate) fn find<'a>(settings: &'a [Self], key: &str) -> Option<&'a Self> {
        settings.iter().find(|setting| setting.key == key)
    }

    /// The value under this key. `None` if no setting has the key, or after a mistake.
    pub(crate) fn value_of<T: Parse>(
        settings: &[Self],
        key: &str,
        mistakes: &mut Mistakes,
    ) -> Option<T> {
        mistakes.keep(Self::find(settings, key)?.parse_value())
    }

    pub(crate) fn name(&self) -> String {
        self.key.to_string()
    }

    pub(crate) fn is_one_of(&self, keys: &[&str]) -> bool {
        keys.contains(&self.name().as_str())
    }

    pub(crate) fn has_value(&self) -> bool {
        !matches!(self.value, SettingValue::None)
    }

    pub(crate) fn is_parenthesized(&self) -> bool {
        match &self.value {
            SettingValue::Grouped(group) => group.delimiter() == Delimiter::Parenthesis,
            _ => false,
        }
    }

    /// What follows the `=` or lies in the brackets.
    pub(crate) fn tokens(&self) -> TokenStream {
        match &self.value {
            SettingValue::None => TokenStream::new(),
            SettingValue::Assigned(expr) => expr.to_token_stream(),
            SettingValue::Grouped(group) => group.stream(),
        }
    }

    pub(crate) fn parse_with<T>(
        &self,
        parse: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> syn::Result<T> {
        if self.tokens().is_empty() {
            return Err(syn::Error::new(self.key.span(), format!("`{}` needs a value", self.key)));
        }
        parse.parse2(self.tokens())
    }

    pub(crate) fn parse_value<T: Parse>(&self) -> syn::Result<T> {
        self.parse_with(T::parse)
    }

    pub(crate) fn parse_list<T: Parse>(&self) -> syn::Result<Vec<T>> {
        self.parse_with(|input| {
            Ok(input.parse_terminated(T::parse, Token![,])?.into_iter().collect())
        })
    }
}

impl Parse for Setting {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let key = input.call(Ident::parse_any)?;
        let value = if input.parse::<Option<Token![=]>>()?.is_some() {
            SettingValue::Assigned(input.parse()?)
        } else if input.is_empty() || input.peek(Token![,]) {
            SettingValue::None
        } else {
            SettingValue::Grouped(input.parse()?)
        };
        Ok(Self { key, value })
    }
}

impl ToTokens for Setting {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let key = &self.key;
        tokens.extend(match &self.value {
            SettingValue::None => quote!(#key),
            SettingValue::Assigned(expr) => quote!(#key = #expr),
            SettingValue::Grouped(group) => quote!(#key #group),
        });
    }
}

//! One key of an attribute, with its value.

use proc_macro2::{Delimiter, Group, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Expr, Ident, Token, Type};

use super::{Mistakes, usage};

/// `key`, `key = expr`, `key(..)` or `key { .. }`.
#[derive(Clone)]
pub(crate) struct Setting {
    pub(crate) key: Ident,
    value: SettingValue,
    /// What its value has to be, for an error.
    usage: Option<&'static str>,
}

#[derive(Clone)]
enum SettingValue {
    None,
    Assigned(TokenStream),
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
            SettingValue::Assigned(tokens) => tokens.clone(),
            SettingValue::Grouped(group) => group.stream(),
        }
    }

    /// The same setting, where its key means something else than it usually does.
    pub(crate) fn with_usage(&self, usage: &'static str) -> Self {
        Self { usage: Some(usage), ..self.clone() }
    }

    /// Replaces an error of `syn`, which names a token, by what the value has to be.
    pub(crate) fn explain(&self, error: syn::Error) -> syn::Error {
        match self.usage {
            Some(usage) if self.tokens().is_empty() => syn::Error::new(self.key.span(), usage),
            Some(usage) => syn::Error::new_spanned(self.tokens(), usage),
            None => error,
        }
    }

    /// Reports a value on a key that takes none, since `kept = false` would mean the opposite.
    pub(crate) fn check_switch(&self, mistakes: &mut Mistakes) {
        if self.is_one_of(usage::SWITCHES) && self.has_value() {
            let key = &self.key;
            mistakes.add(self, format!("`{key}` takes no value; write it alone, or leave it out"));
        }
    }

    /// Parses the whole value. The errors of `parse` are given as they are.
    pub(crate) fn parse_with<T>(
        &self,
        parse: impl FnOnce(ParseStream) -> syn::Result<T>,
    ) -> syn::Result<T> {
        let key = &self.key;
        if self.tokens().is_empty() {
            return Err(self.explain(syn::Error::new(key.span(), format!("`{key}` needs a value"))));
        }
        let parse_all = |input: ParseStream| {
            let value = parse(input)?;
            if !input.is_empty() {
                return Err(self.explain(input.error(format!("`{key}` takes one value"))));
            }
            Ok(value)
        };
        parse_all.parse2(self.tokens())
    }

    pub(crate) fn parse_value<T: Parse>(&self) -> syn::Result<T> {
        self.parse_with(T::parse).map_err(|error| self.explain(error))
    }

    pub(crate) fn parse_list<T: Parse>(&self) -> syn::Result<Vec<T>> {
        let list = self.parse_with(|input| input.parse_terminated(T::parse, Token![,]));
        Ok(list.map_err(|error| self.explain(error))?.into_iter().collect())
    }
}

impl Parse for Setting {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let key = input.call(Ident::parse_any)?;
        let value = if input.parse::<Option<Token![=]>>()?.is_some() {
            SettingValue::Assigned(assigned_value(&key, input)?)
        } else if input.is_empty() || input.peek(Token![,]) {
            SettingValue::None
        } else {
            SettingValue::Grouped(input.parse()?)
        };
        Ok(Self { usage: usage::of_value(&key.to_string()), key, value })
    }
}

/// What follows `key =`. A form is written like a type, and one with arguments is no expression.
fn assigned_value(key: &Ident, input: ParseStream) -> syn::Result<TokenStream> {
    let ahead = input.fork();
    let is_type = ahead.parse::<Type>().is_ok() && (ahead.is_empty() || ahead.peek(Token![,]));
    if is_type && (key == "repr" || key == "id") {
        Ok(input.parse::<Type>()?.into_token_stream())
    } else {
        Ok(input.parse::<Expr>()?.into_token_stream())
    }
}

impl ToTokens for Setting {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let key = &self.key;
        tokens.extend(match &self.value {
            SettingValue::None => quote!(#key),
            SettingValue::Assigned(value) => quote!(#key = #value),
            SettingValue::Grouped(group) => quote!(#key #group),
        });
    }
}

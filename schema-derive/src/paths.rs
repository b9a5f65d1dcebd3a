//! The paths that generated code uses, spelled out so that no import is needed or can interfere.

use std::cell::RefCell;

use proc_macro2::{Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};

// Nearly every emitted line names the runtime, so its path is not passed from function to function.
thread_local!(static RUNTIME: RefCell<Vec<TokenTree>> = RefCell::default());

/// Runs `expand` with the runtime crate at `path`, which may start with `$crate`.
pub(crate) fn with_runtime<T>(path: TokenStream, expand: impl FnOnce() -> T) -> T {
    /// Tokens must not outlive their expansion, even after a panic.
    struct Clear;

    impl Drop for Clear {
        fn drop(&mut self) {
            RUNTIME.take();
        }
    }

    RUNTIME.set(located_at(path, Span::call_site()).into_iter().collect());
    let _clear = Clear;
    expand()
}

/// Moves tokens to another place in the source. They keep their meaning, as `$crate` needs.
pub(crate) fn located_at(tokens: TokenStream, place: Span) -> TokenStream {
    let locate = |mut token: TokenTree| {
        token.set_span(token.span().located_at(place));
        token
    };
    tokens.into_iter().map(locate).collect()
}

#[derive(Clone, Copy)]
pub(crate) enum Fixed {
    Runtime(&'static [&'static str]),
    Absolute(&'static [&'static str]),
}

impl ToTokens for Fixed {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (Self::Runtime(segments) | Self::Absolute(segments)) = self;
        if matches!(self, Self::Runtime(_)) {
            RUNTIME.with_borrow(|path| tokens.extend(path.iter().cloned()));
        }
        for segment in *segments {
            tokens.append(Punct::new(':', Spacing::Joint));
            tokens.append(Punct::new(':', Spacing::Alone));
            tokens.append(Ident::new(segment, Span::call_site()));
        }
    }
}

pub(crate) const SCHEMA: Fixed = Fixed::Runtime(&[]);
pub(crate) const PRIVATE: Fixed = Fixed::Runtime(&["__private"]);
pub(crate) const MODEL: Fixed = Fixed::Runtime(&["model"]);
pub(crate) const BINRW: Fixed = Fixed::Runtime(&["binrw"]);
pub(crate) const SERDE: Fixed = Fixed::Runtime(&["__private", "serde"]);
pub(crate) const JSON: Fixed = Fixed::Runtime(&["__private", "json"]);
pub(crate) const OPTION: Fixed = Fixed::Absolute(&["core", "option", "Option"]);
pub(crate) const SOME: Fixed = Fixed::Absolute(&["core", "option", "Option", "Some"]);
pub(crate) const NONE: Fixed = Fixed::Absolute(&["core", "option", "Option", "None"]);
pub(crate) const RESULT: Fixed = Fixed::Absolute(&["core", "result", "Result"]);
pub(crate) const OK: Fixed = Fixed::Absolute(&["core", "result", "Result", "Ok"]);
pub(crate) const ERR: Fixed = Fixed::Absolute(&["core", "result", "Result", "Err"]);
pub(crate) const DEFAULT: Fixed = Fixed::Absolute(&["core", "default", "Default", "default"]);
pub(crate) const VEC: Fixed = Fixed::Absolute(&["std", "vec", "Vec"]);

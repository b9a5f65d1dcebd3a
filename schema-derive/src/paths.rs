//! The paths that generated code uses, spelled out so that no import is needed or can interfere.

use std::cell::{Cell, RefCell};

use proc_macro2::{Ident, Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};

// Nearly every emitted line names the runtime, so its path is not passed from function to function.
thread_local!(static RUNTIME: RefCell<Vec<TokenTree>> = RefCell::default());
thread_local!(static IS_SHORT: Cell<bool> = const { Cell::new(false) });

/// Runs `expand` with the runtime crate at `path`, which may start with `$crate`.
pub(crate) fn with_runtime<T>(path: TokenStream, expand: impl FnOnce() -> T) -> T {
    /// Tokens must not outlive their expansion, even after a panic.
    struct Clear;

    impl Drop for Clear {
        fn drop(&mut self) {
            RUNTIME.take();
            IS_SHORT.take();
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

/// Puts implementations in a block where each path below is one word. Paths are a quarter of the
/// code otherwise, and rustc resolves and hashes them all again after every edit.
pub(crate) fn with_short_paths(implementations: impl FnOnce() -> TokenStream) -> TokenStream {
    let import = quote!(use #PRIVATE::short::*;);
    IS_SHORT.set(true);
    let implementations = implementations();
    IS_SHORT.set(false);
    quote!(const _: () = { #import #implementations };)
}

/// A path, and its name in the runtime's `short`.
#[derive(Clone, Copy)]
pub(crate) enum Fixed {
    Runtime(&'static [&'static str], &'static str),
    Absolute(&'static [&'static str], &'static str),
}

impl ToTokens for Fixed {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let (Self::Runtime(segments, short) | Self::Absolute(segments, short)) = self;
        if IS_SHORT.get() {
            return tokens.append(Ident::new(short, Span::call_site()));
        }
        if matches!(self, Self::Runtime(..)) {
            RUNTIME.with_borrow(|path| tokens.extend(path.iter().cloned()));
        }
        for segment in *segments {
            tokens.append(Punct::new(':', Spacing::Joint));
            tokens.append(Punct::new(':', Spacing::Alone));
            tokens.append(Ident::new(segment, Span::call_site()));
        }
    }
}

pub(crate) const SCHEMA: Fixed = Fixed::Runtime(&[], "__schema");
pub(crate) const PRIVATE: Fixed = Fixed::Runtime(&["__private"], "__runtime");
pub(crate) const MODEL: Fixed = Fixed::Runtime(&["model"], "__model");
pub(crate) const BINRW: Fixed = Fixed::Runtime(&["binrw"], "__binrw");
pub(crate) const SERDE: Fixed = Fixed::Runtime(&["__private", "serde"], "__serde");
pub(crate) const JSON: Fixed = Fixed::Runtime(&["__private", "json"], "__json");
pub(crate) const REPR: Fixed = Fixed::Runtime(&["repr", "Repr"], "__Repr");
pub(crate) const OWN: Fixed = Fixed::Runtime(&["repr", "Own"], "__Own");
pub(crate) const OPTION: Fixed = Fixed::Absolute(&["core", "option", "Option"], "__Option");
pub(crate) const SOME: Fixed = Fixed::Absolute(&["core", "option", "Option", "Some"], "__Some");
pub(crate) const NONE: Fixed = Fixed::Absolute(&["core", "option", "Option", "None"], "__None");
pub(crate) const RESULT: Fixed = Fixed::Absolute(&["core", "result", "Result"], "__Result");
pub(crate) const OK: Fixed = Fixed::Absolute(&["core", "result", "Result", "Ok"], "__Ok");
pub(crate) const ERR: Fixed = Fixed::Absolute(&["core", "result", "Result", "Err"], "__Err");
pub(crate) const DEFAULT: Fixed = Fixed::Absolute(&["core", "default", "Default"], "__Default");
pub(crate) const VEC: Fixed = Fixed::Absolute(&["std", "vec", "Vec"], "__Vec");

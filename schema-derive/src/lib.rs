//! The macros of `actionwire-schema`. Depend on that crate, which re-exports them and has the
//! reference to their language.
//!
//! Each macro works in three stages. It parses its item into a model, checks the model, and emits
//! code from it. All mistakes are collected on the way, so that one compile reports them all, and
//! a faulty item still gets stubs, so that its users see no further errors.
//!
//! | Module | Job |
//! |---|---|
//! | `relay` | brings the version axis to an item that is declared on it |
//! | `versions`, `layout`, `dispatch`, `flags` | one kind of item each; `dispatch` has tables and choices |
//! | `syntax` | the small grammars that they share |
//! | `emit`, `visit`, `paths` | the code that they share |

mod dispatch;
mod emit;
mod flags;
mod layout;
mod layout_tests;
mod paths;
mod relay;
mod syntax;
mod versions;
mod visit;

use proc_macro::TokenStream;
use quote::quote;
use syn::DeriveInput;
use syn::parse::Parser;

use crate::syntax::Mistakes;

/// Declares a format's version axis: an enum with one entry for each release in which a layout
/// changed, oldest first.
///
/// Its options, as in `#[versions(big, serde)]`, hold for all that is declared on the axis. The
/// [reference](reference/attributes/index.html#versions) has them all.
#[proc_macro_attribute]
pub fn versions(options: TokenStream, item: TokenStream) -> TokenStream {
    let item = syn::parse_macro_input!(item as DeriveInput);
    let mut mistakes = Mistakes::default();
    let code = versions::expand(options.into(), item, &mut mistakes);
    mistakes.appended_to(code).into()
}

/// Declares how a struct or an enum lies on the wire in every version of an axis:
/// `#[layout(Patch)]`. A format with one version names no axis.
///
/// The fields follow each other in the order of declaration. A field's `#[wire(..)]` says which
/// versions have it, which form it takes, or how it is worked out from other fields. binrw's
/// `#[br]`, `#[bw]` and `#[brw]` work beside it. The
/// [reference](reference/attributes/index.html#layouts) has every key and directive.
#[proc_macro_attribute]
pub fn layout(options: TokenStream, item: TokenStream) -> TokenStream {
    relay::ask_axis("layout", options.into(), &item.into()).into()
}

/// Declares the table that maps ids to actions: `#[actions(Patch, id = u8)]`.
///
/// Each variant wraps a layout, and has an `#[id(0x10)]` or `#[id(..V2 => 0x1D, _ => 0x1E)]`. The
/// [reference](reference/attributes/index.html#action-tables) has every option.
#[proc_macro_attribute]
pub fn actions(options: TokenStream, item: TokenStream) -> TokenStream {
    relay::ask_axis("actions", options.into(), &item.into()).into()
}

/// Declares an enum for use as a field, stored as an id and the value that it picks:
/// `#[choice(Patch, id = u2)]`.
///
/// Each variant has an `#[id(..)]` and at most one value. The first variant is the default. See
/// the [reference](reference/attributes/index.html#bits-and-choices).
#[proc_macro_attribute]
pub fn choice(options: TokenStream, item: TokenStream) -> TokenStream {
    relay::ask_axis("choice", options.into(), &item.into()).into()
}

/// Turns a list of flags into a set type: `#[flags(Patch, u16)]`.
///
/// Each variant has a `#[bit(3)]` or `#[bit(..V2 => 9, _ => 10)]`, and becomes a constant in upper
/// case. Bits without a name are kept. See the
/// [reference](reference/attributes/index.html#flags-open-enums-and-newtypes).
#[proc_macro_attribute]
pub fn flags(options: TokenStream, item: TokenStream) -> TokenStream {
    relay::ask_axis("flags", options.into(), &item.into()).into()
}

/// Takes `[runtime] [axis(..)] #[kind(options)] item`, and puts `#[expand]` on the item.
#[doc(hidden)]
#[proc_macro]
pub fn forward(input: TokenStream) -> TokenStream {
    relay::forward(input.into()).into()
}

/// Takes `[runtime] [axis(..)] kind(options)` and the item, and gives the item's code.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn expand(call: TokenStream, item: TokenStream) -> TokenStream {
    let (runtime, mut input) = relay::split_runtime(call.into());
    input.extend(proc_macro2::TokenStream::from(item));
    let code = relay::expand_item(&runtime, relay::at_call_site(input));
    code.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Gives an item's code as a string, for review: `Patch! { @layout(Patch) struct .. }`.
#[doc(hidden)]
#[proc_macro]
pub fn expansion(input: TokenStream) -> TokenStream {
    let (runtime, input) = relay::split_runtime(input.into());
    match relay::expand_item(&runtime, input) {
        Ok(code) => {
            let text = code.to_string();
            quote!(#text).into()
        }
        Err(error) => error.into_compile_error().into(),
    }
}

/// Takes `[runtime] Layout, ..`, for `generated_tests!`.
#[doc(hidden)]
#[proc_macro]
pub fn layout_tests(input: TokenStream) -> TokenStream {
    let (runtime, input) = relay::split_runtime(input.into());
    match layout_tests::expand.parse2(input) {
        Ok(code) => paths::spell_out(code, &runtime).into(),
        Err(error) => error.into_compile_error().into(),
    }
}

//! `#[actions]` and `#[choice]`: an id, and the variant that it picks.

mod describe;
mod eras;
mod parse;
mod table;
mod wire;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Ident, LitInt, Type, Visibility};

use crate::emit::{
    DERIVED, Subject, binrw_through_wire, derives, same_in_every_era, serde_floats, stubs,
    without_version,
};
use crate::paths::{DEFAULT, SCHEMA, with_short_paths};
use crate::syntax::{Attributes, Axis, ByVersion, Entry, Mistakes, Packing, Repr, Spelling};
use crate::visit;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Table,
    Choice,
}

struct Dispatch<'a> {
    axis: &'a Axis,
    kind: Kind,
    attributes: Attributes,
    vis: Visibility,
    ident: Ident,
    packing: Packing,
    id: ByVersion<Repr>,
    variants: Vec<Variant>,
    /// Layouts that get an alias in each era module.
    nested: Vec<syn::Path>,
    /// Whether the era modules hold the variants themselves, and not aliases of them.
    reexports: bool,
    metas: Vec<Type>,
    /// Fields that every action has, and the type of their accessors.
    shared: Vec<syn::PatType>,
}

struct Variant {
    attributes: Attributes,
    ident: Ident,
    payload: Option<Type>,
    reprs: ByVersion<Repr>,
    spelling: Spelling,
    ids: ByVersion<u32>,
    /// The same as they are written, for errors to point at.
    written_ids: ByVersion<LitInt>,
    /// The byte after the id that sets this action apart from another with the same id.
    sub_id: Option<u8>,
    /// `field = function`, for shared fields that this action works out.
    accessors: Vec<Entry>,
    role: Role,
    /// Whether it ends a list.
    is_last: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Arm,
    /// Bytes that a container could not decode.
    Raw,
    /// It takes every id that no arm has.
    Other,
}

pub(crate) fn expand(
    axis: &Axis,
    kind: Kind,
    options: &[Entry],
    item: DeriveInput,
    mistakes: &mut Mistakes,
) -> TokenStream {
    let Some(dispatch) = parse::dispatch(axis, kind, options, item, mistakes) else {
        return TokenStream::new();
    };
    let (subject, mut code) = (Subject::plain(&dispatch.ident), dispatch.item());
    if mistakes.count() > 0 {
        code.extend([stubs(axis, subject), table::stubs(&dispatch)]);
        return code;
    }
    code.extend(with_short_paths(|| implementations(&dispatch)));
    code.extend((kind == Kind::Table).then(|| table::beside(&dispatch)));
    code
}

fn implementations(dispatch: &Dispatch) -> TokenStream {
    let Dispatch { axis, ident, kind, .. } = dispatch;
    let (subject, path) = (Subject::plain(ident), &axis.path);
    let (wire, binrw) = (wire::implementation(dispatch), binrw_through_wire(axis, subject, None));
    let (plain, eras) =
        (without_version(axis, subject), axis.eras.then(|| same_in_every_era(subject)));
    let own = match kind {
        Kind::Table => table::implementation(dispatch),
        Kind::Choice => quote! {
            #eras

            #[automatically_derived]
            impl #SCHEMA::Layout for #ident {
                type Version = #path;
            }
        },
    };
    let visit = axis.visit.then(|| visit_variants(dispatch));
    quote!(#wire #binrw #plain #visit #own)
}

fn visit_variants(dispatch: &Dispatch) -> TokenStream {
    let arms = dispatch.variants.iter().map(|variant| {
        let (pattern, name) = (variant.pattern(), variant.ident.to_string());
        let visit = if variant.payload.is_some() {
            visit::member(&dispatch.ident, &name, &quote!(payload))
        } else {
            quote!(())
        };
        quote!(#pattern => #visit)
    });
    let types = dispatch.variants.iter().filter_map(|variant| variant.payload.as_ref());
    visit::implementation(
        Subject::plain(&dispatch.ident),
        types,
        &quote!(match self { #(#arms),* }),
    )
}

impl Dispatch<'_> {
    /// The variants that have ids.
    fn arms(&self) -> impl Iterator<Item = &Variant> {
        self.variants.iter().filter(|variant| variant.role == Role::Arm)
    }

    /// The variants in the order of their places: those with ids first.
    fn by_place(&self) -> impl Iterator<Item = &Variant> {
        let raw = self.variants.iter().filter(|variant| variant.role == Role::Raw);
        self.arms().chain(self.other()).chain(raw)
    }

    fn other(&self) -> Option<&Variant> {
        self.variants.iter().find(|variant| variant.role == Role::Other)
    }

    /// Whether its reader takes the runtime's `Ending`. Among bits, padding follows the arms.
    fn ends_in_arms(&self) -> bool {
        self.kind == Kind::Table && !self.packing.is_bits()
    }

    fn item(&self) -> TokenStream {
        let Self { axis, vis, ident, .. } = self;
        let variants =
            self.variants.iter().map(|Variant { attributes, ident, payload, spelling, .. }| {
                let passed = attributes.passed(&[]);
                let has_doc = attributes.docs().next().is_some();
                let layout = payload
                    .as_ref()
                    .and_then(crate::syntax::type_head)
                    .filter(|_| !has_doc && self.kind == Kind::Table);
                let doc = layout.map(|layout| format!(" See the layout `{layout}`.")).into_iter();
                let payload = payload.as_ref().map(|ty| {
                    let floats =
                        (axis.serde && spelling.is_float).then(|| serde_floats(&self.ident));
                    quote!((#floats #ty))
                });
                quote!(#passed #(#[doc = #doc])* #ident #payload)
            });
        let default = self.variants.first().map(|Variant { ident: first, payload, .. }| {
            let payload = payload.as_ref().map(|_| quote!((#DEFAULT::default())));
            quote! {
                #[automatically_derived]
                impl ::core::default::Default for #ident {
                    fn default() -> Self {
                        Self::#first #payload
                    }
                }
            }
        });
        // With every layout at one aligned offset, moving an action is one plain copy.
        let tag = (self.kind == Kind::Table).then(|| quote!(#[repr(usize)]));
        let (passed, (beside, derives)) =
            (self.attributes.passed(DERIVED), derives(ident, axis.serde));
        quote! {
            #beside

            #derives
            #passed
            #tag
            #[non_exhaustive]
            #vis enum #ident { #(#variants),* }

            #default
        }
    }
}

//! A table's module per era: its own enum, and the layouts' variants.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Ident, Path, Type};

use super::Dispatch;
use crate::emit::{eras_module, snake_case, variant_name};
use crate::paths::{ERR, OK, OPTION, PRIVATE, SCHEMA, SOME, VEC};

/// A layout that the era modules name.
struct Member {
    name: Ident,
    ty: TokenStream,
    /// The eras that have it.
    eras: Vec<usize>,
    /// The module of its variants, if they lie where its own path leads: the path to the parent as
    /// a child of the table's module has it, and the name.
    home: Option<(TokenStream, Ident)>,
}

impl Member {
    fn new(name: Ident, ty: TokenStream, path: Option<&Path>, eras: Vec<usize>) -> Self {
        let home = path.and_then(|path| {
            let names: Vec<_> = path.segments.iter().map(|segment| &segment.ident).collect();
            match names.split_last()? {
                (own, []) => Some((quote!(super), eras_module(own))),
                (own, modules) if modules[0] == "crate" => {
                    Some((quote!(#(#modules)::*), eras_module(own)))
                }
                _ => None,
            }
        });
        Self { name, ty, eras, home }
    }

    /// A private name beside the table, by which a module reaches the type however it is written.
    fn outer(&self, table: &Dispatch) -> Ident {
        format_ident!("__{}{}", table.ident, self.name)
    }

    fn finder(&self, table: &Dispatch) -> Ident {
        format_ident!("__eras_in_{}{}", table.ident, self.name)
    }

    /// An alias for the variant, in a module that reaches the table's as `up`.
    fn alias(&self, table: &Dispatch, name: &Ident, up: &TokenStream, era: usize) -> TokenStream {
        let doc =
            format!(" `{}` with the fields and widths of `{}`.", self.name, table.axis.names[era]);
        let outer = self.outer(table);
        quote!(#[doc = #doc] pub type #name = <#up::#outer as #SCHEMA::At<#era>>::Layout;)
    }

    /// What the era modules need beside the table.
    fn beside(&self, table: &Dispatch) -> TokenStream {
        let (outer, ty) = (self.outer(table), &self.ty);
        let outer = quote!(#[allow(dead_code)] type #outer = #ty;);
        let (finder, up) = (self.finder(table), quote!(super::super::super));
        match &self.home {
            None => outer,
            Some(_) if table.reexports => TokenStream::new(),
            Some(_) if !table.axis.is_for_rustdoc => outer,
            // This finds the module of variants if it is in scope, and otherwise one of aliases: an
            // import beats a glob, and the constant keeps the import from failing.
            Some((home, variants)) => {
                let aliases = self.eras.iter().map(|era| {
                    self.alias(table, &variant_name(&table.axis.names[*era]), &up, *era)
                });
                let home =
                    if home.to_string() == "super" { quote!(super::super) } else { home.clone() };
                quote! {
                    #outer

                    #[allow(warnings)]
                    mod #finder {
                        mod near { pub(crate) use #home::*; pub(crate) const #variants: () = (); }
                        mod aliases { pub(crate) mod #variants { #(#aliases)* } }
                        pub(super) use self::{aliases::*, near::#variants};
                    }
                }
            }
        }
    }

    /// The path to the module of its variants, for a child of the table's module.
    fn variants(&self, table: &Dispatch) -> Option<TokenStream> {
        let ((home, variants), finder) = (self.home.as_ref()?, self.finder(table));
        if table.reexports {
            return Some(quote!(#home::#variants));
        }
        table.axis.is_for_rustdoc.then(|| quote!(super::#finder::#variants))
    }

    /// An alias is right wherever the layout lies, but shows no fields. A module of variants is found
    /// by name, which may be another layout's. So only rustdoc uses it, unless the table says `reexport`.
    fn in_era(&self, table: &Dispatch, era: usize) -> TokenStream {
        let (name, era_name) = (&self.name, variant_name(&table.axis.names[era]));
        self.variants(table).map_or_else(
            || self.alias(table, name, &quote!(super), era),
            |variants| quote!(#[doc(inline)] pub use #variants::#era_name as #name;),
        )
    }
}

fn members(table: &Dispatch) -> Vec<Member> {
    let actions = table.arms().map(|variant| {
        let path = match &variant.payload {
            Some(Type::Path(ty)) if ty.qself.is_none() => Some(&ty.path),
            _ => None,
        };
        let eras = variant.ids.versions().iter().collect();
        Member::new(variant.ident.clone(), variant.payload.to_token_stream(), path, eras)
    });
    let nested = table.nested.iter().filter_map(|path| {
        let (name, eras) = (path.segments.last()?.ident.clone(), table.axis.all().iter().collect());
        Some(Member::new(name, path.to_token_stream(), Some(path), eras))
    });
    actions.chain(nested).collect()
}

pub(super) fn modules(table: &Dispatch) -> TokenStream {
    let (vis, members) = (&table.vis, members(table));
    let beside = members.iter().map(|member| member.beside(table));
    let modules = (0..table.axis.len()).map(|era| module(table, &members, era));
    let shared = table.reexports.then(|| {
        let variants = members.iter().filter_map(|member| member.variants(table));
        quote! {
            /// What compile errors call a variant whose layout is declared alike for all eras:
            /// `every_era::Name<N>` is `Name` in the module of the era that has the place `N`, from 0.
            #[allow(unused_imports)]
            #vis mod every_era { #(pub use #variants::every_era::*;)* }
        }
    });
    quote!(#(#beside)* #(#modules)* #shared)
}

fn module(table: &Dispatch, members: &[Member], era: usize) -> TokenStream {
    let Dispatch { axis, vis, ident, .. } = table;
    let (module, era_name) = (snake_case(&axis.names[era]), &axis.names[era]);
    let (names, ids): (Vec<_>, Vec<_>) = table
        .arms()
        .filter_map(|variant| {
            Some((&variant.ident, format!(" Id 0x{:02X}.", variant.ids.at(era)?)))
        })
        .unzip();
    let layouts = members
        .iter()
        .filter(|member| member.eras.contains(&era))
        .map(|member| member.in_era(table, era));
    let doc = format!(
        " The actions as `{era_name}` has them. They are read and written without a version."
    );
    quote! {
        #[doc = #doc]
        #[allow(dead_code, unused_imports)]
        #vis mod #module {
            #(#layouts)*

            /// An action of this era.
            #[derive(Clone, Debug, PartialEq)]
            #[non_exhaustive]
            pub enum #ident { #(#[doc = #ids] #names(#names)),* }
        }
    }
}

/// What ties each era's enum to the table.
pub(super) fn implementations(table: &Dispatch) -> TokenStream {
    let Dispatch { axis, ident, .. } = table;
    let each = axis.names.iter().map(snake_case).enumerate().map(|(era, module)| {
        let present = table.arms().filter(|variant| variant.ids.at(era).is_some());
        let names: Vec<_> = present.map(|variant| &variant.ident).collect();
        let (path, version, own) = (&axis.path, axis.value(era), quote!(#module::#ident));
        let (narrow, widen) =
            (quote!(#SCHEMA::At::<#era>::narrow), quote!(#SCHEMA::At::<#era>::widen));
        quote! {
            #[automatically_derived]
            impl #SCHEMA::At<#era> for #ident {
                type Layout = #own;

                #[inline]
                #[allow(unreachable_patterns)]
                fn narrow(self) -> #SCHEMA::Result<#own> {
                    let name = #SCHEMA::Actions::name(&self);
                    let narrowed = match self {
                        #(Self::#names(action) => #narrow(action).map(#own::#names),)*
                        _ => return #PRIVATE::in_era(#ERR(#PRIVATE::no_id(name)), #version),
                    };
                    #PRIVATE::in_era(#PRIVATE::of_action(narrowed, name), #version)
                }

                #[inline]
                fn widen(era: #own) -> Self {
                    match era { #(#own::#names(action) => Self::#names(#widen(action))),* }
                }
            }

            #SCHEMA::__era_type!([] [] #own, #ident, #path, #era);
        }
    });
    each.collect()
}

/// `Actions::through_era`.
pub(super) fn round_trip(table: &Dispatch) -> TokenStream {
    let Dispatch { axis, ident, .. } = table;
    let path = &axis.path;
    let arms = axis.names.iter().map(snake_case).enumerate().map(|(era, module)| {
        quote!(#era => #SOME(#module::#ident::decode(bytes).and_then(|era| #OK((era.clone().into(), era.encode()?)))))
    });
    quote! {
        #[inline]
        fn through_era(bytes: &[u8], version: #path) -> #OPTION<#SCHEMA::Result<(Self, #VEC<u8>)>> {
            match #SCHEMA::Version::index(version) {
                #(#arms,)*
                _ => ::core::option::Option::None,
            }
        }
    }
}

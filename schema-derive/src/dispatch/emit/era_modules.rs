//! A table's module for each era, with that era's enum and its variants of the layouts.
//!
//! The variants are declared beside their layouts, in a hidden module each. The table sees only
//! how a layout's type is written, which may be an import or an alias, so it cannot be sure where
//! that module is. There are three ways to name a variant all the same: see [`Naming`].

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Ident, Path, Type};

use crate::dispatch::model::Dispatch;
use crate::emit::{eras_module, snake_case, variant_name};
use crate::paths::SCHEMA;
use crate::syntax::VersionSet;

pub(super) fn declarations(table: &Dispatch) -> TokenStream {
    let members = members(table);
    let helpers = members.iter().map(EraMember::helpers);
    let modules = (0..table.axis.len()).map(|era| era_module(table, &members, era));
    let shared = table.reexports.then(|| shared_module(table, &members));
    let claim = claim_on_names(table);
    quote!(#claim #(#helpers)* #(#modules)* #shared)
}

/// A second table beside this one would declare the same modules, and a macro cannot see that. So
/// each declares a constant whose name is the advice, and the first error is that it is defined twice.
fn claim_on_names(table: &Dispatch) -> TokenStream {
    let module = snake_case(&table.axis.names[0]);
    let name = format_ident!(
        "put_each_table_that_has_the_era_{module}_in_a_module_of_its_own",
        span = table.ident.span()
    );
    quote!(#[allow(dead_code, nonstandard_style)] const #name: () = ();)
}

/// The table's actions, and the layouts in its `nested(..)`.
fn members<'a>(table: &'a Dispatch) -> Vec<EraMember<'a>> {
    let mut members = Vec::new();
    for variant in table.arms() {
        let path = match &variant.payload {
            Some(Type::Path(ty)) if ty.qself.is_none() => Some(&ty.path),
            _ => None,
        };
        members.push(EraMember {
            table,
            name: &variant.ident,
            ty: variant.payload.to_token_stream(),
            eras: variant.ids.versions(),
            naming: Naming::choose(table, path),
        });
    }
    for path in &table.nested {
        let Some(last) = path.segments.last() else { continue };
        members.push(EraMember {
            table,
            name: &last.ident,
            ty: path.to_token_stream(),
            eras: table.axis.all(),
            naming: Naming::choose(table, Some(path)),
        });
    }
    members
}

fn era_module(table: &Dispatch, members: &[EraMember], era: usize) -> TokenStream {
    let Dispatch { axis, vis, ident, .. } = table;
    let era_name = &axis.names[era];
    let module = snake_case(era_name);
    let doc = format!(
        " The actions as `{era_name}` has them. They are read and written without a version."
    );
    let layouts =
        members.iter().filter(|member| member.eras.has(era)).map(|member| member.in_era(era));
    let variants = table.arms().filter_map(|variant| {
        let doc = format!(" Id 0x{:02X}.", variant.ids.at(era)?);
        let name = &variant.ident;
        Some(quote!(#[doc = #doc] #name(#name)))
    });
    quote! {
        #[doc = #doc]
        #[allow(dead_code, unused_imports)]
        #vis mod #module {
            #(#layouts)*

            /// An action of this era.
            #[derive(Clone, Debug, PartialEq)]
            #[non_exhaustive]
            pub enum #ident { #(#variants),* }
        }
    }
}

/// Gives a public path to the structs that all eras share, for compile errors to use.
fn shared_module(table: &Dispatch, members: &[EraMember]) -> TokenStream {
    let vis = &table.vis;
    let imports = members.iter().filter_map(|member| match &member.naming {
        Naming::Import(Home { parent, module }) => Some(quote!(#parent::#module::every_era::*)),
        _ => None,
    });
    quote! {
        /// What compile errors call a variant whose layout is declared alike for all eras:
        /// `every_era::Name<N>` is `Name` in the module of the era that has the place `N`, from 0.
        #[allow(unused_imports)]
        #vis mod every_era { #(pub use #imports;)* }
    }
}

/// How an era module names a layout's variant.
enum Naming {
    /// By an alias that goes through the trait `At`. That is right wherever the layout lies, but
    /// rustdoc shows no fields under an alias.
    Alias,
    /// By an import from the hidden module. With `reexport`, the author promises that it is there.
    Import(Home),
    /// By an import if a module of that name is there, and else by an alias. The module may belong
    /// to another layout of the same name, so this is good enough for rustdoc alone.
    Guess(Home),
}

/// Where the module of a layout's variants is, if the layout is declared where its path leads.
struct Home {
    /// The path to the layout's module, from a child of the table's module.
    parent: TokenStream,
    module: Ident,
}

impl Naming {
    fn choose(table: &Dispatch, layout: Option<&Path>) -> Self {
        match layout.and_then(Home::of) {
            Some(home) if table.reexports => Self::Import(home),
            Some(home) if table.axis.is_for_rustdoc => Self::Guess(home),
            _ => Self::Alias,
        }
    }
}

impl Home {
    /// Follows a bare name, or a path from `crate`.
    fn of(layout: &Path) -> Option<Self> {
        let names: Vec<_> = layout.segments.iter().map(|segment| &segment.ident).collect();
        let (name, modules) = names.split_last()?;
        let parent = match modules.first() {
            None => quote!(super),
            Some(root) if *root == "crate" => quote!(#(#modules)::*),
            Some(_) => return None,
        };
        Some(Self { parent, module: eras_module(name) })
    }

    /// The path to the layout's module, from a grandchild of the table's module.
    fn parent_from_grandchild(&self) -> TokenStream {
        let parent = &self.parent;
        if parent.to_string() == "super" { quote!(super::super) } else { quote!(#parent) }
    }
}

/// A layout that the era modules name.
struct EraMember<'a> {
    table: &'a Dispatch<'a>,
    name: &'a Ident,
    /// The all-versions type, as the table writes it.
    ty: TokenStream,
    /// The eras that have it.
    eras: VersionSet,
    naming: Naming,
}

impl EraMember<'_> {
    /// A private name beside the table. By it a module reaches the type, however that is written.
    fn private_name(&self) -> Ident {
        format_ident!("__{}{}", self.table.ident, self.name)
    }

    /// The module beside the table in which the guess is made.
    fn guessing_module(&self) -> Ident {
        format_ident!("__eras_in_{}{}", self.table.ident, self.name)
    }

    /// The item that names the variant in an era's module.
    fn in_era(&self, era: usize) -> TokenStream {
        let name = self.name;
        let variants = match &self.naming {
            Naming::Alias => return self.alias(name, &quote!(super), era),
            Naming::Import(Home { parent, module }) => quote!(#parent::#module),
            Naming::Guess(Home { module, .. }) => {
                let guessing_module = self.guessing_module();
                quote!(super::#guessing_module::#module)
            }
        };
        let variant = variant_name(&self.table.axis.names[era]);
        quote!(#[doc(inline)] pub use #variants::#variant as #name;)
    }

    /// An alias for the variant, in a module from which `table_module` leads to the table's.
    fn alias(&self, name: &Ident, table_module: &TokenStream, era: usize) -> TokenStream {
        let era_name = &self.table.axis.names[era];
        let doc = format!(" `{}` with the fields and widths of `{era_name}`.", self.name);
        let private_name = self.private_name();
        quote!(#[doc = #doc] pub type #name = <#table_module::#private_name as #SCHEMA::At<#era>>::Layout;)
    }

    /// What the era modules need beside the table.
    fn helpers(&self) -> TokenStream {
        let ty = &self.ty;
        let private_name = self.private_name();
        let private_alias = quote!(#[allow(dead_code)] type #private_name = #ty;);
        match &self.naming {
            Naming::Import(_) => TokenStream::new(),
            Naming::Alias => private_alias,
            Naming::Guess(home) => {
                let guess = self.guess(home);
                quote!(#private_alias #guess)
            }
        }
    }

    /// A module that holds the module of variants if that exists, and otherwise one of aliases.
    ///
    /// The first is imported by name and the second by a glob, so the first wins where it exists.
    /// Where it does not, its import still succeeds, because it finds a constant of that name.
    fn guess(&self, home: &Home) -> TokenStream {
        let guessing_module = self.guessing_module();
        let parent = home.parent_from_grandchild();
        let module = &home.module;
        let aliases = self.eras.iter().map(|era| {
            let name = variant_name(&self.table.axis.names[era]);
            self.alias(&name, &quote!(super::super::super), era)
        });
        quote! {
            #[allow(warnings)]
            mod #guessing_module {
                mod near { pub(crate) use #parent::*; pub(crate) const #module: () = (); }
                mod aliases { pub(crate) mod #module { #(#aliases)* } }
                pub(super) use self::{aliases::*, near::#module};
            }
        }
    }
}

//! A layout that imports arguments.

use proc_macro2::{Punct, Spacing, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Ident, Lifetime, Type};

use super::scope::{given_import, read_import};
use crate::emit::{ImplGenerics, WireImpl, endian_kind};
use crate::layout::model::{Bundle, Field, Import, Layout, Side, any_token, is_punct};
use crate::paths::{BINRW, NONE, OPTION, PRIVATE, SCHEMA, SOME, VEC, with_contents};
use crate::syntax::VersionInTraits;

/// The type with `'a` for each lifetime that is left out.
fn with_lifetime(ty: &Type) -> TokenStream {
    fn fill(tokens: TokenStream) -> TokenStream {
        let lifetime = Lifetime::new("'a", Span::call_site());
        let mut filled = TokenStream::new();
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match &token {
                TokenTree::Group(group) => {
                    filled.extend([with_contents(group, fill(group.stream()))]);
                }
                _ if is_punct(&token, '\'')
                    && tokens.next_if(|name| name.to_string() == "_").is_some() =>
                {
                    lifetime.to_tokens(&mut filled);
                }
                _ if is_punct(&token, '&')
                    && !tokens.peek().is_some_and(|next| is_punct(next, '\'')) =>
                {
                    Punct::new('&', Spacing::Alone).to_tokens(&mut filled);
                    lifetime.to_tokens(&mut filled);
                }
                _ => filled.extend([token]),
            }
        }
        filled
    }
    fill(ty.to_token_stream())
}

/// The struct of one side's named arguments, as binrw calls it.
fn struct_name(layout: &Layout, side: Side) -> Ident {
    let direction = if side == Side::Read { "Read" } else { "Write" };
    format_ident!("{}Bin{direction}Args", layout.ident)
}

/// `<'a>`, if that struct needs it.
fn struct_parameters(layout: &Layout, side: Side) -> Option<TokenStream> {
    let is_lifetime = |token: &TokenTree| matches!(token, TokenTree::Ident(name) if name == "a");
    let borrows = |import: &Import| any_token(with_lifetime(&import.ty), &is_lifetime);
    layout.imports.on(side).list.iter().any(borrows).then(|| quote!(<'a>))
}

/// The types that follow the version in one side's arguments. They may use the lifetime `'a`.
pub(super) fn elements(layout: &Layout, side: Side) -> Vec<TokenStream> {
    let imports = layout.imports.on(side);
    if imports.bundle == Bundle::Named {
        let (name, parameters) = (struct_name(layout, side), struct_parameters(layout, side));
        return vec![quote!(#name #parameters)];
    }
    imports.list.iter().map(|import| with_lifetime(&import.ty)).collect()
}

/// Those elements as one type, pattern or value.
fn bundle(layout: &Layout, side: Side, elements: &[TokenStream]) -> TokenStream {
    match layout.imports.on(side).bundle {
        Bundle::Tuple => quote!((#(#elements,)*)),
        Bundle::Named | Bundle::Raw => quote!(#(#elements)*),
    }
}

/// A pattern for one side's arguments, which binds each to the name that `variable` gives it.
pub(super) fn pattern(layout: &Layout, side: Side, variable: fn(&Ident) -> Ident) -> TokenStream {
    let imports = layout.imports.on(side);
    let names = imports.list.iter().map(|import| &import.ident);
    let variables: Vec<_> = names.clone().map(|name| variable(name).into_token_stream()).collect();
    if imports.bundle == Bundle::Named {
        let name = struct_name(layout, side);
        return quote!(#name { #(#names: #variables),* });
    }
    bundle(layout, side, &variables)
}

/// Binds the arguments of a reader or a sampler to their names.
pub(super) fn for_reading(layout: &Layout, arguments: &TokenStream) -> Option<TokenStream> {
    let pattern = pattern(layout, Side::Read, Ident::clone);
    layout.has_imports().then(|| quote!(let #pattern = #arguments;))
}

/// Binds the arguments of a writer to the names by which `scope` knows them.
pub(super) fn for_writing(layout: &Layout) -> Option<TokenStream> {
    let given = pattern(layout, Side::Write, given_import);
    let read = pattern(layout, Side::Read, Ident::clone);
    let options = layout.imports.read.list.iter().map(|Import { ident, .. }| {
        let (option, given) = (read_import(ident), given_import(ident));
        let stand_in = if layout.imports.both_have(ident) {
            quote!(#SOME(::core::clone::Clone::clone(&#given)))
        } else {
            quote!(#NONE)
        };
        quote!(let #option = if let #SOME(#read) = __read_arguments.clone() { #SOME(#ident) } else { #stand_in };)
    });
    layout.has_imports().then(|| quote!(let #given = __write_arguments; #(#options)*))
}

/// The structs of named arguments.
pub(super) fn declarations(layout: &Layout) -> TokenStream {
    let named =
        Side::BOTH.into_iter().filter(|side| layout.imports.on(*side).bundle == Bundle::Named);
    let declaration = |side| {
        let imports = &layout.imports.on(side).list;
        let (vis, name) = (&layout.vis, struct_name(layout, side));
        let parameters = struct_parameters(layout, side);
        let fields = imports.iter().map(|Import { attributes, ident, ty, default }| {
            let (ty, default) = (with_lifetime(ty), default.iter());
            quote!(#(#attributes)* #(#[named_args(default = #default)])* #[allow(missing_docs)] #vis #ident: #ty)
        });
        let default =
            imports.iter().all(|import| import.default.is_some()).then(|| quote!(Default));
        let purpose = if side == Side::Read { "reading" } else { "writing" };
        let doc = format!(" The arguments for {purpose} a [`{}`].", layout.ident);
        quote! {
            #[allow(unused_imports)]
            use #PRIVATE::binrw_in_scope::*;
            #[doc = #doc]
            #[derive(#BINRW::NamedArgs, Clone, #default)]
            #vis struct #name #parameters { #(#fields),* }
        }
    };
    named.map(declaration).collect()
}

/// The runtime's `Import` for each argument of a reader. `bodies` have the fields that may shadow one.
pub(super) fn described(layout: &Layout, bodies: &[&Layout]) -> TokenStream {
    let imports = layout.imports.read.list.iter().map(|Import { ident, ty, default, .. }| {
        let (name, type_name) = (Field::name_of(ident), ty.to_token_stream().to_string());
        let default = default.as_ref().map(|default| default.to_token_stream().to_string());
        let default = default.map_or(quote!(#NONE), |default| quote!(#SOME(#default)));
        let is_shadowed = bodies.iter().any(|body| body.field(ident).is_some());
        quote!(#PRIVATE::Import { name: #name, type_name: #type_name, default: #default, is_shadowed: #is_shadowed })
    });
    quote!(&[#(#imports),*])
}

/// Moves the reader, the writer and the sampler of `wire` into `Importing`, and has `wire` call them
/// with the default arguments. `hints` is the body of the method of that name.
pub(super) fn implementation(
    layout: &Layout,
    bodies: &[&Layout],
    wire: &mut WireImpl,
    hints: &TokenStream,
) -> TokenStream {
    let axis = &layout.axis;
    let (path, version) = (&axis.path, &axis.variable);
    let VersionInTraits { ty: version_type, rebind, .. } = axis.in_traits();
    let importing = quote!(<Self as #PRIVATE::Importing<#path>>);
    let [for_reading, for_writing] = [quote!(Read), quote!(Write)].map(|side| {
        quote!({
            #[allow(unused_imports)]
            use #PRIVATE::WithoutDefault as _;
            #PRIVATE::DefaultProbe::<#importing::#side<'_>>::get()
        })
    });
    let read = std::mem::replace(
        &mut wire.read,
        quote!(#importing::read_with(__source, #version, #for_reading?)),
    );
    let write = std::mem::replace(
        &mut wire.write,
        quote!(#importing::write_with(self, __sink, #version, #SOME(#for_reading?), #for_writing?)),
    );
    let sample = std::mem::replace(
        &mut wire.sample,
        quote!(#PRIVATE::sample_writable(__sampler, #version, |__sampler| #importing::sample_with(__sampler, #version, #for_reading.ok()?))),
    );

    let head = layout.subject().implements_at(axis, &quote!(#PRIVATE::Importing));
    let [read_type, write_type] =
        Side::BOTH.map(|side| bundle(layout, side, &elements(layout, side)));
    let imports = described(layout, bodies);
    quote! {
        #head {
            type Read<'a> = #read_type;
            type Write<'a> = #write_type;

            const IMPORTS: &'static [#PRIVATE::Import] = #imports;

            #[inline]
            fn read_with(__source: &mut impl #SCHEMA::Source, #version: #version_type, __read_arguments: Self::Read<'_>) -> #SCHEMA::Result<Self> {
                #rebind #read
            }

            #[inline]
            fn write_with(
                &self,
                __sink: &mut impl #SCHEMA::Sink,
                #version: #version_type,
                __read_arguments: #OPTION<Self::Read<'_>>,
                __write_arguments: Self::Write<'_>,
            ) -> #SCHEMA::Result<()> {
                #rebind #write
            }

            #[inline]
            fn sample_with(__sampler: &mut #SCHEMA::Sampler, #version: #version_type, __read_arguments: Self::Read<'_>) -> #OPTION<Self> {
                #rebind #sample
            }

            #[inline]
            fn hints(#version: #version_type, __depth: usize) -> #VEC<#PRIVATE::Hint> {
                #rebind #hints
            }
        }
    }
}

/// `BinRead` and `BinWrite`. With an axis, the version goes in front of the arguments.
pub(super) fn binrw_traits(layout: &Layout) -> TokenStream {
    let path = &layout.axis.path;
    let is_unversioned = layout.axis.is_unversioned;
    let version = if is_unversioned { quote!(#path) } else { quote!(__version) };
    let [(read_arguments, read_value), (write_arguments, write_value)] = Side::BOTH.map(|side| {
        let types = elements(layout, side);
        let names = (0..types.len()).map(|index| format_ident!("__{index}").into_token_stream());
        let names: Vec<_> = names.collect();
        let value = bundle(layout, side, &names);
        if is_unversioned {
            let ty = bundle(layout, side, &types);
            (quote!(#ty, #value), value)
        } else {
            (quote!((#path, #(#types,)*), (__version, #(#names,)*)), value)
        }
    });

    let subject = layout.subject();
    let ImplGenerics { parameters, bounds } = subject.impl_generics();
    let endian = endian_kind(Some(&layout.packing));
    quote! {
        #SCHEMA::__binrw_through_wire!(
            [#parameters] [#bounds] #subject, #endian;
            #read_arguments, __source, #PRIVATE::Importing::read_with(__source, #version, #read_value);
            #write_arguments, __value, |__sink| #PRIVATE::Importing::write_with(__value, __sink, #version, #NONE, #write_value)
        );
    }
}

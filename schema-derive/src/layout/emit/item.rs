//! The all-versions type as its users see it.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::{Data, Ident, Member, Type};

use super::docs;
use crate::emit::{DERIVED, Derives, ImplGenerics, serde_adapter};
use crate::layout::model::{Construction, Field, FieldKind, Item, Layout, Variant};
use crate::paths::{DEFAULT, PRIVATE, SCHEMA};
use crate::syntax::{Attributes, Mistakes, Repr, Spelling, type_head};

pub(super) fn declaration(item: &Item) -> TokenStream {
    let layout = item.whole();
    let Layout { vis, ident, generics, attributes, .. } = layout;
    let Derives { import, attributes: derives } =
        Derives::except(ident, layout.axis.serde, &layout.manual);
    let passed = attributes.passed(&provided_traits(layout));
    let notes =
        layout.unconfirmed.iter().map(|note| format!("\n **Unconfirmed:** {}", note.value()));
    let wire_order = docs::of_layout(layout);
    let fields = item.bodies().into_iter().flat_map(|body| &body.fields);
    let used_imports = Repr::use_imports(fields.flat_map(|field| field.reprs.values()));

    // A new version may add a field or a variant. Without an axis, that is so only of named fields.
    let may_grow =
        !layout.axis.is_unversioned || matches!(layout.construction, Construction::Named);
    let is_mapped = matches!(layout.construction, Construction::Mapped(_));
    let non_exhaustive = ((may_grow && !is_mapped) || attributes.is_non_exhaustive())
        .then(|| quote!(#[non_exhaustive]));

    let bounds = &generics.where_clause;
    let body = match (item, &layout.construction) {
        (Item::Enum(enumeration), _) => {
            let variants = enumeration.variants.iter().map(variant_declaration);
            quote!(enum #ident #generics #bounds { #(#variants),* })
        }
        (_, Construction::Mapped(data)) => mapped_declaration(layout, data),
        (_, Construction::Tuple) => {
            let fields = fields_declaration(layout);
            quote!(struct #ident #generics #fields #bounds;)
        }
        // In JSON, a layout without fields is an object that a later version can add to.
        (_, Construction::Unit) if !layout.axis.serde && layout.axis.is_unversioned => {
            quote!(struct #ident #generics #bounds;)
        }
        _ => {
            let fields = layout.stored().map(|field| field_declaration(layout, field));
            quote!(struct #ident #generics #bounds { #(#fields),* })
        }
    };
    quote! {
        #import
        #derives
        #passed
        #(#[doc = #notes])*
        #wire_order
        #non_exhaustive
        #vis #body
        #used_imports
    }
}

/// The traits that the macro gives the type, so that the author's derives of them are dropped.
fn provided_traits(layout: &Layout) -> Vec<&'static str> {
    let mut provided = [DERIVED, &["BinRead", "BinWrite"]].concat();
    if layout.axis.serde {
        provided.extend(["Serialize", "Deserialize"]);
    }
    provided
        .retain(|name| !layout.is_manual(name) && (*name != "Default" || has_our_default(layout)));
    provided
}

fn has_our_default(layout: &Layout) -> bool {
    let is_of_fields =
        !matches!(layout.construction, Construction::Mapped(_) | Construction::Variants);
    is_of_fields && !layout.is_manual("Default")
}

fn variant_declaration(variant: &Variant) -> TokenStream {
    let Variant { ident, discriminant, body, present, .. } = variant;
    let attributes = body.attributes.passed(&[]);
    let docs = docs::of_variant(body, variant.magic.as_ref(), *present);
    let fields = fields_declaration(body);
    let discriminant = discriminant.iter();
    quote!(#attributes #docs #ident #fields #(= #discriminant)*)
}

/// The stored fields in their brackets.
fn fields_declaration(layout: &Layout) -> TokenStream {
    let mut fields: Vec<_> = layout.stored().collect();
    fields.sort_by_key(|field| match &field.member {
        Member::Named(_) => 0,
        Member::Unnamed(place) => place.index,
    });
    let fields = fields.into_iter().map(|field| field_declaration(layout, field));
    match layout.construction {
        Construction::Tuple => quote!((#(#fields),*)),
        Construction::Unit => TokenStream::new(),
        _ => quote!({ #(#fields),* }),
    }
}

/// An item that has a `map` is declared as it is written.
fn mapped_declaration(layout: &Layout, data: &Data) -> TokenStream {
    let Layout { ident, generics, .. } = layout;
    let mut data = data.clone();
    let fields: Vec<_> = match &mut data {
        Data::Struct(data) => data.fields.iter_mut().collect(),
        Data::Enum(data) => {
            data.variants.iter_mut().flat_map(|variant| &mut variant.fields).collect()
        }
        Data::Union(_) => Vec::new(),
    };
    for field in fields.into_iter().filter(|_| layout.axis.serde) {
        let written = Attributes::sort(field.attrs.clone(), &[], &mut Mistakes::default());
        let adapter =
            serde_adapter(layout.subject(), &field.ty, Spelling::of(&field.ty, &[]), &written);
        field.attrs.extend(
            syn::parse::Parser::parse2(syn::Attribute::parse_outer, adapter).unwrap_or_default(),
        );
    }
    let (ident, generics) = (ident.clone(), generics.clone());
    syn::DeriveInput { attrs: Vec::new(), vis: syn::Visibility::Inherited, ident, generics, data }
        .into_token_stream()
}

fn field_declaration(layout: &Layout, field: &Field) -> TokenStream {
    let Field { vis, ident, ty, .. } = field;
    let mut attributes = field.attributes.passed(&[]);
    if !field.attributes.has_doc() && type_head(ty).is_some_and(|head| head == "Padding") {
        let doc = " Bytes with no known use, written back as they were read.";
        attributes.extend(quote!(#[doc = #doc]));
    }
    attributes.extend(docs::of_field(layout, field));
    if layout.axis.serde {
        attributes.extend(serde_attributes(layout, field));
    }
    let vis = layout.variant.is_none().then_some(vis);
    match field.member {
        Member::Named(_) => quote!(#attributes #vis #ident: #ty),
        Member::Unnamed(_) => quote!(#attributes #vis #ty),
    }
}

/// JSON may leave out a named field that has a default, and does leave out a kept one that is at it.
fn serde_attributes(layout: &Layout, field: &Field) -> TokenStream {
    let path = |function: Ident| format!("{}::{function}", layout.subject().to_token_stream());
    let is_named = matches!(field.member, Member::Named(_));
    let mut attributes = TokenStream::new();
    if is_named && field.default.is_some() && !field.attributes.has_serde("default") {
        let default = path(field.default_function());
        attributes.extend(quote!(#[serde(default = #default)]));
    }
    if is_named && field.spelling.is_kept {
        let is_default = path(field.is_default_function());
        attributes.extend(quote!(#[serde(skip_serializing_if = #is_default)]));
    }
    attributes.extend(serde_adapter(
        layout.subject(),
        &field.ty,
        field.spelling,
        &field.attributes,
    ));
    attributes
}

/// `Default`, the setters and the `#[meta]` facts.
pub(super) fn methods(item: &Item) -> TokenStream {
    let layout = item.whole();
    let subject = layout.subject();
    let ImplGenerics { parameters, bounds } = subject.impl_generics();
    let default = has_our_default(layout).then(|| default_impl(layout));
    let has_setters =
        matches!(layout.construction, Construction::Named) && !layout.is_manual("methods");
    let setters = layout
        .stored()
        .filter(|field| has_setters && !matches!(field.kind, FieldKind::Arrangement))
        .map(setter);
    let fields = item.bodies().into_iter().flat_map(|body| &body.fields);
    let helpers = fields.filter(|field| !field.is_derived()).filter_map(default_helpers);
    let metas = layout.metas.iter().filter_map(|value| meta_impl(layout, value));
    quote! {
        #default
        #[allow(dead_code)]
        impl #parameters #subject #bounds {
            #(#setters)*
            #(#helpers)*
        }
        #(#metas)*
    }
}

/// The struct has a default if its fields have. An enum of the author's may well have none.
fn default_impl(layout: &Layout) -> TokenStream {
    let mut needed = Vec::new();
    let mut values = Vec::new();
    for field in layout.stored() {
        let mut ty = &field.ty;
        let mut value = quote!(#DEFAULT::default());
        // The standard library has a default only for short arrays.
        while let Type::Array(array) = ty {
            ty = &array.elem;
            value = quote!(::core::array::from_fn(|_| #value));
        }
        if field.default.is_some() {
            value = field.default_value(layout);
        } else if !Repr::is_primitive(ty) {
            needed.push(ty);
        }
        let member = &field.member;
        values.push(quote!(#member: #value));
    }
    let head = layout.subject().implements_if(&quote!(#DEFAULT), &needed);
    quote! {
        #head {
            fn default() -> Self {
                Self { #(#values),* }
            }
        }
    }
}

/// `Meta<Type>` for a `#[meta(Type::Value)]`. A value without its type has been reported.
fn meta_impl(layout: &Layout, value: &syn::Path) -> Option<TokenStream> {
    let mut type_segments: Vec<_> = value.segments.iter().collect();
    type_segments.pop();
    if type_segments.is_empty() {
        return None;
    }
    let root = value.leading_colon;
    let ty = quote!(#root #(#type_segments)::*);
    let head = layout.subject().implements(&quote!(#SCHEMA::Meta<#ty>));
    Some(quote! {
        #head {
            fn meta(&self) -> #ty {
                #value
            }
        }
    })
}

fn setter(field: &Field) -> TokenStream {
    let Field { vis, ident, ty, .. } = field;
    let name = format_ident!("with_{}", field.name());
    let doc = format!(" Sets `{}`.", field.name());
    quote! {
        #[doc = #doc]
        #[inline]
        #[must_use]
        #vis fn #name(mut self, #ident: #ty) -> Self {
            self.#ident = #ident;
            self
        }
    }
}

/// The functions that give a field's default and compare a value with it, if it has one.
fn default_helpers(field: &Field) -> Option<TokenStream> {
    let value = field.default.as_ref()?;
    let ty = &field.ty;
    let default = field.default_function();
    let is_default = field.is_default_function();
    let comparison = if matches!(field.kind, FieldKind::Arrangement) {
        // All values of such a type are equal.
        quote!(value.is_empty())
    } else if field.spelling.is_float {
        quote!(#PRIVATE::SameBits::same_bits(value, &Self::#default()))
    } else if Repr::is_primitive(ty) {
        quote!(*value == Self::#default())
    } else {
        let is_none = field.spelling.is_optional.then(|| quote!(value.is_none() ||));
        quote! {
            #[allow(unused_imports)]
            use #PRIVATE::MayHoldFloats as _;
            let default = Self::#default();
            *value == default && (#is_none #PRIVATE::Equal(value).has_zeros_of(&default))
        }
    };
    Some(quote! {
        #[inline]
        fn #default() -> #ty {
            #value
        }

        #[inline]
        fn #is_default(value: &#ty) -> bool {
            #comparison
        }
    })
}

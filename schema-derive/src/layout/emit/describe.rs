//! What a layout says about itself: its shape, sizes and examples.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::{actions, foreign, runs};
use crate::emit::write_packed;
use crate::layout::directives::Side;
use crate::layout::model::{Example, Field, Kind, Layout, Order, Purpose};
use crate::paths::{MODEL, NONE, OPTION, PRIVATE, SCHEMA, SOME, VEC};
use crate::syntax::{Repr, VersionSet};

pub(super) fn shape(layout: &Layout) -> TokenStream {
    let axis = &layout.axis;
    let packing =
        layout.directives.order_on(Side::Read).unwrap_or_else(|| layout.packing.clone()).model();
    let magic = layout.directives.get(Side::Read, "magic").map(|magic| {
        let (shape, bytes) = (opaque(&magic.tokens().to_string()), foreign::magic_bytes(layout));
        quote! {
            #PRIVATE::add_field(&mut __fields, ["magic", ""], #MODEL::Role::Derived, __packing, #shape);
            #PRIVATE::derive_field(&mut __fields, #MODEL::Derivation::Magic(#bytes));
        }
    });
    let steps =
        layout.orders.iter().flat_map(|order| layout.steps(order).map(move |step| (order, step)));
    let pushes = steps.filter(|(_, (field, _))| !field.directives.is_computed()).map(
        |(order, (field, versions))| {
            let push = add_field(layout, order, field, versions);
            axis.test(versions, axis.all())
                .map_or_else(|| push.clone(), |test| quote!(if #test { #push }))
        },
    );
    let (name, doc, packed) =
        (layout.ident.to_string(), layout.attributes.doc(), layout.packing.is_bits());
    quote! {
        let (mut __fields, __packing) = (#VEC::new(), #packing);
        #magic
        #(#pushes)*
        #MODEL::Shape::Layout { name: #name, doc: #doc, packed: #packed, fields: __fields }
    }
}

fn add_field(layout: &Layout, order: &Order, field: &Field, versions: VersionSet) -> TokenStream {
    let (name, doc, role) = (field.name(), field.attributes.doc(), field.role());
    let packing = match field.directives.order_on(Side::Read) {
        Some(own) => own.model(),
        None if field.directives.has(&["is_big", "is_little"]) => {
            quote!(#MODEL::Packing::Undetermined)
        }
        None => quote!(__packing),
    };
    let derive = derivation(layout, order, field, versions)
        .map(|how| quote!(#PRIVATE::derive_field(&mut __fields, #MODEL::Derivation::#how);));
    let shape = field_shape(layout, field, versions);
    quote! {
        #PRIVATE::add_field(&mut __fields, [#name, #doc], #role, #packing, #shape);
        #derive
    }
}

fn derivation(
    layout: &Layout,
    order: &Order,
    field: &Field,
    versions: VersionSet,
) -> Option<TokenStream> {
    Some(match &field.kind {
        Kind::Count { lists, .. } => {
            let lists = lists.iter().map(|list| list.unraw().to_string());
            quote!(CountOf(&[#(#lists),*]))
        }
        Kind::LengthOfRest => quote!(LengthOfRest),
        Kind::Id(choice) => {
            let choice = choice.unraw().to_string();
            quote!(IdOf(#choice))
        }
        Kind::Constant(_) => {
            let packing = field.directives.packing().unwrap_or_else(|| layout.packing.clone());
            let write = write_packed(&packing, &field.write(layout, versions));
            quote!(Magic(#PRIVATE::bytes_written(|__sink| { #write })))
        }
        Kind::OfRun(run) => {
            let runs = runs::of(layout, order);
            let places = runs.all.iter().find(|own| own.field.ident == field.ident)?.places.clone();
            let names = order.fields[places].iter().map(|index| layout.fields[*index].name());
            let fields = quote!(&[#(#names),*]);
            match &run.purpose {
                Purpose::Length => quote!(LengthOf(#fields)),
                Purpose::Padding(multiple) => {
                    quote!(PaddingOf { fields: #fields, multiple: #multiple })
                }
                Purpose::Checksum(function) => {
                    let function = function.to_token_stream().to_string().replace(" :: ", "::");
                    quote!(ChecksumOf { fields: #fields, function: #function })
                }
            }
        }
        _ => return None,
    })
}

fn opaque(description: &str) -> TokenStream {
    quote!(#MODEL::Shape::Opaque { description: #description.into() })
}

fn field_shape(layout: &Layout, field: &Field, versions: VersionSet) -> TokenStream {
    let (version, ty) = (&layout.axis.variable, &field.ty);
    let keeps_its_form = field.directives.all().all(|entry| {
        ["temp", "calc", "try_calc", "assert", "big", "little", "is_big", "is_little"]
            .iter()
            .any(|name| entry.key == name)
    });
    if !keeps_its_form || (field.is_binrw() && !Repr::is_primitive(ty)) {
        let condition =
            field.directives.get(Side::Read, "if").map(|entry| format!(" if {}", entry.tokens()));
        return opaque(
            &(ty.to_token_stream().to_string().replace(' ', "") + &condition.unwrap_or_default()),
        );
    }
    if let Kind::OfRun(run) = &field.kind
        && let Purpose::Padding(_) = run.purpose
    {
        return quote!(#MODEL::Shape::Bytes { extent: #MODEL::Extent::Computed("padding") });
    }
    let shape = field.by_repr(layout, versions, |repr| {
        let stored = field.stored_as(layout, repr);
        quote!(#stored::shape(#version))
    });
    let (inner, text) = (quote!(::std::boxed::Box::new(#shape)), |expression: &syn::Expr| {
        expression.to_token_stream().to_string()
    });
    let variant = match (&field.kind, field.when.as_ref().map(text)) {
        (_, Some(condition)) => quote!(Conditional { condition: #condition, inner: #inner }),
        (Kind::Counted(count), _) => {
            let (count, unlisted) =
                (layout.fields[*count].name(), field.unlisted(layout, versions));
            quote!(List { extent: #MODEL::Extent::Counted { field: #count, unlisted: #unlisted }, item: #inner })
        }
        (Kind::Computed(count), _) => {
            let count = text(count);
            quote!(List { extent: #MODEL::Extent::Computed(#count), item: #inner })
        }
        (Kind::Picked(id), _) => {
            let id = layout.fields[*id].name();
            quote!(Picked { field: #id, inner: #inner })
        }
        (Kind::Tagged(tag), _) => quote!(Tagged { tag: #tag, inner: #inner }),
        _ => return shape,
    };
    quote!(#MODEL::Shape::#variant)
}

pub(super) fn drop_kept(layout: &Layout) -> TokenStream {
    let drops = layout.stored().filter_map(|field| {
        let (ident, stored) = (&field.ident, field.stored_as(layout, field.reprs.values().last()?));
        let default = field.default_value(layout);
        match field.kind {
            _ if field.spelling.is_kept => Some(quote!(self.#ident = #default;)),
            Kind::Value if Repr::is_primitive(&field.ty) && field.reprs.values().all(Repr::is_flat) => None,
            Kind::Value | Kind::Picked(_) | Kind::Tagged(_) => Some(quote!(#stored::drop_kept(&mut self.#ident);)),
            Kind::Counted(_) | Kind::Computed(_) => Some(quote!(#SCHEMA::Listed::items_mut(&mut self.#ident).iter_mut().for_each(#stored::drop_kept);)),
            _ => None,
        }
    });
    drops.collect()
}

pub(super) fn layout_impl(layout: &Layout) -> TokenStream {
    let Layout { axis, unconfirmed, .. } = layout;
    let (path, version) = (&axis.path, &axis.variable);
    let size = (!layout.sizes.0.is_empty()).then(|| {
        let idents = layout.stored().map(|field| &field.ident);
        let size = axis.select(
            &layout.sizes.map(|size| quote!(#SOME(#size))).or(axis, quote!(#NONE)),
            axis.all(),
        );
        quote! {
            #[inline]
            #[allow(unused_variables)]
            fn declared_size(&self, #version: #path) -> #OPTION<usize> {
                let Self { #(#idents),* } = self;
                #size
            }
        }
    });
    let examples = (!layout.examples.is_empty()).then(|| {
        let examples = layout.examples.iter().map(|Example { versions, bytes, value }| {
            let (versions, bytes) = (
                versions.iter().map(|index| axis.value(index)),
                proc_macro2::Literal::byte_string(bytes),
            );
            quote!(#PRIVATE::add_example(&mut __all, &[#(#versions),*], #bytes, #value);)
        });
        quote! {
            #[inline]
            fn examples() -> #VEC<#SCHEMA::Example<#path, Self>> {
                let mut __all = #VEC::new();
                #(#examples)*
                __all
            }
        }
    });
    let unconfirmed = (!unconfirmed.is_empty())
        .then(|| quote!(const UNCONFIRMED: &'static [&'static str] = &[#(#unconfirmed),*];));
    let (head, schemas) =
        (layout.subject().implements(&quote!(#SCHEMA::Layout)), actions::schemas(layout));
    quote! {
        #head {
            type Version = #path;
            #schemas
            #unconfirmed
            #size
            #examples
        }
    }
}
